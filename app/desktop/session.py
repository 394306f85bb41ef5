"""Which desktop this process belongs to. On the standard library alone."""

import os
import sys
from typing import Literal

from app.base.language import system_tag, tr
from app.base.problem import Problem

Kind = Literal["x11", "wayland", "windows", "macos", "none"]

APPLICATION_ID = "app.deskhand.Deskhand"
"""The name of the desktop entry. GNOME grants hotkeys only to a name with dots."""

VARIABLES: tuple[str, ...] = (
    "DISPLAY",
    "XAUTHORITY",
    "WAYLAND_DISPLAY",
    "SWAYSOCK",
    "DBUS_SESSION_BUS_ADDRESS",
    "XDG_RUNTIME_DIR",
    "XDG_SESSION_TYPE",
    "XDG_CURRENT_DESKTOP",
)
"""The environment variables that identify a desktop session."""


def kind() -> Kind:
    found: Kind = "none"
    if sys.platform == "win32":
        found = "windows"
    elif sys.platform == "darwin":
        found = "macos"
    elif os.environ.get("WAYLAND_DISPLAY"):  # DISPLAY is set there too, for XWayland, which sees only its own windows
        found = "wayland"
    elif os.environ.get("DISPLAY"):
        found = "x11"
    return found


def language() -> str:
    """The English name of the person's system language."""
    from app.desktop import languages

    return languages.english_name(system_tag())


class NoDesktop(Problem):
    def __init__(self) -> None:
        super().__init__(tr("There is no display here. Start Deskhand from your desktop by running `deskhand` there."))
