"""Starting and stopping the daemon, for both views. Starting loads no library, so the daemon gets a head start."""

import time
from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.lock import Lock
from app.base.paths import Paths
from app.base.problem import Problem
from app.base.supervision import Supervision

if TYPE_CHECKING:
    from app.protocol.client import Client

START_SECONDS = 40
STOP_SECONDS = 20
RELAUNCH_SECONDS = 2


def supervision(paths: Paths) -> Supervision:
    return Supervision(paths.run, paths.logs)


def start(paths: Paths) -> None:
    """Returns without waiting for the daemon."""
    paths.create()
    files = supervision(paths)
    if not files.active():
        files.trouble.unlink(missing_ok=True)
        files.launch()
    elif files.trouble.exists():
        files.trouble.unlink(missing_ok=True)
        files.start.touch()


def stand_back(paths: Paths) -> None:
    """Waits a little for a daemon that is starting, so that the caller's own imports take no core from the tray."""
    files, began = supervision(paths), time.monotonic()
    while time.monotonic() - began < RELAUNCH_SECONDS and not Lock(files.daemon_lock).taken():
        time.sleep(0.02)


def connect(paths: Paths) -> "Client":
    """Waits for a daemon that was started, or that is being brought back."""
    from app.protocol.client import Client, Disconnected

    files = supervision(paths)
    began = launched = time.monotonic()
    while (now := time.monotonic()) - began < START_SECONDS:
        try:
            return Client(paths.socket)
        except Disconnected:
            if problem := files.problem():
                raise Problem(problem) from None
            if now - launched > RELAUNCH_SECONDS and not files.active():  # the last one was just stopping
                launched = now
                files.launch()
            time.sleep(0.01)
    raise Problem(tr("Deskhand's background service did not start. {log} may say why.", log=files.log))


def stop(paths: Paths) -> None:
    """Unfinished tasks go on at the next start."""
    files = supervision(paths)
    began = time.monotonic()
    while files.active():
        if time.monotonic() - began > STOP_SECONDS:
            raise Problem(tr("Deskhand's background service did not stop. {log} may say why.", log=files.log))
        files.stop.touch()
        time.sleep(0.02)
