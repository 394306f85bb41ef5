"""The card on which the organiser reviews a meeting's minutes. Its answer approves the tasks and the notice."""

from datetime import date
from typing import Literal

from app.protocol.minutes import ActionItem, Decision
from app.protocol.wire import Data

MOST_ITEMS = 200
LONGEST_ITEM = 500
LONGEST_NAME = 100
BOARD = "deskhand:board"
"""The id of the place that is Deskhand's own tracker."""


class Person(Data):
    """Somebody whom the service that takes the tasks knows."""

    id: str
    name: str
    about: str = ""
    """What tells namesakes apart, such as a department or an address."""


class Link(Data):
    title: str
    url: str = ""
    """A file in a project has none, and its path is its title."""
    source: str
    editable: Literal["yes", "no", "not checked"] = "not checked"
    """Whether the action's owner may edit it."""


class Item(ActionItem):
    """An action on its way to being a task. One that the organiser adds has the number 0 and no quote."""

    number: int = 0
    assignee: Person | None = None
    candidates: list[Person] = []
    """Whom the owner's name could mean, where that is not plain. The organiser picks the `assignee`, or no owner."""
    doubt: str = ""
    """Why the task would have no assignee."""
    links: list[Link] = []


class Place(Data):
    """Where the tasks or the notice can go."""

    id: str
    title: str
    """Such as "#sales in Slack"."""
    sender: str = ""
    """As whom it arrives, where that is not the person."""


class Review(Data):
    title: str
    held: date | None = None
    file_date: date | None = None
    """Where `held` is not known: the day on which the file was saved, for the organiser to confirm."""
    participants: list[str] = []
    decisions: list[Decision] = []
    actions: list[Item] = []
    task_places: list[Place] = []
    tasks_to: str | None = None
    """A place's id. Unset, no tasks are made."""
    notice_places: list[Place] = []
    notice_to: str | None = None
    """Unset, the organiser gets the text to paste."""
    minutes_to: str = ""
    """The document's path."""
    notes: list[str] = []
