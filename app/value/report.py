"""The report over one person's tallies or over many people's, and by department."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import get_args

from app.base.sections.value import Value, Work
from app.protocol.report import Period, Report, Sort, Tally
from app.value.calendar import DAY, months, spans, step_for
from app.value.retention import retention
from app.value.sums import Sum, figures

SORTS: tuple[Sort, ...] = (*get_args(Work), "background")


@dataclass(frozen=True)
class Usage:
    """One person's. Somebody who has moved has one for each department, under the same `person`."""

    person: str
    """It tells people apart, and is in no report."""
    tallies: Iterable[Tally]
    """They are read once. Those outside the range are passed over."""
    began: date
    """Their first day with a tally, from which monthly costs run."""
    first_active: date | None
    """Their first day with a use `by_person`, also where that lies before the range."""
    department: str | None = None
    left: date | None = None
    """The last day of monthly costs."""


def report(usages: Iterable[Usage], estimates: Value, since: date, until: date) -> Report:
    """Both days count; `calendar.checked_range` gives them. Each department that is named gets a report of its own."""
    steps = list(spans(since, until, step_for(since, until)))
    period_of = {first + n * DAY: first for first, last in steps for n in range((last - first).days + 1)}
    groups: dict[str | None, _Group] = defaultdict(_Group)
    for usage in usages:
        groups[usage.department].add(usage, period_of, until)
    whole = _report(list(groups.values()), estimates, steps)
    for name in sorted(name for name in groups if name is not None):
        whole.departments[name] = _report([groups[name]], estimates, steps)
    return whole


@dataclass
class _Group:
    sums: dict[tuple[date, Sort], Sum] = field(default_factory=lambda: defaultdict(Sum))
    """By the first day of the period."""
    active: dict[tuple[str, Sort], set[date]] = field(default_factory=lambda: defaultdict(set))
    first: dict[str, date] = field(default_factory=dict)
    seats: list[tuple[str, date, date]] = field(default_factory=list)

    def add(self, usage: Usage, period_of: Mapping[date, date], until: date) -> None:
        self.seats.append((usage.person, usage.began, usage.left or until))
        if usage.first_active:
            self.first[usage.person] = min(usage.first_active, self.first.get(usage.person, date.max))
        for tally in usage.tallies:
            if period := period_of.get(tally.day):
                self.sums[period, tally.sort].add(tally)
                if tally.by_person:
                    self.active[usage.person, tally.sort].add(tally.day)


def _report(groups: list[_Group], estimates: Value, steps: list[tuple[date, date]]) -> Report:
    since, until = steps[0][0], steps[-1][1]
    active, first = _days(groups, SORTS), _first_days(groups)
    seats = Counter((began, left) for group in groups for _, began, left in group.seats)

    def sums(starts: list[date]) -> dict[Sort, Sum]:
        parts = {
            sort: [group.sums[start, sort] for group in groups for start in starts if (start, sort) in group.sums]
            for sort in SORTS
        }
        return {sort: Sum.of(some) for sort, some in parts.items() if some}

    def period(start: date, end: date, sorts: Mapping[Sort, Sum]) -> Period:
        within = {start + n * DAY for n in range((end - start).days + 1)}
        days = +Counter({person: len(theirs & within) for person, theirs in active.items()})
        paid = sum(people * months(max(began, start), min(left, end)) for (began, left), people in seats.items())
        return Period(since=start, until=end, **dict(figures(sorts, days, paid, estimates)))

    by_sort = sums([start for start, _ in steps])
    enrolled = {person for group in groups for person, began, left in group.seats if began <= until and left >= since}
    return Report(
        **dict(period(since, until, by_sort)),
        estimates=estimates,
        enrolled=len(enrolled | active.keys()),
        retention=retention(active, first, since, until),
        sorts={
            sort: figures({sort: each}, _counted(_days(groups, [sort])), None, estimates)
            for sort, each in by_sort.items()
        },
        step=step_for(since, until),
        periods=[period(start, end, sums([start])) for start, end in steps],
    )


def _days(groups: list[_Group], sorts: Iterable[Sort]) -> dict[str, set[date]]:
    """On which each person started a use of those sorts."""
    wanted = set(sorts)
    days: dict[str, set[date]] = {}
    for group in groups:
        for (person, sort), theirs in group.active.items():
            if sort in wanted:
                days.setdefault(person, set()).update(theirs)
    return days


def _first_days(groups: list[_Group]) -> dict[str, date]:
    first = {person: min(days) for person, days in _days(groups, SORTS).items()}
    for group in groups:
        for person, day in group.first.items():
            first[person] = min(day, first.get(person, day))
    return first


def _counted(days: Mapping[str, set[date]]) -> Counter[str]:
    return Counter({person: len(theirs) for person, theirs in days.items()})
