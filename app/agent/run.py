"""What a task's function works with: named steps, questions, waits and children."""

import sqlite3
from collections.abc import Awaitable, Callable, Sequence
from datetime import datetime, timedelta
from functools import cache
from typing import Any, TypeVar

from pydantic import TypeAdapter

from app.agent.journal import Input, Journal, Kind, Origin, stamp
from app.base.clock import AwakeTimer
from app.base.database import new_id
from app.base.problem import Problem
from app.protocol.messages import Marks
from app.protocol.tasks import ENDED, Answer, Question, Reach, Task

Value = TypeVar("Value")

_adapter: Callable[[Any], TypeAdapter[Any]] = cache(TypeAdapter)


class Parked(BaseException):
    """The task must wait, and gives up its slot. Like cancellation, it passes every `except Exception`."""

    def __init__(
        self, question: tuple[str, Question] | None = None, wake_at: str | None = None, awaits: Sequence[str] = ()
    ) -> None:
        self.question = question
        self.wake_at = wake_at
        self.awaits = awaits
        """It goes on when one of these children has ended."""


class Declined(Problem):
    """The person answered that the task should not go on, which ends it as Stop does."""


class Diverged(Problem):
    """The task's code or its calls no longer match its record, so it cannot be replayed safely."""


class Run:
    """One run of a task. Whatever could differ on the next run must be a step."""

    def __init__(self, journal: Journal, task: sqlite3.Row) -> None:
        self._journal = journal
        self._database = journal.database
        self.id: str = task["id"]
        self.owner: str = task["owner"]
        self.kind: str = task["kind"]
        self.conversation: str | None = task["conversation"]
        self.root: str = task["root"]
        self.schedule: str | None = task["schedule"]
        self.key: str | None = task["key"]
        self.reach: Reach = task["reach"]
        self.project: str | None = task["project"]
        self.agent: str = task["agent"]
        self.staff: str | None = task["staff"]
        self.timer = AwakeTimer()
        self._earlier_seconds: float = task["seconds"]
        self.supplied = False
        """Whether the person has signed in or entered a token since it began."""
        self.stopped = False
        """Whether the person pressed Stop, as against the daemon shutting down."""

    async def step(self, name: str, shape: type[Value], work: Callable[[], Awaitable[Value]]) -> Value:
        """Does the work once, and from then on gives what it gave. Effects go through the gate instead."""
        adapter: TypeAdapter[Value] = _adapter(shape)
        if row := self._recorded(name):
            return adapter.validate_json(row["result"])
        value = await work()
        self._record(name, adapter.dump_json(value).decode())
        return value

    def value(self, name: str, make: Callable[[], str]) -> str:
        """A step for a time, an id or a choice. What `make` writes to the database commits with it."""
        if row := self._recorded(name):
            return str(row["result"])
        with self._database.transaction():
            value = make()
            self._record(name, value)
        return value

    def recorded(self, name: str) -> str | None:
        row = self._recorded(name)
        return row["result"] if row else None

    def noted(self, ending: str) -> list[str]:
        """The values whose names end so, of the task that the person started and all its children."""
        rows = self._database.all(
            "SELECT result FROM tasks JOIN steps ON steps.task = tasks.id WHERE root = ? AND name GLOB ?",
            *(self.root, f"*{ending}"),
        )
        return [result for (result,) in rows]

    def asked(self, name: str) -> bool:
        return bool(self._database.one("SELECT 1 FROM questions WHERE task = ? AND name = ?", self.id, name))

    def ask(self, name: str, question: Question, lapses: datetime | None = None) -> Answer:
        """Parks the task as `waiting` until the person has answered, or the question `lapses` and is withdrawn."""
        row = self._database.one("SELECT answer FROM questions WHERE task = ? AND name = ?", self.id, name)
        if row and row["answer"]:
            return Answer.model_validate_json(row["answer"])
        question = question.model_copy(update={"id": new_id(), "task": self.root})
        raise Parked(question=(name, question), wake_at=stamp(lapses) if lapses else None)

    def answered(self, family: bool = False) -> list[tuple[Question, Answer]]:
        """Newest first."""
        rows = self._database.all(
            "SELECT body, questions.answer FROM tasks JOIN questions ON questions.task = tasks.id"
            f" WHERE {'root' if family else 'tasks.id'} = ? AND questions.answer IS NOT NULL"
            " ORDER BY questions.rowid DESC",
            self.root if family else self.id,
        )
        return [(Question.model_validate_json(body), Answer.model_validate_json(answer)) for body, answer in rows]

    def sleep(self, name: str, seconds: float) -> None:
        """Parks the task as `queued` until the time has passed."""
        due = self.value(name, lambda: stamp(self._journal.clock() + timedelta(seconds=seconds)))
        if self._journal.clock() < datetime.fromisoformat(due):
            raise Parked(wake_at=due)

    def start_child(self, name: str, kind: Kind[Input], input: Input, title: str, reads_only: bool = False) -> str:
        """The child has this task's marks and grants, and never a wider reach."""
        if child := self.recorded(name):
            return child
        reach: Reach = "read" if reads_only else self.reach
        origin = Origin(self.id, self.schedule, None, reach, self.project, self.agent, self.staff)
        child = self.value(name, lambda: self._journal.add(kind, input, title, self.marks, self.conversation, origin))
        self._journal.announce(child)
        return child

    def ended(self, child: str) -> Task | None:
        task = self._journal.get(child)
        if task.state not in ENDED:
            return None
        self.mark(self._journal.marks(child))
        return task

    def join(self, child: str) -> Task:
        """Parks the task as `queued` until the child has ended."""
        if task := self.ended(child):
            return task
        raise Parked(awaits=[child])

    @property
    def is_child(self) -> bool:
        return self.root != self.id

    @property
    def unattended(self) -> bool:
        return bool(self.schedule or self.staff)

    @property
    def seconds(self) -> float:
        """For how long the task has worked, without waiting and sleep."""
        return self._earlier_seconds + self.timer.seconds()

    def spent(self) -> tuple[int, float]:
        """The rounds and seconds of the task that the person started, with all its children."""
        ((rounds, seconds),) = self._database.all(
            "SELECT total((SELECT count(*) FROM steps WHERE task = tasks.id"
            " AND name GLOB 'round*' AND name NOT GLOB '*/*')),"
            " total(iif(id = ?, 0, seconds)) FROM tasks WHERE root = ?",
            *(self.id, self.root),
        )
        return int(rounds), seconds + self.seconds

    def advance(self) -> None:
        """Call it in the transaction that finishes a step."""
        self._database.run("UPDATE tasks SET crashes = 0, seconds = ? WHERE id = ?", self.seconds, self.id)

    @property
    def marks(self) -> Marks:
        return self._journal.marks(self.id)

    def mark(self, marks: Marks) -> None:
        if marks | self.marks != self.marks:
            self._database.run(
                "UPDATE tasks SET outside_text = outside_text OR ?, local_only = local_only OR ? WHERE id = ?",
                *(marks.outside_text, marks.local_only, self.id),
            )

    def progress(self, words: str, share: float | None = None) -> None:
        self._journal.show_progress(self.id, words, share)

    def write(self, text: str) -> None:
        """Shows more of a message that is being written."""
        self._journal.write_draft(self.id, text)

    def take_draft(self) -> str:
        return self._journal.take_draft(self.id)

    def _recorded(self, name: str) -> sqlite3.Row | None:
        return self._database.one("SELECT result FROM steps WHERE task = ? AND name = ?", self.id, name)

    def _record(self, name: str, result: str) -> None:
        with self._database.transaction():
            self._database.run(
                "INSERT INTO steps (task, name, state, result) VALUES (?, ?, 'done', ?)", self.id, name, result
            )
            self.advance()
