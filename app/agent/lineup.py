"""Which of the queued tasks goes next. SQLite chooses, since thousands may be queued and this is asked often."""

import json
import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from app.agent.journal import UNFINISHED, Journal, stamp
from app.agent.run import Run
from app.base.clock import WALL_CLOCK_SECONDS
from app.protocol.tasks import BACKGROUND

UNASKED = "coalesce(schedule, key, staff) IS NOT NULL"
AMONG = "IN (SELECT value FROM json_each(?))"
CHILD_HAS_ENDED = (
    "EXISTS (SELECT 1 FROM tasks child WHERE child.parent = tasks.id AND instr(tasks.awaits, child.id)"
    f" AND NOT child.{UNFINISHED})"
)
CONVERSATION_IS_BUSY = (
    "EXISTS (SELECT 1 FROM tasks other WHERE other.conversation = tasks.conversation AND other.root != tasks.root"
    f" AND +other.id {AMONG})"
)
"""Turns of one conversation run one after the other, so each sees the last one's answer."""
AGENT_ASKS_FOR_MONEY = (
    "staff IN (SELECT staff FROM tasks asker CROSS JOIN questions ON questions.task = asker.id WHERE state = 'waiting'"
    " AND staff IS NOT NULL AND questions.answer IS NULL AND json_extract(body, '$.kind') = 'budget')"
    " AND parent IS NULL AND NOT EXISTS (SELECT 1 FROM steps WHERE steps.task = tasks.id)"
)
"""Its further runs would only put the same question."""


@dataclass(frozen=True)
class Lineup:
    journal: Journal

    def next(self, active: Sequence[Run], slots: int) -> sqlite3.Row | None:
        """The person's own come first, and the agents' last.

        Runs that start by themselves leave one slot free, so that the person is not kept waiting by many.
        """
        seated = [run for run in active if run.kind not in BACKGROUND]
        unasked = sum(bool(run.schedule or run.key or run.staff) for run in seated)
        ids, kinds = json.dumps([run.id for run in active]), json.dumps([run.kind for run in active])
        clearing_up = any(run.staff and run.stopped for run in active)  # the next may be in that one's place
        return self.journal.database.one(
            "SELECT * FROM tasks WHERE state = 'queued' AND stopping IS NULL AND owner = ?"
            f" AND CASE WHEN kind IN {BACKGROUND} THEN kind NOT {AMONG} ELSE ? AND (? OR NOT {UNASKED}) END"
            f" AND coalesce(wake_at, '') <= ? AND id NOT {AMONG} AND (awaits IS NULL OR {CHILD_HAS_ENDED})"
            f" AND NOT {CONVERSATION_IS_BUSY} AND (staff IS NULL OR NOT (? OR {AGENT_ASKS_FOR_MONEY}))"
            f" ORDER BY staff IS NOT NULL, {UNASKED}, number LIMIT 1",
            *(self.journal.owner(), kinds, len(seated) < slots, unasked < max(1, slots - 1)),
            *(stamp(self.journal.clock()), ids, ids, clearing_up),
        )

    def nap(self, since: datetime) -> float | None:
        """For how long nothing will fall due that had not by then."""
        ((due,),) = self.journal.database.all(
            f"SELECT min(wake_at) FROM tasks WHERE owner = ? AND wake_at > ? AND +{UNFINISHED}",
            *(self.journal.owner(), stamp(since)),
        )
        if due is None:
            return None
        return min((datetime.fromisoformat(due) - self.journal.clock()).total_seconds(), WALL_CLOCK_SECONDS)

    def withdraw_lapsed(self) -> list[str]:
        """Queues the tasks whose question has outlived its cause, and names them."""
        database = self.journal.database
        lapsed = database.all(
            "SELECT id FROM tasks WHERE owner = ? AND wake_at <= ? AND state = 'waiting'",
            *(self.journal.owner(), stamp(self.journal.clock())),
        )
        for (id,) in lapsed:
            with database.transaction():
                database.run("DELETE FROM questions WHERE task = ? AND answer IS NULL", id)
                self.journal.move(id, "queued", wake_at=None)
        return [id for (id,) in lapsed]
