"""The minutes while they are being made. Nothing gets in that the transcript does not bear out."""

from dataclasses import dataclass, field
from itertools import pairwise

from app.agent.passages import terms
from app.protocol.minutes import ActionItem, Decision, Minutes, Record
from app.protocol.review import LONGEST_ITEM, MOST_ITEMS
from app.workflows.meetings import dues
from app.workflows.meetings.minutes.names import Names
from app.workflows.meetings.minutes.quotes import Quote, Quotes

NEAR_LINES = 6
"""An owner or a deadline is settled within so many lines of the quote."""


@dataclass
class Findings:
    record: Record
    items: dict[int, Decision] = field(default_factory=dict)
    """By the numbers that the model knows them under."""
    unproven: int = 0
    _numbered: int = 0

    def __post_init__(self) -> None:
        speakers = (line.speaker for line in self.record.lines if line.speaker)
        cased = not all(line.text == line.text.lower() for line in self.record.lines)
        self.names = Names([*speakers, *(each.name for each in self.record.participants)], cased)
        self.quotes = Quotes(self.record.lines)

    def near(self, quote: Quote) -> range:
        return range(max(0, quote.line - NEAR_LINES), min(len(self.record.lines), quote.line + NEAR_LINES + 1))

    def decide(self, text: str, quote: Quote, replaces: int | None = None) -> None:
        self._keep(
            Decision(text=_line(text or quote.text), quote=self._unbroken(quote, text), seconds=self._time(quote)),
            replaces,
        )

    def assign(self, text: str, quote: Quote, owner: str | None, due: str, replaces: int | None = None) -> None:
        action = ActionItem(
            text=_line(text or quote.text), quote=self._unbroken(quote, text), seconds=self._time(quote)
        )
        action.owner = self._borne_out(self.names.meant(owner), quote)
        if said := self.quotes.holds(due, self.near(quote)):
            action.due_words = said.text.rstrip(".!?。！？")
            action.due = dues.count(action.due_words, self.record.held)
        self._keep(action, replaces)

    def minutes(self, notes: list[str]) -> Minutes:
        actions = [each for each in self.items.values() if isinstance(each, ActionItem)]
        decisions = [each for each in self.items.values() if not isinstance(each, ActionItem)]
        if self.unproven:
            count = "One item was" if self.unproven == 1 else f"{self.unproven} items were"
            notes = [*notes, f"{count} left out, since the model quoted words that are not in the transcript."]
        if max(len(actions), len(decisions)) > MOST_ITEMS:
            notes = [*notes, f"Only the last {MOST_ITEMS} actions and decisions are listed."]
        return Minutes(decisions=decisions[-MOST_ITEMS:], actions=actions[-MOST_ITEMS:], notes=notes)

    def _borne_out(self, owner: str | None, quote: Quote) -> str | None:
        """An owner spoke or was named there. One who was only called by a name that another shares is a guess."""
        lines = [self.record.lines[at] for at in self.near(quote)]
        if any([owner] in self.names.called(line.text) for line in lines):
            return owner
        if any(owner in bearers for bearers in self.names.called(quote.text)):
            lines = self.record.lines[quote.line + 1 : quote.line + 2]  # whoever answers was meant
        return owner if any(line.speaker == owner for line in lines) else None

    def _keep(self, item: Decision, replaces: int | None) -> None:
        """What was said later stands, and keeps the earlier owner and date where it names none."""
        kin = {number: each for number, each in self.items.items() if type(each) is type(item)}
        number = replaces if replaces in kin else next((n for n, each in kin.items() if _same(each, item)), None)
        if number is None:
            number = self._numbered = self._numbered + 1
        earlier = self.items.get(number)
        if isinstance(item, ActionItem) and isinstance(earlier, ActionItem):
            if number != replaces:
                item.owner = item.owner or earlier.owner
            if not item.due_words:
                item.due, item.due_words = earlier.due, earlier.due_words
        self.items[number] = item

    def _unbroken(self, quote: Quote, text: str) -> str:
        """As much of it as can be found in the file in one piece: the piece that says most of the item."""
        line, wanted = self.record.lines[quote.line], set(terms(text))
        start = line.text.index(quote.text)
        end = start + len(quote.text)
        cuts = [start, *(at for at in line.seams if start < at < end), end]
        pieces = (line.text[one:other].strip() for one, other in pairwise(cuts))
        return max(pieces, key=lambda piece: (len(wanted & set(terms(piece))), len(piece)))

    def _time(self, quote: Quote) -> float | None:
        return self.record.lines[quote.line].seconds


def _same(one: Decision, other: Decision) -> bool:
    if isinstance(one, ActionItem) and isinstance(other, ActionItem):
        if one.owner and other.owner and one.owner != other.owner:
            return False
        if one.due and other.due and one.due != other.due:
            return False
    return set(terms(one.text)) == set(terms(other.text))


def _line(text: str) -> str:
    text = " ".join(text.split())
    return text if len(text) <= LONGEST_ITEM else f"{text[: LONGEST_ITEM - 1]}…"
