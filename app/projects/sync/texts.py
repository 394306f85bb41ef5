"""A text's lines, however it was saved, and which of them differ. It blocks, and holds no whole text in memory."""

import codecs
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from app.forge.git import GitFailed, git

MARKS = {codecs.BOM_UTF8: "latin-1", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
"""Latin-1 carries the bytes of any other encoding through unchanged."""
_HUNK = re.compile(rb"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")


class Hunk(NamedTuple):
    """The lines from `start` to `end` of the base become `length` lines of a side, from `at`."""

    start: int
    end: int
    at: int
    length: int
    side: int

    @property
    def growth(self) -> int:
        return self.length - (self.end - self.start)


@dataclass
class Text:
    path: Path
    mark: bytes = b""
    ending: str = ""
    """What most lines end with."""
    closed: bool = True
    """Whether the last line has one."""
    alphabet: str = ""
    """Which family of encodings its letters beyond ASCII are in."""
    length: int = 0

    @property
    def bare(self) -> Path:
        """The same lines, all with one ending."""
        return self.path.with_suffix(".bare")

    def bare_lines(self) -> Iterator[str]:
        with self.bare.open(encoding="utf-8", newline="") as file:
            yield from file

    def lines(self) -> Iterator[str]:
        with self.path.open("rb") as file:
            file.seek(len(self.mark))
            yield from io.TextIOWrapper(file, MARKS.get(self.mark, "latin-1"), newline="")


class Reading:
    """Lines by their numbers, which only rise."""

    def __init__(self, lines: Iterator[str]) -> None:
        self._lines = lines
        self._at = 0

    def take(self, start: int, count: int | None) -> Iterator[str]:
        deque(islice(self._lines, start - self._at), maxlen=0)
        self._at = start
        for line in islice(self._lines, count):
            self._at += 1
            yield line


def studied(path: Path) -> Text:
    """Raises `UnicodeError` for what is no text."""
    with path.open("rb") as file:
        start = file.read(3)
    text = Text(path, next((mark for mark in MARKS if start.startswith(mark)), b""))
    endings: Counter[str] = Counter()
    with text.bare.open("w", encoding="utf-8", newline="") as bare:
        for line in text.lines():
            if "\0" in line:
                raise UnicodeError
            words = line.rstrip("\r\n")
            endings[line[len(words) :]] += 1
            text.closed = words != line
            if text.alphabet != "legacy" and not words.isascii():
                text.alphabet = _alphabet(words, text.mark)
            bare.write(f"{words}\n")
    text.length = endings.total()
    text.ending = next((ending for ending, _ in endings.most_common() if ending), "")
    return text


def _alphabet(words: str, mark: bytes) -> str:
    if MARKS.get(mark, "latin-1") != "latin-1":
        return "utf-16"
    try:
        words.encode("latin-1").decode()
    except UnicodeError:
        return "legacy"
    return "utf-8"


def differences(old: Path, new: Path, context: int) -> Path:
    """Writes them beside the new file."""
    listing = new.with_suffix(".diff")
    options = ("--no-index", "--text", f"--unified={context}", "--no-ext-diff", f"--output={listing}")
    try:
        git(listing.parent / "none", "diff", *options, "--", str(old), str(new))
    except GitFailed as failed:
        if failed.status != 1:  # which says that they differ
            raise
    return listing


def hunks_of(base: Text, other: Text, side: int) -> Iterator[Hunk]:
    with differences(base.bare, other.bare, context=0).open("rb") as lines:
        for found in filter(None, map(_HUNK.match, lines)):
            start, gone, at, length = (int(number or 1) for number in found.groups())
            start, at = start - bool(gone), at - bool(length)
            yield Hunk(start, start + gone, at, length, side)
