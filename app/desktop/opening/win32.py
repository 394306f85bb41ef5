"""Opening on Windows."""

import os
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import psutil

from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.desktop.deadline import within

assert sys.platform == "win32"

SECONDS = 20
LATE = tr("The application does not answer. Look whether it shows a question.")
_STARTING = threading.Lock()


@contextmanager
def _normal_priority() -> Iterator[None]:
    """An application would inherit the daemon's lower one."""
    with _STARTING:
        own = psutil.Process()
        before = own.nice()
        own.nice(psutil.NORMAL_PRIORITY_CLASS)
        try:
            yield
        finally:
            own.nice(before)


def hand_over(what: str) -> None:
    try:
        with _normal_priority():
            within(SECONDS, LATE, lambda: os.startfile(what))
    except OSError as error:
        raise Problem(
            tr(
                "No application could open {what} ({strerror}). Choose one in Explorer.",
                what=what,
                strerror=system_words(error),
            )
        ) from None


def reveal(path: Path) -> bool:
    # Explorer wants the quotes around the path alone, and no name on Windows can hold one.
    explorer = Path(os.environ.get("SYSTEMROOT", r"C:\Windows"), "explorer.exe")
    subprocess.Popen(f'"{explorer}" /select,"{path}"', creationflags=subprocess.NORMAL_PRIORITY_CLASS)
    return True
