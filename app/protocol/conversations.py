"""Conversations, and starting work in one."""

import os
from datetime import datetime
from pathlib import Path
from typing import Literal

from app.base.paths import printable
from app.protocol.messages import Message, Picture
from app.protocol.tasks import Outcome, State, Task
from app.protocol.wire import Data, Request

Mode = Literal["chat", "plan", "team"]


class Attachment(Data):
    kind: Literal["file", "folder", "text"]
    name: str
    path: str = ""
    """Absolute. Attaching a file or folder grants it to the conversation."""
    text: str = ""
    picture: Picture | None = None
    """The capture that the text is from."""

    @classmethod
    def of(cls, path: Path) -> "Attachment":
        kind: Literal["folder", "file"] = "folder" if os.path.isdir(path) else "file"  # noqa: PTH112 - never raises
        return cls(kind=kind, name=printable(path.name or str(path)), path=printable(str(path)))


class Made(Data):
    """A file that a step made or changed."""

    path: str
    about: str = ""
    """In a few words, such as "8 slides"."""
    preview: str = ""
    """Its beginning or what changed, as Markdown."""


class Entry(Data):
    """A message in its conversation. Those of the role `system` are Deskhand's own remarks, such as on an undo."""

    id: int = 0
    task: str = ""
    step: str = ""
    time: datetime | None = None
    message: Message
    attachments: list[Attachment] = []
    title: str = ""
    """A tool call or a remark in a few words."""
    outcome: Outcome | None = None
    result: int = 0
    """The id by which a call's whole result is read back."""
    forbidden: bool = False
    """The company's policy refused it."""
    refused: bool = False
    """The other side said that the person may not have this."""
    offers: list[str] = []
    """The tools that a search found."""
    files: list[Made] = []
    covers: int = 0
    """For notes that stand in for the beginning of a long conversation: the id of the last entry that they cover."""
    skill: str = ""
    """For a request that begins with a skill's name: the request in full, as the skill read then."""

    @property
    def asked(self) -> str:
        return self.skill or self.message.text


class Conversation(Data):
    id: str
    title: str
    updated: datetime
    state: State | None = None
    """That of its unfinished task, if it has one."""
    project: str | None = None
    """The id of the project that it belongs to."""


class Transcript(Data):
    conversation: Conversation
    entries: list[Entry]
    tasks: list[Task]
    model: str | None = None
    """The one that the person chose for its last turn."""


class Submission(Data):
    conversation: str | None = None
    """Unset, a new one begins."""
    text: str = ""
    attachments: list[Attachment] = []
    model: str | None = None
    folder: str | None = None
    """Granted for this task alone."""
    allow: list[str] = []
    """Tools that are approved for this task."""
    local_only: bool = False
    stronger: bool = False
    """The person asks `auto` for a strong model."""
    project: str | None = None
    """Puts the conversation in this project, for good. See `protocol.projects.Named`."""


class Ask(Request[Task], Submission):
    method = "chat.ask"
    mode: Mode = "chat"


class Summarize(Request[Task], Submission):
    method = "summary.start"


class Retry(Request[Task]):
    """Puts a task's request again, as the next turn of its conversation."""

    method = "task.retry"
    id: str
    model: str | None = None
    """Unset, it is the default one."""
    stronger: bool = False


class KeepLocal(Request[None]):
    """Makes a conversation local only, for good, and so also its tasks that are at work."""

    method = "conversation.local"
    id: str


class ListConversations(Request[list[Conversation]]):
    """Newest first. The search looks at titles, messages and attachments' names. Only it finds scheduled runs."""

    method = "conversation.list"
    search: str = ""
    limit: int = 200


class GetTranscript(Request[Transcript]):
    method = "conversation.get"
    id: str


class RenameConversation(Request[None]):
    method = "conversation.rename"
    id: str
    title: str


class DeleteConversation(Request[None]):
    method = "conversation.delete"
    id: str
