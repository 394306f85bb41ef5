"""A cell's parsing. It has a thread, and workers, only while there is something to do."""

import asyncio
import hashlib
import logging
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing, delay
from app.base.settings import Settings
from app.documents.ocr import installed
from app.forge.parsing.jobs import Jobs, object_key
from app.forge.parsing.lane import Lane
from app.forge.parsing.outbox import Outbox
from app.forge.storage import Objects, Sql
from app.forge.terms import Parses

CHANGES_AT_ONCE = 200
LINGER_SECONDS = 8
"""Saves come in bursts, and a worker takes a moment to start."""
CONDITIONS_SECONDS = 5

log = logging.getLogger(__name__)


class Parser:
    def __init__(
        self,
        sql: Sql,
        objects: Objects,
        outbox: Outbox,
        settings: Callable[[], Settings] = Settings,
        seconds_between_looks: float | None = None,
    ) -> None:
        """A replica also looks now and then, for what another has left. All methods block, and any thread may call."""
        self._sql, self._objects, self._outbox, self._settings = sql, objects, outbox, settings
        self._between = seconds_between_looks
        self._lock = threading.Lock()
        self._thread: threading.Thread | None = None
        self._stir: Callable[[], object] | None = None
        self._wanted: set[str | None] = set()
        self._closed = False
        self._tesseract = (0.0, list[str]())

    def wake(self, repository: str | None = None) -> None:
        """There may be news in this repository's outbox, or in any."""
        with self._lock:
            self._wanted.add(repository)
            if self._stir:
                self._stir()
            elif not (self._thread or self._closed):
                self._thread = threading.Thread(target=lambda: asyncio.run(self._serve()), name="parser", daemon=True)
                self._thread.start()

    def parses(self, repository: str, cursor: int) -> Parses:
        if self._jobs.has_passing(repository) and self._jobs.retry(repository, self._conditions()):
            self.wake(repository)
        return self._jobs.since(repository, cursor)

    def text(self, repository: str, key: str) -> Iterator[bytes]:
        if not self._jobs.is_parsed(repository, key):
            raise Problem(tr("The forge has no text of that file."))
        return self._objects.read(object_key(repository, key))

    def erase(self, repository: str, blobs: Sequence[str]) -> None:
        self._jobs.erase(repository, blobs)

    def drop(self, repository: str) -> None:
        self._jobs.drop(repository)

    def close(self) -> None:
        with self._lock:
            self._closed, thread = True, self._thread
            if self._stir:
                self._stir()
        if thread:
            thread.join()

    @cached_property
    def _jobs(self) -> Jobs:
        return Jobs(self._sql, self._objects)

    async def _serve(self) -> None:
        stirred, loop = asyncio.Event(), asyncio.get_running_loop()
        with self._lock:
            self._stir = lambda: loop.call_soon_threadsafe(stirred.set)
        lanes: list[Lane] = []
        busy: dict[Lane, asyncio.Task[bool]] = {}
        failures, looked = 0, time.monotonic()
        try:
            while not self._closed:
                stirred.clear()
                try:
                    lanes = lanes or [self._lane(ocr=False), self._lane(ocr=True)]
                    if self._between and time.monotonic() - looked > self._between:
                        looked = time.monotonic()
                        self.wake()
                    await self._follow()
                    if await self._work(lanes, busy, stirred):
                        failures = 0
                    elif not await _within(stirred, self._between or LINGER_SECONDS) and self._retire():
                        return
                except Exception as error:
                    failures += 1
                    log.warning("Parsing is held up: %s", error, exc_info=not isinstance(error, Problem))
                    await _within(stirred, delay(min(failures, 10), Passing("")))
        finally:
            self._retire(whatever_waits=True)
            for task in busy.values():
                task.cancel()
            await asyncio.gather(*busy.values(), return_exceptions=True)
            for lane in lanes:
                await lane.close()

    def _lane(self, ocr: bool) -> Lane:
        return Lane(ocr, self._sql, self._jobs, self._outbox, self._settings, self._conditions)

    async def _work(self, lanes: list[Lane], busy: dict[Lane, asyncio.Task[bool]], stirred: asyncio.Event) -> bool:
        """Sets each free lane to work, and returns when there is news. Says whether there may be more to do."""
        for lane in lanes:
            busy[lane] = busy.get(lane) or asyncio.create_task(lane.take_some())
        news = asyncio.create_task(stirred.wait())
        try:
            while busy and not news.done():
                await asyncio.wait([news, *busy.values()], return_when=asyncio.FIRST_COMPLETED)
                if any([busy.pop(lane).result() for lane, task in list(busy.items()) if task.done()]):  # noqa: C419
                    return True
            return bool(busy)
        finally:
            news.cancel()

    def _retire(self, whatever_waits: bool = False) -> bool:
        with self._lock:
            done = whatever_waits or not (self._wanted or self._between)
            if done and self._thread is threading.current_thread():
                self._thread = self._stir = None
            return done

    async def _follow(self) -> None:
        with self._lock:
            wanted, self._wanted = self._wanted, set()
        try:
            if wanted:
                await asyncio.to_thread(self._follow_now, wanted)
        except BaseException:
            with self._lock:
                self._wanted |= wanted
            raise

    def _follow_now(self, wanted: set[str | None]) -> None:
        behind = {each for each in wanted if each}
        if None in wanted:
            followed = self._jobs.followed()
            behind |= {each for each, number in self._outbox.heads().items() if number > followed.get(each, 0)}
        for repository in behind:
            try:
                while not self._closed:
                    after = self._jobs.followed(repository).get(repository, 0)
                    if not (changes := self._outbox.changes(repository, after, CHANGES_AT_ONCE)):
                        break
                    self._jobs.follow(repository, after, changes)
            except Passing:
                raise
            except Problem as problem:  # it must not hold up the others
                log.warning("The changes of %s cannot be followed: %s", repository, problem)

    def _conditions(self) -> str:
        """All that a passing failure may hang on. When it differs, the file is tried again."""
        if time.monotonic() - self._tesseract[0] > CONDITIONS_SECONDS:
            models: list[str] = []
            with suppress(Problem):
                models = installed.models()
            self._tesseract = time.monotonic(), models
        settings = self._settings()
        limits = settings.limits.worker_seconds, settings.limits.worker_memory_mb
        return hashlib.sha256(repr((limits, settings.ocr.languages, self._tesseract[1])).encode()).hexdigest()[:16]


async def _within(event: asyncio.Event, seconds: float) -> bool:
    with suppress(TimeoutError):
        await asyncio.wait_for(event.wait(), seconds)
    return event.is_set()
