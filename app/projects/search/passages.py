"""What the index takes from a document: its passages, their headings, and the abbreviations that it defines."""

import re
from collections.abc import Iterator

from app.projects.search.terms import terms

LONGEST_PAGE = 7000
"""In characters. A longer one, such as a whole Word file, is cut into passages."""
PASSAGE = 2000
BREAKS = ("\n\n", "\n", ". ", "。", " ")
HEADING_WORDS = 9
TOP_LINES = 5

_GAP = re.compile(r" {2,}")
_PROSE_OR_ROW = re.compile(r"\t|  |[.,;。，；、]$")
_DEFINED = re.compile(r"[(（](?:the |or )?[\"“]?([A-Z][A-Za-z&]{0,6}[A-Z])s?[\"”]?[)）]")
_LETTERS = re.compile(r"[A-Za-z]+")
_JOINING = frozenset({"of", "and", "the", "for", "on", "in", "to", "per", "s"})


def passages(page: str) -> Iterator[str]:
    """Without the padding by which plain text keeps a page's layout."""
    text = "\n".join([line.strip() for line in _GAP.sub("  ", page).split("\n")]).strip()
    if len(text) <= LONGEST_PAGE and len(text.encode()) <= 1.2 * LONGEST_PAGE:
        yield text
        return
    start = 0
    while len(text) - start > 1.5 * PASSAGE:
        ends = (
            at + len(mark) for mark in BREAKS if (at := text.rfind(mark, start + PASSAGE // 2, start + PASSAGE)) > 0
        )
        end = next(ends, start + PASSAGE)
        yield text[start:end]
        start = end
    yield text[start:]


def headings(passage: str) -> tuple[list[str], list[str]]:
    """Short lines that are neither a sentence nor a row of a table: those at the top, and those further down."""
    top: list[str] = []
    below: list[str] = []
    for at, line in enumerate(filter(None, passage.split("\n"))):
        if len(line) >= 90 or line[0].islower() or _PROSE_OR_ROW.search(line):
            continue
        if len(line.split()) <= HEADING_WORDS and (line.isascii() or len(terms(line)) <= 2 * HEADING_WORDS):
            (top if at < TOP_LINES else below).append(line)
    return top, below


def abbreviations(passage: str) -> Iterator[tuple[str, str]]:
    """From "service level agreement (SLA)", where the initials fit: the short form's letters and the long form."""
    for found in _DEFINED.finditer(passage):
        short = found[1].replace("&", "").lower()
        before = _LETTERS.findall(passage[max(0, found.start() - 120) : found.start()].lower())
        left = short
        for taken, word in enumerate(reversed(before), 1):
            if word[0] == left[-1] and (word not in _JOINING or len(left) > 1):
                left = left[:-1]
            elif word not in _JOINING or taken == 1:
                break
            if not left:
                yield short, " ".join(before[-taken:])
                break
