"""`deskhand calendar`."""

from datetime import date
from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.phrases import day_in_words
from app.cli.command import FAILED, Commands, Console, Options, absolute, explained

if TYPE_CHECKING:
    from app.protocol.calendar import Event


def register(commands: Commands) -> None:
    parser = commands.group("calendar", tr("Read your calendars.")).add("list", list_events)
    for flag, name, words in (("--from", "first", tr("such as 2027-03-01")), ("--to", "stop", tr("that day excluded"))):
        parser.add_argument(flag, dest=name, type=date.fromisoformat, required=True, metavar="DATE", help=words)
    parser.add_argument("--zone", metavar="Z", help=tr("such as Europe/Berlin; this computer's by default"))
    parser.add_argument("--file", metavar="F.ics", help=tr("read this file, and not your accounts"))


@explained(tr("List the events that start in a range of days."))
def list_events(console: Console, options: Options) -> int:
    from app.protocol.calendar import ListEvents

    file = options.file and absolute(options.file)
    listing = console.call(ListEvents(first=options.first, stop=options.stop, zone=options.zone, file=file))
    for words in (*listing.notes, *listing.unread):
        console.tell(words)
    values = [
        {
            "start": each.begins.isoformat(),
            "end": each.ends.isoformat(),
            **each.model_dump(include={"summary", "location", "busy", "tentative", "declined", "account", "calendar"}),
        }
        for each in listing.events
    ]
    console.table(values, map(_row, listing.events), tr("No event starts on those days."))
    return FAILED if listing.unread else 0


def _row(event: "Event") -> tuple[str, ...]:
    hours = tr("all day") if event.all_day else f"{event.start:%H:%M}-{event.end:%H:%M}"
    return (
        day_in_words(event.start, short=True),
        hours,
        event.summary + tr(" (declined)") * event.declined,
        event.location,
    )
