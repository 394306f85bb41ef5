"""Repeated looks at something outside, each when it is due. With nothing to look at there is no timer.

A look is a task, so that its calls pass the gate and none runs across a change of owner. It is shown nowhere, and it is
deleted with its steps when it has ended. Its calls stay in the audit log.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime

from app.agent.intake import Intake
from app.agent.journal import UNFINISHED, Journal, Kind
from app.agent.run import Parked, Run
from app.base.clock import WALL_CLOCK_SECONDS
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.messages import Marks
from app.protocol.tasks import ENDED
from app.protocol.wire import Data

ASKED = tr("It would have had to ask you something, which a look in the background cannot.")


class Patrol:
    def __init__(
        self,
        journal: Journal,
        intake: Intake,
        kind: str,
        title: str,
        due: Callable[[datetime | None], Awaitable[datetime | None]],
        look: Callable[[Run], Awaitable[None]],
        concerns: tuple[str, ...] = ("team",),
    ) -> None:
        """`kind` is one of `BACKGROUND`. `due` is told when the last look began, if there was one, and says when the
        next should, or None while there is nothing to look at. It is asked again after each look, and whenever the
        settings, the account or what it `concerns` have changed."""
        self._journal = journal
        self._runner = intake.runner
        self._kind = Kind(kind, 1, Data, self._take)
        self._title = title
        self._due = due
        self._look = look
        self._concerns = ("settings", "account", *concerns)
        self._stirred = asyncio.Event()
        self._last: tuple[str, datetime] | None = None
        self._asking: list[asyncio.Event] = []
        """Those who wait for a look that has yet to begin."""
        self._runner.add(self._kind)

    def hear(self, event: Event) -> None:
        looked = isinstance(event, TaskChanged) and event.task.kind == self._kind.name and event.task.state in ENDED
        if looked or (isinstance(event, Changed) and event.what in self._concerns):
            self.stir()

    def stir(self) -> None:
        """Has `due` asked again."""
        self._stirred.set()

    async def look_now(self) -> None:
        """Returns when a new look has ended, or at once if there is nothing to look at."""
        self._asking.append(over := asyncio.Event())
        self.stir()
        await over.wait()

    async def serve(self) -> None:
        while True:
            self._stirred.clear()
            try:
                nap = await self._tend()
            except Problem:  # a full disk or a mistake in the settings, which the views show
                _release(self._asking)
                nap = WALL_CLOCK_SECONDS
            with suppress(TimeoutError):
                async with asyncio.timeout(nap):
                    await self._stirred.wait()

    async def _tend(self) -> float | None:
        """Says for how long nothing will fall due."""
        database, kind = self._journal.database, self._kind.name
        over = f"FROM tasks WHERE NOT {UNFINISHED} AND kind = ?"
        if database.one(f"SELECT 1 {over}", kind):
            database.run(f"DELETE {over}", kind)
        due = await self._due(self._began())
        if due is None:
            _release(self._asking)
        elif not self._journal.select(f"{UNFINISHED} AND kind = ?", kind):
            if (left := (due - self._journal.clock()).total_seconds()) > 0 and not self._asking:
                return min(left, WALL_CLOCK_SECONDS)
            self._journal.add(self._kind, Data(), self._title, Marks())
            self._last = self._journal.owner(), self._journal.clock()  # also if it never gets to run
            self._runner.wake()
        return None

    def _began(self) -> datetime | None:
        """A look for someone else does not count, nor one from before the clock was put back."""
        if self._last and self._last[0] == self._journal.owner() and self._last[1] <= self._journal.clock():
            return self._last[1]
        return None

    async def _take(self, run: Run, _: Data) -> str:
        asking, self._asking = self._asking, []
        self._last = run.owner, self._journal.clock()
        try:
            await self._look(run)
        except Parked as parked:
            if parked.question:  # nobody would see it, and no other look would begin
                raise Problem(ASKED) from None
            raise
        finally:
            _release(asking)
        return ""


def _release(asking: list[asyncio.Event]) -> None:
    while asking:
        asking.pop().set()
