"""Where lines break, and how much room text takes in a font that may not be on this computer."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cache

from reportlab.pdfbase.pdfmetrics import stringWidth  # type: ignore[import-untyped]

from app.documents.making.blocks import Span, Table, plain
from app.documents.making.language import EAST_ASIAN

SHORT_COLUMN = 0.2
"""Of a table's width."""
EMU = 12700
"""In a point."""
NEVER_FIRST = frozenset("，。、；：？！）］｝》〉」』】〕”’…—·％ー々ゝぁぃぅぇぉっゃゅょァィゥェォッャュョ,.;:?!)]}%")
NEVER_LAST = frozenset("（［｛《〈「『【〔“‘([{￥$€£¥")
FONTS = {
    "arial": (1.0, 1.15), "helvetica": (1.0, 1.15), "liberation sans": (1.0, 1.15), "calibri": (0.92, 1.22),
    "calibri light": (0.92, 1.22), "times new roman": (0.91, 1.15), "liberation serif": (0.91, 1.15),
    "cambria": (0.97, 1.17), "aptos": (0.99, 1.28), "georgia": (1.0, 1.14), "segoe ui": (1.02, 1.33),
    "tahoma": (1.01, 1.21), "verdana": (1.16, 1.22), "dejavu sans": (1.15, 1.17), "montserrat": (1.16, 1.22),
    "century gothic": (1.1, 1.23), "arial black": (1.25, 1.41), "courier new": (1.3, 1.14),
}  # fmt: skip
"""Each font's width beside Arial's, and the height of its lines."""
UNKNOWN_FONT = (1.08, 1.3)
EAST_ASIAN_LINE = 1.35
Width = Callable[[Span], float]


@dataclass(frozen=True)
class Type:
    """An estimate from the widths of Helvetica, which are also Arial's."""

    size: float
    font: str = "Arial"
    bold: bool = False
    capitals: bool = False
    cautious: bool = False
    """Allows for a wider font that stands in for this one."""

    def width(self, span: Span) -> float:
        wide, _ = self._factors
        text, bold = span.text.upper() if self.capitals else span.text, self.bold or span.bold
        return self.size * sum(
            1 if EAST_ASIAN.match(it) else 0.6 if span.code else wide * _advance(it, bold) for it in text
        )

    def line(self, spans: Sequence[Span]) -> float:
        return self.size * max(self._factors[1], EAST_ASIAN_LINE if EAST_ASIAN.search(plain(spans)) else 0)

    def lines(self, spans: Sequence[Span], room: float) -> int:
        return len(wrap(spans, room, self.width))

    @property
    def _factors(self) -> tuple[float, float]:
        wide, high = FONTS.get(self.font.lower(), UNKNOWN_FONT)
        return (max(wide, UNKNOWN_FONT[0]), max(high, 1.22)) if self.cautious else (wide, high)


@cache
def _advance(letter: str, bold: bool) -> float:
    base = unicodedata.normalize("NFD", letter)[0]
    if unicodedata.combining(base):
        return 0
    if base.encode("cp1252", "ignore"):
        return float(stringWidth(base, "Helvetica-Bold" if bold else "Helvetica", 1))
    if not letter.isalpha():
        return 1
    return (0.73 if letter.isupper() else 0.57) * (1.07 if bold else 1)


def wrap(spans: Sequence[Span], room: float, width: Width) -> list[list[Span]]:
    lines: list[list[Span]] = [[]]
    used = 0.0
    for word in _words(spans):
        whole = sum(map(width, word))
        inked = whole - width(word[-1]) + width(replace(word[-1], text=word[-1].text.rstrip(" \n")))
        parts = [(word, whole, inked)]
        if inked > room + 0.01:
            letters = (replace(span, text=letter) for span in word for letter in span.text)
            parts = [([it], width(it), width(it) if it.text.strip() else 0) for it in letters]
        for part, whole, inked in parts:
            if lines[-1] and inked and used + inked > room + 0.01:
                lines.append([])
                used = 0
            lines[-1] += part
            used += whole
        if word[-1].text.endswith("\n"):
            lines.append([])
            used = 0
    return lines


def _words(spans: Iterable[Span]) -> Iterator[list[Span]]:
    """What stays together on a line, with the spaces that follow it."""
    word: list[Span] = []
    last = ""
    for span in spans:
        start = 0
        for at, letter in enumerate(span.text):
            if last and _may_break(last, letter):
                if at > start:
                    word.append(replace(span, text=span.text[start:at]))
                yield word
                word, start = [], at
            last = letter
        if span.text:
            word.append(replace(span, text=span.text[start:]))
    if word:
        yield word


def _may_break(before: str, after: str) -> bool:
    if before == "\n":
        return True
    if after in " \n" or after in NEVER_FIRST or before in NEVER_LAST:
        return False
    return before == " " or (before in "-/—" and after.isalpha()) or bool(EAST_ASIAN.search(before + after))


def column_widths(table: Table, room: float, width: Width, padding: float) -> list[float]:
    """They fill `room`. No word is cut while there is another way, and long cells share what is left."""
    least, most = [], []
    for column in zip(*table.rows, strict=True):
        cells = [[replace(span, bold=True) for span in cell] for cell in column]
        longest = max((sum(map(width, word)) for cell in cells for word in _words(cell)), default=0)
        least.append(min(longest + padding + 1, room / 2))
        most.append(max(least[-1], min(room, max(sum(map(width, cell)) for cell in cells) + padding + 1)))
    if sum(most) <= room:
        return [each + (room - sum(most)) / len(most) for each in most]
    if sum(least) >= room:
        return [each * room / sum(least) for each in least]
    unbroken = [high if high <= room * SHORT_COLUMN else low for low, high in zip(least, most, strict=True)]
    if sum(unbroken) <= room * (1 - SHORT_COLUMN):  # breaking a name or a date would gain the long cells little
        least = unbroken
    share = (room - sum(least)) / (sum(most) - sum(least))
    return [low + (high - low) * share for low, high in zip(least, most, strict=True)]


def table_size(table: Table, room: float, sizes: Sequence[float], padding: float) -> float:
    """The first of the font sizes at which no figure or short word is cut in two."""
    longest = [
        max((Type(1, bold=True).width(Span(word)) for it in column for word in _short_words(plain(it))), default=1)
        for column in zip(*table.rows, strict=True)
    ]
    return next((it for it in sizes if 1.08 * it * sum(longest) + (padding + 1) * len(longest) <= room), sizes[-1])


def _short_words(text: str) -> list[str]:
    return [word for word in re.split("[ \n]", EAST_ASIAN.sub(" ", text)) if 0 < len(word) < 20]
