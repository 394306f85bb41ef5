"""Whose time is asked for, what is known of it, and what that leaves."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date, datetime, time, timedelta
from zoneinfo import ZoneInfo

from app.agent.tools import Scope
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.calendar import Guest
from app.systools.calendar import words
from app.systools.calendar.calendars import Calendars
from app.systools.calendar.openings import openings
from app.systools.calendar.phrases import When
from app.systools.calendar.source import DAY, Hours, Period, Span
from app.systools.mail.people import resolve
from app.systools.mail.post import Post

USUAL_LENGTH = timedelta(minutes=30)
MOST_DAYS = 61
"""Graph answers for less than 62."""
NOT_CHECKED = tr("Not checked, because no calendar shows their time: {}.")
EARLIEST = time(8)
EVERY_DAY = frozenset(range(7))


@dataclass(frozen=True)
class Free:
    periods: list[Period]
    hours: str
    remarks: list[str]


async def guests_named(calendars: Calendars, scope: Scope, names: Sequence[str]) -> tuple[list[Guest], list[str]]:
    """Also gives the addresses that nothing vouches for."""
    found = await resolve(Post(calendars.bench, calendars.accounts), scope, names) if names else []
    others = [each for each in found if each.person.address.casefold() not in calendars.me]
    guests = [Guest(address=each.person.address, name=each.person.name) for each in others]
    return guests, [each.person.address for each in others if not each.known]


async def free_time(calendars: Calendars, span: Span, said: When, length: timedelta, guests: list[Guest]) -> Free:
    now, accounts = calendars.bench.clock(), calendars.accounts.with_calendar()
    if span.before <= now:
        raise Problem(f"{words.days_of(span)} has passed. Today is {now.astimezone(span.zone):%A %Y-%m-%d}.")
    span = replace(span, first=max(span.first, now.astimezone(span.zone).date()))
    if len(span.days) > MOST_DAYS:
        raise Problem(f"Ask for at most {MOST_DAYS} days at a time.")
    listing = await calendars.events(accounts, span, brief=True)
    own = [each.address for each in accounts if each.kind == "microsoft"]  # for the working hours that it keeps
    asked = [*own, *(each.address for each in guests)]
    known = await calendars.schedules(accounts, asked, span) if asked else {}
    mine = next((it.hours for each in own if (it := known.get(each.casefold())) and it.hours), Hours(span.zone))
    checked = [each for each in guests if each.address.casefold() in known]
    theirs = [known[each.address.casefold()] for each in checked]

    hours = _hours(span, said, length, [mine, *(each.hours for each in theirs if each.hours)])
    busy = [(each.start, each.end) for each in listing.events if each.busy] + [
        it for each in theirs for it in each.busy
    ]
    periods = openings(span, now, length, hours, busy)
    unchecked, whole_days = [it for it in guests if it not in checked], [it for it in listing.events if it.all_day]
    remarks = [
        checked and tr("Also checked: {checked}.", checked=words.people(checked, len(checked))),
        unchecked and NOT_CHECKED.format(words.people(unchecked, len(unchecked))),
        *[
            tr("Taken: {each} {each2}", each=words.when(each), each2=words.title(each, 60))
            for each in whole_days
            if each.busy
        ][:3],
        *listing.unread,
        *listing.notes[:3],
    ]
    return Free(
        [(start.astimezone(span.zone), end.astimezone(span.zone)) for start, end in periods],
        _in_words(hours[0], span.zone) + " and in the working hours of the others" * (len(hours) > 1),
        [str(each) for each in remarks if each],
    )


async def hindrances(calendars: Calendars, span: Span, period: Period, guests: list[Guest]) -> list[str]:
    """For a time that was named: who is busy then, and of whom that is not known."""
    addresses, (start, end) = [each.address.casefold() for each in guests], period
    known = await calendars.schedules(calendars.accounts.with_calendar(), addresses, span.widened()) if guests else {}
    taken = {address for address, each in known.items() if any(it[0] < end and start < it[1] for it in each.busy)}
    groups = {
        tr("Busy then: {}."): [each for each in guests if each.address.casefold() in taken],
        NOT_CHECKED: [each for each in guests if each.address.casefold() not in known],
    }
    return [sentence.format(words.people(group, len(group))) for sentence, group in groups.items() if group]


def _hours(span: Span, said: When, length: timedelta, working: list[Hours]) -> list[Hours]:
    """Days or hours that are asked for by name count even where nobody works then."""
    mine = working[0]
    if not {day.weekday() for day in span.days} & mine.weekdays:
        working = [replace(each, weekdays=EVERY_DAY) for each in working]
    if said.start is not None:
        end = said.end if said.end is not None else (datetime.combine(date.min + DAY, said.start) + length).time()
        return [Hours(said.zone or span.zone, said.start, end, working[0].weekdays)]
    if said.daytime:
        start, end = max(said.daytime[0], mine.start), min(said.daytime[1], mine.end)
        if start >= end or mine.zone != span.zone:
            return [Hours(span.zone, max(said.daytime[0], EARLIEST), said.daytime[1], working[0].weekdays)]
        return [replace(working[0], start=start, end=end), *working[1:]]
    return working


def _in_words(hours: Hours, zone: ZoneInfo) -> str:
    return f"between {hours.start:%H:%M} and {hours.end:%H:%M}" + f" {hours.zone}" * (hours.zone != zone)
