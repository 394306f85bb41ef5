"""The daemon's side of a worker: a child that starts on demand, is capped in memory and time, and goes when idle.

The two exchange JSON lines. A request gets any number of `{"progress": ...}` and then `{"result": ...}` or
`{"problem": "..."}`. `app.base.serve` is the child's side.
"""

import asyncio
import json
import shutil
import tempfile
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass
from os import environ
from pathlib import Path
from typing import Any

import psutil

from app.base.clock import AwakeTimer
from app.base.language import tr
from app.base.paths import temporary_prefix
from app.base.phrases import sentences
from app.base.problem import Died, Problem
from app.base.programs import python_command

LONGEST_LINE = 512 * 2**20
WATCH_SECONDS = 0.1


@dataclass(frozen=True)
class Caps:
    seconds: float
    memory_mb: int
    idle_seconds: float
    setting: str
    """How the caps are named under `[limits]`: `worker` for `worker_seconds` and `worker_memory_mb`."""


class Child:
    """One running worker process."""

    def __init__(self, process: asyncio.subprocess.Process, label: str, scratch: Path) -> None:
        self.process = process
        self.scratch = scratch
        """Its private folder for temporary files, which goes with it."""
        self._label = label

    async def call(self, request: Any, on_progress: Callable[[Any], None] | None = None) -> Any:
        assert self.process.stdin and self.process.stdout
        try:
            self.process.stdin.write(json.dumps(request).encode() + b"\n")
            await self.process.stdin.drain()
            while (line := await self.process.stdout.readline()).endswith(b"\n"):
                reply = json.loads(line)
                if "problem" in reply:
                    raise Problem(reply["problem"])
                if "result" in reply:
                    return reply["result"]
                if on_progress:
                    on_progress(reply["progress"])
        except ConnectionError:
            pass
        except asyncio.CancelledError:
            self.kill()  # it is still busy with a request that nobody wants
            raise
        raise Died(
            tr(
                "{label} stopped unexpectedly (exit status {process}).",
                label=self._label,
                process=await self.process.wait(),
            )
        )

    def family(self) -> list[psutil.Process]:
        if self.process.returncode is not None:
            return []
        try:
            parent = psutil.Process(self.process.pid)
            return [parent, *parent.children(recursive=True)]
        except psutil.NoSuchProcess:
            return []

    @property
    def usable(self) -> bool:
        return self.process.returncode is None and self.scratch.exists()

    def kill(self) -> None:
        for member in self.family():
            with suppress(psutil.NoSuchProcess):
                member.kill()
        shutil.rmtree(self.scratch, ignore_errors=True)


class Worker:
    def __init__(self, module: str, label: str, caps: Callable[[], Caps]) -> None:
        """`label` begins a sentence for the person, such as "The document reader"."""
        self._module = module
        self._label = label
        self._caps = caps
        self._turn = asyncio.Lock()
        self._child: Child | None = None
        self._idle: asyncio.TimerHandle | None = None

    async def call(self, request: Any, on_progress: Callable[[Any], None] | None = None) -> Any:
        async with self.use() as child:
            return await child.call(request, on_progress)

    @asynccontextmanager
    async def use(self) -> AsyncIterator[Child]:
        """Gives the child to one caller at a time, and holds it to its caps meanwhile."""
        async with self._turn:
            caps = self._caps()
            if self._idle:
                self._idle.cancel()
            if self._child is None or not self._child.usable:
                self.stop()
                self._child = await self._start()
            watch = asyncio.create_task(self._watch(self._child, caps))
            try:
                yield self._child
            except Exception:
                if watch.done():
                    raise Problem(watch.result()) from None
                raise
            finally:
                watch.cancel()
                self._idle = asyncio.get_running_loop().call_later(caps.idle_seconds, self.stop)

    def stop(self) -> None:
        if self._child:
            self._child.kill()
            self._child = None

    async def close(self) -> None:
        child = self._child
        self.stop()
        if child:
            await child.process.wait()

    async def _start(self) -> Child:
        scratch = tempfile.mkdtemp(prefix=temporary_prefix())
        process = await asyncio.create_subprocess_exec(
            *python_command(self._module),
            stdin=asyncio.subprocess.PIPE,
            stdout=asyncio.subprocess.PIPE,
            env={**environ, "TMPDIR": scratch, "DESKHAND_SCRATCH": scratch},
            limit=LONGEST_LINE,
        )
        return Child(process, self._label, Path(scratch))

    async def _watch(self, child: Child, caps: Caps) -> str:
        """Ends the child when it passes a cap, and says why."""
        timer = AwakeTimer()
        family: list[psutil.Process] = []
        ticks = 0
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            if ticks % 5 == 0:  # finding grandchildren reads every process of the machine
                family = child.family()
            ticks += 1
            if timer.seconds() > caps.seconds:
                passed, key = (
                    tr(
                        "{label} took longer than {seconds:g} seconds and was ended.",
                        label=self._label,
                        seconds=caps.seconds,
                    ),
                    "seconds",
                )
            elif resident_bytes(family) > caps.memory_mb * 2**20:
                passed, key = (
                    tr(
                        "{label} needed more than {size} MB of memory and was ended.",
                        label=self._label,
                        size=caps.memory_mb,
                    ),
                    "memory_mb",
                )
            else:
                continue
            child.kill()
            return sentences(passed, tr("The setting {key} raises that limit.", key=f"limits.{caps.setting}_{key}"))


def resident_bytes(processes: list[psutil.Process]) -> int:
    total = 0
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total
