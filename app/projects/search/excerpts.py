"""The part of a passage that a result shows."""

import re
from collections import Counter
from collections.abc import Sequence

from app.projects.search.query import Want
from app.projects.search.terms import located

LENGTH = 420
UNSPACED_LENGTH = 200
"""In characters, of which Chinese needs fewer."""

_STARTS = re.compile(r"\n|[.!?]\s|[。！？；]")
_WORD_ENDS = re.compile(r"[\s，、。]")


def excerpt(text: str, wants: Sequence[Want], worths: Sequence[float]) -> str:
    """The stretch that has most of what is wanted, from the start of a line or sentence where one is near."""
    length = LENGTH if len(text.encode()) < 2.2 * len(text) else UNSPACED_LENGTH
    first, last = _densest(_hits(text, wants), worths, length * 2 // 3)
    earliest = max(0, first - (length - (last - first)) // 2) if len(text) > length else 0
    start, cut = earliest, False
    if earliest:
        found = _STARTS.search(text, earliest - 1, first)
        cut = not found
        found = found or _WORD_ENDS.search(text, earliest, first)
        start = found.end() if found else earliest
    end = max(start + length, last + 60)
    if end < len(text):
        ends = [found.end() for found in _STARTS.finditer(text, max(last + 1, start + length // 2), end)]
        whole = bool(ends)
        end = (ends or [found.start() for found in _WORD_ENDS.finditer(text, last + 1, end)] or [end])[-1]
    else:
        whole = True
    shown = "\n".join(filter(None, map(str.strip, text[start:end].split("\n"))))
    return f"{'…' * cut}{shown}{'…' * (not whole)}"


def _hits(text: str, wants: Sequence[Want]) -> list[tuple[int, int, int]]:
    """Where each want is met: its first word, its last, and which want."""
    places = list(located(text))
    stems = [stem for stem, _ in places]
    beginning: dict[str, list[tuple[list[str], int]]] = {}
    begun = []
    for number, want in enumerate(wants):
        for form in want.forms:
            parts = form.strip('"*').split()
            beginning.setdefault(parts[0], []).append((parts, number))
            begun += [(parts[0], number)] * form.endswith("*")
    hits = []
    for at, (stem, place) in enumerate(places):
        for parts, number in beginning.get(stem, ()):
            if stems[at : at + len(parts)] == parts:
                hits.append((place, places[at + len(parts) - 1][1], number))
        hits += [(place, place, number) for start, number in begun if stem.startswith(start)]
    for stem, place in located(text, inner=True):
        hits += [(place, place, number) for parts, number in beginning.get(stem, ()) if not parts[1:]]
    return sorted(hits)


def _densest(hits: Sequence[tuple[int, int, int]], worths: Sequence[float], span: int) -> tuple[int, int]:
    best, stretch = 0.0, (0, 0)
    inside: Counter[int] = Counter()
    low = 0
    for place, end, number in hits:
        inside[number] += 1
        while hits[low][0] < place - span:
            inside[hits[low][2]] -= 1
            low += 1
        score = sum(worths[each] * (1 + 0.1 * min(count - 1, 3)) for each, count in inside.items() if count)
        if score > best:
            best, stretch = score, (hits[low][0], end)
    return stretch
