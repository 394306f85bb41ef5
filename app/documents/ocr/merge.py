"""Makes one text of the readings of a picture in several languages.

Given several languages at once, Tesseract picks one for each word alone, and so mixes look-alike Latin and Cyrillic
letters and drops accents. Here each language reads on its own, and a change of language has a price.
"""

import re
from collections.abc import Mapping
from typing import NamedTuple

from app.base.language import HAN_RANGE
from app.documents.ocr.engine import Line, Word

CHANGE_IN_LINE, CHANGE_AT_LINE = 22.0, 14.0
"""In points of confidence for one word."""
OWN_LETTERS = 5.0
"""Earned by a sure word with letters beyond ASCII, since the English model is just as sure of it without accents."""
UNLIKE_ASCII = re.compile(r"[^\W\0-\x7fАВЕЈКМНОРСТХаејкорсух]")
HEAD_START = 4.0
"""For the first language, which settles words such as OK that look the same in two scripts."""
NOISE = 40.0
"""A line that is read with less confidence is taken for a drawing."""
WIDE = f"\u3000-\u30ff{HAN_RANGE}\uff00-\uffef"
"""Chinese and Japanese, which are written without spaces."""
WIDE_MARKS = str.maketrans(",:;?!()", "，：；？！（）")


class Spot(NamedTuple):
    """A stretch of a line between gaps that every language sees, with what each read there."""

    words: dict[str, list[Word]]
    line: int
    left: int
    right: int
    height: int


class Result(NamedTuple):
    text: str
    confidence: float
    """From 0 to 100, over all that looked like text."""
    sure: int
    """How many characters were read with confidence."""
    languages: list[str]
    """Those that were used, the main one first."""
    lines: list[Line]


def merge(readings: Mapping[str, list[Line]]) -> Result:
    same = _same_lines(readings)
    spots = [spot for number, line in enumerate(same) for spot in _spots(number, line)]
    lines: dict[int, list[tuple[Spot, str]]] = {}
    for spot, language in zip(spots, _choose(spots, list(readings)), strict=True):
        if language in spot.words:
            lines.setdefault(spot.line, []).append((spot, language))
    texts: list[str] = []
    merged: list[Line] = []
    use = dict.fromkeys(readings, 0)
    for number, line in lines.items():
        words = [word for spot, language in line for word in spot.words[language]]
        merged.append(next(iter(same[number].values()))._replace(words=words))
        if _is_text(words):
            texts.append(_write(line))
            for spot, language in line:
                use[language] += spot.right - spot.left
    every = [word for line in merged for word in line.words]
    sure = sum(len(word.text) for word in every if word.confidence > 80 and word.text.strip(".,|-_"))
    used = sorted((language for language in use if use[language]), key=lambda language: -use[language])
    return Result("\n".join(texts), confidence(every), sure, used, merged)


def surest(attempts: list[list[Line]]) -> list[Line]:
    """Of several readings in one language, the best of each line."""
    same = _same_lines({str(number): lines for number, lines in enumerate(attempts)})
    return [max(line.values(), key=lambda reading: confidence(reading.words)) for line in same if "0" in line]


def is_certain(word: Word) -> bool:
    """Whether it is more than could be seen in a drawing by chance."""
    return word.confidence > 85 and sum(len(letter.encode()) for letter in word.text if letter.isalnum()) > 3


def is_wide(lines: list[Line]) -> bool:
    return any(word.confidence > 85 and re.search(f"[{WIDE}]", word.text) for line in lines for word in line.words)


def confidence(words: list[Word]) -> float:
    return sum(word.confidence * len(word.text) for word in words) / max(sum(len(word.text) for word in words), 1)


def _is_text(words: list[Word]) -> bool:
    lettered = [word for word in words if any(map(str.isalnum, word.text))]
    return confidence(lettered) >= NOISE or any(map(is_certain, lettered))


def _same_lines(readings: Mapping[str, list[Line]]) -> list[dict[str, Line]]:
    found: list[dict[str, Line]] = []
    for language, lines in readings.items():
        at = 0
        for line in lines:
            same = (index for index, other in enumerate(found) if language not in other and _overlap(line, other))
            if (index := next(same, None)) is None:
                found.insert(index := at, {})
            found[index][language] = line
            at = index + 1
    return found


def _overlap(line: Line, others: dict[str, Line]) -> bool:
    other = next(iter(others.values()))
    shared = min(line.bottom, other.bottom) - max(line.top, other.top)
    return 2 * shared > min(line.bottom - line.top, other.bottom - other.top) and (
        line.left < other.right and other.left < line.right
    )


def _spots(number: int, line: dict[str, Line]) -> list[Spot]:
    height = min(reading.bottom - reading.top for reading in line.values())
    spots: list[Spot] = []
    for language, reading in line.items():
        # Word boxes are rough and may step back, but the order of the words is right.
        reach = 0
        for word in reading.words:
            reach = max(reach, word.left)
            spots.append(Spot({language: [word]}, number, reach, max(word.right, reach + 1), height))
    joined: list[Spot] = []
    for spot in sorted(spots, key=lambda spot: spot.left):
        if not joined or spot.left >= joined[-1].right + height * 0.1:
            joined.append(spot)
            continue
        for language, words in spot.words.items():
            joined[-1].words.setdefault(language, []).extend(words)
        joined[-1] = joined[-1]._replace(right=max(joined[-1].right, spot.right))
    return joined


def _score(spot: Spot, language: str) -> float:
    words = spot.words.get(language)
    weight = max((spot.right - spot.left) / max(spot.height, 1) / 2.5, 0.5)
    if not words:
        return 50 * weight
    sure = confidence(words)
    own = sure > 80 and any(UNLIKE_ASCII.search(word.text) for word in words)
    return (sure + OWN_LETTERS * own) * weight


def _choose(spots: list[Spot], languages: list[str]) -> list[str]:
    """The language of each spot on the path with the best score (Viterbi)."""
    totals = dict.fromkeys(languages, 0.0) | {languages[0]: HEAD_START}
    came_from: list[dict[str, str]] = []
    for index, spot in enumerate(spots):
        best = max(totals, key=totals.__getitem__)
        changed = totals[best] - (CHANGE_IN_LINE if spots[index - 1].line == spot.line else CHANGE_AT_LINE)
        came_from.append({language: language if totals[language] >= changed else best for language in languages})
        totals = {language: max(totals[language], changed) + _score(spot, language) for language in languages}
    path = [max(totals, key=totals.__getitem__)]
    for step in reversed(came_from):
        path.append(step[path[-1]])
    return path[-2::-1]


def _write(line: list[tuple[Spot, str]]) -> str:
    text, reach = "", None
    for spot, language in line:
        if reach is not None:
            text += "\t" if spot.left - reach > 2 * spot.height else " "
        text += " ".join(word.text for word in spot.words[language])
        reach = spot.right
    text = re.sub(f"(?<=[{WIDE}]) +| +(?=[{WIDE}])", "", text)
    return re.sub(
        f"(?<=[{WIDE}])[,:;?!()]+ ?|[,;?!()]+(?=[{WIDE}])", lambda m: m[0].strip().translate(WIDE_MARKS), text
    )
