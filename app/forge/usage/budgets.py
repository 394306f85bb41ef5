"""Departments' budgets for a month, which desktops spend in shares.

A share counts in full from when it is granted until its desktop gives some of it back. It is never taken back, since
nobody else knows how much of it is spent. So the shares together never pass the budget, whatever is lost or killed.
"""

from dataclasses import dataclass
from datetime import UTC
from typing import Any

from app.base.clock import Clock
from app.base.language import tr
from app.base.problem import Problem
from app.forge.control.names import label, name_key
from app.forge.storage import Sql, Statements
from app.forge.usage.people import EVERY, Reporter, enter, names
from app.forge.usage.wire import UNIT, Claim, Grant, month_end
from app.protocol.reporting import DepartmentBudget, Standing

MOST_SHARES = 500
"""Of one person in one month."""
SPARE_CALLS = 10
SPARE_PART = 4
FEWEST_HOLDERS = 5
"""Beyond its next call a desktop gets enough for ten more, but at most a quarter of its even part of what is free."""


@dataclass(frozen=True)
class Budgets:
    sql: Sql
    clock: Clock

    def standing(self, who: Reporter) -> Standing:
        return _standing(who, _amounts(self.sql, who.department))

    def claim(self, who: Reporter, claim: Claim) -> Grant:
        """Making the same claim again gets no more than making it once."""
        month, seconds = self._month()
        with self.sql.transaction() as statements:
            enter(statements, who.department_name)
            amounts, share = _amounts(statements, who.department), _share(statements, who, claim, month)
            late = claim.number <= share["number"] or claim.spent < share["spent"]
            moved = (share["month"], share["department"], share["currency"]) != (month, who.department, claim.currency)
            allowed, held = claim.keep, False
            if not (late or moved) and claim.currency in amounts:
                allowed, held = _granted(statements, share, claim, amounts[claim.currency])
            counted = max(allowed, claim.keep)  # it may be spent before the answer arrives
            if not late:
                statements.run(
                    "UPDATE usage_shares SET number = ?, spent = ?, allowed = ?"
                    " WHERE person = ? AND share = ? AND number < ?",
                    *(claim.number, claim.spent, counted, who.person, claim.share, claim.number),
                )
        standing = _standing(who, amounts)
        return Grant(allowed=allowed, closed=late or moved, month=month, seconds=seconds, held=held, standing=standing)

    def set(self, typed: str, currency: str, amount: float | None) -> bool:
        """Says whether anybody of that department has ever reported."""
        name = label(typed)
        with self.sql.transaction() as statements:
            statements.run("DELETE FROM usage_budgets WHERE department = ? AND currency = ?", name_key(name), currency)
            if amount is not None:
                row = name_key(name), currency, round(amount * UNIT)
                statements.run("INSERT INTO usage_budgets VALUES (?, ?, ?)", *row)
            return name == EVERY or name_key(name) in names(statements)

    def all(self) -> dict[tuple[str, str], DepartmentBudget]:
        """By the department's key and the currency. Also of departments that spend and have none."""
        known, budgets = names(self.sql), self.sql.all("SELECT * FROM usage_budgets")
        sums = self.sql.all(
            "SELECT department, currency, sum(spent) AS spent, sum(allowed - spent) AS held FROM usage_shares"
            " WHERE month = ? GROUP BY department, currency",
            self._month()[0],
        )
        used = {(row["department"], row["currency"]): row for row in sums}
        found = {}
        for department in sorted({*known, *(row["department"] for row in budgets)}):
            amounts = _chosen(budgets, department)
            for currency in sorted({*amounts, *(each for key, each in used if key == department)}):
                row = used.get((department, currency), {"spent": 0, "held": 0})
                found[department, currency] = DepartmentBudget(
                    department=known.get(department, department),
                    currency=currency,
                    amount=amounts[currency] / UNIT if currency in amounts else None,
                    spent=row["spent"] / UNIT,
                    held=row["held"] / UNIT,
                )
        return found

    def _month(self) -> tuple[str, float]:
        """With the seconds that are left of it."""
        now = self.clock().astimezone(UTC)
        return f"{now:%Y-%m}", (month_end(now) - now).total_seconds()


def _amounts(statements: Statements, department: str) -> dict[str, int]:
    rows = statements.all("SELECT * FROM usage_budgets WHERE department IN (?, ?)", department, EVERY)
    return _chosen(rows, department)


def _chosen(budgets: list[dict[str, Any]], department: str) -> dict[str, int]:
    """In each currency its own, or else that of every department."""
    return {
        row["currency"]: row["amount"] for key in (EVERY, department) for row in budgets if row["department"] == key
    }


def _standing(who: Reporter, amounts: dict[str, int]) -> Standing:
    budgets = {currency: amount / UNIT for currency, amount in sorted(amounts.items())}
    return Standing(department=who.department_name, budgets=budgets, viewer=who.viewer)


def _share(statements: Statements, who: Reporter, claim: Claim, month: str) -> dict[str, Any]:
    theirs = "SELECT * FROM usage_shares WHERE person = ? AND share = ?"
    if found := statements.all(theirs, who.person, claim.share):
        return found[0]
    month = min(claim.month or month, month)
    [row] = statements.all("SELECT count(*) AS n FROM usage_shares WHERE person = ? AND month = ?", who.person, month)
    if row["n"] >= MOST_SHARES:
        raise Problem(
            tr(
                "You have begun {most_shares} shares of a budget this month. Ask your administrator.",
                most_shares=MOST_SHARES,
            )
        )
    statements.run(
        "INSERT INTO usage_shares VALUES (?, ?, ?, ?, ?, -1, 0, 0) ON CONFLICT DO NOTHING",
        *(who.person, claim.share, month, who.department, claim.currency),
    )
    return statements.all(theirs, who.person, claim.share)[0]


def _granted(statements: Statements, share: dict[str, Any], claim: Claim, amount: int) -> tuple[int, bool]:
    """The share's size, and whether it falls short only by what others have set aside."""
    [others] = statements.all(
        "SELECT coalesce(sum(allowed), 0) AS allowed, coalesce(sum(spent), 0) AS spent,"
        " count(CASE WHEN allowed > spent THEN 1 END) AS holders FROM usage_shares"
        " WHERE month = ? AND department = ? AND currency = ? AND NOT (person = ? AND share = ?)",
        *(share[name] for name in ("month", "department", "currency", "person", "share")),
    )
    room = amount - others["allowed"]
    if room < claim.least or claim.most <= claim.keep:
        kept = max(claim.spent, min(claim.keep, room))  # less than before, where the budget was lowered
        return kept, room < claim.least <= amount - others["spent"]
    part = SPARE_PART * max(FEWEST_HOLDERS, others["holders"] + 1)
    spare = min(SPARE_CALLS * (claim.most - claim.spent), max(0, room - claim.most) // part)
    return min(room, claim.most + spare), False
