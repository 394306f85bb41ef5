"""This desktop's shares of the department's budget.

A call is charged with the most that it could cost before it begins, and the charge is put right afterwards. A share is
made smaller here before the server is told. So a kill at any moment leaves too little to spend, and never too much.
"""

import asyncio
import math
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from functools import partial
from typing import Any
from uuid import uuid4

from app.agent.department import Charge, Wanted
from app.agent.journal import stamp
from app.agent.patience import briefly
from app.agent.purse import Overdrawn
from app.agent.run import Run
from app.base.database import StorageProblem
from app.base.language import tr
from app.base.problem import Problem
from app.forge.usage.wire import MOST_MILLIONTHS, UNIT, Claim, Grant, month_end
from app.reporting import refusals
from app.reporting.link import THEIRS, Link

COLUMNS = "id, currency, month, ends, number, used, allowed, told"

Patience = Callable[[Callable[[], Awaitable[Any]]], Awaitable[Any]]


@dataclass(frozen=True)
class Share:
    id: str
    currency: str
    month: str | None
    ends: str
    """When nothing more may be charged to it."""
    number: int
    used: int
    allowed: int
    told: int | None
    """The server has this as both spent and kept. None, while it may have more as kept."""


class Shares:
    def __init__(self, link: Link, every: Callable[[], timedelta]) -> None:
        self._link, self._every = link, every
        self._database, self._clock = link.ground.database, link.ground.clock
        self._turn = asyncio.Lock()
        """Held from making a claim to storing its grant."""
        self._open: dict[asyncio.Event, tuple[str, int]] = {}
        """The calls under way, by the event of their end, with their share and charge."""
        self._touched: dict[str, datetime] = {}
        self._refused: dict[str | None, Wanted] = {}
        """By currency, the smallest of the calls that could not be covered."""

    async def cover(self, run: Run, wanted: Wanted) -> Charge | None:
        if self._at_hand(wanted):
            return self._charged(wanted, False)
        while True:
            async with self._turn:
                try:
                    return self._charged(wanted, await self._asked(wanted, partial(briefly, run, "department")))
                except Overdrawn:
                    own = self._find(wanted.currency)
                    ended = next((each for each, (id, _) in self._open.items() if own and id == own.id), None)
                    if ended is None:
                        known = self._refused.get(wanted.currency, wanted)
                        self._refused[wanted.currency] = min(known, wanted, key=lambda each: each.least)
                        self._touched.pop(own.id if own else "", None)  # what is left of it may serve a colleague
                        raise
            run.progress(tr("Waiting to see what other tasks leave of the budget"))
            await ended.wait()

    async def have_room(self) -> bool:
        """Whether a task that waits for the budget could go on. After a restart only the tasks themselves know."""
        for wanted in list(self._refused.values()):
            with suppress(Overdrawn):
                async with self._turn:
                    if charge := self._charged(wanted, await self._asked(wanted, lambda work: work())):
                        charge.settle(0)
                self._refused.clear()
        return not self._refused

    async def settle(self, leaving: bool = False) -> None:
        """Tells the server what is spent, and gives back what has lain unused."""
        async with self._turn:
            for id in [each.id for each in self._all()]:
                if claim := self._claim(self._get(id), leaving):
                    await self._put(claim)
                if not self._is_live(share := self._get(id)) and not self._claim(share, leaving):
                    self._database.run("DELETE FROM reporting_shares WHERE id = ?", id)
                    self._touched.pop(id, None)

    def next(self) -> list[Claim]:
        return [claim for share in self._all() if (claim := self._claim(share, False))]

    def _claim(self, share: Share, leaving: bool) -> Claim | None:
        if share.told == share.used == share.allowed and not self._under_way(share):
            return None
        touched = self._touched.get(share.id)
        in_use = touched and self._clock() < touched + self._every() and self._is_live(share) and not leaving
        return self._stated(share, max(share.used, share.allowed) if in_use else share.used)

    def _at_hand(self, wanted: Wanted) -> bool:
        """Whether the call needs no word from the server."""
        if (standing := self._link.standing) is None:
            return False
        if wanted.currency not in standing.budgets:
            return not standing.budgets
        return self._left(wanted.currency) >= _millionths(wanted.most)

    async def _asked(self, wanted: Wanted, patiently: Patience) -> bool:
        """Gets what the server has for the call. Says whether it falls short only by what others have set aside."""
        currency, least = wanted.currency, _millionths(wanted.least)

        async def enlarge() -> Grant:
            share = self._share(currency or "")
            sums = {"least": share.used + least, "most": share.used + _millionths(wanted.most)}
            claim = self._stated(share, max(share.used, share.allowed))
            return await self._put(claim.model_copy(update={key: min(it, MOST_MILLIONTHS) for key, it in sums.items()}))

        try:
            if not self._at_hand(wanted) and currency not in self._budgets():
                await patiently(self._link.ask_standing)
            if self._at_hand(wanted) or currency not in self._budgets():
                return False
            grant: Grant = await patiently(enlarge)
            return bool((await patiently(enlarge) if grant.closed else grant).held)
        except StorageProblem:
            raise
        except Problem as problem:
            if currency in self._budgets() and self._left(currency) >= least:
                return False
            raise refusals.unchecked(wanted, problem) from None

    def _charged(self, wanted: Wanted, held: bool) -> Charge | None:
        """Where the department has no budget it is charged all the same, for one that is set later in the month."""
        budgets, currency, policy = self._budgets(), wanted.currency, self._link.ground.settings.policy()
        if budgets and currency not in budgets:
            raise refusals.uncounted(wanted, policy)
        if currency is None:
            return None
        share, most = self._share(currency), _millionths(wanted.most)
        amount = min(most, share.allowed - share.used) if budgets else _millionths(wanted.least)
        if amount < _millionths(wanted.least):
            raise refusals.used_up(budgets[currency], currency, held, policy)
        self._add(share.id, amount)
        self._open[ended := asyncio.Event()] = share.id, amount
        return Charge(amount / UNIT if budgets else None, partial(self._settle, ended))

    def _budgets(self) -> dict[str, float]:
        return standing.budgets if (standing := self._link.standing) else {}

    def _left(self, currency: str | None) -> int:
        return share.allowed - share.used if (share := self._find(currency)) else 0

    async def _put(self, claim: Claim) -> Grant:
        self._database.run(
            "UPDATE reporting_shares SET number = ?, allowed = min(allowed, ?), told = NULL WHERE id = ?",
            *(claim.number, claim.keep, claim.share),
        )
        asked = self._clock()
        grant = await self._link.put(Grant, claim)
        ends = "" if grant.closed else stamp(asked + timedelta(seconds=grant.seconds))
        told = claim.spent if grant.allowed == claim.keep == claim.spent else None
        self._database.run(
            "UPDATE reporting_shares SET month = coalesce(month, ?), ends = ?, allowed = ?, told = ? WHERE id = ?",
            *(grant.month, ends, grant.allowed, told, claim.share),
        )
        return grant

    def _stated(self, share: Share, keep: int) -> Claim:
        spent = share.used - self._under_way(share)
        return Claim(
            number=share.number + 1, share=share.id, month=share.month, currency=share.currency, spent=spent, keep=keep
        )

    def _settle(self, ended: asyncio.Event, cost: float) -> None:
        id, amount = self._open.pop(ended)
        ended.set()
        self._add(id, _millionths(cost) - amount)

    def _add(self, id: str, amount: int) -> None:
        self._touched[id] = self._clock()
        self._database.run(
            "UPDATE reporting_shares SET used = min(used + ?, ?) WHERE id = ?", amount, MOST_MILLIONTHS, id
        )

    def _under_way(self, share: Share) -> int:
        return sum(amount for id, amount in self._open.values() if id == share.id)

    def _share(self, currency: str) -> Share:
        if found := self._find(currency):
            return found
        self._database.run(
            "INSERT INTO reporting_shares (owner, server, id, currency, ends) VALUES (?, ?, ?, ?, ?)",
            *(*self._link.key, id := uuid4().hex, currency, stamp(month_end(self._clock()))),
        )
        return self._get(id)

    def _find(self, currency: str | None) -> Share | None:
        return next((each for each in self._all() if each.currency == currency and self._is_live(each)), None)

    def _is_live(self, share: Share) -> bool:
        return stamp(self._clock()) < share.ends

    def _get(self, id: str) -> Share:
        return next(each for each in self._all() if each.id == id)

    def _all(self) -> list[Share]:
        rows = self._database.all(f"SELECT {COLUMNS} FROM reporting_shares WHERE {THEIRS}", *self._link.key)
        return [Share(*row) for row in rows]


def _millionths(amount: float) -> int:
    return min(MOST_MILLIONTHS, math.ceil(round(amount * UNIT, 3)))
