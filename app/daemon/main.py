"""The daemon's process, as the supervisor starts it. `app.daemon.supervisor` describes its input and output."""

import asyncio
import logging
import os
import signal
import sys
import threading
from contextlib import suppress

from app.base.lock import Lock
from app.base.paths import Paths
from app.base.starting import briskly
from app.desktop import launcher
from app.protocol.launch import supervision

HANDOVER_SECONDS = 8


async def serve(paths: Paths) -> bool:
    """Says whether it ended because the supervisor died."""
    with briskly():
        from app.daemon.daemon import Daemon

    loop = asyncio.get_running_loop()
    daemon = Daemon(paths)
    orphaned = threading.Event()

    # Private copies, so that no child and no stray print can touch the two pipes.
    orders, beats = os.dup(0), os.dup(1)
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)

    def stop(*_: object) -> None:
        loop.call_soon_threadsafe(daemon.stopping.set)

    def listen() -> None:
        if not os.read(orders, 1):
            orphaned.set()
        stop()

    def beat() -> None:
        with suppress(OSError):
            os.write(beats, b".")

    signal.signal(signal.SIGTERM, stop)
    threading.Thread(target=listen, daemon=True).start()
    await daemon.run(beat)
    return orphaned.is_set()


def main() -> None:
    launcher.reserve()
    # httpx would load its command line, with rich and pygments where those are installed: 5 MB.
    sys.modules["httpx._main"] = None  # type: ignore[assignment]
    logging.basicConfig(format="%(asctime)s %(name)s: %(message)s")
    paths = Paths.find()
    paths.create()
    files = supervision(paths)
    lock = Lock(files.daemon_lock)
    if not lock.wait(HANDOVER_SECONDS):
        sys.exit("Another daemon still holds the database.")
    if asyncio.new_event_loop().run_until_complete(serve(paths)) and not files.stop.exists():
        files.launch()  # a daemon that nobody watches hands over to one that is watched
    os._exit(0)  # a thread that hangs on a dead network drive must not hold up the end


if __name__ == "__main__":
    main()
