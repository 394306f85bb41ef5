"""The windows of other applications: which there are, which one the person was in, and bringing one forward."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress

import psutil

from app.base.language import tr
from app.base.problem import Problem
from app.desktop import screen, session
from app.desktop.windows.window import Desktop, Window

OWN_PROGRAM = "app.ui.main"
FOCUS_SECONDS = 4
PAINT_SECONDS = 0.5
NONE_OPEN = tr("No window of another application is open.")


def desktop() -> Desktop:
    if sys.platform == "win32":
        from app.desktop.windows import win32

        return win32
    if sys.platform == "darwin":
        from app.desktop.windows import macos

        return macos
    if session.kind() == "none":
        raise session.NoDesktop
    if session.kind() == "wayland":
        from app.desktop.windows import sway

        return sway
    from app.desktop.windows import x11

    return x11


def listed() -> list[Window]:
    """Without Deskhand's own."""
    return [each for each in desktop().listed() if not _is_own(each)]


def last_used(noted: str = "") -> Window:
    """The active window. While that is Deskhand's, the one that was `noted` when it came forward."""
    windows = listed()
    if active := next((each for each in windows if each.active), None):
        return active
    if noted:
        return find(noted, windows)
    if shown := next((each for each in windows if each.shown), None):
        return shown
    raise Problem(NONE_OPEN)


def find(key: str, windows: list[Window] | None = None) -> Window:
    for window in listed() if windows is None else windows:
        if window.key == key:
            return window
    raise Problem(tr("The window that you were in is not open any more."))


def focus(window: Window) -> None:
    if not _comes_forward(window):
        raise Problem(tr("“{words}” did not come forward. Look whether it shows a question.", words=window.words))


def picture(window: Window) -> bytes:
    """It comes forward for a moment, since another window may cover it. Then the order is as it was."""
    everything = desktop().listed()
    before = next((each for each in everything if each.active and each.key != window.key), None)
    behind = next((each for each in everything if each.shown and not each.active and not _is_own(each)), None)
    try:
        if not any(each.active and each.key == window.key for each in everything):
            focus(window)
            time.sleep(PAINT_SECONDS)
        return screen.capture_png(find(window.key).region)
    finally:
        if before and behind and behind.key != window.key and _is_own(before):
            _comes_forward(behind)  # it stays the one that the person was typing in
        if before:
            _comes_forward(before)


def soon(condition: Callable[[], bool]) -> bool:
    deadline = time.monotonic() + FOCUS_SECONDS
    while not (met := condition()) and time.monotonic() < deadline:
        time.sleep(0.03)
    return met


def _comes_forward(window: Window) -> bool:
    """A desktop follows later. Until then, whoever asks for the active window gets the wrong one."""
    desktop().focus(window)
    return soon(lambda: any(each.active and each.key == window.key for each in desktop().listed()))


def _is_own(window: Window) -> bool:
    with suppress(psutil.Error):
        return window.pid == os.getpid() or bool(window.pid and OWN_PROGRAM in psutil.Process(window.pid).cmdline())
    return False
