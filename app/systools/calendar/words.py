"""Events in words. Each piece of outside text is kept to its line, so that it cannot pass for another."""

from collections.abc import Sequence
from datetime import datetime, timedelta

from app.base.language import tr
from app.base.phrases import clipped, day_in_words, in_a_row, time_in_words
from app.protocol.calendar import Event, Guest
from app.systools.calendar.source import DAY, Span
from app.systools.mail.addresses import one_line

LONGEST_TITLE = 200
MOST_NAMED = 6
UNTITLED = tr("no title")


def title(event: Event, longest: int = LONGEST_TITLE) -> str:
    return f"“{short(event.summary, longest) or UNTITLED}”"


def short(text: str, longest: int) -> str:
    text = one_line(text[: 4 * longest])
    return clipped(text, longest)


def between(start: datetime, end: datetime) -> str:
    same_day = (end - timedelta(seconds=1)).date() <= start.date()
    return f"{start:%a %Y-%m-%d %H:%M}" + (f"-{end:%H:%M}" if same_day else f" to {end:%a %Y-%m-%d %H:%M}")


def time_of(event: Event) -> str:
    if not event.all_day:
        return between(event.start, event.end)
    last = event.end.date() - DAY
    return f"{event.start:%a %Y-%m-%d}" + f" to {last:%a %Y-%m-%d}" * (last > event.start.date()) + ", all day"


def when(event: Event) -> str:
    """As `time_of`, in the person's language. That one is for a model, and for the mail to guests."""
    start, end = event.start, event.end
    if event.all_day:
        last = end.date() - DAY
        days = (
            _from_to(day_in_words(start, short=True), day_in_words(last, short=True))
            if last > start.date()
            else day_in_words(start, short=True)
        )
        return tr("{days}, all day", days=days)
    if (end - timedelta(seconds=1)).date() <= start.date():
        return f"{time_in_words(start, short=True)}-{end:%H:%M}"
    return _from_to(time_in_words(start, short=True), time_in_words(end, short=True))


def days_shown(span: Span) -> str:
    first = day_in_words(span.first)
    return _from_to(first, day_in_words(span.stop - DAY)) if span.stop - span.first > DAY else first


def _from_to(first: str, last: str) -> str:
    return tr("{first} to {last}", first=first, last=last)


def days_of(span: Span) -> str:
    return f"{span.first:%A %Y-%m-%d}" + f" to {span.stop - DAY:%A %Y-%m-%d}" * (span.stop - span.first > DAY)


def people(guests: Sequence[Guest], most: int = MOST_NAMED) -> str:
    named = in_a_row(short(each.words, 330) for each in guests[:most])
    return tr("{named} and {count} more", named=named, count=len(guests) - most) if guests[most:] else named


def line(event: Event, with_calendar: bool = False, notes: int = 0) -> str:
    facts = [
        event.location and f"at {short(event.location, LONGEST_TITLE)}",
        event.organizer and f"organised by {people([event.organizer])}",
        (others := [each for each in event.guests if each != event.organizer]) and f"with {people(others)}",
        event.occurrence and "repeats",
        "declined" if event.declined else "tentative" if event.tentative else not event.busy and "shown as free",
        with_calendar and f"calendar {short(event.calendar, 60)}",
        notes and event.notes and f"notes: {short(event.notes, notes)}",
    ]
    return "; ".join([f"{time_of(event)} {title(event)}", *(str(each) for each in facts if each)])
