"""Merging two edits of one text, line by line. It blocks, and holds no whole text in memory.

Git finds what each side changed. Its own merge is not used: it takes changes to neighbouring lines for a clash, such
as two rows of a table, and a change of line ends for a change of every line.
"""

import codecs
import io
import re
from collections import Counter, deque
from collections.abc import Iterator
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple, TextIO, TypeVar

from app.forge.git import GitFailed, git
from app.forge.terms import MB

LONGEST = 64 * MB
DOCUMENTS = (
    ".rtf", ".pdf", ".doc", ".docx", ".xls", ".xlsx", ".xlsm", ".ppt", ".pptx", ".odt", ".ods", ".odp", ".fodt",
    ".fods", ".fodp", ".eml", ".mht", ".ps", ".eps", ".ai", ".zip", ".png", ".jpg", ".jpeg", ".gif",
)  # fmt: skip
"""Some of these are made of lines, which mean nothing apart from each other."""
LISTS = (".txt", ".md", ".markdown", ".csv", ".tsv", ".log")
"""Where two people who add lines at one place mean both."""
MARKS = {codecs.BOM_UTF8: "latin-1", codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
"""Latin-1 carries the bytes of any other encoding through unchanged."""
_HUNK = re.compile(rb"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")

Value = TypeVar("Value")


class Hunk(NamedTuple):
    """The lines from `start` to `end` of the base become `length` lines of a side, from `at`."""

    start: int
    end: int
    at: int
    length: int
    side: int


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

    @property
    def bare(self) -> Path:
        """The same lines, all with one ending."""
        return self.path.with_suffix(".bare")

    def lines(self) -> Iterator[str]:
        with self.path.open("rb") as file:
            file.seek(len(self.mark))
            yield from io.TextIOWrapper(file, MARKS.get(self.mark, "latin-1"), newline="")


def mergeable(name: str, *sizes: int) -> bool:
    return max(sizes) <= LONGEST and not name.lower().endswith(DOCUMENTS)


def merge(name: str, base: Path, ours: Path, theirs: Path, to: Path) -> bool:
    """Says whether they merge."""
    try:
        texts = [_studied(path) for path in (base, ours, theirs)]
    except UnicodeError:
        return False
    if len({text.alphabet for text in texts[1:]} - {""}) > 1:
        return False
    hunks = _joined(texts, name.lower().endswith(LISTS) and base.stat().st_size > 0)
    if hunks is None:
        return False
    mark = _chosen(*(text.mark for text in texts))
    if len({MARKS.get(each, "latin-1") for each in (mark, *(text.mark for text in texts if text.alphabet))}) > 1:
        return False
    to.write_bytes(mark)
    with to.open("a", encoding=MARKS.get(mark, "latin-1"), newline="") as file:
        _write(texts, hunks, file)
    return True


def _studied(path: Path) -> Text:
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


def _hunks(base: Text, other: Text, side: int) -> Iterator[Hunk]:
    with differences(base.bare, other.bare, context=0).open("rb") as lines:
        for found in filter(None, map(_HUNK.match, lines)):
            start, gone, at, length = (int(number or 1) for number in found.groups())
            start, at = start - bool(gone), at - bool(length)
            yield Hunk(start, start + gone, at, length, side)


def _joined(texts: list[Text], listing: bool) -> list[Hunk] | None:
    """Both sides' changes in order, with those that both made only once."""
    hunks = sorted(
        (hunk for side in (1, 2) for hunk in _hunks(texts[0], texts[side], side)),
        key=lambda hunk: (hunk.start, hunk.end, -hunk.side),
    )
    joined: list[Hunk] = []
    with ExitStack() as stack:
        bare = [Reading(stack.enter_context(text.bare.open(encoding="utf-8", newline=""))) for text in texts]
        for hunk in hunks:
            last = joined[-1] if joined else None
            if last and last[:2] == hunk[:2]:
                short, long = sorted((last, hunk), key=lambda each: each.length)
                pairs = zip(*(bare[each.side].take(each.at, short.length) for each in (short, long)), strict=True)
                begins = all(one == other for one, other in pairs)
                added = hunk.start == hunk.end and listing
                if begins and (short.length == long.length or added):
                    joined[-1] = long
                    continue
                if not added:
                    return None
            elif last and hunk.start < last.end:
                return None
            joined.append(hunk)
    return joined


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


def _write(texts: list[Text], hunks: list[Hunk], file: TextIO) -> None:
    ending = _chosen(*(text.ending or texts[0].ending for text in texts)) or "\n"
    owed = ""
    for side, line in _lines(texts, hunks):
        words = line.rstrip("\r\n")
        file.write(owed + words)
        owed = (line[len(words) :] if texts[side].ending == ending else "") or ending
    if _chosen(*(text.closed for text in texts)):
        file.write(owed)


def _lines(texts: list[Text], hunks: list[Hunk]) -> Iterator[tuple[int, str]]:
    sides, done = [Reading(text.lines()) for text in texts], 0
    for hunk in hunks:
        yield from ((0, line) for line in sides[0].take(done, hunk.start - done))
        yield from ((hunk.side, line) for line in sides[hunk.side].take(hunk.at, hunk.length))
        done = hunk.end
    yield from ((0, line) for line in sides[0].take(done, None))


def _chosen(*versions: Value) -> Value:
    base, ours, theirs = versions
    return theirs if ours == base else ours
