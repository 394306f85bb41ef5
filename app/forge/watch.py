"""Ending a Git process that takes too long or too much."""

import math
import subprocess
import threading
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal, Self

LOOK_SECONDS = 0.05


@dataclass(frozen=True)
class Bounds:
    seconds: float = 1800
    """Without the time in which the machine sleeps, or a slow reader keeps Git waiting."""
    memory: float = math.inf
    """In bytes."""


class Watch:
    def __init__(self, process: subprocess.Popen[bytes], bounds: Bounds, paused: threading.Event) -> None:
        self.passed: Literal["time", "memory"] | None = None
        self._process = process
        self._bounds = bounds
        self._paused = paused
        self._over = threading.Event()

    def __enter__(self) -> Self:
        threading.Thread(target=self._look, name="git watch", daemon=True).start()
        return self

    def __exit__(self, *_: object) -> None:
        self._over.set()

    def _look(self) -> None:
        left = self._bounds.seconds
        while not self._over.wait(LOOK_SECONDS):
            left -= 0 if self._paused.is_set() else LOOK_SECONDS
            if left <= 0 or self._bounds.memory < math.inf:
                self._judge(late=left <= 0)

    def _judge(self, late: bool) -> None:
        import psutil  # most processes end before it is needed

        with suppress(psutil.NoSuchProcess):
            git = psutil.Process(self._process.pid)
            used = git.memory_info()
            if late or used.rss - getattr(used, "shared", 0) > self._bounds.memory:  # mapped packs cost nothing
                self.passed = "time" if late else "memory"
                children = git.children(recursive=True)
                self._process.kill()
                for child in children:
                    with suppress(psutil.NoSuchProcess):
                        child.kill()
