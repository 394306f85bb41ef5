"""The SQLite database: its version, migrations and durable transactions. Only the daemon opens it."""

import secrets
import shutil
import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any

from app.base.durable import sync_folder
from app.base.language import tr
from app.base.paths import RESOURCES
from app.base.problem import Problem
from app.base.problem import StorageProblem as StorageProblem

NEARLY_FULL_BYTES = 2**20


def new_id() -> str:
    return secrets.token_hex(6)


def migrations() -> list[str]:
    """Script N brings a database from version N - 1 to N."""
    return [path.read_text(encoding="utf-8") for path in sorted((RESOURCES / "migrations").glob("*.sql"))]


class Database:
    def __init__(self, path: Path, scripts: Sequence[str]) -> None:
        self._path = path
        self._backups = path.parent / "backups"
        with self._explained():
            if not path.exists():
                self._create(scripts)
            self._connection = _connect(path)
            try:
                self._upgrade(scripts)
            except BaseException:
                self.close()
                raise

    def close(self) -> None:
        self._connection.close()

    def all(self, sql: str, *values: Any) -> list[sqlite3.Row]:
        with self._explained():
            return self._connection.execute(sql, values).fetchall()

    def one(self, sql: str, *values: Any) -> sqlite3.Row | None:
        return next(iter(self.all(sql, *values)), None)

    def run(self, sql: str, *values: Any) -> int:
        """Says how many rows changed. Outside a transaction the change is on disk when this returns."""
        with self._explained():
            return self._connection.execute(sql, values).rowcount

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Never await inside one: all tasks share the connection. An inner one joins the outer."""
        if self._connection.in_transaction:
            yield
            return
        self.run("BEGIN IMMEDIATE")
        try:
            yield
            self.run("COMMIT")
        finally:
            self._connection.rollback()

    def erase(self, sql: str, *values: Any) -> None:
        """Deletes rows so that their bytes are in neither the database, nor its write-ahead log, nor a backup."""
        with self._explained():
            for backup in self._backups.glob("*.db"):
                with closing(_connect(backup)) as connection:
                    try:
                        connection.execute(sql, values)
                    except sqlite3.OperationalError as error:
                        if "no such table" not in str(error):  # a backup can be older than the table
                            raise
        self.run(sql, *values)
        self.all("PRAGMA wal_checkpoint(TRUNCATE)")

    def scrub(self) -> None:
        """Writes the file anew. Deleted rows are overwritten, but not the copies left where a page was split."""
        self.run("VACUUM")
        if self.all("PRAGMA wal_checkpoint(TRUNCATE)")[0]["busy"]:
            raise StorageProblem(tr("Another program is reading {path}. Close it, and try again.", path=self._path))

    def _create(self, scripts: Sequence[str]) -> None:
        """Builds it aside, so that a file without a version is always damage and never a first start."""
        orphan = Path(f"{self._path}-wal")
        if orphan.exists():
            orphan.rename(f"{orphan}.{new_id()}")
        partial = self._path.with_suffix(".new")
        partial.unlink(missing_ok=True)
        partial.touch(0o600)
        with closing(_connect(partial)) as connection:
            _migrate(connection, scripts, 0)
        partial.replace(self._path)
        sync_folder(self._path.parent)

    def _upgrade(self, scripts: Sequence[str]) -> None:
        version = self.all("PRAGMA user_version")[0][0]
        if version > len(scripts):
            raise StorageProblem(
                tr(
                    "Your history in {path} was written by a newer Deskhand, and was left untouched. Install that"
                    " version again.",
                    path=self._path,
                )
            )
        if version < 1 or self.all("PRAGMA quick_check(1)")[0][0] != "ok":
            raise self._damaged()
        if version < len(scripts):
            self._back_up(version)
            _migrate(self._connection, scripts, version)
        self.all("PRAGMA journal_mode = WAL")

    def _back_up(self, version: int) -> None:
        self._backups.mkdir(0o700, exist_ok=True)
        partial = self._backups / f"version-{version}.new"
        partial.unlink(missing_ok=True)
        partial.touch(0o600)
        with closing(_connect(partial)) as copy:
            self._connection.backup(copy)
        partial.replace(partial.with_suffix(".db"))
        sync_folder(self._backups)

    def _damaged(self) -> StorageProblem:
        return StorageProblem(
            tr(
                "Your history in {path} is damaged, and was left untouched. Run `deskhand stop`, then put back a "
                "copy from your backup, or move the file elsewhere to begin with an empty history.",
                path=self._path,
            )
        )

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except UnicodeEncodeError:
            raise Problem(tr("A name or text here is not valid Unicode. If it is a file, rename it.")) from None
        except (sqlite3.DatabaseError, OSError) as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
                raise self._damaged() from error
            if isinstance(error, sqlite3.DatabaseError) and code in (
                0,
                sqlite3.SQLITE_ERROR,
                sqlite3.SQLITE_CONSTRAINT,
            ):
                raise
            raise storage_problem(self._path, error, full=code == sqlite3.SQLITE_FULL) from error


def storage_problem(path: Path, error: Exception, *, full: bool = False) -> StorageProblem:
    existing = next(folder for folder in path.parents if folder.exists())
    if full or shutil.disk_usage(existing).free < NEARLY_FULL_BYTES:
        return StorageProblem(
            tr("The disk that holds {parent} is full. Free some space, and work will go on.", parent=path.parent)
        )
    return StorageProblem(
        tr("Deskhand cannot use {path} ({error}). Check the disk and the file's permissions.", path=path, error=error)
    )


def _connect(path: Path) -> sqlite3.Connection:
    # Opened in a thread, so that a long migration stops no heartbeat, and then used on the event loop alone.
    connection = sqlite3.connect(path, isolation_level=None, check_same_thread=False)
    connection.row_factory = sqlite3.Row
    connection.create_function("casefold", 1, str.casefold, deterministic=True)
    try:
        connection.executescript("PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;")
    except sqlite3.Error:
        connection.close()
        raise
    return connection


def _migrate(connection: sqlite3.Connection, scripts: Sequence[str], version: int) -> None:
    """All steps or none."""
    steps = "\n".join(scripts[version:])
    connection.executescript(f"BEGIN;\n{steps}\nPRAGMA user_version = {len(scripts)};\nCOMMIT;")
