"""The agents' runs as they are stored. Each is a task, and an item has at most one that is live."""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from app.agent.journal import Journal, stamp
from app.protocol.items import Attempt
from app.protocol.tasks import State
from app.protocol.wire import Data

Cause = Literal["assigned", "comment", "call"]
"""A `call` is a comment of Deskhand's own, such as the watcher's."""
Verdict = Literal["finished", "blocked", "open"]

CHANGED = (
    "(SELECT max(steps.time) FROM tasks kin JOIN steps ON steps.task = kin.id WHERE kin.root = staff_runs.task"
    " AND targets IS NOT NULL AND outcome = 'allowed' AND (NOT undoable"
    " OR EXISTS (SELECT 1 FROM changes WHERE changes.task = steps.task AND changes.step = steps.name)))"
)
"""When a run last changed something. A step that can be undone and left nothing to undo did not."""
ASKED = (
    "(SELECT json_extract(body, '$.kind') FROM tasks kin JOIN questions ON questions.task = kin.id"
    " WHERE kin.root = staff_runs.task AND kin.state = 'waiting' AND questions.answer IS NULL)"
)


class Stored(Data):
    task: str
    item: str
    staff: str
    cause: Cause
    chain: str
    """The same for all runs that follow from one act of a person."""
    live: bool
    """It has neither ended nor been told to stop."""
    heard: int | None
    """How many of the item's comments its conversation holds. None until it has read the item."""
    again: bool
    """Something has come that it has not read, and that the next run must if this one does not."""
    verdict: Verdict | None
    started: datetime | None
    resumed: datetime | None
    """When it last went on: at first, and after a wait or a restart."""
    ended: datetime | None
    agent: str
    state: State
    awaits: str | None
    wake_at: datetime | None
    created: datetime
    error: str | None
    conversation: str
    project: str | None
    stirred: datetime
    """When its conversation last got a message."""
    changed: datetime | None
    asked: str | None
    """The kind of question on which it waits."""

    @property
    def at_work(self) -> bool:
        """Itself, or through a child."""
        return not self.asked and (self.state == "running" or bool(self.awaits))

    @property
    def attempt(self) -> Attempt:
        return Attempt(
            **self.model_dump(include={"agent", "created", "started", "ended", "conversation"}),
            id=self.task,
            state="waiting" if self.asked else self.state,
            cause="comment" if self.cause == "call" else self.cause,
            error=self.error or "",
        )


@dataclass(frozen=True)
class Runs:
    journal: Journal

    def add(self, task: str, item: str, staff: str, cause: Cause, chain: str) -> None:
        self.journal.database.run(
            "INSERT INTO staff_runs (task, item, staff, cause, chain) VALUES (?, ?, ?, ?, ?)",
            *(task, item, staff, cause, chain),
        )

    def note(self, task: str, **columns: object) -> None:
        values = [stamp(each) if isinstance(each, datetime) else each for each in columns.values()]
        assignments = ", ".join(f"{name} = ?" for name in columns)
        self.journal.database.run(f"UPDATE staff_runs SET {assignments} WHERE task = ?", *values, task)

    def owe(self, item: str, owed: bool = True) -> None:
        """A run was asked for, and could not start or go on."""
        sql = "INSERT OR IGNORE INTO staff_owed VALUES (?)" if owed else "DELETE FROM staff_owed WHERE item = ?"
        self.journal.database.run(sql, item)

    def is_owed(self, item: str) -> bool:
        return bool(self.journal.database.one("SELECT 1 FROM staff_owed WHERE item = ?", item))

    def of_task(self, task: str | None) -> Stored | None:
        return self.newest("task = ?", task)

    def live(self, item: str) -> Stored | None:
        return self.newest("item = ? AND live", item)

    def newest(self, condition: str, *values: object) -> Stored | None:
        return next(iter(self.select(condition, *values, limit=1)), None)

    def length(self, chain: str) -> int:
        return int(self.journal.database.all("SELECT count(*) FROM staff_runs WHERE chain = ?", chain)[0][0])

    def select(self, condition: str, *values: object, limit: int = -1) -> list[Stored]:
        """Newest first. The condition is on `staff_runs` alone."""
        rows = self.journal.database.all(
            "SELECT staff_runs.*, agent, state, awaits, wake_at, created, error, conversation, tasks.project,"
            f" updated AS stirred, {CHANGED} AS changed, {ASKED} AS asked"
            f" FROM (SELECT * FROM staff_runs WHERE {condition} ORDER BY rowid DESC LIMIT ?) staff_runs"
            " CROSS JOIN tasks ON tasks.id = task CROSS JOIN conversations ON conversations.id = conversation"
            " WHERE tasks.owner = ? ORDER BY tasks.number DESC",
            *(*values, limit, self.journal.owner()),
        )
        return [Stored(**row) for row in rows]
