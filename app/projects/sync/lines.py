"""Merging two edits of one text, line by line. It blocks.

Git finds what each side changed. Its own merge is not used: it takes changes to neighbouring lines for a clash, such
as two rows of a table, and a change of line ends for a change of every line.
"""

import codecs
import re
from collections.abc import Iterator
from itertools import pairwise
from pathlib import Path
from typing import TextIO, TypeVar

from app.forge.terms import MB
from app.projects.sync.texts import MARKS, Hunk, Reading, Text, hunks_of, studied

LONGEST = 64 * MB
DOCUMENTS = (
    ".rtf", ".pdf", ".doc", ".docx", ".xls", ".xlsx", ".xlsm", ".ppt", ".pptx", ".odt", ".ods", ".odp", ".fodt",
    ".fods", ".fodp", ".eml", ".mht", ".ps", ".eps", ".ai", ".zip", ".png", ".jpg", ".jpeg", ".gif",
)  # fmt: skip
"""Some of these are made of lines, which mean nothing apart from each other."""
TABLES = (".csv", ".tsv")
LISTS = (".txt", ".md", ".markdown", ".log", *TABLES)
"""Where two people who add lines at one place mean both."""
_QUOTED, _SEPARATOR = re.compile(r'"[^"]*"'), re.compile(r"[,;\t|]")

Value = TypeVar("Value")


def mergeable(name: str, *sizes: int) -> bool:
    return max(sizes) <= LONGEST and not name.lower().endswith(DOCUMENTS)


def merge(name: str, base: Path, ours: Path, theirs: Path, to: Path) -> bool:
    """Says whether they merge."""
    if (texts := _texts(base, ours, theirs)) is None:
        return False
    mark, name = _chosen(*(text.mark for text in texts)), name.lower()
    if not _one_encoding(texts, mark) or (name.endswith(TABLES) and not _same_columns(texts)):
        return False
    hunks = _joined(texts, name.endswith(LISTS) and texts[0].length > 0, name.endswith(TABLES))
    if hunks is None:
        return False
    to.write_bytes(mark)
    with to.open("a", encoding=MARKS.get(mark, "latin-1"), newline="") as file:
        _write(texts, hunks, file)
    return True


def akin(old: Path, new: Path) -> bool:
    """Whether one may be an edit of the other. Only a text can tell that it is not."""
    if (texts := _texts(old, new)) is None:
        return True
    gone = sum(hunk.end - hunk.start for hunk in hunks_of(texts[0], texts[1], 1))
    return 2 * gone < texts[0].length


def passes_over(earlier: Path, later: Path, edited: Path) -> bool:
    """Whether it was edited somewhere, and is as the earlier version wherever the later one differs."""
    if (texts := _texts(earlier, later, edited)) is None:
        return False
    hunks = _in_order(texts)
    apart = all(one.end <= other.start and one[:2] != other[:2] for one, other in pairwise(hunks))
    return apart and len({hunk.side for hunk in hunks}) == 2 and not _repeats(texts, hunks)


def _texts(*paths: Path) -> list[Text] | None:
    try:
        return [studied(path) for path in paths]
    except UnicodeError:
        return None


def _one_encoding(texts: list[Text], mark: bytes) -> bool:
    alphabets = {text.alphabet for text in texts[1:]} - {""}
    widths = {MARKS.get(each, "latin-1") for each in (mark, *(text.mark for text in texts if text.alphabet))}
    mislabelled = mark == codecs.BOM_UTF8 and any(text.alphabet == "legacy" and not text.mark for text in texts[1:])
    return len(alphabets) <= 1 and len(widths) == 1 and not mislabelled


def _same_columns(texts: list[Text]) -> bool:
    """A row that one person wrote for the old columns would have its values under the wrong new ones."""
    heads = [next(text.lines(), "").rstrip("\r\n") for text in texts[1:]]
    separators = [_SEPARATOR.findall(_QUOTED.sub("", head)) for head in heads]
    ours, theirs = ([cell.strip('" ') for cell in _SEPARATOR.split(head)] for head in heads)
    arrived = {one for one, other in zip(ours, theirs, strict=False) if one != other}
    left = {other for one, other in zip(ours, theirs, strict=False) if one != other}
    return separators[0] == separators[1] and not arrived & left


def _in_order(texts: list[Text]) -> list[Hunk]:
    hunks = (hunk for side in (1, 2) for hunk in hunks_of(texts[0], texts[side], side))
    return sorted(hunks, key=lambda hunk: (hunk.start, hunk.end, -hunk.side))


def _joined(texts: list[Text], listing: bool, table: bool) -> list[Hunk] | None:
    """Both sides' changes in order, with those that both made only once."""
    joined: list[Hunk] = []
    sides = [Reading(text.bare_lines()) for text in texts]
    for hunk in _in_order(texts):
        last = joined[-1] if joined else None
        if last and last[:2] == hunk[:2]:
            short, long = sorted((last, hunk), key=lambda each: each.length)
            pairs = zip(*(sides[each.side].take(each.at, short.length) for each in (short, long)), strict=True)
            begins = all(one == other for one, other in pairs)
            added = hunk.start == hunk.end and listing
            if begins and (short.length == long.length or added):
                joined[-1] = long
                continue
            if not added:
                return None
        elif last and hunk.start < last.end:
            return None
        elif last and hunk.start == last.end:
            # In code, lines that are added beside a removed block may have belonged to it.
            if not listing and last.growth and hunk.growth:
                return None
            if table and any(each.length and each.end - each.start == texts[0].length > 1 for each in (last, hunk)):
                return None
        joined.append(hunk)
    return None if _repeats(texts, joined) else joined


def _repeats(texts: list[Text], hunks: list[Hunk]) -> bool:
    """Whether both wrote some line at one place, among others. Nobody can say if that is meant once or twice."""
    sides = [Reading(text.bare_lines()) for text in texts]
    before: set[int] = set()
    for at, hunk in enumerate(hunks):
        touches = at > 0 and hunks[at - 1].end == hunk.start
        if touches or (at + 1 < len(hunks) and hunks[at + 1].start == hunk.end):
            added = {hash(line) for line in sides[hunk.side].take(hunk.at, hunk.length) if any(map(str.isalnum, line))}
            if touches and max(hunk.growth, hunks[at - 1].growth) > 0 and added & before:
                return True
            before = added
    return False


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
