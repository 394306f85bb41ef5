"""Runs the tasks that are due, parks those that must wait, and takes up the unfinished ones after a restart."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from app.agent.calls import Calls
from app.agent.journal import UNFINISHED, Journal, Kind
from app.agent.lineup import Lineup
from app.agent.outcomes import Outcomes
from app.agent.run import Diverged, Parked, Run
from app.agent.sites import Sites
from app.base.database import StorageProblem
from app.base.deadline import awake
from app.base.language import tr
from app.base.problem import Forbidden
from app.protocol.tasks import Task

MOST_CRASHES = 5
MOST_STOPPED = 20
"""At a time, so that stopping thousands holds nothing else up."""
STORAGE_RETRY_SECONDS = 3


class Runner:
    def __init__(
        self,
        journal: Journal,
        calls: Calls,
        kinds: Sequence[Kind[Any]],
        slots: Callable[[], int],
        on_trouble: Callable[[str | None], None],
        sites: Callable[[], Sites],
    ) -> None:
        self._journal = journal
        self._database = journal.database
        self._calls = calls
        self._kinds = {kind.name: kind for kind in kinds}
        self._lineup, self._outcomes = Lineup(journal), Outcomes(journal, calls, self._kinds)
        self._slots = slots
        self._on_trouble = on_trouble
        self._active: dict[str, tuple[Run, asyncio.Task[None]]] = {}
        self._woken = asyncio.Event()
        self._stalled = False
        self._held = False
        self._sites = sites
        self.endings: list[Callable[[Run], None]] = []
        """Each is called in the transaction that marks a task as done, so that no kill loses what follows from it."""

    def add(self, *kinds: Kind[Any]) -> None:
        self._kinds |= {kind.name: kind for kind in kinds}

    def kind(self, name: str) -> Kind[Any] | None:
        return self._kinds.get(name)

    def wake(self) -> None:
        self._woken.set()

    def note_sign_in(self) -> None:
        for run, _ in self._active.values():
            run.supplied = True
        self.wake()

    async def serve(self) -> None:
        """Sleeps until it is woken, so it costs nothing at rest."""
        crashed = True
        try:
            while True:
                await asyncio.sleep(0)  # it may have woken itself
                self._woken.clear()
                try:
                    if self._stalled:
                        await asyncio.sleep(STORAGE_RETRY_SECONDS)
                    self._recover(crashed)
                    crashed = False
                    self._resume()
                    nap = None if self._held else self._start_due()
                except StorageProblem as problem:
                    self._stall(problem)
                    continue
                with suppress(TimeoutError):
                    async with asyncio.timeout(nap):
                        await self._woken.wait()
        finally:
            await self._put_down()

    @asynccontextmanager
    async def held(self) -> AsyncIterator[None]:
        """No task runs meanwhile. Those at work go on later from their last step, as after a restart."""
        self._held = True
        try:
            await self._put_down()
            yield
        finally:
            self._held = False
            self.wake()

    async def _put_down(self) -> None:
        running = [work for _, work in self._active.values()]
        for work in running:
            work.cancel()
        await asyncio.gather(*running, return_exceptions=True)
        with suppress(StorageProblem):
            self._recover(crashed=False)

    async def cancel(self, id: str, why: str = "") -> Task:
        """Stops a task and its children."""
        self._journal.get(id)
        if active := self._active.get(id):
            self._interrupt(id)
            await asyncio.wait([active[1]])
        self._outcomes.stopped(id, why)
        children = self._journal.select(f"parent = ? AND {UNFINISHED}", id)
        await asyncio.gather(*(self.cancel(child.id) for child in children))
        await self._sites().stopped(id)
        self.wake()
        return self._journal.get(id)

    def stop(self, id: str, why: str) -> None:
        """Stops a task and its children once the open transaction has committed, also across a kill."""
        self._database.run(f"UPDATE tasks SET stopping = ? WHERE id = ? AND {UNFINISHED}", why, id)
        self.wake()

    def _recover(self, crashed: bool) -> None:
        """Queues the tasks that are marked as running and are not."""
        self._calls.audit.flush()
        for row in self._database.all("SELECT id, crashes FROM tasks WHERE state = 'running'"):
            if row["id"] not in self._active:
                self._calls.close_cut(row["id"])
                self._journal.move(row["id"], "queued", crashes=row["crashes"] + crashed)
        self._stop_unwanted()

    def _resume(self) -> None:
        self._calls.rules.policy()  # nothing starts while it is broken
        if self._stalled:
            self._stalled = False
            self._on_trouble(None)

    def _stop_unwanted(self) -> None:
        """Those that were told to stop. And no child outlives its parent, even where a crash came between the ends."""
        ended = f"NOT EXISTS (SELECT 1 FROM tasks up WHERE up.id = tasks.parent AND up.{UNFINISHED})"
        for condition in ("stopping IS NOT NULL", f"{UNFINISHED} AND parent IS NOT NULL AND {ended}"):
            for (id,) in self._database.all(
                f"SELECT id FROM tasks WHERE {condition} AND owner = ? ORDER BY state != 'running' LIMIT ?",
                *(self._journal.owner(), MOST_STOPPED + len(self._active)),
            ):
                if id in self._active:
                    self._interrupt(id)
                else:
                    self._outcomes.stopped(id)
                    self.wake()

    def _interrupt(self, id: str) -> None:
        run, work = self._active[id]
        if not run.stopped:  # a second Stop must not cut short the clearing up after the first
            run.stopped = True
            work.cancel()

    def _stall(self, problem: StorageProblem) -> None:
        self._stalled = True
        self._on_trouble(str(problem))

    def _start_due(self) -> float | None:
        """Says for how long nothing more will fall due."""
        now, slots = self._journal.clock(), self._slots()
        for id in self._lineup.withdraw_lapsed():
            self._journal.announce(id)
        while row := self._lineup.next([run for run, _ in self._active.values()], slots):
            self._journal.move(row["id"], "running", wake_at=None, awaits=None)
            self._start(row)
        return self._lineup.nap(now)

    def _start(self, row: sqlite3.Row) -> None:
        def forget(_: object) -> None:
            del self._active[run.id]
            if run.stopped:  # at once, before it could be taken for a task to recover
                with suppress(StorageProblem):
                    run.advance()
                    self._outcomes.stopped(run.id)
            self.wake()

        run = Run(self._journal, row)
        self._active[run.id] = run, asyncio.create_task(self._run(run, row))
        self._active[run.id][1].add_done_callback(forget)

    async def _run(self, run: Run, row: sqlite3.Row) -> None:
        try:
            self._journal.announce(run.id)
            await self._attempt(run, row)
            self._journal.announce(run.id)
        except StorageProblem as problem:
            self._stall(problem)

    async def _attempt(self, run: Run, row: sqlite3.Row) -> None:
        try:
            kind = self._kinds.get(row["kind"])
            if kind is None or kind.version != row["version"]:
                raise Diverged(tr("It was started by another version of Deskhand."))
            if row["crashes"] >= MOST_CRASHES:
                raise Diverged(
                    tr(
                        "Deskhand stopped {most_crashes} times in a row at the same step of it.",
                        most_crashes=MOST_CRASHES,
                    )
                )
            async with awake(timer=run.timer):
                answer = await self._sites().around(
                    run, lambda: kind.work(run, kind.input.model_validate_json(row["input"]))
                )
        except Parked as parked:
            self._outcomes.parked(run, parked)
        except StorageProblem:
            raise
        except Exception as error:
            if isinstance(error, Forbidden):
                self._calls.record_refusal(error, row["kind"], run.id)
            run.advance()  # the time since its last step was spent too
            self._outcomes.failed(run.id, error)
        else:
            with self._database.transaction():
                run.advance()
                self._outcomes.done(run.id, answer)
                for ending in self.endings:
                    ending(run)
