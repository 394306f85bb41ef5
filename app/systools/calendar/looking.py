"""Tools that read the calendar."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta
from itertools import groupby

from app.agent.passages import tokens
from app.agent.tools import Action, Result, Scope, Texts, Tool
from app.base.language import tr
from app.base.problem import Problem
from app.base.zones import zone_named
from app.protocol.calendar import Listing
from app.protocol.tasks import Effect, Target
from app.systools.calendar import phrases, words
from app.systools.calendar.calendars import Calendars, in_order
from app.systools.calendar.choosing import mentions
from app.systools.calendar.feed import in_file
from app.systools.calendar.free import USUAL_LENGTH, free_time, guests_named
from app.systools.calendar.source import DAY, Period, Span

MOST_DAYS = 400
SEARCHED_DAYS = 90
MOST_OFFERED = 20
NOTES = (2000, 200, 0)
"""As much of each event's notes is shown as there is room for."""


@dataclass(frozen=True)
class Looking:
    calendars: Calendars

    def tools(self) -> list[Tool]:
        return [
            Tool(Effect.READ, self.list_events, spot=lambda request: {"when": self._days_in(request)}),
            Tool(Effect.READ, self.find_free_time, spot=self._spot_free_time),
        ]

    async def list_events(self, scope: Scope, when: str = "", search: str = "", file: str = "") -> Action:
        """List the calendar's events: what is on today, or on other days. `when`: such as "today", "next week" or
        "2027-03-01 to 2027-03-05". `search`: words to look for. `file`: an .ics file to read instead."""
        span = self._asked(when or (f"next {SEARCHED_DAYS} days" if search or file else "today"))[0]
        if len(span.days) > MOST_DAYS:
            raise Problem(f"Ask for at most {MOST_DAYS} days at a time.")
        calendars, path = self.calendars, scope.path(file) if file else None
        accounts = [] if path else calendars.accounts.with_calendar()

        async def run() -> Result:
            if path:
                listing = await in_file(calendars.bench, path, span, calendars.me, False)
            else:
                listing = await calendars.events(accounts, span)
            listing.events = [each for each in in_order(listing.events) if mentions(each, search)]
            return Result(text=_listed(listing, span, search, scope.room))

        targets = [Target(kind="file", name=str(path))] if path else [*map(calendars.accounts.target, accounts)]
        return Action(tr("Read the calendar for {days}", days=words.days_shown(span)), targets, run)

    async def find_free_time(
        self, scope: Scope, when: str, length: str = "", people: Texts = (), hours: str = ""
    ) -> Action:
        """Find free time for a meeting, alone or with people. `when`: such as "next week". `length`: such as "30
        minutes". `people`: names or addresses. `hours`: such as "8:00-18:00", if not the working hours."""
        span, said = self._asked(when)
        if hours or said.start is not None:
            wanted = phrases.hours(hours) if hours else (said.start, said.end)
            said = replace(said, start=wanted[0], end=wanted[1])
        lasts, accounts = phrases.length(length) if length else USUAL_LENGTH, self.calendars.accounts.with_calendar()

        async def run() -> Result:
            guests, _ = await guests_named(self.calendars, scope, people)
            free = await free_time(self.calendars, span, said, lasts, guests)
            head = f"Free on {words.days_of(span)}, {free.hours} ({span.zone.key}):"
            none = f"There is no such time on {words.days_of(span)}, {free.hours}. Try other days or hours."
            offers = _offers(free.periods, lasts, scope.room - tokens(" ".join([head, *free.remarks])))
            return Result(text="\n".join([head if offers else none, *offers, *free.remarks]))

        return Action(
            tr("Find free time on {days}", days=words.days_shown(span)),
            [*map(self.calendars.accounts.target, accounts)],
            run,
        )

    def _asked(self, when: str) -> tuple[Span, phrases.When]:
        zone = zone_named(None)
        today = self.calendars.bench.clock().astimezone(zone).date()
        said = phrases.when(when, today, zone)
        return said.span or Span(today, today + DAY, zone), said

    def _days_in(self, request: str) -> list[str]:
        return phrases.spotted(request, self._asked)

    def _spot_free_time(self, request: str) -> dict[str, list[str]]:
        return {"when": self._days_in(request), "length": phrases.lengths_in(request)}


def _listed(listing: Listing, span: Span, search: str, room: int) -> str:
    events = listing.events
    count = {0: "No events", 1: "1 event"}.get(len(events), f"{len(events)} events")
    head = f"{count}{f' with “{words.short(search, 80)}”' * bool(search)} on {words.days_of(span)} ({span.zone.key})."
    lines = [head, *listing.unread, *(words.short(each, 300) for each in listing.notes)]
    several, room = len({each.calendar for each in events}) > 1, room - tokens("\n".join(lines)) - 50
    for notes in NOTES:
        shown, used = [], 0
        for event in events:
            if (used := used + tokens(line := words.line(event, several, notes)) + 1) > room:
                break
            shown.append(line)
        else:
            return "\n".join([*lines, *shown])
    rest = events[len(shown) :]
    return "\n".join([*lines, *shown, f"{len(rest)} more from {rest[0].start:%Y-%m-%d %H:%M} on. Ask for fewer days."])


def _offers(periods: Sequence[Period], length: timedelta, room: int) -> list[str]:
    """Each is as long as the meeting, so that it can be copied. Where room is short, every day gets its first."""

    def day(period: Period) -> date:
        return period[0].date()

    ranked = sorted((place, each) for _, same in groupby(periods, day) for place, each in enumerate(same))
    chosen = sorted(each for _, each in ranked[: max(1, min(MOST_OFFERED, room // 45 - 1))])
    lines = [
        words.between(start, start + length) + f" (free until {end:%H:%M})" * (end - start > length)
        for start, end in chosen
    ]
    return lines + [f"There are {len(periods) - len(chosen)} more."] * (len(periods) > len(chosen))
