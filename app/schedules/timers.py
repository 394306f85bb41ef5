"""Wakes the schedules, on APScheduler. It is loaded with the first schedule, so nobody else pays for it."""

import asyncio
import logging
from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any

from app.agent.journal import Publish, stamp
from app.base.clock import WALL_CLOCK_SECONDS
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.tasks import ENDED
from app.schedules.runs import Runs
from app.schedules.store import Stored
from app.schedules.times import next_after

log = logging.getLogger(__name__)

Work = Callable[[], Awaitable[None]]

WATCH_SECONDS = 2
MAIL_SECONDS = 60
REMINDER = timedelta(hours=4)


class Timers:
    def __init__(self, runs: Runs, publish: Publish) -> None:
        self._runs = runs
        self._store = runs.store
        self._publish = publish
        self._scheduler: Any = None
        self._watched: list[Stored] = []
        self._mailed: list[Stored] = []
        self._unlooked: set[str] = set()
        self._busy: dict[str, asyncio.Task[None]] = {}
        self._reminded: dict[str, datetime] = {}

    async def serve(self) -> None:
        try:
            self._spawn("start", self._take_up)
            await asyncio.Event().wait()
        finally:
            if self._scheduler:
                self._scheduler.shutdown(wait=False)
            for work in self._busy.values():
                work.cancel()

    def changed(self) -> None:
        """Sets the timers by what is stored, and tells the views."""
        self._publish(Changed(what="schedules"))
        self._watched = self._store.select("paused IS NULL AND json_extract(body, '$.when.kind') = 'file'")
        self._repeat("watch", self._look_at_folders, WATCH_SECONDS, bool(self._watched))
        self._mailed = self._store.select("paused IS NULL AND json_extract(body, '$.when.kind') = 'mail'")
        self._repeat("mail", self._look_for_mail, MAIL_SECONDS, bool(self._mailed))
        self._repeat("clock", self._tick, WALL_CLOCK_SECONDS, self.active)
        self._start_due()

    def look_for_mail(self, id: str | None = None) -> None:
        for schedule in self._mailed:
            if id in (None, schedule.id):
                self._unlooked.add(schedule.id)
                self._spawn(schedule.id, partial(self._look_at_inboxes, schedule.id))

    @property
    def active(self) -> bool:
        return bool(self._watched or self._mailed or self._store.select("paused IS NULL AND due IS NOT NULL", limit=1))

    def hear(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what == "accounts":
            self.look_for_mail()
        if isinstance(event, TaskChanged) and (id := event.task.schedule) and event.task.state in ENDED:
            self._spawn(f"{event.task.id} ended", lambda: self._after_run(id))

    async def _take_up(self) -> None:
        self.changed()  # first, so that a full disk below does not leave the timers unset
        self._remind()
        now = self._store.journal.clock()
        for schedule in self._store.select("paused IS NULL"):
            self._runs.judge(schedule.id)
            if (
                schedule.due
                and schedule.due > now
                and (sooner := next_after(schedule.when, now))
                and sooner < schedule.due
            ):
                self._store.set_due(schedule.id, sooner)  # the clock was wrong when it last ran
        self.changed()
        self.look_for_mail()

    async def _after_run(self, id: str) -> None:
        if self._store.select("id = ?", id):
            self._runs.judge(id)
        self.changed()
        self.look_for_mail(id)

    async def _tick(self) -> None:
        self._remind()
        self._start_due()

    def _start_due(self) -> None:
        now = self._store.journal.clock()
        for schedule in self._store.select("paused IS NULL AND due <= ?", stamp(now)):
            if not self._store.at_work(schedule.id):
                self._spawn(schedule.id, partial(self._run, schedule.id))
        if coming := self._store.next_due(now):
            self._add("next", self._tick, trigger="date", run_date=coming.astimezone(UTC))

    async def _run(self, id: str) -> None:
        await self._runs.when_due(id)
        self._spawn("tick", self._tick)

    async def _look_at_folders(self) -> None:
        arrivals, watched = self._runs.arrivals, self._watched
        stirring = await asyncio.to_thread(
            lambda: [each for each in watched if arrivals.is_stirring(each.id, Path(each.job.folder or ""))]
        )
        for schedule in stirring:
            self._spawn(schedule.id, partial(self._look_at, schedule))

    async def _look_for_mail(self) -> None:
        self.look_for_mail()

    async def _look_at_inboxes(self, id: str) -> None:
        """A look that is under way may be past the mail for which another is asked."""
        while id in self._unlooked:
            self._unlooked.discard(id)
            for schedule in self._mailed:
                if schedule.id == id:
                    await self._look_at(schedule)

    async def _look_at(self, schedule: Stored) -> None:
        trouble = self._runs.troubles.get(schedule.id)
        await (self._runs.when_mailed if schedule.when.kind == "mail" else self._runs.when_landed)(schedule)
        if trouble != self._runs.troubles.get(schedule.id):
            self._publish(Changed(what="schedules"))

    def _remind(self) -> None:
        """A run that waits holds up all later ones, and one notification is easily missed."""
        now = self._store.journal.clock()
        waiting = self._store.journal.select("state = 'waiting' AND +schedule IS NOT NULL")
        self._reminded = {task.id: self._reminded.get(task.id, task.created) for task in waiting}
        for task in waiting:
            if now - self._reminded[task.id] >= REMINDER:
                self._reminded[task.id] = now
                self._runs.notify(tr("A schedule is still waiting for your answer"), task.title)

    def _repeat(self, name: str, work: Work, seconds: float, wanted: bool) -> None:
        there = self._scheduler and self._scheduler.get_job(name)
        if wanted and not there:
            self._add(name, work, trigger="interval", seconds=seconds)
        elif there and not wanted:
            self._scheduler.remove_job(name)

    def _add(self, name: str, work: Work, **trigger: Any) -> None:
        async def wake() -> None:
            self._spawn(name, work)

        if self._scheduler is None:
            from apscheduler.schedulers.asyncio import AsyncIOScheduler

            late = {"misfire_grace_time": None, "coalesce": True}  # by default it drops a job that is a second late
            self._scheduler = AsyncIOScheduler(timezone=UTC, job_defaults=late)
            self._scheduler.start()
        self._scheduler.add_job(wake, id=name, replace_existing=True, **trigger)

    def _spawn(self, name: str, work: Work) -> None:
        """One of each name at a time. What fails, as on a full disk, is tried again at the next tick."""

        async def guarded() -> None:
            try:
                with suppress(Problem):
                    await work()
            except Exception:
                log.exception("A schedule could not be started")
            finally:
                del self._busy[name]

        if name not in self._busy:
            self._busy[name] = asyncio.create_task(guarded())
