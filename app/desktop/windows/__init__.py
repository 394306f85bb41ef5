"""Giving one of Deskhand's windows the keyboard."""

import sys

from app.desktop import session


def activate(window_id: int) -> None:
    """Call it on the window's own thread, once the window is shown. On Wayland and macOS, Qt does all that can be done.

    A global hotkey is no input to the window, so the desktop would take Qt's own request for focus stealing.
    """
    if sys.platform == "win32":
        from app.desktop.windows import win32

        win32.activate(window_id)
    elif session.kind() == "x11":
        from app.desktop.windows import x11

        x11.activate(window_id)
