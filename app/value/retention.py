"""Who comes back from week to week."""

from collections import Counter
from collections.abc import Mapping
from datetime import date

from app.protocol.report import Cohort, Retention, Week
from app.value.calendar import WEEK, monday, spans


def retention(active: Mapping[str, set[date]], first: Mapping[str, date], since: date, until: date) -> Retention:
    """`active` are each person's days within the range, and `first` is their first ever."""
    mondays = [monday(day) for day, _ in spans(since, until, "week")]
    days: dict[date, Counter[str]] = {week: Counter() for week in mondays}
    for person, theirs in active.items():
        for week, count in Counter(map(monday, theirs)).items():
            days[week][person] = count
    weeks = [
        Week(week=week, people=len(of), active_days=of.total(), returned=len(of.keys() & days.get(week - WEEK, {})))
        for week, of in days.items()
    ]
    whole = weeks if until.weekday() == 6 else weeks[:-1]
    could = sum(week.people for week in whole[:-1])
    newcomers: dict[date, set[str]] = {}
    for person in active:
        if first[person] >= since:
            newcomers.setdefault(monday(first[person]), set()).add(person)
    return Retention(
        share=sum(week.returned for week in whole[1:]) / could if could else None,
        weeks=weeks,
        cohorts=[
            Cohort(week=week, active=[len(days[later].keys() & people) for later in mondays if later >= week])
            for week, people in sorted(newcomers.items())
        ],
    )
