"""A transcript as a model reads it: in sentences, without hesitations, and in parts that fit."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from app.agent.passages import pieces, tokens
from app.documents.transcripts.lines import SENTENCE_END, glued
from app.protocol.minutes import Line
from app.workflows.parts import grouped

LONGEST_SENTENCE_TOKENS = 110
HESITATION = re.compile(
    r"(?<![\w'’-])(?:[Uu]+[hm]+|[Ee]rm|[Hh]m+|[Mm]m+(?:-hmm)?|[Uu]h-huh)(?![\w'’-])[,.]?|[嗯呃]+[，,。]?"
)
_END = re.compile(rf"(?:{SENTENCE_END.pattern}|[；\n])\s*")


@dataclass(frozen=True)
class Sentence:
    line: int
    speaker: str | None
    said: str
    """Letter for letter, with the space after it."""

    @cached_property
    def shown(self) -> str:
        return " ".join(HESITATION.sub("", self.said).split())


def sentences(lines: Sequence[Line]) -> list[Sentence]:
    return [Sentence(at, line.speaker, said) for at, line in enumerate(lines) for said in _split(line.text)]


def written(said: Sequence[Sentence]) -> str:
    worded = (each for each in said if re.search(r"\w", each.shown))
    rows = groupby(worded, lambda it: (it.speaker, 0 if it.speaker else it.line))
    turns = ((who, glued(each.shown for each in turn)) for (who, _), turn in rows)
    return "\n".join(f"{who}: {text}" if who else text for who, text in turns)


def parts(said: Sequence[Sentence], size: int) -> list[range]:
    """Of about equal length, so that the last, where work is often handed out, is no scrap."""
    weights = [
        tokens(each.shown) + 1 + (tokens(each.speaker or "") + 2) * (not at or said[at - 1].speaker != each.speaker)
        for at, each in enumerate(said)
    ]
    even = sum(weights) // (sum(weights) // size + 1) + LONGEST_SENTENCE_TOKENS // 2
    return [range(it[0], it[-1] + 1) for it in grouped(range(len(said)), min(size, even), weights.__getitem__)]


def lead_in(said: Sequence[Sentence], start: int, size: int) -> int:
    """Where what was said just before `start` begins, in so many tokens."""
    while start and (size := size - 1 - tokens(written([said[start - 1]]))) >= 0:
        start -= 1
    return start


def _split(text: str) -> Iterator[str]:
    start = 0
    for end in [*(found.end() for found in _END.finditer(text)), len(text)]:
        yield from pieces(text[start:end], LONGEST_SENTENCE_TOKENS)
        start = end
