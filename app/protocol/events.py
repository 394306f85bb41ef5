"""The one union of events that every view listens to."""

from typing import Annotated, Literal

from pydantic import Field

from app.protocol.conversations import Entry
from app.protocol.tasks import Task
from app.protocol.views import Summon
from app.protocol.wire import Data


class TaskChanged(Data):
    type: Literal["task"] = "task"
    task: Task


class Wrote(Data):
    """More of a task's draft."""

    type: Literal["wrote"] = "wrote"
    task: str
    at: int
    text: str


class EntryAdded(Data):
    type: Literal["entry"] = "entry"
    conversation: str
    entry: Entry


class Changed(Data):
    """A list that views show is out of date."""

    type: Literal["changed"] = "changed"
    what: Literal[
        "conversations",
        "grants",
        "settings",
        "schedules",
        "tasks",
        "audit",
        "account",
        "accounts",
        "connectors",
        "skills",
        "projects",
        "memory",
        "meetings",
        "team",
        "usage",
        "reporting",
        "erased",
    ]


class ConversationDeleted(Data):
    type: Literal["deleted"] = "deleted"
    conversation: str


class Trouble(Data):
    """Work cannot be stored. Without a problem, it can be again."""

    type: Literal["trouble"] = "trouble"
    problem: str | None


class Summoned(Data):
    type: Literal["summoned"] = "summoned"
    summon: Summon


Event = TaskChanged | Wrote | EntryAdded | Changed | ConversationDeleted | Trouble | Summoned


class Notice(Data):
    """The parameters of the notification `event`."""

    event: Annotated[Event, Field(discriminator="type")]
