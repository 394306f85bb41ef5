"""What words for a time can mean, in any language. A week runs from Monday, and its work ends on Friday."""

import re
from calendar import monthrange
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass
from datetime import date, timedelta

FRIDAY = 4
JUST_PAST_DAYS = 60
"""A day of the year that is so recent is not taken for next year's."""


@dataclass(frozen=True)
class Meaning:
    possible: frozenset[date] | None = None
    """Other words can choose among these, as in "Wednesday next week". None allows any day."""
    usual: date | None = None
    """The day that everybody understands when the words stand alone."""


VAGUE, NEVER = Meaning(), Meaning(frozenset())


@dataclass(frozen=True)
class Rule:
    pattern: re.Pattern[str]
    meaning: Callable[[re.Match[str], date], Meaning]
    weak: bool = False
    """It is a time of day, which means today only where no day is named."""


@dataclass(frozen=True)
class Language:
    rules: list[Rule]
    lead: re.Pattern[str]
    """Ends where the day begins. Its group `past` makes it no deadline, and `shift` another day; so do `event`
    before a length of time and `part` before a week or a month."""
    tail: re.Pattern[str]
    """Begins where the day ends, and has a group `shift` too."""
    glue: re.Pattern[str]
    """Stands between the parts of one phrase. Any group in it makes them a choice or a range."""


def exactly(*days: date) -> Meaning:
    return Meaning(frozenset(days), days[0] if len(days) == 1 else None)


def after(held: date, days: int) -> Meaning:
    return exactly(held + timedelta(days))


def working_days(held: date, number: int) -> Meaning:
    ahead = (held + timedelta(days) for days in range(1, number * 2 + 3))
    return exactly([held, *(day for day in ahead if day.weekday() <= FRIDAY)][number])


def months_after(held: date, number: int) -> Meaning:
    last = month_end(held, number)
    return exactly(last.replace(day=min(held.day, last.day)))


def coming(held: date, weekday: int) -> date:
    return held + timedelta((weekday - held.weekday()) % 7)


def weekday(held: date, number: int) -> Meaning:
    """Said on that very day, it is today to some and a week later to others."""
    first = coming(held, number)
    return Meaning(frozenset(first + timedelta(weeks=weeks) for weeks in range(106)), None if first == held else first)


def in_week(held: date, weeks: int, weekday: int) -> date:
    return held + timedelta(weekday - held.weekday(), weeks=weeks)


def week(held: date, weeks: int, *, end: bool) -> Meaning:
    days = [in_week(held, weeks, each) for each in range(7)]
    return Meaning(frozenset(days), days[FRIDAY] if end else None)


def month_end(held: date, months: int) -> date:
    year, month = divmod(held.year * 12 + held.month - 1 + months, 12)
    return date(year, month + 1, monthrange(year, month + 1)[1])


def month(last: date, *, end: bool) -> Meaning:
    return Meaning(frozenset(last.replace(day=day) for day in range(1, last.day + 1)), last if end else None)


def named_month(held: date, number: int, year: int | None, *, end: bool) -> Meaning:
    ends = [month_end(date(each, number, 1), 0) for each in _years(held, year)]
    last = _ahead(held, ends)
    return month(last, end=end) if last else NEVER


def day_of_month(held: date, number: int) -> Meaning:
    """The next such day, if the month in question has it."""
    this, following, third = (month_end(held, months) for months in range(3))
    days = [last.replace(day=number) for last in (this, following, third) if 0 < number <= last.day]
    meant = this if number > held.day else following
    usual = meant.replace(day=number) if 0 < number <= meant.day and number != held.day else None
    return Meaning(frozenset(days), usual)


def day_of_year(held: date, year: int | None, *readings: tuple[int, int]) -> Meaning:
    """Each reading is a month and a day."""
    found = []
    for reading in set(readings):
        days = []
        for each in _years(held, year):
            with suppress(ValueError):
                days.append(date(each, *reading))
        found += [_ahead(held, days)] if days else []
    possible = frozenset(filter(None, found))
    return Meaning(possible, found[0] if len(found) == 1 else None)


def _years(held: date, year: int | None) -> Iterable[int]:
    return [year] if year else range(held.year - 1, held.year + 2)


def _ahead(held: date, days: list[date]) -> date | None:
    first = next((day for day in days if (held - day).days <= JUST_PAST_DAYS), None)
    return first if first and first >= held else None
