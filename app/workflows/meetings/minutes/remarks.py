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
CLOSING = 0.08
"""The share of a meeting in which work is handed out in any words."""
CUES = re.compile(
    r"['’]ll\b|\b(?:will|won['’]t|shall|gonna|going to|must|needs? (?:to|you|someone)|ha(?:ve|s) (?:got )?to|gotta"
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
RUNNING = re.compile(
    r"\bagenda\b|\b(?:let['’]?s|gonna|going to|['’]ll) (?:now |just |first )?(?:talk|discuss|see|move on"
    r"|go (?:through|back|over)"
    r"|get started|come to|decide)\b|[议議]程|散[会會]",
    re.IGNORECASE,
)
"""Talk about the meeting itself, which the model takes for decisions."""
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


def likely(said: Sequence[Sentence], names: Names) -> list[int]:
    """All of a short meeting, and of one in a language whose cues are not known."""
    worded = [at for at, each in enumerate(said) if says_something(each)]
    known = sum(bool(_KNOWN.search(said[at].shown)) and not _KANA.search(said[at].shown) for at in worded)
    if sum(tokens(said[at].shown) for at in worded) <= ALL_TOKENS or known < len(worded) / 3:
        return worded
    closing = worded[int(len(worded) * (1 - CLOSING))]
    return [
        at
        for at in worded
        if at >= closing or CUES.search(text := said[at].shown) or dues.find(text) or names.called(text)
    ]
