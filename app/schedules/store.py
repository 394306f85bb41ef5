"""Schedules and their grants, as they are stored. The database alone says what is due."""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import Any

from app.agent.grants import Grants
from app.agent.journal import UNFINISHED, Journal, stamp
from app.base.database import new_id
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.grants import FOLDER, WITH_THE_SCHEDULE, Grant
from app.protocol.schedules import Job, When
from app.protocol.tasks import Task
from app.protocol.wire import Data


class Body(Data):
    when: When
    job: Job


@dataclass(frozen=True)
class Stored:
    id: str
    when: When
    job: Job
    due: datetime | None
    paused: str | None

    @property
    def takes_files(self) -> bool:
        return self.when.kind == "file" or self.job.new_files


class Store:
    def __init__(self, journal: Journal, grants: Grants) -> None:
        self.journal = journal
        self.grants = grants
        self._database = journal.database

    def add(self, when: When, job: Job, due: datetime | None, along: Callable[[str], None]) -> Stored:
        id = new_id()
        with self._database.transaction():
            self._database.run(
                "INSERT INTO schedules (id, owner, body, created) VALUES (?, ?, '', ?)",
                *(id, self.journal.owner(), stamp(self.journal.clock())),
            )
            self.change(id, when, job, due)
            along(id)
        return self.get(id)

    def change(self, id: str, when: When, job: Job, due: datetime | None) -> None:
        """What was approved on the cards of its runs stays."""
        with self._database.transaction():
            self._set(id, body=Body(when=when, job=job).model_dump_json())
            self.set_due(id, due)
            self._database.run("DELETE FROM grants WHERE schedule = ? AND source = ?", id, WITH_THE_SCHEDULE)
            for allows, target in [*[(FOLDER, job.folder)] * bool(job.folder), *((tool, None) for tool in job.allow)]:
                self.grants.add(Grant(allows=allows, target=target, source=WITH_THE_SCHEDULE, schedule=id))

    def set_due(self, id: str, due: datetime | None) -> None:
        self._set(id, due=stamp(due) if due else None)

    def pause(self, id: str, why: str | None) -> None:
        """Without a reason it goes on, and its earlier failures no longer count."""
        self._set(id, paused=why, judged=self._database.all("SELECT coalesce(max(number), 0) FROM tasks")[0][0])

    def remove(self, id: str) -> None:
        """Its runs stay, as conversations like any other."""
        with self._database.transaction():
            self._database.run(
                "UPDATE conversations SET scheduled = 0"
                " WHERE id IN (SELECT conversation FROM tasks WHERE schedule = ?)",
                id,
            )
            self._database.run("DELETE FROM schedules WHERE id = ?", id)

    def get(self, id: str) -> Stored:
        for found in self.select("id = ?", id):
            return found
        raise Problem(tr("There is no schedule {id}.", id=id))

    def select(self, condition: str = "TRUE", *values: object, limit: int = -1) -> list[Stored]:
        """Those that wait for the person first, then the paused ones, and then by their next run."""
        rows = self._database.all(
            f"SELECT * FROM schedules WHERE owner = ? AND {condition} ORDER BY"
            " id NOT IN (SELECT schedule FROM tasks WHERE state = 'waiting' AND schedule IS NOT NULL),"
            " paused IS NULL, due IS NULL AND json_extract(body, '$.when.kind') = 'once', due, created LIMIT ?",
            *(self.journal.owner(), *values, limit),
        )
        return [_stored(row) for row in rows]

    def next_due(self, after: datetime) -> datetime | None:
        ((due,),) = self._database.all(
            "SELECT min(due) FROM schedules WHERE owner = ? AND paused IS NULL AND due > ?",
            *(self.journal.owner(), stamp(after)),
        )
        return datetime.fromisoformat(due) if due else None

    def at_work(self, id: str) -> Task | None:
        return next(iter(self.journal.select(f"+schedule = ? AND {UNFINISHED}", id)), None)

    def last_states(self, id: str, count: int) -> list[str]:
        """Of the real runs that ended by themselves since it was last paused or resumed, newest first."""
        rows = self._database.all(
            "SELECT state FROM tasks WHERE schedule = ? AND reach = 'all' AND state IN ('done', 'failed')"
            " AND number > (SELECT judged FROM schedules WHERE id = ?) ORDER BY number DESC LIMIT ?",
            *(id, id, count),
        )
        return [row["state"] for row in rows]

    def ran(self, key: str) -> bool:
        """Also if that run has been deleted since, or has expired."""
        sql = "SELECT 1 FROM tasks WHERE key = ?1 UNION ALL SELECT 1 FROM schedule_keys WHERE key = ?1"
        return bool(self._database.one(sql, key))

    def _set(self, id: str, **columns: Any) -> None:
        self._database.run(
            f"UPDATE schedules SET {', '.join(f'{name} = ?' for name in columns)} WHERE id = ?", *columns.values(), id
        )


def _stored(row: sqlite3.Row) -> Stored:
    body = Body.model_validate_json(row["body"])
    return Stored(
        row["id"], body.when, body.job, datetime.fromisoformat(row["due"]) if row["due"] else None, row["paused"]
    )
