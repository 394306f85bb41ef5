"""Starting a program at login."""

import sys
from collections.abc import Sequence

from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem

if sys.platform == "win32":
    from app.desktop.autostart import win32 as system
elif sys.platform == "darwin":
    from app.desktop.autostart import macos as system
else:
    from app.desktop.autostart import freedesktop as system


def is_on(name: str) -> bool:
    return system.is_on(name)


def switch(name: str, command: Sequence[str] | None) -> None:
    """Without a command it is switched off."""
    try:
        if command:
            system.add(name, command)
        else:
            system.remove(name)
    except OSError as error:
        raise Problem(tr("Starting at login could not be changed: {strerror}.", strerror=system_words(error))) from None
