"""One worker, which reads the waiting files one after another."""

import asyncio
import time
import zlib
from collections.abc import Callable
from pathlib import Path, PurePath

from app.base.language import tr
from app.base.problem import Died, Problem
from app.base.retry import Passing
from app.base.settings import Settings
from app.base.worker import Caps, Worker
from app.documents.formats import RECORDING_SUFFIXES
from app.documents.refusals import MB, MOST_BYTES
from app.forge.parsing.jobs import Job, Jobs, Outcome, of_today
from app.forge.parsing.outbox import Outbox
from app.forge.parsing.pages import RECORDING, blob_of
from app.forge.storage import Sql

LOOKED_AT = 1000
LEASES = 32
"""More than there are workers, so that some are free. The small files that share one are taken together."""
SMALL, MOST_TOGETHER, SECONDS_TOGETHER = 100_000, 100, 2
MOST_STARTS = 8
DAILY_RETRIES = 3
"""The machine may just have been busy."""
IDLE_SECONDS = 10


class Lane:
    def __init__(
        self,
        ocr: bool,
        sql: Sql,
        jobs: Jobs,
        outbox: Outbox,
        settings: Callable[[], Settings],
        conditions: Callable[[], str],
    ) -> None:
        """Files that need OCR have a lane of their own, so that no other waits behind a long scan."""
        self._ocr, self._sql, self._jobs, self._outbox = ocr, sql, jobs, outbox
        self._settings, self._conditions = settings, conditions
        self._worker = Worker("app.forge.parsing.child", tr("The document reader"), self._caps)

    async def take_some(self) -> bool:
        """Says whether there was any. The lease is a lock that ends with its process, so none has to run out."""
        leases: dict[int, list[Job]] = {}
        for job in self._jobs.waiting(self._ocr, LOOKED_AT):
            leases.setdefault(zlib.crc32(job.key.encode()) % LEASES, []).append(job)
        for lease, jobs in leases.items():
            with self._sql.alone(f"parse {self._ocr} {lease}") as held:
                if held:
                    await self._do_all(self._jobs.start(_together(jobs)))
                    return True
        return False

    async def close(self) -> None:
        await self._worker.close()

    async def _do_all(self, left: list[Job]) -> None:
        """For a few seconds, as another project's small file may have come meanwhile."""
        until, contents = time.monotonic() + SECONDS_TOGETHER, {}
        try:
            if left[1:]:
                blobs = [blob_of(job.key) for job in left]
                contents = await asyncio.to_thread(self._outbox.small, left[0].repository, blobs)
            while left:
                await self._do(left[0], contents.get(blob_of(left[0].key)))
                del left[0]
                if time.monotonic() > until:
                    break
        except (asyncio.CancelledError, Passing):  # no fault of the files
            self._jobs.start(left, by=-1)
            raise
        self._jobs.start(left, by=-1)

    async def _do(self, job: Job, content: bytes | None) -> None:
        if known := _without_reading(job):
            self._finish(job, known, Path())
            return
        for last in (False, True):
            try:
                await self._read(job, content)
            except _Ended as problem:
                # A worker that merely died may have been killed from outside. One that passed a cap would again.
                if not last and isinstance(problem.__cause__, Died):
                    continue
                self._finish(job, Outcome("failed", str(problem), passing=True), Path())
            return

    async def _read(self, job: Job, content: bytes | None) -> None:
        reading = False
        try:
            async with self._worker.use() as child:
                source, text = child.scratch / f"file{PurePath(job.key).suffix}", child.scratch / "text"
                try:
                    if content is not None:
                        source.write_bytes(content)
                    elif not await asyncio.to_thread(self._outbox.copy, job.repository, blob_of(job.key), source):
                        self._finish(
                            job, Outcome("failed", tr("The forge does not have its content."), passing=True), text
                        )
                        return
                    languages = self._settings().ocr.languages
                    reading = True
                    said = await child.call(
                        {"path": str(source), "out": str(text), "ocr": self._ocr, "languages": languages}
                    )
                    reading = False
                    if said:
                        self._finish(job, Outcome(**said), text)
                    else:
                        self._jobs.needs_ocr(job)
                finally:
                    source.unlink(missing_ok=True)
                    text.unlink(missing_ok=True)
        except Problem as problem:
            if reading:
                raise _Ended(str(problem)) from problem
            raise

    def _finish(self, job: Job, outcome: Outcome, text: Path) -> None:
        conditions = self._conditions() if outcome.passing else ""
        if outcome.passing and outcome.state == "failed" and job.retries < DAILY_RETRIES:
            conditions = of_today(conditions)
        self._jobs.finish(job, outcome, text, conditions)

    def _caps(self) -> Caps:
        limits = self._settings().limits
        return Caps(limits.worker_seconds, limits.worker_memory_mb, IDLE_SECONDS, setting="worker")


class _Ended(Problem):
    """The worker did not outlast the file."""


def _together(jobs: list[Job]) -> list[Job]:
    """The first, with the small ones of its repository. One that was cut off goes alone, to take no other with it."""
    alike = [
        it for it in jobs if it.repository == jobs[0].repository and it.size <= SMALL and not (it.starts or it.ocr)
    ]
    return alike[:MOST_TOGETHER] if jobs[0] in alike else jobs[:1]


def _without_reading(job: Job) -> Outcome | None:
    if PurePath(job.key).suffix in RECORDING_SUFFIXES:
        return Outcome("skipped", RECORDING)
    if job.size > MOST_BYTES:
        return Outcome(
            "skipped", tr("It is too large to be searched: the limit is {most_bytes} MB.", most_bytes=MOST_BYTES // MB)
        )
    if job.starts >= MOST_STARTS:
        return Outcome(
            "failed", tr("Reading it was cut off {most_starts} times.", most_starts=MOST_STARTS), passing=True
        )
    return None
