"""The messages as a model gets them: without authors, each text once, and the likeliest where not all can be read."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from app.agent.likeness import words
from app.agent.passages import cut, tokens
from app.agent.secrecy import shows_secret
from app.protocol.signals import Said
from app.workflows.team.signals.patterns import cues
from app.workflows.team.signals.patterns.screen import Screen

MOST = 50_000
"""Of the newest messages."""
LONGEST_TOKENS = 400
FEWEST_WORDS = 2


@dataclass(eq=False)
class Remark:
    text: str
    days: list[date] = field(default_factory=list)
    """One for each time that it was written, oldest first."""

    @cached_property
    def words(self) -> set[str]:
        return words(self.text)

    @cached_property
    def size(self) -> int:
        return tokens(self.text) + 12

    @cached_property
    def promise(self) -> int:
        """How much speaks for a pattern in it."""
        lasting, rules = len(cues.LASTING.findall(self.text)), len(cues.RULE.findall(self.text))
        return 3 * min(lasting, 2) + min(rules, 3) + bool(cues.ASKS.search(self.text))


def remarks(messages: Sequence[Said], screen: Screen) -> list[Remark]:
    """By when each was last written. One that shows a secret is left out whole."""
    found: dict[str, Remark] = {}
    for message in sorted(messages, key=lambda each: each.time)[-MOST:]:
        text = cut(" ".join(message.text[: 8 * LONGEST_TOKENS].split()), LONGEST_TOKENS)
        if not shows_secret(text):
            text = screen.masked(text)
            found[text.casefold()] = remark = found.pop(text.casefold(), None) or Remark(text)
            remark.days.append(message.time.date())
    return [each for each in found.values() if len(each.words) >= FEWEST_WORDS]


def likeliest(said: Sequence[Remark], room: int) -> list[Remark]:
    """As many as fit in so many tokens, in their order. Among equals the newer one is taken."""
    chosen = set[Remark]()
    for remark in sorted(said, key=lambda each: each.promise + min(len(each.days), 3))[::-1]:
        if (room := room - remark.size) < 0:
            break
        chosen.add(remark)
    return [each for each in said if each in chosen]
