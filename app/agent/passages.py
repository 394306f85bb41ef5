"""Measuring text in tokens, cutting it to size, and finding the passages that bear on a question."""

import math
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from unicodedata import normalize

from app.base import language
from app.base.language import HAN_RANGE
from app.protocol.documents import Document

PASSAGE_TOKENS = 260
STEM = 5
"""Words match by their first letters, which stands in for stemming in any language."""
WITHIN_A_WORD = 0.3
"""What a stem counts for inside a longer word, where it may be half a compound or mere chance."""

_UNSPACED = f"\u3040-\u30ff{HAN_RANGE}\uac00-\ud7af"
HAN = re.compile(language.HAN)
_WORD = re.compile(rf"([{_UNSPACED}]+)|[^\W_{_UNSPACED}]+")
_ACCENTS = re.compile("[\u0300-\u036f]")
_GROUPING = re.compile(r"(?<=\d)[,.'’](?=\d{3}(?!\d))")
_SIGNS = bytes(byte for byte in range(33, 127) if not chr(byte).isalpha()) + b"\n"
_BREAKS = ("\n\n", "\n", ". ", "。", " ")


def tokens(text: str) -> int:
    """A guess on the high side. Digits and signs often take a token each, and so does half a Chinese character."""
    plain, all_bytes = text.encode("ascii", "ignore"), len(text.encode(errors="replace"))
    letters = len(plain.translate(None, _SIGNS))
    return math.ceil(letters / 3.6 + (len(plain) - letters) + (all_bytes - len(plain)) / 2)


def pieces(text: str, size: int, start: int = 0) -> Iterator[str]:
    """Cuts the whole text into pieces of at most `size` tokens, at the best break near each end."""
    while start < len(text):
        piece = text[start : start + size * 4]
        while len(piece) > 1 and (found := tokens(piece)) > size:
            piece = piece[: max(1, len(piece) * size // (found + 1))]
        if start + len(piece) < len(text):
            ends = (at + len(mark) for mark in _BREAKS if (at := piece.rfind(mark, len(piece) // 2)) > 0)
            piece = piece[: next(ends, len(piece))]
        yield piece
        start += len(piece)


def cut(text: str, size: int) -> str:
    """The beginning of a text, in at most `size` tokens."""
    piece = next(pieces(text, size - 2), "") if size > 2 else ""
    return text if len(text) <= 4 * size and tokens(text) <= size else f"{piece}…"


def fenced(text: str) -> str:
    """Keeps outside text from closing the tag that it stands in."""
    return text.replace("</document", "<\\/document").replace("</notes", "<\\/notes")


def is_chinese(text: str) -> bool:
    return bool(HAN.search(text))


def terms(text: str) -> list[str]:
    """Stems without case or accents, and pairs of characters for scripts that have no spaces."""
    return _terms(_folded(text))


def _folded(text: str) -> str:
    return _GROUPING.sub("", normalize("NFC", _ACCENTS.sub("", normalize("NFKD", text.casefold()))))


def _terms(folded: str) -> list[str]:
    found: list[str] = []
    for word in _WORD.finditer(folded):
        if run := word[1]:
            found += [run[at : at + 2] for at in range(max(1, len(run) - 1))]
        elif word[0].isdigit() or len(word[0]) < 4:
            found.append(word[0])
        else:
            found.append(word[0].removesuffix("s").removesuffix("e")[:STEM])
    return found


@dataclass(frozen=True)
class Passage:
    source: str
    place: str
    text: str

    def __str__(self) -> str:
        return f"[{', '.join(filter(None, (self.source, self.place)))}]\n{self.text.strip()}"


def passages(source: str, document: Document) -> Iterator[Passage]:
    for section in document.sections:
        for piece in pieces(section.text, PASSAGE_TOKENS):
            yield Passage(source, section.place, piece)


class Ranking:
    """BM25 over passages of about one length. Only the best so far are kept, so a large folder takes little memory."""

    KEPT = 2000

    def __init__(self, question: str) -> None:
        self._question = question.casefold()
        self._wanted = set(terms(question))
        self._parts = [term for term in self._wanted if re.fullmatch(rf"\D{{4,}}|[{_UNSPACED}]", term)]
        self._matches: list[tuple[Passage, dict[str, float]]] = []
        self._spread: Counter[str] = Counter()
        self._seen = self._matched = 0

    def add(self, found: Iterable[Passage]) -> None:
        for passage in found:
            self._seen += 1
            text = _folded(f"{passage.source} {passage.text}")
            counts = {term: WITHIN_A_WORD for term in self._parts if term in text}
            counts.update(Counter(term for term in _terms(text) if term in self._wanted))
            if counts or self._is_named(passage):
                self._matched += 1
                self._spread.update(counts.keys())
                self._matches.append((passage, counts))
            if len(self._matches) > 2 * self.KEPT:
                self._sort()

    def best(self, room: int) -> tuple[list[Passage], int]:
        """As many of the best as fit, and how many more matched."""
        self._sort()
        chosen = fitting((passage for passage, _ in self._matches), room)
        return chosen, self._matched - len(chosen)

    def _sort(self) -> None:
        weight = {term: math.log(1 + (self._seen - n + 0.5) / (n + 0.5)) for term, n in self._spread.items()}

        def score(match: tuple[Passage, dict[str, float]]) -> tuple[bool, float]:
            return self._is_named(match[0]), sum(weight[term] * n * 2.2 / (n + 1.2) for term, n in match[1].items())

        self._matches = sorted(self._matches, key=score, reverse=True)[: self.KEPT]

    def _is_named(self, passage: Passage) -> bool:
        """Whether the question asks for this very page, slide or sheet."""
        place = passage.place.casefold()
        return bool(place and place in self._question and re.search(rf"{re.escape(place)}(?!\w)", self._question))


def fitting(found: Iterable[Passage], room: int) -> list[Passage]:
    chosen: list[Passage] = []
    for passage in found:
        room -= tokens(str(passage))
        if room < 0 and chosen:
            break
        chosen.append(passage)
    return chosen
