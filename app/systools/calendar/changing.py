"""Tools that change the calendar. They work out what is wished, and `Orders` carries it out."""

import re
import uuid
from dataclasses import dataclass, replace
from datetime import date, datetime, timedelta

from app.agent.tools import Action, Scope, Texts, Tool
from app.base.language import tr
from app.base.problem import Problem
from app.base.zones import zone_named
from app.documents.calendars.wishes import Verb, Wish, distinct, moment
from app.protocol.accounts import Connected
from app.protocol.calendar import Event
from app.protocol.tasks import Effect
from app.systools.calendar import phrases, timing, words
from app.systools.calendar.calendars import Calendars
from app.systools.calendar.choosing import chosen
from app.systools.calendar.free import USUAL_LENGTH, free_time, guests_named, hindrances
from app.systools.calendar.orders import Draft, Orders
from app.systools.calendar.repeating import repetition
from app.systools.calendar.source import DAY, Place, Span
from app.systools.mail.addresses import one_line

LONGEST_LINE = 255
"""Of a title at Microsoft."""
LONGEST_NOTES = 8000


@dataclass(frozen=True)
class Changing:
    calendars: Calendars
    orders: Orders

    def tools(self) -> list[Tool]:
        def spot(request: str) -> dict[str, list[str]]:
            return {"length": phrases.lengths_in(request)}

        return [
            Tool(
                Effect.SEND, each, self.orders.check, spot if each == self.create_event else None, undo=self.orders.undo
            )
            for each in (self.create_event, self.move_event, self.cancel_event, self.invite_to_event)
        ]

    async def create_event(
        self,
        scope: Scope,
        title: str,
        start: str,
        length: str = "",
        guests: Texts = (),
        location: str = "",
        notes: str = "",
        repeat: str = "",
        calendar: str = "",
    ) -> Action:
        """Put a new event or meeting in the calendar, and invite its guests. `start`: such as "tomorrow 14:30". Days
        without a time are taken whole, or with `length` or guests at their first free time. `guests`: names or
        addresses, never a guessed one. `repeat`: such as "every Monday until 2027-06-30"."""

        async def draft(now: datetime) -> Draft:
            if max(len(title), len(location)) > LONGEST_LINE or len(notes) > LONGEST_NOTES or not one_line(title):
                raise Problem(f"A title takes 1 to {LONGEST_LINE} characters, and notes at most {LONGEST_NOTES}.")
            zone, lasts = zone_named(None), phrases.length(length) if length else None
            said = phrases.when(start, now.date(), zone)
            span = said.span or Span(now.date(), now.date() + DAY, zone)
            if repeats := repetition(repeat, span.first):
                whole_days = said.start is None and not (lasts or guests) and span.stop - span.first > DAY
                if whole_days and "BYDAY" not in repeats.rule and "DAILY" not in repeats.rule:
                    raise Problem('Give the first day of a series as `start`, and its `length`, such as "3 days".')
                span = Span(repeats.first, repeats.first + DAY, zone)
                said = replace(said, span=None)
            account, place = await self._place(calendar)
            people, unknown = await guests_named(self.calendars, scope, guests)
            event = Event(
                summary=one_line(title),
                start=now,
                end=now,
                location=one_line(location),
                notes="\n".join(map(one_line, notes.strip().splitlines())),
                guests=people,
                calendar=place.name,
                uid=scope.run.value(f"{scope.step}/uid", lambda: str(uuid.uuid4())),
                url=place.url,
            )
            times, remarks = await self._times(event, span, said, lasts)
            event = timing.timed(event, *times, zone)
            wish = Wish(verb="create", old=event, new=event, zone=zone.key, now=now)
            if repeats:
                if said.start not in (None, event.start.time()):
                    raise Problem(f"Give the time of a series in this computer's zone, {zone.key}.")
                wish.rule, wish.last_day = repeats.rule, repeats.last
            result = Draft(account, wish, unknown, remarks, repeats.words if repeats else "")
            result.repeats_shown = repeats.shown if repeats else ""
            return await self._among_others(result, span if said.start is None else None)

        return await self.orders.action(scope, "create_event", draft)

    async def move_event(
        self, scope: Scope, event: str, to: str, on: str = "", length: str = "", series: bool = False
    ) -> Action:
        """Move an event to another day or time, and tell its guests. `event`: its title. `on`: its present day. `to`:
        such as "Friday 10:00", "15:00" or "an hour later". `series`: all of its occurrences."""

        async def draft(now: datetime) -> Draft:
            found = await self._existing("move", event, on, series, now)
            wish, zone, lasts = found.wish, zone_named(None), phrases.length(length) if length else None
            if shift := re.fullmatch(r"(.+) (later|earlier)", to.strip().casefold()):
                wish.new = timing.shifted(wish.old, phrases.length(shift[1]) * (1 if shift[2] == "later" else -1), zone)
                wish.new = timing.moved(wish.new, phrases.When(None), lasts, zone) if lasts else wish.new
            else:
                wish.new = timing.moved(wish.old, phrases.when(to, now.date(), zone), lasts, zone)
            if wish.series and wish.new.all_day != wish.old.all_day:
                raise Problem(
                    tr("A series cannot change between whole days and hours. Cancel it, and create a new one.")
                )
            as_planned = not wish.series or moment(wish.old.occurrence) == wish.old.begins
            if (wish.new.start, wish.new.end) == (wish.old.start, wish.old.end) and as_planned:
                raise Problem(f"{words.title(wish.old)} is on {words.time_of(wish.old)} already.")
            return await self._among_others(found, None)

        return await self.orders.action(scope, "move_event", draft)

    async def cancel_event(self, scope: Scope, event: str, on: str = "", series: bool = False) -> Action:
        """Cancel an event and tell its guests, or decline somebody else's. Arguments as in move_event."""

        async def draft(now: datetime) -> Draft:
            return await self._existing("cancel", event, on, series, now)

        return await self.orders.action(scope, "cancel_event", draft)

    async def invite_to_event(
        self, scope: Scope, event: str, guests: Texts, on: str = "", series: bool = False
    ) -> Action:
        """Invite more people to an event that is in the calendar already. Arguments as in move_event."""

        async def draft(now: datetime) -> Draft:
            found = await self._existing("invite", event, on, series, now)
            wish, (people, found.unknown) = found.wish, await guests_named(self.calendars, scope, guests)
            there = {each.address.casefold() for each in wish.old.guests}
            new = distinct([each for each in people if each.address.casefold() not in there])
            if not new:
                raise Problem(f"Nobody new is named. Its guests are: {words.people(wish.old.guests, 20) or 'none'}.")
            wish.new = wish.old.model_copy(update={"guests": [*wish.old.guests, *new]})
            return found

        return await self.orders.action(scope, "invite_to_event", draft)

    async def _existing(self, verb: Verb, named: str, on: str, series: bool, now: datetime) -> Draft:
        event = await chosen(self.calendars, named, on, series, now)
        if event.organizer and verb != "cancel":
            raise Problem(
                tr(
                    "Only {value}, who organises {event}, can change it.",
                    value=words.people([event.organizer]),
                    event=words.title(event),
                )
            )
        if event.organizer and event.declined and not series:
            raise Problem(tr("{event} is declined already.", event=words.title(event)))
        verb, zone = "decline" if event.organizer else verb, zone_named(None).key
        wish = Wish(verb=verb, old=event, new=event, series=series and bool(event.series), zone=zone, now=now)
        return Draft(self.calendars.accounts.with_calendar(event.account)[0], wish)

    async def _times(
        self, event: Event, span: Span, said: phrases.When, length: timedelta | None
    ) -> tuple[tuple[date, date], list[str]]:
        if said.start is not None:
            times = timing.at_time(said, span.first, length, USUAL_LENGTH)
            return times, await hindrances(self.calendars, span, times, event.guests)
        if timing.is_whole_days(length) or not (length or event.guests or said.daytime):
            return (span.first, span.first + length if length and length > DAY else span.stop), []
        free = await free_time(self.calendars, span, said, length or USUAL_LENGTH, event.guests)
        if not free.periods:
            none = f"There is no free time on {words.days_of(span)}, {free.hours}. Name a time, or other days."
            raise Problem("\n".join([none, *free.remarks]))
        start = datetime.fromisoformat(free.periods[0][0].isoformat())
        return (start, start + (length or USUAL_LENGTH)), [tr("This is the first free time."), *free.remarks]

    async def _among_others(self, draft: Draft, asked: Span | None) -> Draft:
        """Notes what it overlaps, and whether it is there already."""
        wish, new = draft.wish, draft.wish.new
        if new.guests and new.end <= wish.now and not wish.series:
            raise Problem(f"{words.time_of(new)} has passed. It is now {wish.now:%A %Y-%m-%d %H:%M}.")
        span = asked or Span(new.start.date(), new.end.date() + DAY, zone_named(None))
        listing = await self.calendars.events(self.calendars.accounts.with_calendar(), span)
        for other in listing.events:
            if wish.verb == "create" and _is_again(other, new, bool(asked)):
                draft.obstacle = tr("It is in the calendar already: {other}.", other=words.line(other))
            itself = (other.url, other.occurrence) == (wish.old.url, wish.old.occurrence)
            itself = itself or (wish.series and other.series == wish.old.series)
            if other.busy and not itself and other.start < new.end and new.start < other.end and len(draft.remarks) < 6:
                draft.remarks.append(
                    tr("It overlaps {title}, {time}.", title=words.title(other, 60), time=words.when(other))
                )
        return draft

    async def _place(self, named: str) -> tuple[Connected, Place]:
        """The first account's default, unless an account or a calendar is named."""
        wanted, names = named.strip().casefold(), []
        accounts = [each for each in self.calendars.accounts.with_calendar() if each.kind != "ics"]
        meant = [each for each in accounts if wanted in (each.name.casefold(), each.address.casefold())]
        for account in meant if wanted and meant else accounts:
            async with self.calendars.source(account) as source:
                places = [each for each in await source.places() if each.writable]
            names += [words.short(each.name, 60) for each in places]
            if found := [each for each in places if not wanted or meant or each.name.casefold() == wanted]:
                return account, found[0]
        if not names:
            raise Problem(tr("No connected calendar can be changed. The person can add one on the Accounts page."))
        raise Problem(f"No calendar that can be changed is called {named[:80]}. There is: {', '.join(names)}.")


def _is_again(other: Event, new: Event, any_time: bool) -> bool:
    """`any_time` is for a time that Deskhand chose, which the first such event has taken."""
    addresses = [{each.address.casefold() for each in event.guests} for event in (other, new)]
    at_once = (other.start, other.end) == (new.start, new.end) or (any_time and not new.all_day)
    return other.summary == new.summary and addresses[0] == addresses[1] and at_once
