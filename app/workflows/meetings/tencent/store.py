"""What the triggers keep of one person: the events that are yet to be dealt with, and how far polling has got."""

from collections.abc import Iterable
from datetime import datetime

from app.agent.journal import Journal, stamp
from app.protocol.wire import Data
from app.workflows.meetings.ledger import Ledger, mark
from app.workflows.meetings.tencent.envelope import Hint
from app.workflows.meetings.tencent.sittings import LONGEST_WINDOW


class Watch(Data):
    since: datetime | None = None
    looked: datetime | None = None
    told: str = ""


class Store:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._database = journal.database
        self.owner = journal.owner()

    def watch(self) -> Watch:
        row = self._database.one("SELECT since, looked, told FROM meeting_watch WHERE owner = ?", self.owner)
        return Watch(**row) if row else Watch()

    def note(self, **changes: datetime | str) -> None:
        watch = self.watch().model_copy(update=changes)
        times = (time and stamp(time) for time in (watch.since, watch.looked))
        self._database.run("INSERT OR REPLACE INTO meeting_watch VALUES (?, ?, ?, ?)", self.owner, *times, watch.told)

    def follow(self, polls: bool, listens: bool) -> None:
        """The settings are everybody's. So switching off holds for everybody, and no one catches up on that time."""
        self._drop("meeting_watch", "since IS NOT NULL" if listens else "TRUE", not polls)
        self._drop("meeting_events", "TRUE", not listens)
        if polls and not self.watch().since:
            self.note(since=self._journal.clock().replace(microsecond=0))  # as the service counts

    def keep(self, hints: Iterable[Hint]) -> bool:
        """Says whether there were any. Only hashes are kept, since a company's feed names everybody's meetings."""
        now, ledger, new = self._journal.clock(), Ledger(self._journal), 0
        with self._database.transaction():
            for hint in hints:
                added = self._database.run(
                    "INSERT OR REPLACE INTO meeting_events (owner, meeting, file, kind, time, stored)"
                    " VALUES (?, ?, ?, ?, ?, ?)",
                    *(self.owner, mark("meeting", hint.meeting), hint.file and mark("part", hint.file), hint.kind),
                    *(stamp(hint.time), stamp(now)),
                )
                ledger.hurry(hint.meeting)
                new += added
        return bool(new)

    def hints(self) -> list[Hint]:
        """With hashes for ids, the earliest first."""
        rows = self._database.all("SELECT * FROM meeting_events WHERE owner = ? ORDER BY time", self.owner)
        return [Hint(row["meeting"], row["file"], row["kind"], datetime.fromisoformat(row["time"])) for row in rows]

    def has_hints(self) -> bool:
        return bool(self._database.one("SELECT 1 FROM meeting_events WHERE owner = ? LIMIT 1", self.owner))

    def forget(self, stored_before: datetime | None = None) -> None:
        """At any rate those of which the service would no longer list the meeting."""
        before = stamp(stored_before or self._journal.clock() - LONGEST_WINDOW)
        self._drop("meeting_events", "owner = ? AND stored < ?", True, self.owner, before)

    def _drop(self, table: str, condition: str, wanted: bool, *values: str) -> None:
        if wanted and self._database.one(f"SELECT 1 FROM {table} WHERE {condition} LIMIT 1", *values):
            self._database.run(f"DELETE FROM {table} WHERE {condition}", *values)
