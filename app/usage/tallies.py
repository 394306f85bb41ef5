"""A person's tallies, from the rows that `ledger.py` keeps and from what was spent."""

from collections import defaultdict
from datetime import date
from typing import Any

from app.base.database import Database
from app.protocol.report import Tally
from app.value.report import Usage
from app.value.sums import OUTCOMES, STARTERS

NOT_ERASED = "NOT (model = 'erased' AND why = model)"
"""What stays of an erased person's costs is there for the budgets alone."""


def usage(database: Database, owner: str, since: date, until: date) -> Usage | None:
    """None, for somebody of whom nothing was ever counted."""
    ((began, first_active),) = database.all(
        "SELECT (SELECT min(day) FROM (SELECT min(day) AS day FROM uses WHERE owner = ?1"
        f" UNION SELECT min(day) FROM spending WHERE owner = ?1 AND {NOT_ERASED})),"
        " (SELECT min(day) FROM uses WHERE owner = ?1 AND starter = 'person' AND outcome IS NOT NULL)",
        owner,
    )
    if began is None:
        return None
    found = tallies(database, owner, since, until)
    return Usage(owner, found, date.fromisoformat(began), first_active and date.fromisoformat(first_active))


def tallies(database: Database, owner: str, since: date, until: date) -> list[Tally]:
    """Both days count. Oldest first. A past day's can still change, as by an undo."""
    days = owner, since.isoformat(), until.isoformat()
    counts = [
        *(f"total(outcome = '{name}') AS {name}" for name in OUTCOMES),
        *(f"total(starter = '{name.removeprefix('by_')}' AND outcome IS NOT NULL) AS {name}" for name in STARTERS),
        *(f"round(total(iif(outcome IS NULL, 0, {name})), 3) AS {name}" for name in ("seconds", "waited")),
    ]
    found: dict[tuple[str, str], dict[str, Any]] = defaultdict(dict)
    for row in database.all(
        f"SELECT day, sort, {', '.join(counts)}, sum(connector_calls) AS connector_calls FROM uses"
        " WHERE owner = ? AND day BETWEEN ? AND ? GROUP BY day, sort HAVING count(outcome) OR sum(connector_calls)",
        *days,
    ):
        found[row["day"], row["sort"]] = dict(row)
    for day, sort, currency, cost, calls, unpriced in database.all(
        "SELECT spending.day, coalesce(sort, 'background'), currency, total(cost), count(*), sum(cost IS NULL)"
        " FROM spending LEFT JOIN uses USING (task) WHERE spending.owner = ? AND spending.day BETWEEN ? AND ?"
        f" AND {NOT_ERASED} GROUP BY 1, 2, 3",
        *days,
    ):
        tally = found[day, sort]
        tally["model_calls"] = tally.get("model_calls", 0) + calls
        tally["unpriced_calls"] = tally.get("unpriced_calls", 0) + unpriced
        if cost:
            tally.setdefault("costs", {})[currency] = round(cost, 9)
    return [Tally(**{**numbers, "day": day, "sort": sort}) for (day, sort), numbers in sorted(found.items())]
