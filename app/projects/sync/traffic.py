"""A checkout's transfers: telling how far they are, and ending them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from app.base.language import tr
from app.base.problem import Problem
from app.forge.remote import Moved
from app.projects.sync.files import Files

CLOSED = tr("This folder is no longer synced.")


class Traffic:
    def __init__(self) -> None:
        self.progress: Callable[[str, float | None], None] = lambda words, share: None
        self.closed = False
        self._under_way: set[asyncio.Timeout] = set()

    def meter(self, words: str, files: Files) -> Moved:
        total, done = sum(file.size for file in files.values() if file.oid), 0

        def moved(size: int) -> None:
            nonlocal done
            done += size
            self.progress(words, min(1, done / max(1, total)))

        self.progress(words, None)
        return moved

    @asynccontextmanager
    async def transfer(self) -> AsyncIterator[None]:
        if self.closed:
            raise Problem(CLOSED)
        scope = asyncio.timeout(None)
        try:
            async with scope:
                self._under_way.add(scope)
                yield
        except TimeoutError:
            if not scope.expired():
                raise
            raise Problem(CLOSED) from None
        finally:
            self._under_way.discard(scope)

    def close(self) -> None:
        self.closed = True
        while self._under_way:
            self._under_way.pop().reschedule(0)
