"""What the organiser's answer to the review card settles. It is stored, and the tasks and the notice follow from it."""

from datetime import date, datetime
from typing import Literal

from app.agent.calls import digest
from app.base.sections.destinations import TaskMapping
from app.protocol.minutes import Decision
from app.protocol.review import Item, Place
from app.protocol.wire import Data

PLAN = "plan"
"""Its step."""


class Offer(Place):
    """A place as the card offered it."""

    name: str
    """What the person calls it, in a rule or a command."""
    connector: str
    address: str
    """Stands for the connector's settings at that time."""
    version: str = ""
    """Of the tool that sends there, where the connector could be asked."""

    @property
    def place(self) -> Place:
        return Place(id=self.id, title=self.title, sender=self.sender)


class Tracker(Offer):
    """A place for tasks."""

    mapping: TaskMapping | None
    """Deskhand's own tracker has none."""
    own: bool = False
    """The person wrote the mapping, and so has said that its searches only read."""
    installed: bool = True
    """Who has only WeCom's groups, and not its program, does not expect to-dos."""


class Group(Offer):
    """A place for the notice."""

    service: Literal["wecom", "slack"]
    target: str
    """Its id there."""


class Plan(Data):
    version: int = 1
    id: str
    """That of the follow-up."""
    time: datetime
    approved: bool
    organiser: str
    series: str
    participants: list[str] = []
    chinese: bool
    title: str
    held: date | None
    decisions: list[Decision]
    actions: list[Item]
    tracker: Tracker | None
    group: Group | None
    minutes_to: str
    notes: list[str]

    def marker(self, number: int | None) -> str:
        """Names an action's task, or with None the notice. It is one word, so that any search finds it."""
        return f"dh{digest(self.id, number)[:12]}"
