"""Finding what a model quotes in the transcript. The quote that is kept is the transcript's own text."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from unicodedata import normalize

from app.agent.passages import tokens
from app.protocol.minutes import Line
from app.workflows.meetings.minutes.speech import HESITATION

FEWEST_TOKENS = 3
"""A shorter quote would be found anywhere, and proves nothing."""
_WORD = re.compile(r"[\u3040-\u30ff\u3400-\u9fff]|\d+(?:[.,:]\d+)*|[^\W\d_\u3040-\u30ff\u3400-\u9fff]+")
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
        names = {line.speaker for line in self._lines[among.start : among.stop]}
        found = []
        for piece in _GAP.split(quoted):
            name, _, rest = piece.replace("：", ":").partition(":")
            if wanted := _spoken(rest if name.strip() in names else piece):
                if not (quote := self._find(wanted, among, speaker)):
                    return None
                found.append(quote)
        longest = max(found, key=lambda each: len(each.text), default=None)
        return longest if longest and tokens(longest.text) >= FEWEST_TOKENS else None

    def holds(self, words: str, among: range) -> Quote | None:
        """As `find`, for a few words."""
        return self._find(wanted, among, None) if (wanted := _spoken(words)) else None

    def _find(self, wanted: str, among: range, speaker: str | None) -> Quote | None:
        """Where several people said the same, `speaker` comes first."""
        for at in sorted(among, key=lambda at: self._lines[at].speaker != speaker):
            text = self._lines[at].text
            if at not in self._spoken:
                self._spoken[at] = _spoken(text)
            if (start := self._spoken[at].find(wanted)) >= 0:
                words = _words(text)
                first = bisect_right([*accumulate(len(_folded(each[0])) + 1 for each in words)], start)
                end = words[first + wanted.count(" ") - 2].end()
                return Quote(at, text[words[first].start() : end + len((_STOP.match(text, end) or [""])[0])])
        return None


def _words(text: str) -> list[re.Match[str]]:
    return list(_WORD.finditer(HESITATION.sub(lambda found: " " * len(found[0]), text)))


def _folded(word: str) -> str:
    return normalize("NFKC", word).casefold().replace(" ", "")


def _spoken(text: str) -> str:
    """Every word stands between spaces."""
    words = [_folded(each[0]) for each in _words(text)]
    return f" {' '.join(words)} " if words else ""
