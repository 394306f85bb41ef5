"""What the built-in model is asked about: remarks of a sentence or two, and of a long meeting only the likely ones."""

import re
from collections.abc import Sequence
from dataclasses import replace

from app.agent.passages import tokens
from app.workflows.meetings import dues
from app.workflows.meetings.minutes import cues
from app.workflows.meetings.minutes.names import Names
from app.workflows.meetings.minutes.speech import Sentence

SCRAP_TOKENS = 10
"""A shorter sentence, such as "That's settled", belongs to its neighbour."""
JOINED_TOKENS = 60
FEWEST_TOKENS = 6
ALL_TOKENS = 2500
SURE = 0.6
CLOSING = 0.1
"""The share of a meeting in which work is handed out in any words."""


def remarks(said: Sequence[Sentence]) -> list[Sentence]:
    joined: list[Sentence] = []
    for each in said:
        last = joined[-1] if joined and joined[-1].line == each.line else None
        sizes = (tokens(last.shown), tokens(each.shown)) if last else (JOINED_TOKENS, JOINED_TOKENS)
        if last and min(sizes) < SCRAP_TOKENS and sum(sizes) <= JOINED_TOKENS:
            joined[-1] = replace(last, said=last.said + each.said)
        else:
            joined.append(each)
    return [each for each in joined if re.search(r"\w", each.shown)]


def saying_something(said: Sequence[Sentence]) -> list[int]:
    return [at for at, each in enumerate(said) if tokens(re.sub(r"[^\w ]", "", each.shown)) >= FEWEST_TOKENS]


def closing(worded: Sequence[int]) -> int:
    """The remark with which the end of the meeting begins."""
    return worded[int(len(worded) * (1 - CLOSING))] if worded else 0


def likely(said: Sequence[Sentence], worded: list[int], names: Names) -> list[int]:
    """All of a short meeting, and of one in a language whose cues are not known."""
    end = closing(worded)
    known = sum(bool(cues.KNOWN_LANGUAGE.search(said[at].shown)) for at in worded)
    if sum(tokens(said[at].shown) for at in worded) <= ALL_TOKENS or known < len(worded) / 3:
        return worded
    return [
        at
        for at in worded
        if at >= end or cues.PLANS.search(text := said[at].shown) or dues.deadlines(text) or names.called(text)
    ]


def is_task(text: str, odds: float, at_the_end: bool) -> bool:
    """The model is unsure of halting speech, so less is asked of it where the remark gives other reasons."""
    dated = bool(dues.deadlines(text))
    if not dated and (
        cues.CHAIRING.search(text) or (cues.UNFINISHED.search(text) and tokens(text) < JOINED_TOKENS / 3)
    ):
        return False
    if dated or at_the_end:
        return odds >= (0.04 if cues.BINDING.search(text) else 0.12)
    return odds >= SURE


def is_decision(text: str, odds: float) -> bool:
    """The model takes any talk of deciding for a decision."""
    return odds >= (0.15 if cues.SETTLED.search(text) else 0.5) and not (
        cues.UNDECIDED.search(text) or cues.CHAIRING.search(text)
    )
