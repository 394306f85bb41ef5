"""Dividing a document into the parts that a model is given, and choosing among them for the built-in model."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

from app.agent.passages import pieces, terms, tokens
from app.base.language import tr
from app.protocol.documents import Document, Section
from app.workflows.citations import places

Item = TypeVar("Item")

EXCERPT_TOKENS = 500
LABEL_TOKENS = 12


def divided(document: Document, size: int) -> list[Section]:
    """All of its text, in pieces that each keep their place."""
    return [
        section.model_copy(update={"text": piece})
        for section in document.sections
        for piece in pieces(section.text, size - LABEL_TOKENS)
        if piece.strip()
    ]


def weight(section: Section) -> int:
    return tokens(section.text) + LABEL_TOKENS


def grouped(items: Iterable[Item], size: int, measure: Callable[[Item], int]) -> list[list[Item]]:
    groups: list[list[Item]] = []
    room = 0
    for item in items:
        if (needed := measure(item)) > room:
            groups.append([])
            room = size
        groups[-1].append(item)
        room -= needed
    return groups


def selection(document: Document, room: int) -> tuple[list[Section], str]:
    """What a slow model reads of a document, and the sentence that says what it left out.

    That is the beginning, and then from each stretch of the rest the excerpt that is most typical of the whole.
    """
    excerpts = divided(document, EXCERPT_TOKENS)
    if sum(map(weight, excerpts)) <= room:
        return excerpts, ""
    words = [{term for term in terms(each.text) if not term.isdigit()} for each in excerpts]
    spread = Counter(term for found in words for term in found)

    def typical(at: int) -> float:
        """Words that recur, but not everywhere, carry a document's subject."""
        return sum(math.log(spread[term]) * math.log(len(excerpts) / spread[term]) for term in words[at])

    opening = len(grouped(excerpts, max(EXCERPT_TOKENS, room // 5), weight)[0])
    rest = range(opening, len(excerpts))
    stretches = max(1, (room - sum(map(weight, excerpts[:opening]))) // EXCERPT_TOKENS)
    bounds = [len(rest) * number // stretches for number in range(stretches + 1)]
    chosen = [*range(opening), *(max(rest[a:b], key=typical) for a, b in pairwise(bounds) if a < b)]
    return [excerpts[at] for at in chosen], _left_out(excerpts, set(chosen))


def _left_out(excerpts: Sequence[Section], chosen: set[int]) -> str:
    read = [each for at, each in enumerate(excerpts) if at in chosen]
    skipped = [each for at, each in enumerate(excerpts) if at not in chosen]
    if not skipped:
        return ""
    if kind := next((each.kind for each in skipped if each.place), None):
        touched = {each.label for each in read}
        whole = [each.label for each in skipped if each.place and each.label not in touched]
        partly = [each.label for each in skipped if each.place and each.label in touched]
        gaps = [places(kind, whole)] if whole else []
        gaps += [tr("parts of {places}", places=places(kind, partly))] if partly else []
        what = tr(", and ").join(gaps)
    else:
        numbers = (str(at + 1) for at in range(len(excerpts)) if at not in chosen)
        what = tr("{places} of the text's {count} parts", places=places("part", numbers), count=len(excerpts))
    return tr("For speed, the built-in model left out {what}. A provider's model reads all of it.", what=what)
