"""The range of a report, and the days, weeks and months that it falls into. A week begins on Monday."""

import re
from calendar import monthrange
from collections.abc import Iterator
from datetime import date, timedelta
from typing import Literal

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.report import LONGEST_RANGE, USUAL_RANGE

Step = Literal["day", "week", "month"]
DAY, WEEK = timedelta(days=1), timedelta(weeks=1)
EARLIEST = date(2000, 1, 1)


def checked_range(since: date | None, until: date | None, today: date) -> tuple[date, date]:
    """It ends today at the latest, since days to come would have monthly costs and no uses."""
    until = min(until or today, today)
    if min(since or until, until) < EARLIEST:
        raise Problem(tr("A report cannot begin before {day}.", day=EARLIEST))
    since = since or until - (USUAL_RANGE - 1) * DAY
    if since > until:
        raise Problem(tr("The first day, {since}, lies after the last, {until}.", since=since, until=until))
    if (until - since).days >= LONGEST_RANGE:
        raise Problem(tr("A report takes at most {most:,} days. Choose a shorter range.", most=LONGEST_RANGE))
    return since, until


def named(period: str) -> tuple[date, date]:
    """The first and last day of a year, a quarter or a month: `2027`, `2027-Q1`, `2027-01`."""
    if not (found := re.fullmatch(r"(\d{4})(?:-?Q([1-4])|-(\d\d?))?", period, re.IGNORECASE)):
        raise ValueError(period)
    year, quarter, month = (int(each) if each else None for each in found.groups())
    first, last = (3 * quarter - 2, 3 * quarter) if quarter else (1, 12) if month is None else (month, month)
    end = date(year or 0, last, 1)
    return end.replace(month=first), end.replace(day=_length(end))


def monday(day: date) -> date:
    return day - day.weekday() * DAY


def step_for(since: date, until: date) -> Step:
    days = (until - since).days + 1
    return "day" if days <= 31 else "week" if days <= 190 else "month"


def spans(since: date, until: date, step: Step) -> Iterator[tuple[date, date]]:
    """Each with its first and last day. Those at the ends are cut to the range."""
    while since <= until:
        ends = {"day": since, "week": monday(since) + 6 * DAY, "month": since.replace(day=_length(since))}
        yield since, min(ends[step], until)
        since = ends[step] + DAY


def months(since: date, until: date) -> float:
    """A day is its share of its own month, so that a whole month is exactly one."""
    return sum(((last - first).days + 1) / _length(first) for first, last in spans(since, until, "month"))


def _length(day: date) -> int:
    return monthrange(day.year, day.month)[1]
