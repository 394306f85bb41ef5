"""The embedded forge's `Sql`."""

import hashlib
import sqlite3
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from app.base.database import StorageProblem, storage_problem
from app.base.language import tr
from app.base.lock import Lock
from app.forge.storage import Statements
from app.forge.terms import Unreachable

BUSY_SECONDS = 60
MOST_IDLE = 4
SET_UP = "PRAGMA synchronous = FULL; PRAGMA secure_delete = ON; PRAGMA journal_mode = WAL;"


class _Connection:
    def __init__(self, path: Path) -> None:
        self.raw = sqlite3.connect(path, BUSY_SECONDS, isolation_level=None, check_same_thread=False)
        self.raw.row_factory = sqlite3.Row

    def all(self, sql: str, *values: Any) -> list[dict[str, Any]]:
        return [dict(row) for row in self.raw.execute(sql, values)]

    def run(self, sql: str, *values: Any) -> int:
        return self.raw.execute(sql, values).rowcount

    def many(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        self.raw.executemany(sql, rows)


class Sqlite:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._locks = path.with_suffix(".locks")
        self._locks.mkdir(0o700, parents=True, exist_ok=True)
        self._idle: list[_Connection] = []
        self._closed = False
        # SQLite's own waiting is by sleeping, which is slow and unfair. That is left for other processes.
        self._writing = threading.RLock()

    def all(self, sql: str, *values: Any) -> list[dict[str, Any]]:
        with self._connection() as connection:
            return connection.all(sql, *values)

    def run(self, sql: str, *values: Any) -> int:
        with self._writing, self._connection() as connection:
            return connection.run(sql, *values)

    def many(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        with self.transaction() as statements:
            statements.many(sql, rows)

    @contextmanager
    def transaction(self) -> Iterator[Statements]:
        with self._writing, self._connection() as connection:
            connection.run("BEGIN IMMEDIATE")
            try:
                yield connection
                connection.run("COMMIT")
            finally:
                connection.raw.rollback()

    @contextmanager
    def alone(self, name: str) -> Iterator[bool]:
        lock = Lock(self._locks / hashlib.sha256(name.encode()).hexdigest()[:24])
        try:
            yield lock.take()
        finally:
            lock.release()

    def scrub(self, *tables: str) -> None:
        # Deleted rows are overwritten, but copies that SQLite left when it split a page are not.
        with self._writing, self._connection() as connection:
            connection.run("VACUUM")
            if connection.all("PRAGMA wal_checkpoint(TRUNCATE)")[0]["busy"]:
                raise Unreachable(tr("Another program is reading {path}. Close it, and try again.", path=self._path))

    def close(self) -> None:
        self._closed = True
        with suppress(IndexError):
            while True:
                self._idle.pop().raw.close()

    @contextmanager
    def _connection(self) -> Iterator[_Connection]:
        try:
            try:
                connection = self._idle.pop()
            except IndexError:
                connection = self._connect()
            try:
                yield connection
            finally:
                if self._closed or len(self._idle) >= MOST_IDLE:
                    connection.raw.close()
                else:
                    self._idle.append(connection)
        except sqlite3.DatabaseError as error:
            raise self._explained(error) from error

    def _connect(self) -> _Connection:
        # The change to WAL does not wait for another process that is making it too.
        lock = Lock(self._locks / "opening")
        lock.wait(BUSY_SECONDS)
        try:
            connection = _Connection(self._path)
            try:
                connection.raw.executescript(SET_UP)
            except sqlite3.Error:
                connection.raw.close()
                raise
            return connection
        finally:
            lock.release()

    def _explained(self, error: sqlite3.DatabaseError) -> Exception:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            return StorageProblem(
                tr(
                    "{path} is damaged, and was left untouched. Run `deskhand stop`, then put back the folder "
                    "{parent} from your backup.",
                    path=self._path,
                    parent=self._path.parent,
                )
            )
        if code == sqlite3.SQLITE_BUSY:
            return Unreachable(tr("Another program is holding {path}. Try again in a moment.", path=self._path))
        if code in (0, sqlite3.SQLITE_ERROR, sqlite3.SQLITE_CONSTRAINT):
            return RuntimeError(f"A statement failed: {error}")
        return storage_problem(self._path, error, full=code == sqlite3.SQLITE_FULL)
