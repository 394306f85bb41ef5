"""The daemon's life: it answers on the socket and beats, even while its data cannot be opened."""

import asyncio
import logging
import os
import time
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import psutil

from app.agent.journal import UNFINISHED
from app.base.database import Database, migrations
from app.base.language import tr
from app.base.paths import Paths
from app.base.problem import Problem
from app.base.settings import SettingsFile
from app.base.worker import resident_bytes
from app.daemon import doctor, limits
from app.daemon.keeping import finish_erasing
from app.daemon.policy import view_of
from app.daemon.server import Handler, Server, methods_of
from app.daemon.succession import Succession
from app.daemon.views import Views
from app.daemon.wiring import Rooms, wire
from app.protocol.events import Changed
from app.protocol.health import Diagnose, Finding, GetStatus, Status
from app.protocol.launch import supervision
from app.protocol.wire import Request

log = logging.getLogger(__name__)

BEAT_SECONDS = 2


class Daemon:
    def __init__(self, paths: Paths) -> None:
        self._paths = paths
        self._process = psutil.Process()
        self.stopping = asyncio.Event()
        self._server = Server(self._find, self.stopping.set)
        self._succession = Succession(self._busy, supervision(paths))
        self._views = Views(self._server)
        self._settings = SettingsFile(paths.settings, self._on_settings)
        self._methods = methods_of(self, self._views)
        self._rooms: Rooms | None = None
        self._opening = asyncio.Lock()
        self._work: list[asyncio.Task[Any]] = []
        self._last_beat = time.monotonic()

    async def run(self, beat: Callable[[], None]) -> None:
        await self._server.listen(self._paths.socket)
        self._keep(asyncio.create_task(self._beat(beat)))
        with suppress(Problem):
            await self._open()
        await self.stopping.wait()
        self._server.close()
        for work in self._work:
            work.cancel()
        await asyncio.wait(self._work)
        if self._rooms:
            await self._rooms.close()

    async def status(self, request: GetStatus) -> Status:
        workers = self._process.children(recursive=True)
        status = Status(
            running=True,
            pid=self._process.pid,
            heartbeat_seconds_ago=round(time.monotonic() - self._last_beat, 1),
            memory_mb=limits.memory_mb(self._process),
            workers=len(workers),
            workers_memory_mb=round(resident_bytes(workers) / 2**20, 1),
        )
        try:
            states = Counter[str](
                task.state
                for task in (await asyncio.shield(self._open())).journal.select(f"{UNFINISHED} AND root = id")
            )
            status.tasks = {state: states[state] for state in ("queued", "running", "waiting")}
            self._settings.read()
            status.problem = self._views.trouble
        except Problem as problem:
            status.problem = str(problem)
        return status

    async def diagnose(self, request: Diagnose) -> list[Finding]:
        problem = (await self.status(GetStatus())).problem
        settings = self._settings.last_good()
        return await doctor.findings(settings, view_of(self._settings), problem, self._views.hotkey_problems)

    async def _find(self, method: str) -> tuple[type[Request[Any]], Handler] | None:
        if found := self._methods.get(method):
            return found
        rooms = await asyncio.shield(self._open())  # a view that leaves must not cut short a migration or an erasing
        found = rooms.methods.get(method) or rooms.later(method).get(method)
        return found and (found[0], rooms.policy.on_record(method, found[1]))

    async def _open(self) -> Rooms:
        """Each request tries again, so work goes on once the person has mended the cause."""
        async with self._opening:
            if self._rooms is None:
                lost = not self._paths.database.exists() and any(self._paths.audit.glob("*.jsonl"))
                try:
                    database = await self._database()
                except Problem as problem:
                    self._views.report_trouble(str(problem))
                    raise
                self._views.report_trouble(None)
                self._rooms = wire(self._paths, database, self._settings, self._views, self.stopping.set)
                for service in self._rooms.services:
                    self._keep(asyncio.create_task(service()))
                if lost:
                    words = tr("{database} was missing, so an empty one was made.", database=self._paths.database)
                    audit, user = self._rooms.audit, self._rooms.journal.owner()
                    audit.record(
                        audit.draft(user=user, tool="new_database", why=words, arguments={}, outcome="allowed")
                    )
                    self._views.notify(tr("Your history is gone"), words)
        return self._rooms

    async def _database(self) -> Database:
        database = await asyncio.to_thread(Database, self._paths.database, migrations())
        try:
            await finish_erasing(self._paths, database)
        except Problem:
            database.close()
            raise
        return database

    async def _beat(self, beat: Callable[[], None]) -> None:
        """On the event loop, so that a loop which hangs is seen as frozen."""
        while True:
            beat()
            self._last_beat = time.monotonic()
            limit = self._settings.last_good().limits.daemon_memory_mb
            if limits.memory_mb(self._process) > limit:
                raise MemoryError(f"The daemon is past limits.daemon_memory_mb = {limit}")
            if self._succession.due():
                self.stopping.set()
            await asyncio.sleep(BEAT_SECONDS)

    def _busy(self) -> bool:
        with suppress(Problem):  # no work goes on while the database cannot be read
            if self._rooms and self._rooms.journal.select("state = 'running'", limit=1):
                return True
        return any(each.answering for each in self._server.connections)

    def _keep(self, work: asyncio.Task[None]) -> None:
        """Work that the daemon cannot go on without. If it fails, the supervisor starts a new one."""

        def ended(_: object) -> None:
            if not work.cancelled():
                log.error("The daemon stops", exc_info=work.exception())
                os._exit(1)

        self._work.append(work)
        work.add_done_callback(ended)

    def _on_settings(self) -> None:
        limits.set_priority(self._process, self._settings.last_good().limits)
        self._views.publish(Changed(what="settings"))
        if self._rooms:
            self._rooms.runner.wake()
