"""Desktop notifications."""

import re
import sys

from app.base.phrases import clipped

LONGEST_TITLE = 200
LONGEST_BODY = 1000


def notify(title: str, body: str) -> None:
    """Both are shown as plain text, and shortened if they are long."""
    if sys.platform == "win32":
        from app.desktop.notifications.win32 import show
    elif sys.platform == "darwin":
        from app.desktop.notifications.macos import show
    else:
        from app.desktop.notifications.freedesktop import show

    show(_fit(title, LONGEST_TITLE), _fit(body, LONGEST_BODY))


def _fit(text: str, longest: int) -> str:
    """Also drops the characters that D-Bus, XML or a command line cannot carry."""
    text = re.sub("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]", "", text)
    return clipped(text, longest)
