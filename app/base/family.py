"""For a small process that runs another program, and must leave nothing of it behind."""

import ctypes
import os
import signal
import sys
from contextlib import suppress

import psutil

PR_SET_CHILD_SUBREAPER = 36


def adopt_orphans() -> None:
    """Processes that lose their parent stay within reach."""
    if sys.platform == "linux":
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def end_all(group: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(group, signal.SIGKILL)
    ended: set[psutil.Process] = set()
    # A look misses the children of one that is reaped meanwhile. By the next look they have been adopted.
    while family := _descendants() - ended or _descendants() - ended:
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        ended |= family


def _descendants() -> set[psutil.Process]:
    return set(psutil.Process().children(recursive=True))
