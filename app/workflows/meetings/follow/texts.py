"""What others get to read: a task's description and the notice, in the meeting's language."""

import unicodedata
from bisect import bisect
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date

from app.protocol.meetings import Assigned
from app.protocol.review import Item, Link
from app.workflows.meetings import chinese
from app.workflows.meetings.follow.plan import Plan

MARKS = {"failed": "task not created", "unknown": "task not confirmed"}
RIGHTS = {"no": "the owner may not edit it", "not checked": "edit rights not checked"}
WIDTHS = (1000, 160, 120, 90, 70, 56, 46, 38, 30, 24)
"""In columns, of which a Chinese character takes two. Below the last a line says too little."""
JOINERS = "\u200c\u200d"


def line(text: str, width: int | None = None) -> str:
    """Outside text begins no line of its own, and turns no other text round."""
    kept = (it for it in " ".join(text.split()) if it in JOINERS or unicodedata.category(it) not in ("Cc", "Cf"))
    text, used = "".join(kept), 0
    for at, character in enumerate(text if width else ""):
        used += 2 if unicodedata.east_asian_width(character) in "WF" else 1
        if width and used > width and at < len(text) - 1:
            return text[:at].rstrip() + "…"
    return text


@dataclass(frozen=True)
class Wording:
    plan: Plan

    def say(self, words: str, *values: object) -> str:
        return chinese.say(self.plan.chinese, words, *values)

    def day(self, day: date) -> str:
        """The year goes without saying where it is the meeting's."""
        other = not self.plan.held or day.year != self.plan.held.year
        if self.plan.chinese:
            return f"{day.year}年" * other + f"{day.month}月{day.day}日"
        return f"{day:%a} {day.day} {day:%b}" + f" {day.year}" * other

    def meeting(self, width: int | None = None) -> str:
        title = line(self.plan.title, width)
        return self.say("{} ({})", title, self.plan.held) if self.plan.held else title

    def link(self, link: Link) -> str:
        named = line(f"{link.title} {link.url}")
        return f"{named} ({self.say(RIGHTS[link.editable])})" if link.editable in RIGHTS else named

    def description(self, item: Item, marked: bool = True) -> str:
        facts = {
            "Meeting": self.meeting(),
            "Owner": item.owner,
            "Due": str(item.due or item.due_words),
            "Said": item.quote and f"“{item.quote}”",
            "Organiser": self.plan.organiser,
        }
        lines = [self.say("{}: {}", self.say(name), line(value)) for name, value in facts.items() if value]
        marker = self.say("{}: {}", self.say("Reference"), self.plan.marker(item.number))
        return "\n".join([*lines, *(f"→ {self.link(each)}" for each in item.links), *[marker] * marked])


@dataclass(frozen=True)
class Notice(Wording):
    actions: Sequence[Assigned]
    by_bot: bool = False
    links: bool = True
    width: int | None = None
    most: int | None = None
    """Of the decisions, and of the actions."""

    def fitted(self, fits: Callable[[str], bool]) -> str:
        """One message: links go first, then the ends of long lines, then the last lines. It says so."""
        longest = max(len(self.actions), len(self.plan.decisions))
        forms = [self, *(replace(self, links=False, width=width) for width in (None, *WIDTHS))]
        if whole := next((text for each in forms if fits(text := each.text())), None):
            return whole
        too_many = bisect(range(longest), False, key=lambda most: not fits(replace(forms[-1], most=most).text()))
        return replace(forms[-1], most=max(0, too_many - 1)).text()

    def text(self) -> str:
        plan, say = self.plan, self.say
        parts = [[say("Minutes: {}", self.meeting(self.width and 100))], self._decisions(), self._actions()]
        if not (plan.decisions or self.actions):
            parts.append([say("No decisions or actions.")])
        if not self.links:
            parts.append([say("Shortened to fit. {} has the full minutes.", line(plan.organiser))])
        if self.by_bot:
            parts.append([say("Sent for {} by Deskhand", line(plan.organiser))])
        return "\n\n".join("\n".join(each) for each in parts if each)

    def _decisions(self) -> list[str]:
        lines = [f"• {line(each.text, self.width)}" for each in self.plan.decisions[: self.most]]
        if left := len(self.plan.decisions) - len(lines):
            lines.append(self.say("… and {} more", left))
        return [self.say("Decisions"), *lines] if lines else []

    def _actions(self) -> list[str]:
        """Those without a task are the last to be left out, since their owners learn of them nowhere else."""
        ranked = sorted(self.actions, key=lambda each: each.task.state not in MARKS)
        left = [] if self.most is None else ranked[self.most :]
        left_out = {each.number for each in left}
        shown = [each for each in self.actions if each.number not in left_out]
        lines = [*(self._by_owner(shown) if self.width else self._numbered(shown))]
        if left:
            taskless = sum(each.task.state in MARKS for each in left)
            lines.append(self.say("… and {} more" + ", {} without a task" * bool(taskless), len(left), taskless))
        return [self.say("Actions"), *lines] if lines else []

    def _numbered(self, actions: list[Assigned]) -> Iterator[str]:
        for number, each in enumerate(actions, 1):
            yield f"{number}. {self.say('{}: {}', self._owner(each), self._action(each))}"
            yield from (f"   → {self.link(link)}" for link in each.links if self.links)

    def _by_owner(self, actions: list[Assigned]) -> Iterator[str]:
        """Each name is paid for once."""
        owned: dict[str, list[str]] = {}
        for each in actions:
            owned.setdefault(self._owner(each), []).append(f"· {self._action(each)}")
        for owner, lines in owned.items():
            yield from (self.say("{}: {}", owner, "").rstrip(), *lines)

    def _owner(self, action: Assigned) -> str:
        return line(action.assignee.name if action.assignee else action.owner or "", 60) or self.say("No owner")

    def _action(self, action: Assigned) -> str:
        say, text = self.say, line(action.text, self.width)
        due = self.day(action.due) if action.due else line(action.due_words, self.width)
        facts = [say("due {}", due) if action.due and not self.width else due]
        facts.append(say(MARKS[action.task.state]) if action.task.state in MARKS else "")
        return say("{} ({})", text, say("; ").join(filter(None, facts))) if any(facts) else text
