"""The proposals as they are stored. None is ever dropped, so a message leads to its item however old it is."""

import sqlite3
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from app.agent.journal import Journal, stamp
from app.agent.run import Run
from app.base.problem import Problem
from app.base.retry import Passing
from app.protocol.items import Item
from app.protocol.proposals import Proposal, ProposalState
from app.protocol.wire import Data

UNDECIDED = "state IN ('waiting', 'conflict')"
UNCONFIRMED = "state IN ('approving', 'rejecting')"
LINKED = "ts != ''"
FIRST_WAIT, LONGEST_WAIT = 5, 300
"""Seconds between the tries of something that fails."""
LONG_FAILING, RARE_WAIT = 20, 3600
"""What has failed so often, which takes over an hour, probably waits for somebody to mend it."""


class Draft(Data):
    """What is proposed."""

    title: str
    text: str = ""
    paths: list[str] = []
    quote: str = ""
    """Words from the first of its files."""
    place: str = ""
    """Where they stand, such as "slide 3"."""


@dataclass(frozen=True)
class Filed:
    id: str
    item: Item
    """As it was last seen."""
    project_name: str
    draft: Draft
    state: ProposalState
    by: str
    source: str
    """What approves the change of the item, as the audit log has it."""
    decided: datetime | None
    conflict: str
    trouble: str
    failures: int
    posted: str
    connector: str
    channel: str
    """Without a `ts`, it has no message and gets none."""
    ts: str

    @property
    def key(self) -> str:
        return f"proposal/{self.id}"

    @property
    def shown(self) -> Proposal:
        return Proposal(
            item=self.item,
            project=self.project_name,
            paths=self.draft.paths,
            state=self.state,
            by=self.by,
            decided=self.decided,
            posted=self.posted,
            trouble=" ".join(filter(None, [self.conflict * (self.state == "conflict"), self.trouble])),
        )


@dataclass(frozen=True)
class Store:
    journal: Journal
    tracker: str

    def add(self, id: str, run: Run, project: str, name: str, draft: Draft, item: Item) -> None:
        """Its schedule may have become local only while the run was under way."""
        self.journal.database.run(
            "INSERT OR IGNORE INTO proposals (id, owner, tracker, item, seen, task, local_only, project, project_name,"
            " draft, due) VALUES (?, ?, ?, ?, ?, ?, ? OR EXISTS (SELECT 1 FROM schedules WHERE id = ?"
            " AND json_extract(body, '$.job.marks.local_only')), ?, ?, ?, ?)",
            *(id, self.journal.owner(), self.tracker, item.id, item.model_dump_json(), run.id, run.marks.local_only),
            *(run.schedule, project, name, draft.model_dump_json(), self._now),
        )

    def select(self, condition: str, *values: object, order: str = "number", limit: int = -1) -> list[Filed]:
        sql = f"SELECT * FROM proposals WHERE owner = ? AND tracker = ? AND ({condition}) ORDER BY {order} LIMIT ?"
        return [_filed(row) for row in self.journal.database.all(sql, *self._own, *values, limit)]

    def get(self, id: str) -> Filed:
        return self.select("id = ?", id)[0]

    def overdue(self, condition: str, limit: int = -1) -> list[Filed]:
        return self.select(f"({condition}) AND due <= ?", self._now, order="due, number", limit=limit)

    def next_due(self, condition: str) -> datetime | None:
        sql = f"SELECT min(due) FROM proposals WHERE owner = ? AND tracker = ? AND ({condition})"
        ((due,),) = self.journal.database.all(sql, *self._own)
        return datetime.fromisoformat(due) if due else None

    def last_news(self) -> datetime:
        """When one was last posted or decided. A `ts` begins with the second of its post."""
        sql = "SELECT max(CAST(ts AS INTEGER)), max(decided) FROM proposals WHERE owner = ? AND tracker = ?"
        ((posted, decided),) = self.journal.database.all(sql, *self._own)
        return max([datetime.fromtimestamp(posted or 0, UTC), *map(datetime.fromisoformat, filter(None, [decided]))])

    def move(self, id: str, condition: str, state: ProposalState, **columns: Any) -> bool:
        """Only while the condition holds, so that of two who decide at once the second changes nothing."""
        return self.advance(id, condition, state=state, **columns)

    def decide(self, id: str, condition: str, approve: bool, by: str, source: str) -> bool:
        state: ProposalState = "approving" if approve else "rejecting"
        return self.move(id, condition, state, decider=by, source=source, decided=self._now)

    def advance(self, id: str, condition: str = "TRUE", **columns: Any) -> bool:
        """What had to be done for it is done, and whatever comes next is due."""
        return self.set(id, condition, trouble="", failures=0, due=self._now, **columns)

    def fail(self, filed: Filed, doing: str, problem: Problem) -> None:
        """Nothing is ever given up. A failure in a state that it has left since says nothing."""
        asked = problem.after if isinstance(problem, Passing) else None
        usual = RARE_WAIT if filed.failures >= LONG_FAILING else min(LONGEST_WAIT, FIRST_WAIT * 2**filed.failures)
        wait = max(asked or 0, usual)
        due, words = stamp(self.journal.clock() + timedelta(seconds=wait)), f"{doing} {problem}".strip()
        self.set(filed.id, f"state = '{filed.state}'", trouble=words, failures=filed.failures + 1, due=due)

    def hurry(self) -> None:
        """What has failed is tried again at once."""
        sql = "UPDATE proposals SET due = ?1 WHERE owner = ?2 AND tracker = ?3 AND due > ?1"
        self.journal.database.run(sql, self._now, *self._own)

    def set(self, id: str, condition: str = "TRUE", **columns: Any) -> bool:
        sql = f"UPDATE proposals SET {', '.join(f'{name} = ?' for name in columns)} WHERE id = ? AND ({condition})"
        return bool(self.journal.database.run(sql, *columns.values(), id))

    @property
    def _own(self) -> tuple[str, str]:
        return self.journal.owner(), self.tracker

    @property
    def _now(self) -> str:
        return stamp(self.journal.clock())


def _filed(row: sqlite3.Row) -> Filed:
    plain = ("id", "project_name", "state", "source", "conflict", "trouble", "failures")
    return Filed(
        item=Item.model_validate_json(row["seen"]),
        draft=Draft.model_validate_json(row["draft"]),
        by=row["decider"],
        decided=row["decided"] and datetime.fromisoformat(row["decided"]),
        **{name: row[name] for name in (*plain, "posted", "connector", "channel", "ts")},
    )
