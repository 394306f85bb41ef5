"""The audit log: one JSON line a call, one file a day, each line chained to the one before by its hash.

A line commits to the database together with the result that it records, and is copied to its file afterwards.
So a crash can delay a line until the next start, but never lose it.
"""

import asyncio
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import date
from functools import partial
from itertools import groupby, islice
from pathlib import Path
from typing import Any

from app.agent import activity, chain
from app.agent.masking import masked
from app.base.clock import Clock
from app.base.database import Database, storage_problem
from app.base.durable import sync_folder
from app.base.language import tr
from app.base.paths import make_private
from app.protocol.audit import Filter, Record, Verdict

VERSION = 1
EVERYTHING = Filter()


class Audit:
    def __init__(
        self,
        database: Database,
        folder: Path,
        clock: Clock,
        secrets: Callable[[], Sequence[str]],
        on_record: Callable[[], None] = lambda: None,
        person: Callable[[], str | None] = lambda: None,
    ) -> None:
        self._person = person
        self._on_record = on_record
        self._database = database
        self._folder = folder
        self._clock = clock
        self._secrets = secrets
        self.watchers: list[Callable[[Record], None]] = []
        """Each is given a record in the transaction of `recording`."""
        self._whole = asyncio.Lock()
        """No line is removed during a check."""

    def draft(self, **fields: Any) -> Record:
        """A record with the time filled in, whose outcome is unknown unless given. Its arguments come masked."""
        time = self._clock().isoformat(timespec="milliseconds")
        return Record(time=time, **{"outcome": "unknown", "person": self._person(), **fields})

    def masked(self, value: Any) -> Any:
        return masked(value, self._secrets())

    @contextmanager
    def recording(self, *records: Record) -> Iterator[None]:
        """A transaction that commits together with the records."""
        with self._database.transaction():
            yield
            for record in records:
                self.add(record)
                for watcher in self.watchers:
                    watcher(record)
        self.flush()

    def record(self, record: Record) -> None:
        with self.recording(record):
            pass

    def flush(self) -> None:
        pending = self._database.all("SELECT * FROM audit WHERE line IS NOT NULL ORDER BY seq")
        for day, rows in groupby(pending, lambda row: row["day"]):
            path = self._folder / f"{day}.jsonl"
            try:
                make_private(self._folder)
                _append_once(path, "".join(row["line"] for row in rows).encode())
            except OSError as error:
                raise storage_problem(path, error) from error
        if pending:
            with self._database.transaction():
                self._database.run("DELETE FROM audit WHERE seq < ?", pending[-1]["seq"])
                self._database.run("UPDATE audit SET line = NULL")
            self._on_record()

    async def latest(self, user: str, limit: int, wanted: Filter = EVERYTHING) -> list[Record]:
        """Oldest first."""
        self.flush()
        records = islice(activity.newest_first(self._files(), user, wanted), min(max(limit, 0), sys.maxsize))
        return (await asyncio.to_thread(list, records))[::-1]

    async def export(self, user: str, wanted: Filter, path: Path) -> int:
        self.flush()
        return await asyncio.to_thread(activity.export, activity.newest_first(self._files(), user, wanted), path)

    async def verify(self) -> Verdict:
        async with self._whole:
            sizes = self.sizes()  # later lines are not this check's concern
            seq, _, head = self._head()
            return await asyncio.to_thread(chain.verify, sizes, seq, head)

    async def expire(self, before: date) -> None:
        """Removes everybody's days before that one. The checkpoint comes first, so a crash leaves the log whole."""
        async with self._whole:
            files, gaps = await asyncio.to_thread(chain.expired, self.sizes(before), before.isoformat())
            self._checkpoint(gaps, tr("The records from before {before} expired.", before=before))
            await asyncio.to_thread(chain.remove, files, lambda _: True)

    async def erase(self, user: str, before: date | None) -> None:
        """Removes one person's lines, all or those before a day. Nothing else may be recorded meanwhile."""
        sizes, theirs = self.sizes(before), partial(chain.is_of, user)
        chosen = (line for path, size in sizes.items() for line in chain.lines(path, size) if theirs(line))
        self._checkpoint(await asyncio.to_thread(chain.gaps_of, chosen), tr("A person erased their data."))
        await asyncio.to_thread(chain.remove, sizes, theirs)

    def sizes(self, before: date | None = None) -> dict[Path, int]:
        """The files as they are now, oldest first."""
        self.flush()
        return {path: path.stat().st_size for path in self._files() if not before or path.stem < before.isoformat()}

    def _checkpoint(self, gaps: Sequence[chain.Gap], why: str) -> None:
        if gaps:
            fields = {"user": chain.NOBODY, "person": None, "tool": chain.CHECKPOINT, "outcome": "allowed"}
            self.record(self.draft(**fields, arguments={"gone": gaps}, why=why))

    def _files(self) -> list[Path]:
        return sorted(self._folder.glob("????-??-??.jsonl"))

    def _head(self) -> tuple[int, str, str]:
        if row := self._database.one("SELECT seq, day, hash FROM audit ORDER BY seq DESC LIMIT 1"):
            return row["seq"], row["day"], row["hash"]
        for path in reversed(self._files()):  # the database is new, and the chain goes on from the old one's files
            for line in reversed(path.read_bytes().splitlines()):
                if fields := chain.parsed(line):
                    return fields["seq"], path.stem, fields["hash"]
        return 0, "", ""

    def add(self, record: Record) -> None:
        """Within `recording`."""
        seq, day, previous = self._head()
        body = record.model_dump(mode="json")
        body |= {name: self.masked(body[name]) for name in ("tool", "targets", "detail")}
        fields = {"v": VERSION, "seq": seq + 1, **body, "prev": previous}
        day = max(day, self._clock().date().isoformat())  # a clock that is set back must not reorder the files
        self._database.run(
            "INSERT INTO audit VALUES (?, ?, ?, ?)", seq + 1, day, chain.hash_of(fields), chain.line_of(fields)
        )


def _append_once(path: Path, lines: bytes) -> None:
    """Appends what the file does not end with already, since a crash may have come in the middle of the last try."""
    with os.fdopen(
        os.open(path, os.O_RDWR | os.O_CREAT | os.O_APPEND | getattr(os, "O_BINARY", 0), 0o600), "r+b"
    ) as file:
        size = file.seek(0, os.SEEK_END)
        file.seek(max(0, size - len(lines) - 1))
        tail = (b"\n" if size <= len(lines) else b"") + file.read()
        starts = (at + 1 for at, byte in enumerate(tail) if byte == ord("\n"))
        there = next((len(tail) - start for start in starts if lines.startswith(tail[start:])), None)
        file.write(b"\n" + lines if there is None else lines[there:])
        file.flush()
        os.fsync(file.fileno())
    if size == 0:
        sync_folder(path.parent)
