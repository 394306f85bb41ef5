"""The messages as a model gets them: without authors, each text once, and the likeliest where not all can be read."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import date
from functools import cached_property

from app.agent.likeness import words
from app.agent.passages import cut, tokens
from app.base.language import tr
from app.workflows.team.signals.heard import Said
from app.workflows.team.signals.patterns import cues
from app.workflows.team.signals.patterns.screen import Screen, has_secret, spelt

MOST_TOKENS = 200_000
"""Of messages in one run, which bounds its cost."""
LONGEST_TOKENS = 400
FEWEST_WORDS = 2
SELECTED = tr("Of {:,} different messages, the {:,} that are likeliest to show a pattern were chosen.")


@dataclass(eq=False)
class Remark:
    text: str
    days: list[date] = field(default_factory=list)
    """One for each time that it was written, oldest first."""

    @cached_property
    def words(self) -> set[str]:
        return words(self.text)

    @cached_property
    def spelt(self) -> str:
        return spelt(self.text)

    @cached_property
    def size(self) -> int:
        return tokens(self.text) + 12

    @cached_property
    def promise(self) -> int:
        """How much speaks for a pattern in it."""
        lasting, rules = len(cues.LASTING.findall(self.text)), len(cues.RULE.findall(self.text))
        return 3 * min(lasting, 2) + min(rules, 3) + bool(cues.ASKS.search(self.text))


def remarks(messages: Sequence[Said], screen: Screen, room: int = MOST_TOKENS) -> tuple[list[Remark], list[str]]:
    """The likeliest that fit in so many tokens, by when each was last written, and notes.

    Screening is what takes time, so it stops when the room is full. One that shows a secret is left out whole.
    """
    written = _once(Remark(each.text, [each.time.date()]) for each in sorted(messages, key=lambda each: each.time))
    shown: dict[Remark, Remark] = {}
    for remark in _ranked(written):
        text = cut(" ".join(remark.text.split()), LONGEST_TOKENS)
        if len((masked := Remark(screen.masked(text), remark.days)).words) >= FEWEST_WORDS and not has_secret(text):
            if (room := room - masked.size) < 0:
                break
            shown[remark] = masked
    chosen = _once(shown[each] for each in written if each in shown)
    return chosen, [SELECTED.format(len(written), len(chosen))] * (room < 0)


def likeliest(said: Sequence[Remark], room: int) -> list[Remark]:
    """As many as fit in so many tokens, in their order."""
    chosen = set[Remark]()
    for remark in _ranked(said):
        if (room := room - remark.size) < 0:
            break
        chosen.add(remark)
    return [each for each in said if each in chosen]


def _ranked(said: Sequence[Remark]) -> list[Remark]:
    """Among equals the newer one comes first."""
    return sorted(said, key=lambda each: each.promise + min(len(each.days), 3))[::-1]


def _once(said: Iterable[Remark]) -> list[Remark]:
    found: dict[int, Remark] = {}
    for remark in said:
        key = hash(remark.text.casefold())  # not the text, which would double the memory
        found[key] = first = found.pop(key, remark)
        if first is not remark:
            first.days += remark.days
    for remark in found.values():
        remark.days.sort()
    return list(found.values())
