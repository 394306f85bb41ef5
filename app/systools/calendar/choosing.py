"""Finds the one event that some words mean. Where they fit several, the person has to say."""

import re
from collections.abc import Callable
from datetime import datetime

from app.base.language import tr
from app.base.problem import Problem
from app.base.zones import zone_named
from app.protocol.calendar import Event
from app.systools.calendar import phrases, words
from app.systools.calendar.calendars import Calendars
from app.systools.calendar.source import DAY, Span

SEARCHED = 90 * DAY
MOST_DAYS = 400
MOST_SHOWN = 8
FILLERS = {"the", "a", "an", "my", "our", "with", "and", "in", "meeting", "event", "appointment", "calendar", "series"}


def mentions(event: Event, search: str) -> bool:
    people = [each.words for each in (*event.guests, event.organizer) if each]
    text = " ".join([event.summary, event.location, event.notes, *people]).casefold()
    return all(word in text for word in _words(search) - FILLERS or _words(search))


async def chosen(calendars: Calendars, named: str, on: str, series: bool, now: datetime) -> Event:
    zone, today = zone_named(None), now.date()
    said = phrases.when(on, today, zone) if on.strip() else phrases.When(None)
    span = said.span or Span(today, today + (DAY if on.strip() else SEARCHED), zone)
    if len(span.days) > MOST_DAYS:
        raise Problem(f"Name the day, or at most {MOST_DAYS} days.")
    listing = await calendars.events(calendars.accounts.with_calendar(), span)
    there = [each for each in listing.events if _is_at(each, said)]
    found = next(filter(None, ([*filter(fits, there)] for fits in _readings(named))), [])
    if not found:
        missing = [f"No event on {words.days_of(span)} is called “{words.short(named, 80)}”.", *listing.unread]
        raise Problem("\n".join([*missing, "Use list_events to find its title and day."]))
    if len(found) > 1 and not (series and len({each.series or id(each) for each in found}) == 1):
        lines = [words.line(each, with_calendar=True) for each in found[:MOST_SHOWN]]
        whole = " For a whole series, set `series`." * (not series and any(each.series for each in found))
        ask = f"Say which: its day and time in `on`, or its title and calendar in `event`.{whole}"
        raise Problem("\n".join([f"{len(found)} events fit.", *lines, ask]))
    if found[0].read_only:
        raise Problem(
            tr(
                "{found} is in {calendar}, which can only be read.",
                found=words.title(found[0]),
                calendar=words.short(found[0].calendar, 60),
            )
        )
    # A series is reckoned from an occurrence that lies where its rule puts it.
    return min(found, key=lambda each: each.occurrence[:10] != str(each.start.date()))


def _is_at(event: Event, said: phrases.When) -> bool:
    start = event.start.astimezone(said.zone or event.start.tzinfo).time()
    if said.start is not None:
        return start == said.start and not event.all_day
    return not said.daytime or said.daytime[0] <= start < said.daytime[1]


def _readings(named: str) -> list[Callable[[Event], bool]]:
    """From the strictest to the loosest."""
    every, telling = _words(named), _words(named) - FILLERS

    def about(event: Event) -> str:
        return " ".join(
            [event.summary, event.calendar, *(each.name for each in (*event.guests, event.organizer) if each)]
        )

    return [
        lambda event: _words(event.summary or words.UNTITLED) == every and (bool(every) or event.summary == named),
        lambda event: _holds(event.summary, every),
        lambda event: _holds(about(event), telling) and (len(telling) > 1 or not _holds(event.calendar, telling)),
    ]


def _holds(text: str, wanted: set[str]) -> bool:
    """Chinese has no spaces, so there a word may stand inside another."""
    own = _words(text)
    return bool(wanted) and all(word in own or (word >= "\u2e80" and word in text.casefold()) for word in wanted)


def _words(text: str) -> set[str]:
    return set(re.findall(r"\w+", re.sub(r"(?<=[^\W\d])-(?=up\b)", "", text.casefold())))
