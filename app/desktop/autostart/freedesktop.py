"""An entry in the autostart folder."""

import re
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from app.base.durable import write_durably

SWITCHED_OFF = re.compile(rb"^(Hidden\s*=\s*true|X-GNOME-Autostart-enabled\s*=\s*false)", re.MULTILINE)
"""The desktop's own settings leave the entry there, and mark it."""


def is_on(name: str) -> bool:
    return _entry(name).is_file() and not SWITCHED_OFF.search(_entry(name).read_bytes())


def add(name: str, command: Sequence[str]) -> None:
    lines = ["[Desktop Entry]", "Type=Application", "Name=Deskhand", f"Exec={' '.join(map(_quoted, command))}", ""]
    _entry(name).parent.mkdir(parents=True, exist_ok=True)
    write_durably(_entry(name), "\n".join(lines).encode())


def remove(name: str) -> None:
    _entry(name).unlink(missing_ok=True)


def _entry(name: str) -> Path:
    return platformdirs.user_config_path() / "autostart" / f"{name}.desktop"


def _quoted(argument: str) -> str:
    """Once for the command line, and once more for the file."""
    if re.fullmatch(r"[\w./-]+", argument):
        return argument
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%")
    return '"' + quoted.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r") + '"'
