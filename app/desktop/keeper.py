"""Runs a command where there is no sandbox, and ends all that it started: at its end, or when standard input closes.

The daemon holds that input, so Stop and the daemon's death both end the command.
"""

import os
import subprocess
import sys
import threading

from app.base.family import adopt_orphans, end_all


def main() -> None:
    adopt_orphans()
    command = subprocess.Popen(sys.argv[1], shell=True, stdin=subprocess.DEVNULL, start_new_session=True)

    def listen() -> None:
        os.read(0, 1)
        end_all(command.pid)

    threading.Thread(target=listen, daemon=True).start()
    status = command.wait()
    end_all(command.pid)
    os._exit(status if status >= 0 else 128 - status)


if __name__ == "__main__":
    main()
