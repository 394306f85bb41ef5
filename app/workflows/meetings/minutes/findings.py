"""The minutes while they are being made. Nothing gets in that the transcript does not bear out."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import TypeVar

from app.agent.passages import cut, terms
from app.base.phrases import clipped
from app.protocol.minutes import ActionItem, Decision, Minutes, Record
from app.protocol.review import LONGEST_ITEM, MOST_ITEMS
from app.workflows.meetings import dues
from app.workflows.meetings.minutes.deadlines import ANY_DAY, deadline
from app.workflows.meetings.minutes.names import Names
from app.workflows.meetings.minutes.owners import borne_out
from app.workflows.meetings.minutes.quotes import Quote, Quotes

Item = TypeVar("Item", bound=Decision)

NEAR_LINES = 6
"""An owner or a deadline is settled within so many lines of the quote."""
MOST_NAMED = 10
_FILLERS = frozenset(terms("a an the to of for and in on at by with from we will is be it that this"))


@dataclass
class Found:
    item: Decision
    quote: Quote

    def __post_init__(self) -> None:
        self.terms = _telling(self.item.text)
        self.words = frozenset(re.findall(r"\w+", self.item.text.casefold())) - {"a", "an", "the"}


@dataclass
class Findings:
    record: Record
    found: dict[int, Found] = field(default_factory=dict)
    """By the numbers that the model knows them under."""
    unproven: list[str] = field(default_factory=list)
    _outdated: list[str] = field(default_factory=list)
    _numbered: int = 0

    def __post_init__(self) -> None:
        speakers = (line.speaker for line in self.record.lines if line.speaker)
        cased = not all(line.text == line.text.lower() for line in self.record.lines)
        self.names = Names([*speakers, *(each.name for each in self.record.participants)], cased)
        self.quotes = Quotes(self.record.lines)

    def decide(self, text: str, quote: Quote, replaces: int | None = None) -> int:
        return self._keep(Found(self._item(Decision, text, quote), quote), replaces)

    def assign(
        self,
        text: str,
        quote: Quote,
        owner: str | None,
        due: str,
        replaces: int | None = None,
        others: Sequence[Quote] = (),
    ) -> int:
        """`others` show other actions that have a deadline."""
        lines, action = self.record.lines, self._item(ActionItem, text, quote)
        near = range(max(0, quote.line - NEAR_LINES), min(len(lines), quote.line + NEAR_LINES + 1))
        found, owner = Found(action, quote), self.names.meant(owner)
        earlier = self.found[replaces].item if replaces and self._may_replace(found, replaces) else None
        kept = isinstance(earlier, ActionItem) and earlier.owner == owner
        if owner and (kept or borne_out(owner, quote, near, lines, self.names)):
            action.owner = owner
        if due:
            action.due_words = deadline(due, quote, near, others, self.quotes, self.record)
            action.due = dues.count(action.due_words, self.record.held)
        return self._keep(found, replaces)

    def withdraw(self, number: int) -> None:
        if found := self.found.pop(number, None):
            self._outdated.append(found.item.text)

    def reworded(self, text: str, quote: Quote, kind: type[Decision], among: Iterable[int]) -> int | None:
        """The item that says much the same of the same words. Parts overlap, and a part may be asked for twice."""
        own = _telling(text)
        shares = {
            number: len(own & each.terms) / (max(len(own), len(each.terms)) or 1)
            for number in among
            if (each := self.found.get(number)) and type(each.item) is kind and self.quotes.overlap(each.quote, quote)
        }
        return max((number for number in shares if shares[number] > 0.5), key=shares.__getitem__, default=None)

    def minutes(self, notes: list[str]) -> Minutes:
        items = [each.item for each in self.found.values()]
        actions = [each for each in items if isinstance(each, ActionItem)]
        decisions = [each for each in items if not isinstance(each, ActionItem)]
        notes, kept = list(notes), {each.terms for each in self.found.values()}
        if unproven := [each for each in self.unproven if _telling(each) not in kept]:
            notes.append(f"Left out, since the model quoted words that are not in the transcript: {_named(unproven)}.")
        if self._outdated:
            notes.append(f"Called off or replaced later in the meeting: {_named(self._outdated)}.")
        if max(len(actions), len(decisions)) > MOST_ITEMS:
            notes.append(f"Only the last {MOST_ITEMS} actions and decisions are listed.")
        return Minutes(decisions=decisions[-MOST_ITEMS:], actions=actions[-MOST_ITEMS:], notes=notes)

    def _keep(self, new: Found, replaces: int | None) -> int:
        """What was said later stands, and keeps the earlier owner and date where it names none."""
        replaces = replaces if replaces and self._may_replace(new, replaces) else None
        number = replaces or next((number for number, old in self.found.items() if self._same(old, new)), None)
        if number is None:
            number = self._numbered = self._numbered + 1
        item, old = new.item, self.found.get(number)
        if old and replaces and len(old.terms & new.terms) * 2 <= len(old.terms):
            self._outdated.append(old.item.text)
        if old and isinstance(item, ActionItem) and isinstance(old.item, ActionItem):
            if not replaces or self.quotes.overlap(old.quote, new.quote):
                item.owner = item.owner or old.item.owner
            if not item.due_words:
                item.due, item.due_words = old.item.due, old.item.due_words
        self.found[number] = new
        return number

    def _may_replace(self, new: Found, number: int) -> bool:
        """A model that miscounts would overwrite something else."""
        old = self.found.get(number)
        return bool(old and type(old.item) is type(new.item) and old.terms & new.terms)

    def _same(self, old: Found, new: Found) -> bool:
        one, other = old.item, new.item
        part = old.quote.line == new.quote.line and old.terms < new.terms and self.quotes.overlap(old.quote, new.quote)
        if type(one) is not type(other) or not (part or old.words == new.words):
            return False
        if not (isinstance(one, ActionItem) and isinstance(other, ActionItem)):
            return True
        days = {each.due or dues.count(each.due_words, self.record.held or ANY_DAY) for each in (one, other)}
        return len(days - {None}) < 2 and len({one.owner, other.owner} - {None}) < 2

    def _item(self, kind: type[Item], text: str, quote: Quote) -> Item:
        line, span = self.record.lines[quote.line], self.quotes.span(quote)
        # Of a quote that runs over a seam, the piece that says most of the item stays.
        cuts = [span.start, *(at for at in line.seams if at in span), span.stop]
        pieces, wanted = (line.text[one:other].strip() for one, other in pairwise(cuts)), _telling(text)
        piece = max(pieces, key=lambda piece: (len(wanted & _telling(piece)), len(piece)))
        return kind(text=_line(text or quote.text), quote=piece, seconds=line.seconds)


def _telling(text: str) -> frozenset[str]:
    return frozenset(terms(text)) - _FILLERS


def _named(texts: list[str]) -> str:
    texts = list(dict.fromkeys(texts))
    more = f" and {len(texts) - MOST_NAMED} more" * (len(texts) > MOST_NAMED)
    return ", ".join(f'"{cut(_line(each), 60)}"' for each in texts[:MOST_NAMED]) + more


def _line(text: str) -> str:
    text = " ".join(text.split())
    return clipped(text, LONGEST_ITEM)
