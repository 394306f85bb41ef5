"""Which files of a schedule's folder are new. That is stored, so those that land while Deskhand is off count too."""

import asyncio
import time
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from app.agent.calls import MAY_HAVE_HAPPENED
from app.agent.versions import stands_at
from app.base.database import Database
from app.schedules.landing import being_written, listing
from app.schedules.provenance import Provenance

QUIET_SECONDS = 3
"""A file has arrived once it has stayed as it is for this long."""
DISK = "/"
"""No file has this name, so its row holds the disk that the folder was last seen on."""
FULL_LOOK_SECONDS = 60
"""In between, one look at the folder's own time tells whether anything came or went."""
UNHANDLED = (
    "arrivals JOIN tasks ON tasks.id = task WHERE state = 'failed' AND NOT EXISTS (SELECT 1 FROM steps"
    f" WHERE task = tasks.id AND targets IS NOT NULL AND NOT undoable AND {MAY_HAVE_HAPPENED})"
)


@dataclass
class Watch:
    folder_time: int = 0
    looked: float = 0
    pending: dict[str, tuple[str, float]] = field(default_factory=dict)
    """New files, each with its stamp and the time since which it has had that."""


class Arrivals:
    def __init__(
        self, database: Database, provenance: Provenance, monotonic: Callable[[], float] = time.monotonic
    ) -> None:
        self._database = database
        self.provenance = provenance
        self._monotonic = monotonic
        self._watches: dict[str, Watch] = {}

    def begin(self, schedule: str, files: Mapping[str, str]) -> None:
        """What is there at the start is not new."""
        self._watches.pop(schedule, None)
        with self._database.transaction():
            self._database.run("DELETE FROM arrivals WHERE schedule = ?", schedule)
            self.hand_over(schedule, files, None)

    def hand_over(self, schedule: str, files: Mapping[str, str], task: str | None) -> None:
        for name, stamp in files.items():
            self._database.run("INSERT OR REPLACE INTO arrivals VALUES (?, ?, ?, ?)", schedule, name, stamp, task)

    def unhandled(self, schedule: str, folder: Path) -> dict[str, str]:
        """Those that a failed run left as they were. They go along with the next, unless it may have sent them."""
        rows = self._database.all(f"SELECT name, stamp FROM {UNHANDLED} AND arrivals.schedule = ?", schedule)
        return {name: stamp for name, stamp in rows if stands_at(folder / name, stamp)}

    def is_stirring(self, schedule: str, folder: Path) -> bool:
        """For a thread. It is cheap enough to be asked every few seconds."""
        watch = self._watches.get(schedule)
        try:
            calm = watch and not watch.pending and folder.stat().st_mtime_ns == watch.folder_time
        except OSError:
            return True
        return not (watch and calm and self._monotonic() - watch.looked < FULL_LOOK_SECONDS)

    async def landed(self, schedule: str, folder: Path) -> dict[str, str]:
        """The new files that have finished arriving."""
        watch = self._watches.setdefault(schedule, Watch())
        folder_time = (await asyncio.to_thread(folder.stat)).st_mtime_ns
        new, now = await self._new(schedule, folder), self._monotonic()
        # A disk may keep the folder's time in whole seconds, so a recent one can hide a second change.
        watch.folder_time, watch.looked = folder_time if folder_time < time.time_ns() - 3 * 10**9 else 0, now
        watch.pending = {
            name: old if (old := watch.pending.get(name)) and old[0] == stamp else (stamp, now)
            for name, stamp in new.items()
        }
        quiet = {name: stamp for name, (stamp, since) in watch.pending.items() if now - since >= QUIET_SECONDS}
        return await _closed(folder, quiet)

    async def gathered(self, schedule: str, folder: Path) -> dict[str, str]:
        """The same for a run that does not wait. What is still arriving is left for the next."""
        new = await self._new(schedule, folder)
        if new:
            await asyncio.sleep(QUIET_SECONDS)
            new = dict(new.items() & (await asyncio.to_thread(listing, folder)).items())
        return await _closed(folder, new)

    async def settle(self, schedule: str, folder: Path) -> None:
        """Notes the schedule's own output as old, before the runs go by which it is known."""
        await self._new(schedule, folder)

    async def _new(self, schedule: str, folder: Path) -> dict[str, str]:
        files = await asyncio.to_thread(listing, folder)
        known = dict(map(tuple, self._database.all("SELECT name, stamp FROM arrivals WHERE schedule = ?", schedule)))
        disk, last_disk = str((await asyncio.to_thread(folder.stat)).st_dev), known.pop(DISK, None)
        if not files and last_disk not in (None, disk):
            return {}  # it is not mounted, and its files are not new when it comes back
        gone = {name: stamp for name, stamp in known.items() if name not in files}
        fresh = {name: stamp for name, stamp in files.items() if known.get(name) != stamp}
        renamed = set(gone.values())
        old = {
            name: stamp
            for name, stamp in fresh.items()
            if stamp in renamed or schedule in (await self.provenance.trail(schedule, folder / name)).behind
        }
        if gone or old or disk != last_disk:
            with self._database.transaction():
                for name in gone:
                    self._database.run("DELETE FROM arrivals WHERE schedule = ? AND name = ?", schedule, name)
                self.hand_over(schedule, old | {DISK: disk}, None)
        return {name: stamp for name, stamp in fresh.items() if name not in old}


async def _closed(folder: Path, files: dict[str, str]) -> dict[str, str]:
    busy = await asyncio.to_thread(being_written, [folder / name for name in files]) if files else set()
    return {name: stamp for name, stamp in sorted(files.items()) if folder / name not in busy}
