"""Where the pages of a Word file begin: as Word last laid them out, and at the breaks that were put in by hand."""

import re

LAID_OUT, BY_HAND = "\U0010fffc", "\U0010fffd"
"""Private characters, which carry the breaks through the reader as text."""

_LAID_OUT = re.compile(rb"<w:lastRenderedPageBreak\s*(?:/>|></w:lastRenderedPageBreak>)")
_BY_HAND = re.compile(rb"""<w:br\s[^<>]*w:type=["']page["'][^<>]*/>""")
_MARK = re.compile(f"[{LAID_OUT}{BY_HAND}]")
_ONE_BREAK = re.compile(rf"{BY_HAND}(\s*){LAID_OUT}")
_AFTER_A_BULLET = re.compile(rf"^( *\S{{1,8}} ){LAID_OUT}", re.MULTILINE)


def marked(body: bytes) -> bytes:
    body = _LAID_OUT.sub(f"<w:t>{LAID_OUT}</w:t>".encode(), body)
    return _BY_HAND.sub(f"<w:t>{BY_HAND}</w:t><w:br/>".encode(), body)


def unmarked(text: str) -> str:
    return _MARK.sub("", text)


def pages(text: str) -> list[str]:
    """Word also notes a page that was begun by hand, and notes one in each cell of the row that it runs through."""
    lines = map(_row, text.split("\n"))
    text = _AFTER_A_BULLET.sub(rf"{LAID_OUT}\1", "\n".join(lines))
    return _MARK.split(_ONE_BREAK.sub(rf"\1{LAID_OUT}", text))


def _row(line: str) -> str:
    counts = [cell.count(LAID_OUT) for cell in line.split("\t")]
    return line if sum(counts) == max(counts) else LAID_OUT * max(counts) + line.replace(LAID_OUT, "")
