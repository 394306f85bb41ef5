"""The journal: tasks and their steps in SQLite. A task that runs again replays its finished steps from here."""

import sqlite3
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from pydantic import BaseModel

from app.base.clock import Clock
from app.base.database import Database, new_id
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.events import Event, TaskChanged, Wrote
from app.protocol.messages import Marks
from app.protocol.tasks import Question, Reach, State, Task

if TYPE_CHECKING:
    from app.agent.run import Run

Input = TypeVar("Input", bound=BaseModel)
Publish = Callable[[Event], None]

UNFINISHED = "state IN ('queued', 'running', 'waiting')"


@dataclass(frozen=True)
class Kind(Generic[Input]):
    """A kind of task. Raise `version` whenever the names or meanings of its steps change."""

    name: str
    version: int
    input: type[Input]
    work: Callable[["Run", Input], Awaitable[str]]
    again: Callable[[Task, str | None], Awaitable[Task]] | None = None
    """What "try again" does with one that has ended, on this model, where putting its request anew would be wrong."""
    ended: Callable[[Task], None] | None = None
    """Called in the transaction that ends one, in whichever state."""


@dataclass(frozen=True)
class Origin:
    """What started a task, other than the person."""

    parent: str | None = None
    schedule: str | None = None
    key: str | None = None
    """No second task can be added under it."""
    reach: Reach = "all"
    project: str | None = None
    agent: str = ""
    """The task works in that project, and what it saves there is on record under this name."""
    staff: str | None = None
    """The id of a named agent. The task has that one's grants and budget, and none of the person's grants."""


BY_HAND = Origin()


@dataclass
class Live:
    """What a running task shows, which is not worth a commit."""

    progress: str = ""
    share: float | None = None
    draft: str = ""


def stamp(time: datetime) -> str:
    """Stored times sort as text."""
    return time.astimezone(UTC).isoformat(timespec="microseconds")


class Journal:
    def __init__(self, database: Database, owner: Callable[[], str], clock: Clock, publish: Publish) -> None:
        self.database = database
        self.owner = owner
        self.clock = clock
        self._publish = publish
        self._live: dict[str, Live] = {}
        self.on_move: list[Callable[[str], None]] = []
        """Each is given a task's id in the transaction that changes its state."""
        self.on_retry: list[Callable[[str], None]] = []

    def add(
        self,
        kind: Kind[Input],
        input: Input,
        title: str,
        marks: Marks,
        conversation: str | None = None,
        origin: Origin = BY_HAND,
    ) -> str:
        id = new_id()
        self.database.run(
            "INSERT INTO tasks (id, owner, kind, version, input, title, conversation, outside_text, local_only,"
            " created, parent, schedule, key, reach, project, agent, staff, root) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?,"
            " ?, ?, ?, ?, ?, ?, ?, coalesce((SELECT root FROM tasks WHERE id = ?), ?))",
            *(id, self.owner(), kind.name, kind.version, input.model_dump_json(), title, conversation),
            *(marks.outside_text, marks.local_only, stamp(self.clock())),
            *(origin.parent, origin.schedule, origin.key, origin.reach, origin.project, origin.agent, origin.staff),
            *(origin.parent, id),
        )
        return id

    def get(self, id: str) -> Task:
        for task in self.select("id = ?", id):
            return task
        raise Problem(tr("There is no task {id}.", id=id))

    def select(self, condition: str, *values: Any, limit: int = -1) -> list[Task]:
        """The person's tasks, newest first."""
        rows = self.database.all(
            "SELECT id, kind, title, conversation, parent, schedule, reach, state, answer, error, created, wake_at,"
            " project, agent, staff, local_only, EXISTS (SELECT 1 FROM tasks kin JOIN changes ON changes.task = kin.id"
            " WHERE kin.root = tasks.id AND changes.state IN ('made', 'undoing')) AS undoable"
            f" FROM tasks WHERE owner = ? AND {condition} ORDER BY number DESC LIMIT ?",
            *(self.owner(), *values, limit),
        )
        return [self._task(row) for row in rows]

    def marks(self, task: str) -> Marks:
        """A task can see its whole conversation, so it has the marks of every task in it."""
        outside_text, local_only = self.database.all(
            "SELECT max(outside_text), max(local_only) FROM tasks"
            " WHERE id = ? OR conversation = (SELECT conversation FROM tasks WHERE id = ?)",
            *(task, task),
        )[0]
        return Marks(outside_text=outside_text, local_only=local_only)

    def input(self, task: str) -> str:
        return str(self.database.all("SELECT input FROM tasks WHERE id = ?", self.get(task).id)[0][0])

    def questions(self) -> list[Question]:
        """Oldest first."""
        return [task.question for task in reversed(self.select("state = 'waiting'")) if task.question]

    def put_question(self, task: str, name: str, question: Question) -> None:
        sql = "INSERT INTO questions (id, task, name, body) VALUES (?, ?, ?, ?)"
        self.database.run(sql, question.id, task, name, question.model_dump_json())

    def move(self, task: str, state: State, **columns: Any) -> None:
        assignments = "".join(f", {name} = ?" for name in columns)
        with self.database.transaction():
            self.database.run(f"UPDATE tasks SET state = ?{assignments} WHERE id = ?", state, *columns.values(), task)
            for watcher in self.on_move:
                watcher(task)
        self._live.pop(task, None)

    def replaced(self, task: str, by: Task) -> Task:
        """The person has had it done again."""
        if by.id != task:
            for watcher in self.on_retry:
                watcher(task)
        return by

    def announce(self, task: str) -> Task:
        """Tells the views. Call it after the commit."""
        found = self.get(task)
        self._publish(TaskChanged(task=found))
        if found.parent and found.state != "running":  # whether the parent is shown as waiting may have changed
            self.announce(found.parent)
        return found

    def show_progress(self, task: str, progress: str, share: float | None) -> None:
        live = self._live.setdefault(task, Live())
        share = None if share is None else round(share, 3)
        if (live.progress, live.share) != (progress, share):
            live.progress, live.share = progress, share
            self.announce(task)

    def write_draft(self, task: str, text: str) -> None:
        live = self._live.setdefault(task, Live())
        self._publish(Wrote(task=task, at=len(live.draft), text=text))
        live.draft += text

    def take_draft(self, task: str) -> str:
        live = self._live.setdefault(task, Live())
        draft, live.draft = live.draft, ""
        return draft

    def _task(self, row: sqlite3.Row) -> Task:
        task = Task(**row, **vars(self._live.get(row["id"], Live())))
        if task.state in ("queued", "waiting") and (
            asked := self.database.one(
                "SELECT body FROM tasks JOIN questions ON questions.task = tasks.id WHERE (tasks.id = ? OR root = ?)"
                " AND state = 'waiting' AND questions.answer IS NULL ORDER BY questions.rowid LIMIT 1",
                *(task.id, task.id),
            )
        ):
            task.state, task.question = "waiting", Question.model_validate_json(asked["body"])
        return task
