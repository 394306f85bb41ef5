"""Tasks, and the questions that they put to the person."""

from datetime import datetime
from enum import StrEnum
from typing import Any, Literal

from app.base.language import tr
from app.protocol.account import Lack
from app.protocol.directives import Ways
from app.protocol.forms import Form, Value
from app.protocol.plans import PlanStep
from app.protocol.review import Review
from app.protocol.wire import Data, Request

State = Literal["queued", "running", "waiting", "done", "failed", "cancelled"]
ENDED = ("done", "failed", "cancelled")
LISTENING = ("chat", "plan", "team", "scheduled")
"""The kinds of task that take a message while they work."""
MINUTES, FOLLOW_UP, RETRY = "minutes", "follow-up", "follow-up-retry"
"""The kinds of task for a meeting."""
SWEEP, REACTIONS, REPOST = "team-sweep", "team-reactions", "team-repost"
WAYS_REVIEW, DELIVERY = "team-review", "team-directives"
EXAMINATION, EXAMINER, APPROVERS = "team-examination", "team-examiner", "team-approvers"
SIGNALS, SIGNALS_EXPORT, CHANNEL_LIST = "team-signals", "team-signals-export", "team-channels"
EXPIRY, REPORTING = "expiry", "reporting"
BACKGROUND = (EXPIRY, REPORTING, "memory", "meeting-look", SWEEP, REACTIONS, APPROVERS, DELIVERY, CHANNEL_LIST)
"""The kinds of task that nobody waits for. One of each runs at a time, takes no slot and is shown only on request."""
Choice = Literal["once", "task", "schedule", "always", "no"]
Outcome = Literal["allowed", "denied", "failed", "unknown", "skipped"]
Reach = Literal["all", "read", "trial"]
"""What a task may do beyond reading: all that the gate allows, nothing, or ask for it and then leave it undone."""


class Effect(StrEnum):
    READ = "read"
    WRITE = "write"
    SEND = "send"
    RUN = "run"
    CONFIGURE = "configure"


class Target(Data):
    """What a call touches, fully resolved."""

    kind: Literal[
        "file", "folder", "screen", "clipboard", "account", "destination", "command", "setting", "result", "project",
        "tracker",
    ]  # fmt: skip
    """An `account` is a connected one, and the `tracker` Deskhand's own. What could go further has a `destination`."""
    name: str = ""
    shown: str = ""
    """In place of a name that would mean nothing to the person."""
    only_read: bool = False
    """A file or folder that the call only takes from, whatever it does to its other targets."""
    runs_code: bool = False
    """A file that some program executes by itself, such as a hook."""
    caution: str = ""
    """Why a change to it is asked even where a grant would cover it."""
    sandboxed: bool = False
    """A command that runs in the sandbox, without network."""
    unconfined: bool = False
    """A command without a sandbox, from which nothing can be hidden."""
    network: bool = False
    """A command that asks for the network."""


class CallCard(Data):
    """One call, as the person is asked about it."""

    step: str
    fingerprint: str = ""
    """An answer covers the call only while it still has this fingerprint."""
    tool: str
    version: str = ""
    arguments: dict[str, Any]
    """Shortened and masked, as in the audit log."""
    effect: Effect | None = None
    title: str
    targets: list[Target] = []
    preview: str = ""
    diff: bool = False
    """Whether the preview is a unified diff."""
    reason: str = ""
    for_the_task: bool = False
    """A plain yes counts as one for this task."""
    again: str = ""
    """The earlier step that did the same, or may have."""

    @property
    def places(self) -> list[str]:
        """The targets that the preview does not show anyway."""
        return [
            target.shown or target.name
            for target in self.targets
            if target.name and target.kind not in ("command", "setting", "account")
        ]


class Credit(Data):
    """What a yes to a question about the budget gives a task: a model that cannot be counted, or a sum."""

    model: str = ""
    currency: str = ""
    until: float = 0
    department: bool = False
    """The department's budget holds it up, so a yes gives only another try."""


class Question(Data):
    id: str = ""
    task: str = ""
    """The task that the person started, also where one of its children asks."""
    kind: Literal[
        "approval", "unknown", "folder", "limit", "plan", "rollback", "signin", "form", "budget", "review", "ways"
    ]
    """`once` runs a cut-off call again (`unknown`), goes on past a `limit`, runs a `plan` or undoes it (`rollback`)."""
    reason: str
    calls: list[CallCard] = []
    plan: list[PlanStep] = []
    spent: tuple[int, float] = (0, 0)
    """At a limit: the rounds and seconds so far."""
    lack: Lack | None = None
    """For `signin`, which needs no answer once that is given. `once` tries again."""
    form: Form | None = None
    credit: Credit | None = None
    review: Review | None = None
    ways: Ways | None = None
    """The team's profile and directives as they are proposed."""
    difference: str = ""
    """From those that apply, as `protocol.difference` words it."""
    choices: list[Choice]

    @property
    def tool(self) -> str:
        return ", ".join(dict.fromkeys(call.tool for call in self.calls))


class Answer(Data):
    choice: Choice
    folder: str | None = None
    plan: list[PlanStep] | None = None
    """The plan as the person edited it."""
    values: dict[str, Value] = {}
    """Of a form's fields."""
    review: Review | None = None
    """As the organiser edited it."""
    ways: Ways | None = None
    """As the person edited them."""


class Task(Data):
    id: str
    kind: str
    title: str
    conversation: str | None
    parent: str | None = None
    schedule: str | None = None
    project: str | None = None
    """The id of the project that it works in."""
    agent: str = ""
    """The name under which it saves there."""
    staff: str | None = None
    """The id of the named agent whose run it is."""
    reach: Reach = "all"
    state: State
    """A task is shown as `waiting` also while one of its children waits for the person."""
    answer: str | None
    error: str | None
    created: datetime
    wake_at: datetime | None = None
    """When a task that was told to wait goes on."""
    local_only: bool = False
    """It has made its conversation so."""
    question: Question | None = None
    undoable: bool = False
    """Whether it or its children made changes that undo has not taken back."""
    progress: str = ""
    share: float | None = None
    draft: str = ""
    """What the model has written so far of a message that has not ended."""


class Step(Data):
    task: str
    """The task itself, or one of its children."""
    name: str
    state: Literal["started", "cut", "done"]
    title: str | None
    """What a tool call did. Other steps have none."""
    outcome: Outcome | None = None
    changes: list[str] = []
    """What it did to files, in words. Of many, the first few."""
    undo: Literal["possible", "done", "impossible"] | None = None
    """A step that changed nothing has none."""


class Undone(Data):
    restored: list[str] = []
    left: list[str] = []
    """What was not taken back, and why."""

    @property
    def words(self) -> str:
        left = [tr("Not taken back:"), *self.left] if self.left else []
        return "\n".join([*self.restored, *left]) or tr("There is nothing to undo.")


class Tool(Data):
    name: str
    effect: Effect
    description: str


class ListTasks(Request[list[Task]]):
    """Newest first."""

    method = "task.list"
    unfinished: bool = False
    children: bool = True
    background: bool = False
    schedule: str | None = None
    """Only the runs of this schedule."""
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


class UndoTask(Request[Undone]):
    method = "task.undo"
    id: str
    step: str | None = None


class AddMessage(Request[Task]):
    """The model reads it before its next step."""

    method = "task.tell"
    id: str
    text: str


class ListQuestions(Request[list[Question]]):
    method = "question.list"


class AnswerQuestion(Request[Task]):
    method = "question.answer"
    id: str
    answer: Answer


class ListTools(Request[list[Tool]]):
    method = "tool.list"
