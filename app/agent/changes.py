"""What each step did to files. It is recorded before it is done, so that it can be checked after a crash and undone."""

import json
from collections.abc import Iterable, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from app.agent.versions import FOLDER, MISSING
from app.base.database import Database
from app.base.language import tr
from app.base.paths import printable

State = Literal["made", "undoing", "undone", "lasting"]
"""A change is `lasting` if nothing was kept to undo it with."""


@dataclass(frozen=True)
class Change:
    """`before` and `after` are what stood at the path, as `app.agent.versions` tells it."""

    path: str
    before: str
    after: str
    kept: str | None = None
    """The name of the copy of the old bytes."""
    to: str | None = None
    """Where it was moved."""
    trashed: int | None = None
    """The inode by which it is found in the trash."""
    mode: int | None = None
    modified: int | None = None
    observed: bool = False
    """It was noticed after a command, so someone else may have made it at the same time."""
    unexplained: bool = False
    """It is new after a command that gives no hint of its name."""
    contents: str | None = None
    """Of a folder that was made with all that it holds: the digest of that."""
    tool: str = ""
    """For a change in an account: the tool that takes it back. `path` then says in words what was done."""
    way_back: dict[str, Any] | None = None

    @property
    def words(self) -> str:
        if self.tool:
            return self.path
        return printable(self._of_a_folder if FOLDER in (self.before, self.after) else self._of_a_file)

    @property
    def _of_a_file(self) -> str:
        if self.trashed is not None:
            return tr("Trashed {path}", path=self.path)
        if self.to:
            return tr("Moved {path} to {to}", path=self.path, to=self.to)
        if self.before == MISSING:
            return tr("Created {path}", path=self.path)
        return tr("Removed {path}", path=self.path) if self.after == MISSING else tr("Changed {path}", path=self.path)

    @property
    def _of_a_folder(self) -> str:
        if self.trashed is not None:
            return tr("Trashed the folder {path}", path=self.path)
        if self.to:
            return tr("Moved the folder {path} to {to}", path=self.path, to=self.to)
        if self.before == MISSING:
            return tr("Created the folder {path}", path=self.path)
        if self.after == MISSING:
            return tr("Removed the folder {path}", path=self.path)
        return tr("Changed the folder {path}", path=self.path)


@dataclass(frozen=True)
class Recorded:
    number: int
    task: str
    step: str
    state: State
    change: Change


def first_few(lines: Sequence[str], most: int, total: int | None = None) -> list[str]:
    more = (len(lines) if total is None else total) - most
    return [*lines[:most], *([tr("and {more} more", more=more)] if more > 0 else [])]


class Changes:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, task: str, step: str, changes: Sequence[Change], state: State = "made") -> list[int]:
        """Gives their numbers. What a local-only conversation writes is local only too."""
        local = self._database.one(
            "SELECT owner FROM tasks WHERE local_only AND conversation = (SELECT conversation FROM tasks WHERE id = ?)",
            task,
        )
        numbers = []
        with self._database.transaction():
            for change in changes:
                place = printable(change.to or change.path)
                ((number,),) = self._database.all(
                    "INSERT INTO changes (task, step, place, body, state) VALUES (?, ?, ?, ?, ?) RETURNING number",
                    *(task, step, place, json.dumps(vars(change)), state),
                )
                numbers.append(number)
                if local and (change.to or change.contents or change.after not in (FOLDER, MISSING)):
                    self._database.run("INSERT OR IGNORE INTO local_places VALUES (?, ?, 1)", place, local["owner"])
        return numbers

    def together(self) -> AbstractContextManager[None]:
        """One commit for many."""
        return self._database.transaction()

    def withdraw(self, numbers: Iterable[int]) -> None:
        """They were never made."""
        with self.together():
            for number in numbers:
                self._database.run("DELETE FROM changes WHERE number = ?", number)

    def drop(self, task: str, step: str) -> None:
        """They were never made."""
        self._database.run("DELETE FROM changes WHERE task = ? AND step = ?", task, step)

    def give_up(self, task: str, step: str) -> None:
        """What the step changed is not known, so undo must list it as lasting."""
        self._database.run("UPDATE steps SET undoable = 0 WHERE task = ? AND name = ?", task, step)

    def mark(self, number: int, state: State) -> None:
        self._database.run("UPDATE changes SET state = ? WHERE number = ?", state, number)

    def rewrite(self, number: int, change: Change) -> None:
        """One of its ends has come to lie elsewhere."""
        body, place = json.dumps(vars(change)), printable(change.to or change.path)
        self._database.run("UPDATE changes SET body = ?, place = ? WHERE number = ?", body, place, number)

    def of_step(self, task: str, step: str, limit: int = -1) -> list[Recorded]:
        return self._select("task = ? AND step = ?", task, step, limit=limit)

    def of_task(self, task: str) -> list[Recorded]:
        """Its children's too, oldest first."""
        return self._select("task IN (SELECT id FROM tasks WHERE id = ? OR root = ?)", task, task)

    def at(self, path: Path) -> list[Recorded]:
        """The last few changes that put something at a path, newest first."""
        latest = "number IN (SELECT number FROM changes WHERE place = ? ORDER BY number DESC LIMIT 20)"
        return self._select(latest, printable(str(path)))[::-1]

    def _select(self, condition: str, *values: object, limit: int = -1) -> list[Recorded]:
        rows = self._database.all(
            f"SELECT number, task, step, state, body FROM changes WHERE {condition} ORDER BY number LIMIT ?",
            *(*values, limit),
        )
        return [
            Recorded(number, task, step, state, Change(**json.loads(body))) for number, task, step, state, body in rows
        ]
