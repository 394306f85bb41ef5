"""The company's report, by department. It holds no figure of fewer people than the settings allow."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import groupby
from operator import itemgetter
from typing import Any

from pydantic import TypeAdapter

from app.base.language import tr
from app.base.sections.value import Value
from app.forge.storage import Sql
from app.forge.terms import Missing
from app.forge.usage.budgets import Budgets
from app.forge.usage.people import names
from app.protocol.report import Tally
from app.protocol.reporting import OTHERS, CompanyReport
from app.value.calendar import DAY, checked_range
from app.value.report import Usage, report

GONE_AFTER = timedelta(days=90)
"""Somebody who has reported nothing for so long has no monthly costs from then on."""
TALLIES = TypeAdapter(list[Tally])


def company_report(
    budgets: Budgets, estimates: Value, smallest: int, since: date | None, until: date | None
) -> CompanyReport:
    sql, ahead = budgets.sql, until and until > budgets.clock().date()
    # A viewer east of the server is a day further.
    since, until = checked_range(since, until, budgets.clock().date() + DAY * bool(ahead))
    seats = sql.all(
        "SELECT person, department, min(day) AS began, max(day) AS last,"
        " min(CASE WHEN active = 1 THEN day END) AS first_active,"
        " count(CASE WHEN day BETWEEN ? AND ? THEN 1 END) AS days"
        " FROM usage_days GROUP BY person, department ORDER BY person, began",
        *(since.isoformat(), until.isoformat()),
    )
    members = defaultdict(set)
    for seat in seats:
        if seat["days"]:
            members[seat["department"]].add(seat["person"])
    if len(set().union(*members.values())) < smallest:
        raise Missing(
            tr(
                "Fewer than {smallest} people have reported for those days, so a report would tell of single "
                "people. Choose a longer range, or try again later.",
                smallest=smallest,
            )
        )
    known = names(sql)
    shown = {key: known[key] for key in _shown(members, smallest)}
    rest = OTHERS if members.keys() - shown.keys() else None
    made = report(_usages(sql, seats, shown, rest, since, until), estimates, since, until)
    theirs = [each for (key, _), each in budgets.all().items() if key in shown and each.amount is not None]
    return CompanyReport(report=made, smallest=smallest, budgets=theirs)


def _shown(members: dict[str, set[str]], smallest: int) -> list[str]:
    """The rest must be large enough too, since it is the whole less those that are shown."""
    shown = sorted((key for key in members if key and len(members[key]) >= smallest), key=lambda it: len(members[it]))
    rest = set().union(*(people for key, people in members.items() if key not in shown))
    return shown[1:] if 0 < len(rest) < smallest else shown


def _usages(
    sql: Sql, seats: list[dict[str, Any]], shown: dict[str, str], rest: str | None, since: date, until: date
) -> Iterator[Usage]:
    for person, rows in groupby(seats, itemgetter("person")):
        theirs = list(rows)
        first = min((seat["first_active"] for seat in theirs if seat["first_active"]), default=None)
        last = date.fromisoformat(max(seat["last"] for seat in theirs))
        ends = [*(date.fromisoformat(seat["began"]) - DAY for seat in theirs[1:]), last + GONE_AFTER]
        for seat, left in zip(theirs, ends, strict=True):
            yield Usage(
                person=person,
                tallies=_tallies(sql, seat, since, until),
                began=date.fromisoformat(seat["began"]),
                first_active=date.fromisoformat(first) if first else None,
                department=shown.get(seat["department"], rest),
                left=min(left, until),
            )


def _tallies(sql: Sql, seat: dict[str, Any], since: date, until: date) -> Iterator[Tally]:
    """One person's at a time, so that memory does not grow with the company."""
    if seat["days"]:
        for row in sql.all(
            "SELECT tallies FROM usage_days WHERE person = ? AND department = ? AND day BETWEEN ? AND ?",
            *(seat["person"], seat["department"], since.isoformat(), until.isoformat()),
        ):
            yield from TALLIES.validate_json(row["tallies"])
