"""The language and region that the person has set for formats, which need not be those of the menus."""

import os
import re
import sys

from app.base.language import tr


def locale_tag() -> str:
    """Such as `en-GB`, or empty where none is set."""
    found = re.match(r"([a-z]{2,3})(?:[-_][A-Z][a-z]{3})?[-_]([A-Z]{2})", _locale().strip())
    return f"{found[1]}-{found[2]}" if found else ""


def _locale() -> str:
    if sys.platform == "win32":
        import ctypes

        name = ctypes.create_unicode_buffer(85)  # LOCALE_NAME_MAX_LENGTH
        ctypes.WinDLL("kernel32").GetUserDefaultLocaleName(name, len(name))
        return name.value
    if sys.platform == "darwin":
        from app.desktop.deadline import run

        return run(
            ["defaults", "read", "-g", "AppleLocale"], 5, tr("macOS did not name its region. Try again.")
        ).stdout.decode()
    return os.environ.get("LC_ALL") or os.environ.get("LC_PAPER") or os.environ.get("LANG") or ""
