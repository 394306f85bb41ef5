"""Finding what a model quotes in the transcript. The quote that is kept is the transcript's own text."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate
from unicodedata import normalize

from app.agent.passages import tokens
from app.base.language import HAN_RANGE
from app.documents.transcripts.lines import sentences_in
from app.protocol.minutes import Line
from app.workflows.meetings.minutes.speech import HESITATION

FEWEST_TOKENS = 3
"""A shorter quote would be found anywhere, and proves nothing."""
_UNSPACED = f"\u3040-\u30ff{HAN_RANGE}"
_WORD = re.compile(rf"[{_UNSPACED}]|\d+(?:[.,:]\d+)*|(?:[^\W\d_{_UNSPACED}][\u0300-\u036f]*)+")
_GAP = re.compile(r"\[?(?:\.{3}|…+)\]?|\n")
_STOP = re.compile(r"[.!?。！？]?")


@dataclass(frozen=True)
class Quote:
    line: int
    text: str


class Quotes:
    """Case, punctuation and hesitations may differ. No word may."""

    def __init__(self, lines: Sequence[Line]) -> None:
        self._lines = lines
        self._spoken: dict[int, str] = {}

    def find(self, quoted: str, among: range, speaker: str | None = None) -> Quote | None:
        """Of a quote with gaps or over several lines, all pieces must be there, and the longest is kept."""
        found = []
        for piece in _GAP.split(quoted):
            if whole := self._find(piece, among, speaker):
                found += whole
                continue
            for sentence in filter(_spoken, sentences_in(piece)):
                if not (quotes := self._find(sentence, among, speaker)):
                    return None
                found += quotes
        longest = max(found, key=lambda each: len(each.text), default=None)
        return longest if longest and tokens(longest.text) >= FEWEST_TOKENS else None

    def span(self, quote: Quote) -> range:
        start = self._lines[quote.line].text.index(quote.text)
        return range(start, start + len(quote.text))

    def overlap(self, one: Quote, other: Quote) -> bool:
        return one.line == other.line and overlap(self.span(one), self.span(other))

    def places(self, words: str, line: int) -> Iterator[range]:
        """Wherever the line has these words."""
        wanted, spoken, at = _spoken(words), self._said(line), -1
        while wanted and (at := spoken.find(wanted, at + 1)) >= 0:
            yield self._place(line, at, at + len(wanted) - 1)

    def _find(self, piece: str, among: range, speaker: str | None) -> list[Quote]:
        """One quote for each line that it runs over. Where several people said the same, `speaker` comes first."""
        name, _, rest = piece.replace("：", ":").partition(":")
        named = any(self._lines[at].speaker == name.strip() for at in among)
        if not (wanted := _spoken(rest if named else piece)):
            return []
        starts = [0, *accumulate(len(self._said(at)[:-1]) for at in among)]
        spoken = "".join(self._said(at)[:-1] for at in among) + " "

        def rank(start: int) -> tuple[bool, bool]:
            at = bisect_right(starts, start) - 1
            return start + len(wanted) - 1 > starts[at + 1], self._lines[among[at]].speaker != speaker

        start = min((each.start() for each in re.finditer(re.escape(wanted), spoken)), key=rank, default=None)
        if start is None:
            return []
        quotes, end = [], start + len(wanted) - 1
        for line, first, last in zip(among, starts, starts[1:], strict=False):
            if max(start, first) < min(end, last):
                place = self._place(line, max(start, first) - first, min(end, last) - first)
                text = self._lines[line].text
                quotes.append(Quote(line, text[place.start : place.stop] + (_STOP.match(text, place.stop) or [""])[0]))
        return quotes

    def _place(self, line: int, start: int, end: int) -> range:
        """From a stretch of `_said`, which begins and ends at a space, to that of the line's text."""
        words, spoken = _words(self._lines[line].text), self._said(line)
        return range(words[spoken.count(" ", 0, start)].start(), words[spoken.count(" ", 0, end) - 1].end())

    def _said(self, line: int) -> str:
        if line not in self._spoken:
            self._spoken[line] = _spoken(self._lines[line].text)
        return self._spoken[line]


def overlap(one: range, other: range) -> bool:
    return max(one.start, other.start) < min(one.stop, other.stop)


def _words(text: str) -> list[re.Match[str]]:
    return list(_WORD.finditer(HESITATION.sub(lambda found: " " * len(found[0]), text)))


def _spoken(text: str) -> str:
    """Every word stands between spaces."""
    words = [normalize("NFKC", each[0]).casefold().replace(" ", "") for each in _words(text)]
    return f" {' '.join(words)} " if words else ""
