"""The parses of a cell, those done and those to do. A repository's row in `parse_progress` is always locked first."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path

from app.forge.parsing.pages import parse_key
from app.forge.schema import migrate
from app.forge.storage import Objects, Sql, Statements
from app.forge.terms import Parse, Parses
from app.protocol.forge import Change

TABLES = ("parse_progress", "parse_paths", "parses")
STEPS = [
    """
    CREATE TABLE parse_progress (repository TEXT PRIMARY KEY, followed BIGINT NOT NULL, finished BIGINT NOT NULL);
    CREATE TABLE parse_paths (repository TEXT, path TEXT, key TEXT NOT NULL, PRIMARY KEY (repository, path));
    CREATE INDEX parse_paths_by_key ON parse_paths (repository, key);
    CREATE TABLE parses (
        repository TEXT, key TEXT, size BIGINT NOT NULL, change BIGINT NOT NULL,
        state TEXT NOT NULL DEFAULT 'waiting', ocr BIGINT NOT NULL DEFAULT 0, starts BIGINT NOT NULL DEFAULT 0,
        reason TEXT NOT NULL DEFAULT '', pages BIGINT NOT NULL DEFAULT 0, sequence BIGINT NOT NULL DEFAULT 0,
        conditions TEXT NOT NULL DEFAULT '', retries BIGINT NOT NULL DEFAULT 0, PRIMARY KEY (repository, key)
    );
    CREATE INDEX parses_in_order ON parses (repository, sequence);
    CREATE INDEX parses_waiting ON parses (ocr, size) WHERE state = 'waiting';
    CREATE INDEX parses_behind ON parses (repository, change) WHERE state = 'waiting';
    CREATE INDEX parses_passing ON parses (repository) WHERE conditions <> '';
    """
]
MOST_LISTED = 5000
MOST_RETRIES = 20
"""Replicas that are set up differently would otherwise hand a file to and fro for ever."""
IN_HEAD = "EXISTS (SELECT 1 FROM parse_paths AS p WHERE p.repository = parses.repository AND p.key = parses.key)"
WAITING = "repository = ? AND key = ? AND state = 'waiting'"
WORDED = "SELECT 1 FROM parses WHERE repository = ? AND key LIKE ? AND reason <> '' LIMIT 1"
"""A reason may name a part of its file, such as an attachment. All else here is hashes and numbers."""


@dataclass(frozen=True)
class Job:
    repository: str
    key: str
    size: int
    ocr: int
    starts: int
    retries: int


@dataclass(frozen=True)
class Outcome:
    state: str
    reason: str = ""
    pages: int = 0
    passing: bool = False
    """Other limits, or another Tesseract, might do better."""


class Jobs:
    def __init__(self, sql: Sql, objects: Objects) -> None:
        self._sql, self._objects = sql, objects
        migrate(sql, "parsing", STEPS)

    def followed(self, repository: str | None = None) -> dict[str, int]:
        where, values = (" WHERE repository = ?", [repository]) if repository else ("", [])
        rows = self._sql.all(f"SELECT repository, followed FROM parse_progress{where}", *values)
        return {row["repository"]: row["followed"] for row in rows}

    def follow(self, repository: str, after: int, changes: Sequence[Change]) -> None:
        """A version that was replaced before its turn came is never parsed."""
        latest = {_unnamed(file.path): (file, change.number) for change in changes for file in change.files}
        kept = [(path, parse_key(it.after, it.path), it.size, n) for path, (it, n) in latest.items() if it.after]
        with self._locked(repository) as sql:
            moved = "UPDATE parse_progress SET followed = ? WHERE repository = ? AND followed = ?"
            if not sql.run(moved, changes[-1].number, repository, after):
                return  # another replica was quicker
            sql.many("DELETE FROM parse_paths WHERE repository = ? AND path = ?", [(repository, p) for p in latest])
            sql.many("INSERT INTO parse_paths VALUES (?, ?, ?)", [(repository, *each[:2]) for each in kept])
            sql.many(
                "INSERT INTO parses (repository, key, size, change) VALUES (?, ?, ?, ?) ON CONFLICT DO NOTHING",
                [(repository, *each[1:]) for each in kept],
            )
            unwanted = f"repository = ? AND state = 'waiting' AND sequence = 0 AND NOT {IN_HEAD}"
            sql.run(f"DELETE FROM parses WHERE {unwanted}", repository)

    def waiting(self, ocr: bool, most: int) -> list[Job]:
        """Small files first, so that most of a large save is searchable soon."""
        sql = "SELECT repository, key, size, ocr, starts, retries FROM parses WHERE state = 'waiting' AND ocr = ?"
        return [Job(**row) for row in self._sql.all(f"{sql} ORDER BY size LIMIT ?", int(ocr), most)]

    def start(self, jobs: Sequence[Job], by: int = 1) -> list[Job]:
        """Those that still wait. A start counts before the work, since a file may take the whole process with it."""
        count = f"UPDATE parses SET starts = starts + ? WHERE {WAITING} AND ocr = ?"
        if not jobs:
            return []
        with self._locked(jobs[0].repository) as sql:
            return [job for job in jobs if sql.run(count, by, job.repository, job.key, job.ocr)]

    def needs_ocr(self, job: Job) -> None:
        self._sql.run(f"UPDATE parses SET ocr = 1, starts = 0 WHERE {WAITING}", job.repository, job.key)

    def finish(self, job: Job, outcome: Outcome, text: Path, conditions: str) -> None:
        """The text is stored under the lock, so that none is left of a file that is erased meanwhile."""
        with self._locked(job.repository) as sql:
            sql.run("UPDATE parse_progress SET finished = finished + 1 WHERE repository = ?", job.repository)
            stored = sql.run(
                f"""UPDATE parses SET state = ?, reason = ?, pages = ?, conditions = ?, starts = 0,
                    sequence = (SELECT finished FROM parse_progress WHERE repository = ?) WHERE {WAITING}""",
                *(outcome.state, outcome.reason, outcome.pages, conditions, job.repository, job.repository, job.key),
            )
            if stored and outcome.state == "parsed":
                self._objects.put(object_key(job.repository, job.key), text)

    def has_passing(self, repository: str) -> bool:
        sql = f"SELECT 1 FROM parses WHERE repository = ? AND conditions <> '' AND {IN_HEAD} LIMIT 1"
        return bool(self._sql.all(sql, repository))

    def retry(self, repository: str, conditions: str) -> bool:
        """Those that fell short under other conditions than these."""
        where = f"repository = ? AND conditions <> '' AND conditions NOT IN (?, ?) AND retries < ? AND {IN_HEAD}"
        values = (repository, conditions, of_today(conditions), MOST_RETRIES)
        if not self._sql.all(f"SELECT 1 FROM parses WHERE {where} LIMIT 1", *values):
            return False
        with self._locked(repository) as sql:
            again = "UPDATE parses SET state = 'waiting', conditions = '', retries = retries + 1"
            return bool(sql.run(f"{again} WHERE {where}", *values))

    def since(self, repository: str, cursor: int) -> Parses:
        """Read in this order, `done_to` never promises more than is listed."""
        done_to = self.followed(repository).get(repository, 0)
        sql = "SELECT min(change) AS change FROM parses WHERE repository = ? AND state = 'waiting'"
        if (first := self._sql.all(sql, repository)[0]["change"]) is not None:
            done_to = min(done_to, first - 1)
        rows = self._sql.all(
            """SELECT key, state, reason, pages, sequence FROM parses
               WHERE repository = ? AND sequence > ? AND state <> 'waiting' ORDER BY sequence LIMIT ?""",
            *(repository, cursor, MOST_LISTED),
        )
        cursor = max([cursor, *(row.pop("sequence") for row in rows)])
        return Parses(found=[Parse(**row) for row in rows], cursor=cursor, done_to=done_to * (len(rows) < MOST_LISTED))

    def is_parsed(self, repository: str, key: str) -> bool:
        return bool(
            self._sql.all("SELECT 1 FROM parses WHERE repository = ? AND key = ? AND pages > 0", repository, key)
        )

    def erase(self, repository: str, blobs: Sequence[str]) -> None:
        with self._locked(repository) as sql:
            keys = [(repository, f"{blob}%") for blob in blobs]
            worded = any(sql.all(WORDED, *each) for each in keys)
            for table in TABLES[1:]:
                sql.many(f"DELETE FROM {table} WHERE repository = ? AND key LIKE ?", keys)
        for blob in blobs:
            self._objects.delete(object_key(repository, blob))
        if worded:
            self._sql.scrub("parses")

    def drop(self, repository: str) -> None:
        with self._locked(repository) as sql:
            worded = sql.all(WORDED, repository, "%")
            for table in TABLES:
                sql.run(f"DELETE FROM {table} WHERE repository = ?", repository)
        self._objects.delete(object_key(repository, ""))
        if worded:
            self._sql.scrub("parses")

    @contextmanager
    def _locked(self, repository: str) -> Iterator[Statements]:
        with self._sql.transaction() as sql:
            sql.run(
                """INSERT INTO parse_progress VALUES (?, 0, 0)
                   ON CONFLICT (repository) DO UPDATE SET followed = parse_progress.followed""",
                repository,
            )
            yield sql


def _unnamed(path: str) -> str:
    """So that erasing a file leaves no name here."""
    return hashlib.sha256(path.encode()).hexdigest()[:32]


def of_today(conditions: str) -> str:
    """Conditions that differ tomorrow."""
    return f"{conditions} {datetime.now(UTC):%F}"


def object_key(repository: str, key: str) -> str:
    return f"{repository}/text/{key}"
