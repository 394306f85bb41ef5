"""Whether the display that the environment names is really there."""

import sys

from app.desktop import session


def check() -> None:
    kind = session.kind()
    if kind == "none":
        raise session.NoDesktop
    if kind == "x11":
        from app.desktop import x11

        x11.ask(lambda connection: None)
    if sys.platform != "win32" and kind == "wayland":
        from app.desktop import wayland

        with wayland.compositor():
            pass
