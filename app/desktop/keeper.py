"""Runs a command where there is no sandbox, and ends all that it started: at its end, or when standard input closes.

The daemon holds that input, so Stop and the daemon's death both end the command.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading
from contextlib import suppress

import psutil

PR_SET_CHILD_SUBREAPER = 36


def main() -> None:
    if sys.platform == "linux":  # processes that lose their parent stay within reach
        ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)
    command = subprocess.Popen(sys.argv[1], shell=True, stdin=subprocess.DEVNULL, start_new_session=True)

    def listen() -> None:
        os.read(0, 1)
        _end_all(command.pid)

    threading.Thread(target=listen, daemon=True).start()
    status = command.wait()
    _end_all(command.pid)
    os._exit(status if status >= 0 else 128 - status)


def _end_all(group: int) -> None:
    if sys.platform != "win32":
        with suppress(OSError):
            os.killpg(group, signal.SIGKILL)
    ended: set[psutil.Process] = set()
    while family := set(psutil.Process().children(recursive=True)) - ended:
        for member in family:
            with suppress(psutil.Error):
                member.kill()
        ended |= family


if __name__ == "__main__":
    main()
