"""What is said of a change: on its card, in its mail, and once it is done."""

from collections.abc import Callable

from app.base.language import tr, tr_later
from app.documents.calendars.wishes import Wish
from app.protocol.calendar import Event
from app.systools.calendar import words
from app.systools.calendar.source import Plan
from app.systools.mail.addresses import one_line

SUBJECTS = {
    "create": tr_later("Invitation"),
    "invite": "Invitation",
    "move": "New time",
    "cancel": tr_later("Cancelled"),
    "decline": tr_later("Declined"),
}


def title(wish: Wish) -> str:
    event = _event(wish)
    return {
        "create": tr("Add {event}", event=event),
        "invite": tr("Invite to {event}", event=event),
        "move": tr("Move {event}", event=event),
        "cancel": tr("Cancel {event}", event=event),
        "decline": tr("Decline {event}", event=event),
    }["invite" if wish.added else wish.verb]


def done(wish: Wish) -> str:
    event, new = _event(wish), words.when(wish.new)
    if wish.verb == "move":
        return tr("Moved {event} from {old} to {new}", event=event, old=words.when(wish.old), new=new)
    what = {
        "create": tr("Added {event}", event=event),
        "invite": tr("Invited to {event}", event=event),
        "cancel": tr("Cancelled {event}", event=event),
        "decline": tr("Declined {event}", event=event),
    }[wish.verb]
    return what if wish.series else tr("{what} on {time}", what=what, time=new)


def _event(wish: Wish) -> str:
    name = words.title(wish.old, 80)
    return tr("the series {title}", title=name) if wish.series else name


def subject(wish: Wish) -> str:
    return f"{SUBJECTS[wish.verb]}: {one_line(wish.new.summary)}"


def facts(wish: Wish, repeats: str) -> list[str]:
    """The text of the mail, which a program without a calendar shows. It is in English, whoever gets it."""
    return [f"{name}: {value}" for name, value in _facts(wish, repeats, words.time_of, str)]


def _facts(
    wish: Wish, repeats: str, time_of: Callable[[Event], str], say: Callable[[str], str]
) -> list[tuple[str, str]]:
    scope = say(tr_later("the whole series") if wish.series else tr_later("this occurrence only"))
    lines = {
        SUBJECTS[wish.verb] if wish.verb != "move" else tr_later("Moved"): one_line(wish.new.summary),
        tr_later("Was"): time_of(wish.old) * (wish.verb == "move"),
        tr_later("When"): time_of(wish.new) + f" ({wish.zone})" * (not wish.new.all_day),
        tr_later("Repeats"): repeats,
        tr_later("Applies to"): scope if wish.series or wish.old.occurrence else "",
        tr_later("Where"): one_line(wish.new.location),
    }
    return [(say(name), value) for name, value in lines.items() if value]


def shared(wish: Wish, plan: Plan) -> list[str]:
    texts = [] if wish.verb in ("cancel", "decline") else [*filter(None, plan.shared)]
    return ["", *texts] if texts else []


def preview(wish: Wish, plan: Plan, sender: str, repeats: str, remarks: list[str]) -> str:
    """The notes come last, since they may say anything."""
    people = (
        [tr("From: {sender}", sender=sender), *(tr("To: {words}", words=one_line(each.words)) for each in plan.told)]
        if plan.told
        else []
    )
    calendar = tr("Calendar: {calendar}", calendar=words.short(wish.new.calendar, 60))
    lines = [tr("{name}: {value}", name=name, value=value) for name, value in _facts(wish, repeats, words.when, tr)]
    return "\n".join([*people, *lines, calendar, *remarks, *shared(wish, plan)])
