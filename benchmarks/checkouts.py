"""The time to an agent's checkout of a large project: python -m benchmarks.checkouts [TIMES...]

The project has 1,000 files with 1 GB in LFS, or so many times that, on the embedded forge. Cold, this computer holds
nothing of it but what the forge itself does. Warm, an earlier task has finished, and ten files have changed since.
"""

import asyncio
import os
import random
import resource
import statistics
import sys
import tempfile
import time
from collections.abc import Awaitable, Iterator
from typing import TypeVar

from app.base.database import Database, migrations
from app.base.paths import Paths
from app.base.settings import SettingsFile
from app.daemon.server import Server
from app.daemon.views import Views
from app.daemon.wiring import wire
from app.forge.terms import MB
from app.projects.known import Known
from app.projects.projects import Projects
from app.protocol.projects import ListProjects

TEXTS, LETTERS, LARGE = 700, 200, 100
RUNS = 5

Value = TypeVar("Value")


def text(chance: random.Random) -> bytes:
    return chance.randbytes(4000).hex("\n", 40).encode()


def portions(times: int) -> Iterator[dict[str, bytes]]:
    """Notes of 8 kB, letters of 30 kB, and large files that make up the rest of the gigabyte."""
    chance = random.Random(1)
    large = b"\0" + chance.randbytes(1024 * MB // LARGE)
    for part in range(times):
        yield {f"{part}/notes {n // 50}/{n}.md": text(chance) for n in range(TEXTS)}
        yield {f"{part}/letters {n // 50}/{n}.bin": b"\0" + chance.randbytes(30_000) for n in range(LETTERS)}
        for start in range(0, LARGE, 10):
            yield {f"{part}/large/{n}.bin": large + f"{part} {n}".encode() for n in range(start, start + 10)}


async def timed(work: Awaitable[Value], spans: list[tuple[float, float]]) -> Value:
    def clocks() -> tuple[float, float]:
        used = (resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN))
        return time.monotonic(), sum(each.ru_utime + each.ru_stime for each in used)

    before, value, after = clocks(), await work, clocks()
    spans.append((after[0] - before[0], after[1] - before[1]))
    return value


async def measure(projects: Projects, known: Known, times: int) -> None:
    cold: list[tuple[float, float]] = []
    warm: list[tuple[float, float]] = []
    chance = random.Random(2)
    for run in range(RUNS):
        await projects.drop(known)
        checkout = await timed(projects.checkout(known, f"cold {run}"), cold)
        assert len(checkout.store.snapshot.files) == 1000 * times and not await checkout.changed()
        assert sum((await checkout.pointers()).values()) >= 1024 * MB * times
        await projects.release(checkout)
        edits = {f"0/notes 0/{n}.md": text(chance) for n in range(10)}
        await checkout.store.commit(edits, checkout.store.snapshot.files, "Ten notes")
        checkout = await timed(projects.checkout(known, f"warm {run}"), warm)
        assert all((checkout.path / path).read_bytes() == content for path, content in edits.items())
        await projects.release(checkout)
    for name, spans in (("cold", cold), ("warm", warm)):
        seconds, cpu = zip(*spans, strict=True)
        middle = f"{statistics.median(seconds):.2f} s ({statistics.median(cpu):.2f} of CPU)"
        print(f"{1000 * times:,} files, {times} GB, {name}: median {middle}, slowest {max(seconds):.2f} s", flush=True)


async def main(times: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(DESKHAND_HOME=f"{folder}/home", XDG_DATA_HOME=f"{folder}/data")
        (paths := Paths.find()).create()
        rooms = wire(
            paths, Database(paths.database, migrations()), SettingsFile(paths.settings), Views(Server(None)), bool
        )
        projects = rooms.later(ListProjects.method)[ListProjects.method][1].__self__.projects
        forge = await projects.forge("")
        known = projects.register.note("", await forge.create("Large"), await forge.me())
        store = await projects.store("", known.id)
        for edits in portions(times):
            await store.commit(edits, {}, "More")
        await measure(projects, known, times)
        await rooms.close()


if __name__ == "__main__":
    for size in map(int, sys.argv[1:] or ["1", "10"]):
        asyncio.run(main(size))
