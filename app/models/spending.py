"""What each call to a model took and cost, and how much of each budget is left."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from operator import attrgetter

from app.base.clock import Clock
from app.base.database import Database
from app.base.language import tr
from app.base.sections.models import Budget
from app.models.profile import Profile, cost
from app.protocol.messages import Usage
from app.protocol.models import Grouping, Spent

GROUPS: dict[Grouping, str] = {
    "model": "model",
    "task": "task",
    "schedule": "schedule",
    "person": "owner",
    "department": "department",
    "day": "day",
    "call": "number",
}


@dataclass(frozen=True)
class Payer:
    owner: str
    task: str | None = None
    """The one that the person started."""
    schedule: str | None = None
    staff: str | None = None
    """The named agent whose run it is."""


@dataclass(frozen=True)
class Limit:
    span: str
    currency: str
    amount: float
    spent: float
    firm: bool = False
    """It is the company's, so the person cannot allow more."""

    @property
    def words(self) -> str:
        limit = f"{self.amount:,.12g} {self.currency}"
        return {
            "task": tr("the budget for a task ({limit})", limit=limit),
            "day": tr("the budget for today ({limit})", limit=limit),
            "month": tr("the budget for this month ({limit})", limit=limit),
            "staff": tr("the agent's budget for this month ({limit})", limit=limit),
        }[self.span]

    def renewed(self, now: datetime) -> datetime | None:
        """When it begins anew, which a task's never does."""
        next_month = (now.date().replace(day=1) + timedelta(days=31)).replace(day=1)
        day = {"day": now.date() + timedelta(days=1), "month": next_month, "staff": next_month}.get(self.span)
        return datetime.combine(day, time()).astimezone() if day else None


@dataclass
class Bill:
    """Of one call. It begins as a guess, which is what stays after a crash or a broken stream."""

    usage: Usage | None
    """None, where the provider turned the call away."""
    estimated: bool = True


class Spending:
    def __init__(self, database: Database, clock: Clock, department: Callable[[], str | None]) -> None:
        self._database = database
        self.clock = clock
        self._department = department
        self._held: dict[asyncio.Event, tuple[Payer, str, float]] = {}

    @contextmanager
    def call(self, payer: Payer, profile: Profile, why: str, guess: Usage, most: float = 0) -> Iterator[Bill]:
        """`most` is what its reply may cost, which no other call can spend meanwhile."""
        now, price, bill, ended = self.clock(), profile.price, Bill(guess), asyncio.Event()
        when = now.isoformat(timespec="seconds"), now.date().isoformat()
        who = payer.owner, self._department(), payer.task, payer.schedule, payer.staff
        what = profile.name, why, price and price.currency, price and cost(price, guess, now), guess.input
        ((number,),) = self._database.all(
            "INSERT INTO spending (time, day, owner, department, task, schedule, staff, model, why, currency, cost,"
            " input) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) RETURNING number",
            *(*when, *who, *what),
        )
        self._held[ended] = payer, price.currency if price else "", most
        try:
            yield bill
        finally:
            del self._held[ended]
            ended.set()
            if (usage := bill.usage) is None:
                self._database.run("DELETE FROM spending WHERE number = ?", number)
            else:
                self._database.run(
                    "UPDATE spending SET (input, cached, written, output, cost, estimated) = (?, ?, ?, ?, ?, ?)"
                    " WHERE number = ?",
                    *(usage.input, usage.cached, usage.written, usage.output),
                    *(price and cost(price, usage, now), bill.estimated, number),
                )

    def limits(self, payer: Payer, currency: str, budget: Budget) -> list[Limit]:
        today = self.clock().date()
        spans = {"task": (budget.task, None), "day": (budget.day, today), "month": (budget.month, today.replace(day=1))}
        return [
            Limit(span, currency, amount, self.spent(payer, currency, since))
            for span, (amount, since) in spans.items()
            if amount is not None
        ]

    def spent(self, payer: Payer, currency: str, since: date | None = None) -> float:
        """By the person since a day, or else by the task."""
        among, values = (
            ("owner = ? AND day >= ?", (payer.owner, since.isoformat())) if since else ("task = ?", (payer.task,))
        )
        [[total]] = self._database.all(
            f"SELECT total(cost) FROM spending WHERE {among} AND currency = ?", *values, currency
        )
        return float(total)

    def of_staff(self, staff: str) -> dict[str, float]:
        """What a named agent has spent this month, by currency."""
        rows = self._database.all(
            "SELECT currency, total(cost) FROM spending WHERE staff = ? AND day >= ? AND cost > 0 GROUP BY currency",
            *(staff, self.clock().date().replace(day=1).isoformat()),
        )
        return {row[0]: row[1] for row in rows}

    def tokens_of_staff(self, staff: str) -> tuple[int, int]:
        """This month: all, and those whose price is unknown."""
        [[tokens, unpriced]] = self._database.all(
            "SELECT total(input + output), total((input + output) * (cost IS NULL)) FROM spending"
            " WHERE staff = ? AND day >= ?",
            *(staff, self.clock().date().replace(day=1).isoformat()),
        )
        return int(tokens), int(unpriced)

    def held(self, payer: Payer, limit: Limit) -> dict[asyncio.Event, float]:
        """For the calls under way that count towards it, each with the event of its end."""
        same = attrgetter("owner", limit.span if limit.span in ("task", "staff") else "owner")
        return {
            ended: most
            for ended, (other, currency, most) in self._held.items()
            if currency == limit.currency and same(other) == same(payer)
        }

    def report(self, owner: str, by: Grouping, since: date | None, task: str | None) -> list[Spent]:
        """A line for each currency, and one for the calls whose price is unknown."""
        among = "task = ? AND +owner = ?" if task else "day >= ? AND owner = ?"
        rows = self._database.all(
            f"SELECT cast({GROUPS[by]} AS TEXT) AS name, currency, sum(cost) AS cost, count(*) AS calls, model, why,"
            " sum(input) AS input, sum(cached) AS cached, sum(output) AS output, sum(estimated) AS estimated,"
            f" max(number) AS last FROM spending WHERE {among} GROUP BY name, currency ORDER BY last",
            *(task or (since or date.min).isoformat(), owner),
        )
        return [Spent(**row) for row in rows]
