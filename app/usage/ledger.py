"""The table `uses`. Each entry commits with the event that it counts, so no kill loses or doubles one.

judged           the outcome by the journal, at the task's end. `outcome` has what happened since too
read, acted      empty where it made no such call, 1 where one went through, and else 0
undone, retried  what the person did with it, and `verdict` what they said of it
waiting_since    set while it or one of its children waits for the person, which adds to `waited`

Housekeeping has one row a person and day, for its calls to connectors.
"""

import sqlite3
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from app.agent.journal import Journal, stamp
from app.agent.results import READ_RESULT
from app.agent.tools import Tool
from app.protocol.audit import Record
from app.protocol.events import Changed, Event
from app.protocol.tasks import ENDED, Effect, Task
from app.usage.judging import ALL, SOME, judged, outcome
from app.usage.sorts import SORTS, starter

LOOKING_UP = ("search_web", "fetch_url")
"""They send, but only in order to read."""
ABOUT_ITSELF = ("find_tools", READ_RESULT)


@dataclass(frozen=True)
class Ledger:
    journal: Journal
    publish: Callable[[Event], None]
    own_tool: Callable[[str], Tool | None]
    fell_short: Callable[[Task], bool]

    def moved(self, id: str) -> None:
        """For `Journal.on_move`."""
        database, now = self.journal.database, self.journal.clock()
        task = database.one(
            "SELECT id, owner, kind, state, created, schedule, key, staff, reach FROM tasks"
            " WHERE id = (SELECT root FROM tasks WHERE id = ?)",
            id,
        )
        if not task or task["kind"] not in SORTS:
            return
        if not (use := self.use(task["id"]) or (id == task["id"] and self._begin(task))):
            return
        ((seconds, waits),) = database.all(
            "SELECT total(seconds), max(state = 'waiting') FROM tasks WHERE root = ?", task["id"]
        )
        since, ended = use["waiting_since"], task["state"] in ENDED
        waited = max(0, (now - datetime.fromisoformat(since)).total_seconds()) if since else 0
        database.run(
            "UPDATE uses SET seconds = ?, waited = waited + ?, waiting_since = ? WHERE task = ?",
            *(seconds, waited, stamp(now) if waits and not ended else None, task["id"]),
        )
        if ended and id == task["id"]:
            short = task["state"] == "done" and use["sort"] == "follow_up" and self.fell_short(self.journal.get(id))
            self._amend(id, "judged = ?", judged(database, task, use, short))

    def recorded(self, record: Record) -> None:
        """For `Audit.watchers`."""
        ran = record.approved_by not in (None, "duplicate") and record.outcome != "skipped"
        connector_call = "__" in record.tool and ran
        root = self.journal.database.one(
            "SELECT root FROM tasks JOIN uses ON uses.task = root WHERE id = ?", record.task
        )
        if root and record.tool == "undo":
            self._undone(root[0], record)
        elif root and record.outcome != "skipped" and record.tool not in ABOUT_ITSELF:
            self._called(root[0], record, connector_call)
        elif connector_call:
            self.journal.database.run(
                "INSERT INTO uses (task, owner, day, sort, starter, connector_calls)"
                " VALUES (?1 || '/' || ?2, ?1, ?2, 'background', '', 1)"
                " ON CONFLICT DO UPDATE SET connector_calls = connector_calls + 1",
                *(record.user, self.journal.clock().date().isoformat()),
            )

    def retried(self, id: str) -> None:
        """For `Journal.on_retry`."""
        self._amend(id, "retried = 1")
        self.publish(Changed(what="usage"))

    def rate(self, id: str, verdict: str | None) -> None:
        self._amend(id, "verdict = ?", verdict)
        self.publish(Changed(what="usage"))

    def hear(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what == "tasks":  # as after an undo
            self.publish(Changed(what="usage"))

    def use(self, id: str) -> sqlite3.Row | None:
        return self.journal.database.one("SELECT * FROM uses WHERE task = ?", id)

    def _begin(self, task: sqlite3.Row) -> sqlite3.Row | None:
        database, day = self.journal.database, datetime.fromisoformat(task["created"]).astimezone().date()
        when = database.one("SELECT json_extract(body, '$.when.kind') FROM schedules WHERE id = ?", task["schedule"])
        return database.one(
            "INSERT INTO uses (task, owner, day, sort, starter) VALUES (?, ?, ?, ?, ?) RETURNING *",
            *(
                task["id"],
                task["owner"],
                day.isoformat(),
                SORTS[task["kind"]],
                starter(task, when[0] if when else None),
            ),
        )

    def _called(self, id: str, record: Record, connector_call: bool) -> None:
        """A call that could not even be prepared has no effect on record, and its tool's stands in."""
        effect = record.effect or ((tool := self.own_tool(record.tool)) and tool.effect) or Effect.READ
        column = "read" if effect is Effect.READ or record.tool in LOOKING_UP else "acted"
        self.journal.database.run(
            f"UPDATE uses SET {column} = max(coalesce({column}, 0), ?), connector_calls = connector_calls + ?,"
            " sort = iif(? AND sort = 'answer', 'action', sort) WHERE task = ?",
            *(record.outcome == "allowed", connector_call, column == "acted", id),
        )

    def _undone(self, id: str, record: Record) -> None:
        """Work that the person wanted gone counts as undone, also where it could not be taken back."""
        stays = self.journal.database.one(
            "SELECT 1 FROM tasks JOIN changes ON changes.task = tasks.id"
            " WHERE root = ? AND changes.state IN ('made', 'undoing') LIMIT 1",
            id,
        )
        self._amend(id, "undone = max(undone, ?)", SOME if stays and record.outcome == "allowed" else ALL)

    def _amend(self, id: str, assignment: str, *values: object) -> None:
        database = self.journal.database
        with database.transaction():
            for use in database.all(f"UPDATE uses SET {assignment} WHERE task = ? RETURNING *", *values, id):
                database.run("UPDATE uses SET outcome = ? WHERE task = ?", outcome(use), id)
