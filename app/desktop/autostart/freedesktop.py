"""An entry in the person's autostart folder, which overrides the system's entry of the same name."""

import re
from collections.abc import Sequence
from pathlib import Path

import platformdirs

from app.base.durable import write_durably

SWITCHED_OFF = re.compile(rb"^(Hidden\s*=\s*true|X-GNOME-Autostart-enabled\s*=\s*false)", re.MULTILINE)
"""The desktop's own settings leave the entry there, and mark it."""


def is_on(name: str) -> bool:
    ruling = next((entry for entry in _entries(name) if entry.is_file()), None)
    return ruling is not None and not SWITCHED_OFF.search(ruling.read_bytes())


def add(name: str, command: Sequence[str]) -> None:
    """TryExec makes the entry idle once the program is removed."""
    _write(name, f"TryExec={_escaped(command[0])}", f"Exec={' '.join(map(_quoted, command))}")


def remove(name: str) -> None:
    own, *systems = _entries(name)
    if any(entry.is_file() for entry in systems):
        _write(name, "Hidden=true")
    else:
        own.unlink(missing_ok=True)


def _write(name: str, *lines: str) -> None:
    own = _entries(name)[0]
    own.parent.mkdir(parents=True, exist_ok=True)
    write_durably(own, "\n".join(["[Desktop Entry]", "Type=Application", "Name=Deskhand", *lines, ""]).encode())


def _entries(name: str) -> list[Path]:
    """The person's own comes first."""
    return [folder / f"{name}.desktop" for folder in platformdirs.PlatformDirs("autostart").iter_config_paths()]


def _quoted(argument: str) -> str:
    """Once for the command line, and once more for the file."""
    if re.fullmatch(r"[\w./-]+", argument):
        return argument
    quoted = re.sub(r'["`$\\]', r"\\\g<0>", argument).replace("%", "%%")
    return f'"{_escaped(quoted)}"'


def _escaped(value: str) -> str:
    return value.replace("\\", "\\\\").replace("\n", "\\n").replace("\r", "\\r")
