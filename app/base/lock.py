"""A lock between processes that ends with its holder. On the standard library alone, as the supervisor uses it."""

import os
import sys
import time
from pathlib import Path


class Lock:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._handle: int | None = None

    def take(self) -> bool:
        """Takes the lock if it is free."""
        handle = os.open(self._path, os.O_RDWR | os.O_CREAT, 0o600)
        try:
            if sys.platform == "win32":
                import msvcrt

                msvcrt.locking(handle, msvcrt.LK_NBLCK, 1)
            else:
                import fcntl

                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
        except (BlockingIOError, PermissionError):
            os.close(handle)
            return False
        self._handle = handle
        return True

    def wait(self, seconds: float) -> bool:
        deadline = time.monotonic() + seconds
        while not self.take():
            if time.monotonic() > deadline:
                return False
            time.sleep(0.02)
        return True

    def taken(self) -> bool:
        """Whether another holds it. Asking holds it for a moment, so those who want it should `wait` a little."""
        free = not self._path.exists() or self.take()
        self.release()
        return not free

    def bequeath(self) -> None:
        """The program that this process becomes goes on holding it."""
        assert self._handle is not None
        os.set_inheritable(self._handle, True)

    def release(self) -> None:
        if self._handle is not None:
            os.close(self._handle)
            self._handle = None
