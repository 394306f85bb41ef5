"""What the built-in model is asked about: remarks of a sentence or two, and of a long meeting only the likely ones."""

import re
from collections.abc import Sequence
from dataclasses import replace

from app.agent.passages import tokens
from app.workflows.meetings import dues
from app.workflows.meetings.minutes.names import Names
from app.workflows.meetings.minutes.speech import Sentence

SCRAP_TOKENS = 10
"""A shorter sentence, such as "That's settled", belongs to its neighbour."""
JOINED_TOKENS = 60
FEWEST_TOKENS = 6
ALL_TOKENS = 1500
CLOSING = 0.1
"""The share of a meeting in which work is handed out in any words."""
CUES = re.compile(
    r"['’]ll\b|\b(?:will|won['’]t|shall|gonna|going to|must|needs? (?:to|you|someone)|ha(?:ve|s) (?:got )?to|gotta"
    r"|supposed to"
    r"|(?:can|could|would) (?:you|some\w+)|you(?:['’]re| are) \w+ing|you (?:should|can|could|to)|I (?:can|could)"
    r"|please|let['’]?s|let me|with me|on it|on me|yours|your (?:job|part|task)|in charge|responsible|work on"
    r"|take (?:care|that|this|it)|follow.?up|make sure|action|to-?do|assign\w*|volunteer\w*|next (?:step\w*|meeting)"
    r"|deadline|agreed?|deci[ds]\w+|settled?|final|approved?|go(?:ing)? (?:with|for|ahead)|stick (?:with|to)|so,? we"
    r"|we(?:['’]re| are))\b"
    r"|[负負][责責]|我[来來去会會把]|你[来來去们們把这這]|[请請]|麻[烦煩]|辛苦|[帮幫]|跟[进進]|安排|落[实實]|交[给給]"
    r"|需要|[记記]得|[务務]必|必[须須]|得有|[会會][后後]|回[头頭]|之前|一下|定|同意|通[过過]|就[按这這用]|[采採]用"
    r"|[统統]一|改[成到为為]|不再|先不|取消|[结結][论論]",
    re.IGNORECASE,
)
_RUNNING = re.compile(
    r"\b(?:our|the|today['’]s) agenda (?:is|for (?:the|this|today))\b|\b(?:next|previous|first|second|third) slide\b"
    r"|\bhand(?:ing)? (?:it )?over to \w+\W*$|\bover to you\b|\bthe floor (?:to|is)\b|\byour turn\b"
    r"|\b(?:go|yours) next\b|\b(?:share|sharing) (?:my|your|the) screen\b|共享.{0,2}屏幕|散[会會]"
    r"|\b(?:can|could|would) you (?:please )?(?:tell|show|walk|talk|explain|repeat|hear|see)\b(?: us| about|\W*$)",
    re.IGNORECASE,
)
_UNFINISHED = re.compile(r"\b(?:can|will|to|about|the|a|and|so|of|our|gonna)$")
_UNDECIDED = re.compile(
    r"\b(?:let['’]?s|gonna|to|['’]ll) (?:now |just |first )?(?:talk|discuss|move on|go (?:through|back|over)|decide)\b"
    r"|\b(?:come to|make|take) (?:a|some) decisions?\b|\bdecision (?:on|about)\b|\bagenda\b|\?\W*$"
    r"|[议議]程|再定|待定|[吗嗎]？$",
    re.IGNORECASE,
)
_BINDING = re.compile(
    r"(?:['’]ll|\bwill|\bshall|\b(?:going|supposed|meant|ha(?:ve|s)|needs?) to|\bgonna) (?!be\b|have\b)\w+"
    r"|[负負][责責]|[我你][来來]"
)
_KNOWN = re.compile(r"\b(?:the|and|you|that)\b|[\u4e00-\u9fff]{2}", re.IGNORECASE)
_KANA = re.compile(r"[\u3040-\u30ff]")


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


def says_something(remark: Sentence) -> bool:
    return tokens(re.sub(r"[^\w ]", "", remark.shown)) >= FEWEST_TOKENS


def closing(said: Sequence[Sentence]) -> int:
    """The remark with which the end of the meeting begins."""
    worded = [at for at, each in enumerate(said) if says_something(each)]
    return worded[int(len(worded) * (1 - CLOSING))] if worded else 0


def likely(said: Sequence[Sentence], names: Names) -> list[int]:
    """All of a short meeting, and of one in a language whose cues are not known."""
    worded, end = [at for at, each in enumerate(said) if says_something(each)], closing(said)
    known = sum(bool(_KNOWN.search(said[at].shown)) and not _KANA.search(said[at].shown) for at in worded)
    if sum(tokens(said[at].shown) for at in worded) <= ALL_TOKENS or known < len(worded) / 3:
        return worded
    return [
        at for at in worded if at >= end or CUES.search(text := said[at].shown) or dues.find(text) or names.called(text)
    ]


def is_task(text: str, odds: float, at_the_end: bool) -> bool:
    """The model is unsure of halting speech, so less is asked of it where a remark gives other reasons."""
    if any(dues.find(text)):
        return odds >= 0.25
    if _RUNNING.search(text) or (_UNFINISHED.search(text) and tokens(text) < 2 * SCRAP_TOKENS):
        return False
    return odds >= ((0.04 if _BINDING.search(text) else 0.12) if at_the_end else 0.6)


def is_decision(text: str, odds: float) -> bool:
    """The model takes any talk of deciding for a decision."""
    return odds >= 0.5 and not (_UNDECIDED.search(text) or _RUNNING.search(text))
