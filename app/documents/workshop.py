"""The daemon's side of making files and working on tables. The libraries are imported in the worker alone."""

import uuid
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from app.base.language import tr
from app.base.settings import Settings
from app.base.worker import Caps, Worker

IDLE_SECONDS = 10
Progress = Callable[[str, float | None], None]


class Workshop:
    def __init__(self, settings: Callable[[], Settings]) -> None:
        self._settings = settings
        self._worker = Worker("app.documents.jobs", tr("The work on this file"), self._caps)

    async def do(self, job: str, request: dict[str, Any], on_progress: Progress | None = None) -> Any:
        """`job` names a function under `app.documents`, such as `tables.query:run`. See `app.documents.jobs`."""
        async with self.making(job, request, on_progress) as (result, _):
            return result

    @asynccontextmanager
    async def making(
        self, job: str, request: dict[str, Any], on_progress: Progress | None = None, suffix: str = ""
    ) -> AsyncIterator[tuple[Any, Path]]:
        """The job writes to the path `request["out"]`, which is there until the block ends."""
        async with self._worker.use() as child:
            out = child.scratch / f"{uuid.uuid4().hex}{suffix}"
            order = {"job": job, "request": {**request, "out": str(out), "memory_mb": self._caps().memory_mb}}
            try:
                yield await child.call(order, (lambda step: on_progress(*step)) if on_progress else None), out
            finally:
                out.unlink(missing_ok=True)

    async def close(self) -> None:
        await self._worker.close()

    def _caps(self) -> Caps:
        limits = self._settings().limits
        return Caps(limits.worker_seconds, limits.worker_memory_mb, IDLE_SECONDS, setting="worker")
