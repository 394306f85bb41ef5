"""Copies of the bytes that a task replaced, for undo. They lie in one folder a conversation, and go with it."""

import asyncio
import math
import shutil
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from app.agent.run import Run
from app.base.database import new_id
from app.base.durable import copy_durably, sync_folder
from app.base.paths import make_private
from app.base.settings import Limits

FIRST_SWEEP_SECONDS = 5
SWEEP_SECONDS = 3600
LARGEST_MB = 200
"""Of one file that goes to the trash, and of all that a command could change."""


class Kept:
    def __init__(self, folder: Path, limits: Callable[[], Limits]) -> None:
        self._folder = folder
        self._limits = limits
        self._bytes = math.inf
        """Their size, which is unknown until the first sweep."""
        self._sweeping = threading.Lock()

    def folder(self, run: Run) -> Path:
        return self.place(run.conversation, run.id)

    def place(self, conversation: str | None, task: str) -> Path:
        return self._folder / (conversation or task)

    def largest(self) -> float:
        return min(LARGEST_MB, self._limits().undo_mb) * 2**20

    def keeper(self, run: Run) -> Callable[[Path], str]:
        """Gives a function for a thread. It copies a file, checks the copy, and says its name."""
        limits, folder = self._limits(), self.folder(run)

        def keep(file: Path) -> str:
            make_private(folder)
            partial = folder / f"{new_id()}.tmp"
            name = copy_durably(file, partial)
            partial.replace(folder / name)
            sync_folder(folder)
            self._bytes += (folder / name).stat().st_size
            if self._bytes > limits.undo_mb * 2**20:
                self.sweep(limits)
            return name

        return keep

    async def serve(self) -> None:
        await asyncio.sleep(FIRST_SWEEP_SECONDS)
        while True:
            await asyncio.to_thread(self.sweep, self._limits())
            await asyncio.sleep(SWEEP_SECONDS)

    def sweep(self, limits: Limits) -> None:
        """Drops what is too old, and then the oldest until the rest fit."""
        with self._sweeping:
            found = []
            for path in self._folder.glob("*/*"):
                with suppress(OSError):
                    found.append((path.stat(), path))
            oldest, total = time.time() - limits.undo_days * 86400, 0
            self._bytes = 0
            for stat, path in sorted(found, key=lambda each: -each[0].st_mtime):
                total += stat.st_size
                if path.is_dir():  # the copies for a command that is under way, or was left to its question
                    if stat.st_mtime < oldest:
                        shutil.rmtree(path, ignore_errors=True)
                elif stat.st_mtime < oldest or total > limits.undo_mb * 2**20:
                    with suppress(OSError):
                        path.unlink()
                else:
                    self._bytes = total
