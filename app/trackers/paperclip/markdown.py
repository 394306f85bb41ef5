"""Texts on their way into Paperclip and back. There, a link to an agent wakes it, and one to a skill grants that."""

import re

from app.base.inert import inert

BREAK = re.compile(r"\\(?=[nr])")
BACKSLASH = "&#92;"
r"""The server makes a line break of every `\n` and `\r`, as in `C:\new`, and has no escape for it."""
SIGNATURE = "\n\n_Written automatically by Deskhand._"
"""The comment stands under the name of the person whose key it is."""


def defused(text: str, before: str = "") -> str:
    """The lines that it had `before` stay as they are, with the links and pictures that people put there."""
    kept = set(before.split("\n"))
    return "\n".join(line if line in kept else _indent(line) + inert(line) for line in text.split("\n"))


def written(text: str, before: str = "") -> str:
    return BREAK.sub(BACKSLASH, defused(text, before))


def read(text: str | None) -> str:
    return re.sub(f"{BACKSLASH}(?=[nr])", r"\\", text or "")


def _indent(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t"))]
