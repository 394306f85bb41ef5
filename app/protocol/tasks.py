"""Tasks, and the questions that they put to the person."""

from datetime import datetime
from enum import StrEnum
from typing import Any, Literal

from app.protocol.wire import Data, Request

State = Literal["queued", "running", "waiting", "done", "failed", "cancelled"]
ENDED = ("done", "failed", "cancelled")
Choice = Literal["once", "task", "always", "no"]
Outcome = Literal["allowed", "denied", "failed", "unknown"]


class Effect(StrEnum):
    READ = "read"
    WRITE = "write"
    SEND = "send"
    RUN = "run"
    CONFIGURE = "configure"


class Target(Data):
    """What a call touches, fully resolved."""

    kind: Literal["file", "folder", "screen", "clipboard", "destination", "command", "setting"]
    name: str = ""
    runs_code: bool = False
    """A file that some program executes by itself, such as a hook."""
    caution: str = ""
    """Why a change to it is asked even where a grant would cover it."""
    sandboxed: bool = False
    """A command that runs in the sandbox, without network."""


class CallCard(Data):
    """One call, as the person is asked about it."""

    step: str
    fingerprint: str = ""
    """An answer covers the call only while it still has this fingerprint."""
    tool: str
    arguments: dict[str, Any]
    """Shortened and masked, as in the audit log."""
    effect: Effect | None = None
    title: str
    targets: list[Target] = []
    preview: str = ""
    diff: bool = False
    """Whether the preview is a unified diff."""
    reason: str = ""


class Question(Data):
    id: str = ""
    task: str = ""
    kind: Literal["approval", "unknown", "folder"]
    """`unknown` asks about a call that was cut off: `once` runs it again, and `no` goes on without it."""
    reason: str
    calls: list[CallCard] = []
    choices: list[Choice]

    @property
    def tool(self) -> str:
        return ", ".join(dict.fromkeys(call.tool for call in self.calls))


class Answer(Data):
    choice: Choice
    folder: str | None = None


class Task(Data):
    id: str
    kind: str
    title: str
    conversation: str | None
    state: State
    answer: str | None
    error: str | None
    created: datetime
    question: Question | None = None
    progress: str = ""
    share: float | None = None
    draft: str = ""
    """What the model has written so far of a message that has not ended."""


class Step(Data):
    name: str
    state: Literal["started", "cut", "done"]
    title: str | None
    """What a tool call did. Other steps have none."""


class Tool(Data):
    name: str
    effect: Effect
    description: str


class ListTasks(Request[list[Task]]):
    """Newest first."""

    method = "task.list"
    unfinished: bool = False
    limit: int = 100


class GetTask(Request[Task]):
    method = "task.get"
    id: str


class ListSteps(Request[list[Step]]):
    method = "task.steps"
    id: str


class CancelTask(Request[Task]):
    method = "task.cancel"
    id: str


class ListQuestions(Request[list[Question]]):
    method = "question.list"


class AnswerQuestion(Request[Task]):
    method = "question.answer"
    id: str
    answer: Answer


class ListTools(Request[list[Tool]]):
    method = "tool.list"
