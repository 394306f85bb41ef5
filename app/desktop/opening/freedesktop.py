"""Opening on Linux: xdg-open, and the file manager's D-Bus interface."""

import subprocess
import threading
from pathlib import Path

from jeepney import DBusAddress

from app.base.language import tr
from app.base.problem import Problem
from app.desktop import launcher
from app.desktop.bus import FAILURES, Bus

FILE_MANAGER = DBusAddress(
    "/org/freedesktop/FileManager1", "org.freedesktop.FileManager1", "org.freedesktop.FileManager1"
)
MISSING = tr("Opening needs the program xdg-open. Run `sudo apt install xdg-utils`.")
FAILING_SECONDS = 2
"""On some desktops xdg-open stays until the application is closed. It is given this long to fail."""


def hand_over(what: str) -> None:
    nowhere = subprocess.DEVNULL
    try:
        opener = launcher.THREAD.submit(
            lambda: subprocess.Popen(
                ["xdg-open", what],
                stdin=nowhere,
                stdout=nowhere,
                stderr=nowhere,
                cwd=Path.home(),
                start_new_session=True,
            )
        ).result()
    except FileNotFoundError:
        raise Problem(MISSING) from None
    try:
        if opener.wait(FAILING_SECONDS):
            raise Problem(
                tr("No application could open {what}. Install one, or choose it in the desktop's settings.", what=what)
            )
    except subprocess.TimeoutExpired:
        threading.Thread(target=opener.wait, daemon=True).start()


def reveal(path: Path) -> bool:
    try:
        with Bus() as bus:
            bus.call(FILE_MANAGER, "ShowItems", "ass", [path.as_uri()], "")
    except FAILURES as failure:
        return isinstance(failure, TimeoutError)  # then a file manager is still starting
    return True
