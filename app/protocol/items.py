"""A tracker's items, whichever tracker the team uses."""

from datetime import datetime
from typing import Literal, get_args

from app.base.language import tr
from app.protocol.wire import Data, Request

Status = Literal["backlog", "todo", "in_progress", "in_review", "blocked", "done", "cancelled"]
STATUSES: tuple[Status, ...] = get_args(Status)
AT_WORK: tuple[Status, ...] = ("todo", "in_progress")
CLOSED: tuple[Status, ...] = ("done", "cancelled")

LONGEST_TITLE = 240
LONGEST_DESCRIPTION = 50_000
LONGEST_COMMENT = 20_000
LONGEST_NAME = 100
"""All in characters."""


def status_words(status: Status) -> str:
    return {
        "backlog": tr("Backlog"),
        "todo": tr("To do"),
        "in_progress": tr("In progress"),
        "in_review": tr("In review"),
        "blocked": tr("Blocked"),
        "done": tr("Done"),
        "cancelled": tr("Cancelled"),
    }[status]


def status_of(words: str) -> Status | None:
    """However it is spelt: "In progress", "in-progress", "to do"."""
    letters = "".join(filter(str.isalpha, words.casefold())).replace("canceled", "cancelled")
    return next((each for each in STATUSES if each.replace("_", "") == letters), None)


class Assignee(Data):
    kind: Literal["agent", "person", "nobody"] = "nobody"
    id: str = ""
    """In Deskhand's own tracker, a person's is their name."""
    name: str = ""
    """A view may give this without an id, and the daemon looks it up. With the kind `person`, it may be a new one."""


class NewItem(Data):
    title: str
    description: str = ""
    status: Status | None = None
    """Unset, it is `todo` with an assignee and `backlog` without."""
    assignee: Assignee = Assignee()


class Item(Data):
    id: str
    label: str
    """What people call it, such as DH-12."""
    title: str
    description: str = ""
    """A list may give only its beginning."""
    status: Status
    assignee: Assignee = Assignee()
    created: datetime
    updated: datetime
    started: datetime | None = None
    """When work on it first began, which neither approving nor assigning it says."""
    url: str = ""
    local_only: bool = False
    """A local-only task has written to it, so whatever reads it or works on it is local only too."""


class Change(Data):
    """What is unset stays. All of it happens, or none."""

    title: str | None = None
    description: str | None = None
    status: Status | None = None
    assignee: Assignee | None = None
    comment: str = ""
    expected: tuple[Status, ...] = ()
    """It is made only while the item has one of these statuses."""
    expected_assignee: Assignee | None = None

    @property
    def is_empty(self) -> bool:
        return not self.comment and all(it is None for it in (self.title, self.description, self.status, self.assignee))

    def applies_to(self, item: Item) -> bool:
        whose = self.expected_assignee or item.assignee
        same = (whose.kind, whose.id) == (item.assignee.kind, item.assignee.id)
        return same and item.status in (self.expected or STATUSES)


class Comment(Data):
    id: str
    text: str
    author: str
    by: Literal["person", "agent", "deskhand", "tracker"]
    """`deskhand` is the watcher or another recipe. What a tracker writes in an agent's name is by the `tracker`."""
    time: datetime


class Attempt(Data):
    """One run of an agent on an item."""

    id: str
    agent: str
    state: Literal["queued", "running", "waiting", "done", "failed", "cancelled"]
    cause: Literal["assigned", "comment", "tracker"]
    """`tracker` is its own recovery."""
    created: datetime
    started: datetime | None = None
    ended: datetime | None = None
    error: str = ""
    conversation: str | None = None
    """Of a run that is a task of Deskhand's."""


class ItemInFull(Data):
    item: Item
    comments: list[Comment]
    attempts: list[Attempt]
    """Both oldest first."""
    hold: str = ""
    """Why the tracker starts no run on it."""


class Column(Data):
    status: Status
    items: list[Item]
    """The most recently changed first."""
    total: int


class Board(Data):
    tracker: str
    """Its name."""
    own: bool
    columns: list[Column]
    assignees: list[Assignee]
    """The agents, and the people who are known."""


class GetBoard(Request[Board]):
    method = "team.board"
    search: str = ""
    most: int = 50
    """Items of a column."""


class GetItem(Request[ItemInFull]):
    method = "team.item"
    id: str
    """Or its label."""


class AddItem(Request[Item]):
    method = "team.item.add"
    item: NewItem
    key: str = ""
    """Made by the view, so that trying again adds no second one."""


class ChangeItem(Request[Item]):
    method = "team.item.change"
    id: str
    change: Change
    key: str = ""
