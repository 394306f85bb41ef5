"""One person's records of one tracker, in the database."""

import asyncio
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime

from pydantic import TypeAdapter

from app.agent.journal import Journal, stamp
from app.protocol.stalls import Happening, Stall
from app.workflows.team.stalls.moment import Moment
from app.workflows.team.stalls.record import Record

MOST_HAPPENINGS = 40
MOST_OVER = 500
AT_A_TIME = 500
"""Records between two turns of the event loop, on which the daemon's heartbeat runs."""
OURS = "owner = ? AND tracker = ?"
ONE = f"{OURS} AND item = ? AND assignee = ?"


@dataclass(frozen=True)
class Watch:
    moment: Moment | None = None
    """Of the last sweep that reached the tracker."""
    problem: str = ""
    complained: bool = False
    """The person has been notified of that."""
    notified: datetime | None = None


RECORD, HISTORY, WATCH = TypeAdapter(Record), TypeAdapter(list[Happening]), TypeAdapter(Watch)


class Store:
    def __init__(self, journal: Journal, tracker: str) -> None:
        self._database = journal.database
        self._clock = journal.clock
        self._ours = journal.owner(), tracker
        self.changed = False
        """Whether a view would show something else by now."""

    def watch(self) -> Watch:
        row = self._database.one(f"SELECT watch FROM stall_watch WHERE {OURS}", *self._ours)
        return WATCH.validate_json(row[0]) if row else Watch()

    def keep(self, watch: Watch) -> None:
        self.changed |= watch.problem != self.watch().problem
        self._database.run("REPLACE INTO stall_watch VALUES (?, ?, ?)", *self._ours, WATCH.dump_json(watch).decode())

    def has_open(self) -> bool:
        return bool(self._database.one(f"SELECT 1 FROM stalls WHERE {OURS} AND state != 'over' LIMIT 1", *self._ours))

    async def records(self) -> list[Record]:
        records: list[Record] = []
        for (record,) in self._database.all(f"SELECT record FROM stalls WHERE {OURS}", *self._ours):
            records.append(RECORD.validate_json(record))
            if len(records) % AT_A_TIME == 0:
                await asyncio.sleep(0)
        return records

    def save(self, records: Iterable[Record]) -> list[Record]:
        """Gives them as they are stored, with their news in the history."""
        saved, now = [], stamp(self._clock())
        with self._database.transaction():
            for record in records:
                key, history = (*self._ours, record.item, record.assignee.id), None
                if record.news:
                    row = self._database.one(f"SELECT history FROM stalls WHERE {ONE}", *key)
                    earlier = HISTORY.validate_json(row[0]) if row else []
                    history = HISTORY.dump_json([*earlier, *record.news][-MOST_HAPPENINGS:]).decode()
                    record = replace(record, news=())
                self._database.run(
                    "INSERT INTO stalls VALUES (?, ?, ?, ?, ?, ?, ?, coalesce(?, '[]'))"
                    " ON CONFLICT (owner, tracker, item, assignee) DO UPDATE SET (state, changed, record, history)"
                    " = (excluded.state, excluded.changed, excluded.record, coalesce(?, history))",
                    *(*key, record.state, now, RECORD.dump_json(record, exclude_defaults=True).decode()),
                    *(history, history),
                )
                saved.append(record)
                self.changed = True
        return saved

    def forget_old(self, needed: set[tuple[str, str]]) -> None:
        """Those that are over, beyond the newest and those of these items and assignees."""
        rows = self._database.all(
            f"SELECT item, assignee FROM stalls WHERE {OURS} AND state = 'over'"
            " ORDER BY changed DESC LIMIT -1 OFFSET ?",
            *(*self._ours, MOST_OVER),
        )
        if old := {(item, assignee) for item, assignee in rows} - needed:
            with self._database.transaction():
                for key in old:
                    self._database.run(f"DELETE FROM stalls WHERE {ONE}", *self._ours, *key)

    def counts(self) -> dict[str, int]:
        rows = self._database.all(f"SELECT state, count(*) FROM stalls WHERE {OURS} GROUP BY state", *self._ours)
        return {row[0]: row[1] for row in rows}

    def stalls(self, most: int, item: str = "") -> list[Stall]:
        """`item` is an id or a label."""
        rows = self._database.all(
            f"SELECT record, history FROM stalls WHERE {OURS}"
            " AND (? IN ('', casefold(item), casefold(json_extract(record, '$.label'))))"
            " ORDER BY instr('escalated calling slow over', state), changed DESC, rowid LIMIT ?",
            *(*self._ours, item.strip().casefold(), max(0, min(most, 2**31))),
        )
        return [_shown(RECORD.validate_json(record), HISTORY.validate_json(history)) for record, history in rows]


def _shown(record: Record, history: list[Happening]) -> Stall:
    return Stall(
        item=record.item,
        label=record.label,
        title=record.title,
        assignee=record.assignee,
        state=record.state,
        misses=record.misses,
        quiet_since=record.active if record.stalled and not record.lead else None,
        history=history,
    )
