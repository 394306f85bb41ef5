"""A review as the organiser has edited it so far. It outlasts the cards that show it."""

from dataclasses import dataclass, field
from datetime import date
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from app.base.language import tr, tr_count
from app.protocol.meetings import CountDues
from app.protocol.minutes import Decision
from app.protocol.review import LONGEST_ITEM, LONGEST_NAME, MOST_ITEMS, Item, Link, Person, Place, Review
from app.ui.daemon import Daemon
from app.ui.widgets import shortened

Said = TypeVar("Said", bound=Decision)


@dataclass(eq=False)
class Point(Generic[Said]):
    """A decision or an action."""

    found: Said
    now: Said = field(init=False)
    dropped: bool = False

    def __post_init__(self) -> None:
        self.now = self.found.model_copy(deep=True)

    @property
    def kept(self) -> bool:
        """One that was added and then left empty is as good as none."""
        return not self.dropped and (bool(self.now.text) or self.now != self.found)

    @property
    def fault(self) -> str:
        if not self.kept:
            return ""
        if len(self.now.text) > LONGEST_ITEM:
            return tr(
                "Shorten this to {most} characters. It has {count:,}.", most=LONGEST_ITEM, count=len(self.now.text)
            )
        return "" if self.now.text else tr("Write what this is, or drop it.")


@dataclass(eq=False)
class Action(Point[Item]):
    dated: bool = False
    """The person has set or cleared the date, so it no longer follows the meeting's."""
    unlinked: set[tuple[str, str]] = field(default_factory=set)
    """By their addresses, since a card that is made anew may have other links, or another order."""
    left_open: bool = False
    """The person has chosen none of the namesakes."""

    @property
    def fault(self) -> str:
        long = self.kept and self.now.owner != self.found.owner and len(self.now.owner or "") > LONGEST_NAME
        return (
            super().fault
            or tr("An owner's name takes at most {longest_name} characters.", longest_name=LONGEST_NAME) * long
        )

    @property
    def unsettled(self) -> bool:
        return bool(self.now.owner and self.now.candidates and not self.now.assignee)

    def assign(self, name: str) -> None:
        """What was looked up holds for the first owner alone, and comes back with that name."""
        if name != (self.now.owner or ""):
            self._give_to(name)

    def renew(self, found: Item) -> None:
        """Its owner and its documents have been looked up afresh. A choice among namesakes holds while they do."""
        chosen, left_open = self.now.assignee, self.left_open
        self.found = found
        self._give_to(self.now.owner or "")
        self.left_open = left_open
        if chosen in self.now.candidates:
            self.now.assignee = chosen

    def _give_to(self, name: str) -> None:
        unchecked = [link.model_copy(update={"editable": "not checked"}) for link in self.found.links]
        known = self.found if name == (self.found.owner or "") else Item(text="", quote="", links=unchecked)
        facts = {key: getattr(known, key) for key in ("assignee", "candidates", "doubt", "links")}
        self.now, self.left_open = self.now.model_copy(update={"owner": name or None, **facts}), False

    def choose(self, person: Person | None) -> None:
        """Among namesakes."""
        self.assign(self.found.owner or "")
        if person:
            self.now.assignee = person
        else:
            self.assign("")
        self.left_open = not person

    def date_as(self, due: date | None) -> None:
        self.dated, self.now.due, self.now.due_words = True, due, self.found.due_words if due else ""

    def item(self) -> Item:
        links = [link for link in self.now.links if address(link) not in self.unlinked]
        return self.now.model_copy(update={"links": links})


class Draft(QObject):
    recounted = Signal(str)
    """The deadlines follow the meeting's date now, or this is why not."""

    def __init__(self, daemon: Daemon, review: Review) -> None:
        super().__init__()
        self._daemon = daemon
        self.found = review
        self.now = review
        """But for its decisions and actions."""
        self._edits: dict[str, object] = {}
        """What the person has set holds, whatever a card that is made anew proposes."""
        self.answered = False
        self.decisions = [Point(each) for each in review.decisions]
        self.actions = [Action(each) for each in review.actions]
        self.revision = 0
        """By which a card that was out of sight knows that another was written in."""
        self._counted = review.held
        daemon.connected.connect(self.recount)

    def takes(self, review: Review) -> bool:
        """Whether this is the same review, asked again with other places, say. If so it follows."""
        if _points(review) != _points(self.found):
            return False
        if review != self.found:
            self.found = review
            self.revision += 1
            self.set()
            for action, item in zip(self.actions, review.actions, strict=False):
                action.renew(item)
        return True

    def set(self, **edits: object) -> None:
        """While a chosen place is not on offer, nothing goes anywhere else instead."""
        self._edits |= edits
        self.now = self.found.model_copy(update=self._edits)
        self.now.tasks_to = self.tasks_to.id if self.tasks_to else None
        self.now.notice_to = self.notice_to.id if self.notice_to else None

    @property
    def tasks_to(self) -> Place | None:
        return _place(self.now.task_places, self.now.tasks_to)

    @property
    def notice_to(self) -> Place | None:
        return _place(self.now.notice_places, self.now.notice_to)

    @property
    def looked_up(self) -> bool:
        """Whether the tasks go where their owners were looked up. Another place has other people."""
        return bool(self.tasks_to) and self.now.tasks_to == self.found.tasks_to

    @property
    def counting(self) -> bool:
        return self._counted != self.now.held

    def promise(self, broken: bool = False) -> str:
        """What a yes does. If it is `broken`, the group stands on a line of its own."""
        tasks = sum(each.kept for each in self.actions) if self.tasks_to else 0
        group = "\n" * broken + shortened(self.notice_to.title, 32) if self.notice_to else ""
        if tasks and group:
            return tr_count(
                "Create {count} task and post to {group}",
                "Create {count} tasks and post to {group}",
                tasks,
                group=group,
            )
        if tasks:
            return tr_count("Create {count} task", "Create {count} tasks", tasks)
        return tr("Post to {group}", group=group) if group else tr("Save the minutes")

    def review(self) -> Review:
        decisions = [each.now.model_copy() for each in self.decisions if each.kept]
        actions = [each.item() for each in self.actions if each.kept]
        title = self.now.title or self.found.title
        return self.now.model_copy(update={"title": title, "decisions": decisions, "actions": actions})

    def has_room(self, points: "list[Point[Decision]] | list[Action]") -> bool:
        return sum(not each.dropped for each in points) < MOST_ITEMS

    def alike(self, action: Action) -> list[Action]:
        """The other actions that wait for a choice among the same namesakes."""
        same = (each for each in self.actions if each.now.candidates == action.now.candidates)
        return [each for each in same if each.kept and each.unsettled and each.now.owner == action.now.owner]

    def recount(self) -> None:
        held, spoken = self.now.held, [each for each in self.actions if each.found.due_words]

        def land(dues: list[date | None]) -> None:
            if held == self.now.held:
                for action, due in zip(spoken, dues, strict=True):
                    if not action.dated:
                        action.now.due = due
                self._counted = held
                self.recounted.emit("")

        if not self.counting:
            return
        if held and spoken and held != self.found.held:
            words = [each.found.due_words for each in spoken]
            self._daemon.call(CountDues(held=held, words=words), land, self.recounted.emit)
        else:
            land([each.found.due for each in spoken])


def _place(places: list[Place], id: str | None) -> Place | None:
    return next((each for each in places if each.id == id), None)


def _points(review: Review) -> object:
    actions = [(each.number, each.text, each.quote, each.owner, each.due) for each in review.actions]
    return review.title, review.held, review.decisions, actions


def address(link: Link) -> tuple[str, str]:
    return link.source, link.url or link.title
