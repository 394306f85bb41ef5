"""Checks a summary's citations against the text that the model was given.

A place that does not exist, or was not read, is never shown. A point whose words and figures stand elsewhere is cited
there, a point without a citation gets one where its source is clear, and a figure that stands nowhere is flagged.
Words are compared as they are, so a summary in another language is checked by its figures and names alone.
"""

import math
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import groupby
from typing import NamedTuple
from unicodedata import normalize

from app.agent.passages import terms
from app.base.language import tr, tr_count
from app.base.phrases import in_a_row
from app.protocol.documents import Section

CLEAR_SUPPORT = 0.4
"""A place is a point's clear source if it holds this share of the point's words, weighted by their rarity."""
MUCH_BETTER = 1.5
MOST_DIGITS = 16
UNFOUND = tr("*(not found in the document: {figures})*")

_NUMBERED = (
    r"(?:pages?|pp?\.?|slides?|seiten?|s\.|folien?|p[áa]ginas?|diapositives?|stran[aei]|str\.|стр\w*\.?|слайд\w*"
    r"|minut\w*|минут\w*)"
)
_NUMBERS = rf"\d+(?:\s*(?:[-–—,;&、]|and|to)\s*(?:{_NUMBERED}\s*)?\d+)*"
_PLACES = rf"{_NUMBERED}[\s:]*{_NUMBERS}|(?:第\s*)?{_NUMBERS}\s*(?:页|頁|张|分钟|ページ|쪽|페이지)"
_FIGURE = re.compile(r"\d{1,3}(?:[ '’]\d{3})+(?:[.,]\d+)?(?!\d)|\d+(?:[.,]\d+)*")
_BULLET = re.compile(r"^\s*(?:[-*•]|\d+[.)])\s+")
_IN_PROSE = re.compile(
    r"(\b(?:page|slide|seite|folie|p[áa]gina|stran[aei]|стран(?:иц)?[аеиы]|слайд[аеу]?) |第(?=\d+[页頁]))(\d+)",
    re.IGNORECASE,
)
_SCALE = re.compile(
    r"thousand|tausend|mill?i[oaój]|billion|trillion|hiljad|\b(?:mio|mrd|tsd|teur|mil|mille)\b|000s"
    r"|\d ?(?:k|m|mn|bn|b)\b|тыс|хиљад|мл(?:н|рд)|мил+и[оај]|[千万萬亿億만억]",
    re.IGNORECASE,
)


class _Figure(NamedTuple):
    text: str
    scaled: bool
    """A word such as "million" stands near it."""


class Citations:
    def __init__(self, sections: Sequence[Section]) -> None:
        """`sections` are what the model read. A long one may come in several pieces."""
        self._kind = next((each.kind for each in sections if each.place), None)
        self._terms: dict[str, set[str]] = {}
        self._figures: dict[str, set[tuple[str, int | None]]] = {}
        for section in sections:
            self._terms.setdefault(section.label, set()).update(terms(section.text))
            self._figures.setdefault(section.label, set()).update(_forms(section.text))
        self._spread = Counter(term for found in self._terms.values() for term in found)
        sheets = sorted((re.escape(each.label) for each in sections if each.kind == "sheet"), key=len, reverse=True)
        sheet = rf"sheets?[\s:]+(?:{'|'.join([*sheets, ''])})[^\]\)）】\n]*"
        self._citation = re.compile(
            rf"[ \t]*[\[(（【](?:[^\[\]()\n]{{0,80}}?[\s,:])??({_PLACES}|{sheet})\s*[\])）】]", re.IGNORECASE
        )

    def checked(self, summary: str) -> str:
        lines = map(self._line, summary.strip().splitlines())
        text = "\n".join(line for line in lines if line.strip() not in ("-", "*", "•")).strip()
        if self._kind and f"[{self._kind} " not in text:
            text += "\n\n" + tr("Source: {places}.", places=places(self._kind, filter(None, self._terms)))
        return text

    def _line(self, line: str) -> str:
        """Each citation answers for the words since the one before it."""
        if (first := self._citation.search(line)) and not terms(_BULLET.sub("", f"{line[: first.start()]} ")):
            line = f"{line[: first.start()]}{line[first.end() :]}{first[0]}"  # it leads the words that it is for
        parts = self._citation.split(line)
        parts[::2] = [_IN_PROSE.sub(self._in_prose, words) for words in parts[::2]]
        claims: list[tuple[str, list[str]]] = []
        for words, cited in zip(parts[::2], [*parts[1::2], ""], strict=True):
            if claims and not terms(words):  # another citation of the same words, or the full stop after one
                claims[-1] = (claims[-1][0] + words.strip(" ,;"), claims[-1][1] + self._labels(cited))
            else:
                claims.append((words, self._labels(cited)))
        return "".join(self._claim(words, labels) for words, labels in claims)

    def _in_prose(self, match: re.Match[str]) -> str:
        word = match[1].strip().lower()
        if match[2] in self._terms or not self._kind:
            return match[0]
        return f"a {word}" if word in ("page", "slide") else f"{match[1]}?"

    def _labels(self, cited: str) -> list[str]:
        if self._kind == "sheet":
            found = [label for label in self._terms if re.search(rf"(?<!\w){re.escape(label)}(?!\w)", cited[5:], re.I)]
            return [label for label in found if label and not any(label != other and label in other for other in found)]
        spans = [
            (int(first[:9]), int((last or first)[:9]))
            for first, last in re.findall(r"(\d+)(?:\s*(?:[-–—]|to)\s*(\d+))?", cited)
        ]
        return [label for label in self._terms if label.isdigit() and any(a <= int(label) <= b for a, b in spans)]

    def _claim(self, words: str, cited: list[str]) -> str:
        plain = _IN_PROSE.sub("", _BULLET.sub("", words))
        wanted = set(terms(plain))
        if not wanted or (
            not cited and (words.lstrip().startswith(("#", "|")) or words.rstrip(" *").endswith((":", "：")))
        ):
            return words
        scaled = bool(_SCALE.search(plain))
        figures = [_Figure(each, scaled) for each in _FIGURE.findall(normalize("NFKC", plain)) if len(each) > 1]
        labels = self._sources(wanted, figures, list(dict.fromkeys(cited))) if self._kind else []
        unfound = [each.text for each in figures if not any(self._holds(label, each) for label in self._figures)]
        marks = [f"[{self._kind} {label}]" for label in labels if label]
        marks += [UNFOUND.format(figures=", ".join(unfound))] if unfound else []
        return " ".join([words.rstrip(), *marks])

    def _sources(self, wanted: set[str], figures: list[_Figure], cited: list[str]) -> list[str]:
        weights = {term: math.log(1 + len(self._terms) / self._spread[term]) for term in wanted if self._spread[term]}
        known = sum(weights.values())
        whole = known + (len(wanted) - len(weights)) * math.log(2)

        def support(labels: list[str]) -> tuple[int, float]:
            held = sum(any(self._holds(label, figure) for label in labels) for figure in figures)
            return held, sum(w for term, w in weights.items() if any(term in self._terms[label] for label in labels))

        best = max(self._terms, key=lambda label: support([label]))
        (best_figures, best_words), (cited_figures, cited_words) = support([best]), support(cited)
        clear = best_words >= CLEAR_SUPPORT * whole
        if best_figures > cited_figures and (clear or best_words >= cited_words):
            return [best] if not cited_figures else [*cited, best]
        if clear and best_words > MUCH_BETTER * cited_words:
            return [best]
        if len(self._terms) == 1 and (known or cited):
            return [best]
        if len(cited) > 3:  # a wide range points at nothing
            return [label for label in cited if label in sorted(cited, key=lambda each: support([each]))[-3:]]
        return cited

    def _holds(self, label: str, figure: _Figure) -> bool:
        def found(text: str) -> bool:
            sizes = range(MOST_DIGITS) if figure.scaled else [_size(text)]
            return any((_digits(text), size) in self._figures[label] for size in [None, *sizes])

        parts = re.split(r"[ .]", figure.text)  # of a date
        return found(figure.text) or all(map(found, parts))


def _digits(figure: str) -> str:
    """The significant digits, which 1,200, 1.200 and 1.2 thousand share."""
    return re.sub(r"\D", "", figure).strip("0")


def _size(figure: str) -> int:
    """How many digits stand before the decimal mark."""
    return len(re.sub(r"\D", "", re.sub(r"[.,](\d{1,2}|\d{4,})$", "", figure)).lstrip("0"))


def _forms(text: str) -> set[tuple[str, int | None]]:
    """Each figure, its parts (a date, or table cells with a comma between), and its roundings: 32,765 as 32.8.

    Each comes with its size, which is left open where the text speaks of thousands or millions.
    """
    forms: set[tuple[str, int | None]] = set()
    scaled = _SCALE.search(text)
    for figure in set(_FIGURE.findall(normalize("NFKC", text))):
        for piece in {figure, *re.split(r"[ ,]", figure), *re.split(r"[ .,]", figure)}:
            digits = _digits(piece)
            spellings = {digits}
            for length in range(2, min(len(digits), 6)):
                spellings |= {digits[:length].rstrip("0"), str((int(digits[: length + 1]) + 5) // 10).rstrip("0")}
            forms |= {(each, None if scaled else _size(piece)) for each in spellings}
    return forms


def places(kind: str, labels: Iterable[str]) -> str:
    """Such as "pages 1–3, 7"."""
    names = list(dict.fromkeys(labels))
    count = len(names)
    if kind != "sheet":
        runs = [[name for _, name in run] for _, run in groupby(enumerate(names), lambda at: int(at[1]) - at[0])]
        names = [run[0] if len(run) == 1 else f"{run[0]}–{run[-1]}" for run in runs]
    listed = in_a_row(names)
    return {
        "page": tr_count("page {names}", "pages {names}", count, names=listed),
        "slide": tr_count("slide {names}", "slides {names}", count, names=listed),
        "sheet": tr_count("sheet {names}", "sheets {names}", count, names=listed),
        "minute": tr_count("minute {names}", "minutes {names}", count, names=listed),
        "part": tr_count("part {names}", "parts {names}", count, names=listed),
    }[kind]


def translated(checked: str) -> str:
    """With its citations in the person's language. Until then they are as a model is taught to write them."""
    cited = r"\[(?:(page|slide|minute) (\d{1,9})|sheet ([^\]\n]+))\]"
    return re.sub(cited, lambda found: f"[{places(found[1] or 'sheet', [found[2] or found[3]])}]", checked)
