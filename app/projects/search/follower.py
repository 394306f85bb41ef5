"""Keeps one project's text, its checkouts' reserved folders and its index current. At rest it does nothing."""

import asyncio
import logging
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from weakref import WeakKeyDictionary

from app.base.problem import Problem
from app.base.retry import Passing
from app.base.worker import Worker
from app.projects.search.texts import Texts
from app.projects.sync.checkout import Checkout
from app.projects.sync.files import Snapshot
from app.projects.sync.store import Store
from app.protocol.forge import RESERVED

FIRST_PAUSE, LONGEST_AWAITED_PAUSE, LONGEST_PAUSE = 0.05, 0.5, 10
LONGEST_REST = 3
INDEXED_AHEAD = 500_000
"""With more bytes of new text than this, the index is made in the background. Less can wait for the next search."""

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Means:
    """What all projects share."""

    indexer: Worker
    scribe: Worker
    checkouts: Callable[[Store], list[Checkout]]
    versions: WeakKeyDictionary[Checkout, Snapshot]
    """What each checkout was last updated to."""
    on_change: Callable[[], None]


@dataclass(frozen=True)
class _Waiter:
    index: bool
    answer: asyncio.Future[None]


class Follower:
    def __init__(self, store: Store, folder: Path, texts: Texts, means: Means) -> None:
        self.store, self.folder, self.texts = store, folder, texts
        self.closed = False
        self._means = means
        self._task: asyncio.Task[None] | None = None
        self._for_agents: asyncio.Task[None] | None = None
        self._news = asyncio.Event()
        self._waiters: list[_Waiter] = []
        self._indexed: object = None
        self._bytes_indexed = 0
        self._behind = False
        """The last round was cut short, so the next update of a folder tries again."""
        self._filled: WeakKeyDictionary[Checkout, object] = WeakKeyDictionary()

    def stir(self) -> None:
        self._news.set()
        if not self.closed and (self._task is None or self._task.done()):
            self._task = asyncio.create_task(self._follow())

    def updated(self, checkout: Checkout) -> None:
        """A folder is updated every little while, mostly to what it was."""
        if self._is_due(checkout) or self._behind:
            self.stir()

    async def caught_up(self, patience: float | None, index: bool) -> None:
        """With the head as it is known now. It also returns when the forge does not answer, or this is closed."""
        waiter = _Waiter(index, asyncio.get_running_loop().create_future())
        self._waiters.append(waiter)
        self.stir()
        try:
            if not self.closed and (await asyncio.wait([waiter.answer], timeout=patience))[0]:
                waiter.answer.result()
        finally:
            self._waiters.remove(waiter)

    def doubt_index(self) -> None:
        self._indexed = None

    async def ask(self, worker: Worker, job: str, **request: Any) -> Any:
        answer = await worker.call({"job": job, "folder": str(self.folder), **request})
        if answer["damaged"]:
            self.texts.lose(answer["damaged"])
            self.stir()
        return answer["result"]

    def close(self) -> list[asyncio.Task[None]]:
        self.closed = True
        self._answer(self._waiters)
        return [task for task in (self._task, self._for_agents) if task and task.cancel()]

    async def _follow(self) -> None:
        pause = FIRST_PAUSE
        while True:
            self._news.clear()
            waiters, began = list(self._waiters), time.monotonic()
            try:
                finished = await self._round(waiters)
            except Exception as error:
                log.warning("A project's text is not current: %s", error, exc_info=not isinstance(error, Problem))
                self._answer(waiters, error)
                finished = self._behind = True
            if self._news.is_set():
                pause = FIRST_PAUSE
            elif finished:
                return
            else:
                # A round goes over all files, so in a large project it must leave the parsers most of the time.
                rest = min(4 * (time.monotonic() - began), LONGEST_REST)
                with suppress(TimeoutError):
                    await asyncio.wait_for(self._news.wait(), max(pause, rest))
                pause = min(pause * 1.5, LONGEST_AWAITED_PAUSE if self._waiters else LONGEST_PAUSE)

    async def _round(self, waiters: list[_Waiter]) -> bool:
        """Says whether there is nothing to wait for."""
        head, checkouts, revision = self.store.snapshot, self._means.checkouts(self.store), self.texts.revision
        try:
            done = await self.texts.catch_up(head, [self._version(each).files for each in checkouts])
            self._behind = False
        except Passing:
            done = self._behind = True
        if self.texts.revision != revision:
            self._means.on_change()
        self._answer([each for each in waiters if done and not each.index])
        for checkout in checkouts:
            if not checkout.task:
                await self._fill(checkout)
        if any(each.task for each in checkouts) and (self._for_agents is None or self._for_agents.done()):
            self._for_agents = asyncio.create_task(self._fill_for_agents())
        if any(each.index for each in waiters) or self.texts.bytes_fetched - self._bytes_indexed > INDEXED_AHEAD:
            revision = self.texts.revision
            if not await self._index(head) or revision != self.texts.revision:
                self._news.set()
                return False
        self._answer(waiters if done else [])
        return done

    async def _index(self, head: Snapshot) -> bool:
        """A few seconds' worth, so that a search with little patience gets its turn."""
        if self._indexed != (wanted := (head.commit, self.texts.revision)):
            files = await asyncio.to_thread(self.texts.parsed, head.files)
            if not await self.ask(self._means.indexer, "update", files=files):
                return False
            self._indexed, self._bytes_indexed = wanted, self.texts.bytes_fetched
        return True

    async def _fill_for_agents(self) -> None:
        """Apart from the rounds, so that a task's first search does not wait for its copy of all the text."""
        while due := [each for each in self._means.checkouts(self.store) if each.task and self._is_due(each)]:
            await self._fill(due[0])

    def _is_due(self, checkout: Checkout) -> bool:
        return self._filled.get(checkout) != self._filling(checkout)

    async def _fill(self, checkout: Checkout) -> None:
        if not self._is_due(checkout):
            return
        before, files = self._filling(checkout), self._version(checkout).files

        def listed() -> list[list[object]]:
            return [[path, it.size, it.oid or it.blob, *self.texts.of(path, it)] for path, it in sorted(files.items())]

        try:
            await self.ask(
                self._means.scribe, "fill", checkout=str(checkout.path), files=await asyncio.to_thread(listed)
            )
        except Problem as problem:  # a full or missing disk must not stop the search
            log.warning("The text in a checkout is not current: %s", problem)
        self._filled[checkout] = (*before[:2], _mark(checkout))

    def _filling(self, checkout: Checkout) -> tuple[object, ...]:
        return self._version(checkout).commit, self.texts.revision, _mark(checkout)

    def _version(self, checkout: Checkout) -> Snapshot:
        known = self._means.versions.get(checkout)
        return known if known and known.erasures == self.store.snapshot.erasures else self.store.snapshot

    @staticmethod
    def _answer(waiters: list[_Waiter], error: Exception | None = None) -> None:
        for waiter in waiters:
            if not waiter.answer.done():
                waiter.answer.set_exception(error) if error else waiter.answer.set_result(None)


def _mark(checkout: Checkout) -> object:
    """Changes when someone deletes the text or the manifest."""
    return [os.path.lexists(checkout.path / RESERVED / name) for name in ("text", "manifest.json")]
