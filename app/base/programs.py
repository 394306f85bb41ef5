"""Starting Deskhand's own programs. On the standard library alone, as the supervisor uses it."""

import os
import subprocess
import sys
from pathlib import Path
from typing import IO

LONGEST_LOG = 1_000_000


def python_command(module: str, *arguments: str) -> list[str]:
    # -P keeps a folder named `app` in the working directory from being imported in our place.
    return [sys.executable, "-P", "-m", module, *arguments]


def start_detached(command: list[str], log: Path) -> subprocess.Popen[bytes]:
    """Starts a program that outlives its parent and the terminal."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW | subprocess.CREATE_NEW_PROCESS_GROUP
    with open_log(log) as output:
        return subprocess.Popen(
            command,
            stdin=subprocess.DEVNULL,
            stdout=output,
            stderr=output,
            cwd=log.parent,
            start_new_session=True,
            creationflags=flags,
        )


def open_log(path: Path) -> IO[bytes]:
    log = os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_APPEND, 0o600), "ab")
    if os.fstat(log.fileno()).st_size > LONGEST_LOG:
        log.truncate(0)
    return log
