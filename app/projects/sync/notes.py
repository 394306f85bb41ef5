"""What is known of one checkout's files, in a small database outside it. All of it blocks."""

import json
import sqlite3
import time
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from app.base.database import storage_problem
from app.projects.sync.files import Edits, File, Files, same

SCHEMA = """
PRAGMA secure_delete = ON;
CREATE TABLE IF NOT EXISTS files (path TEXT PRIMARY KEY, base TEXT, local TEXT, mark TEXT, stub INTEGER, coming TEXT)
    WITHOUT ROWID;
CREATE TABLE IF NOT EXISTS facts (name TEXT PRIMARY KEY, value TEXT);
CREATE TABLE IF NOT EXISTS replaced (path TEXT PRIMARY KEY, file TEXT, time REAL) WITHOUT ROWID;
"""
VERSION = 1
OPEN_SECONDS = 24 * 3600
"""How long an editor is taken to show a version that a newer one has replaced on the disk."""


class Entry(NamedTuple):
    base: File | None = None
    """The version that the person's work on this file began from."""
    local: File | None = None
    """What the disk held when it was last read."""
    mark: str = ""
    """While the file has this mark, it still holds that."""
    stub: bool = False
    """Whether it holds a pointer in place of the content."""
    coming: File | None = None
    """What was about to be written. If the file holds that after a crash, it is no edit."""


class Notes:
    def __init__(self, path: Path) -> None:
        self.path = path

    def entries(self) -> dict[str, Entry]:
        found = {}
        with self._opened() as database:
            for path, base, local, mark, stub, coming in database.execute("SELECT * FROM files"):
                file = _file(base)
                found[path] = Entry(file, file if local == base else _file(local), mark, bool(stub), _file(coming))
        return found

    def facts(self) -> dict[str, Any]:
        with self._opened() as database:
            return {name: json.loads(value) for name, value in database.execute("SELECT * FROM facts")}

    def write(self, entries: Mapping[str, Entry], **facts: Any) -> None:
        """All or nothing. An entry that says nothing is removed."""
        if not entries and not facts:
            return
        rows = (
            (path, _text(each.base), _text(each.local), each.mark, each.stub, _text(each.coming))
            for path, each in entries.items()
            if any(each)
        )
        with self._opened() as database, database:
            database.executemany("DELETE FROM files WHERE path = ?", ([p] for p, e in entries.items() if not any(e)))
            database.executemany("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?, ?)", rows)
            database.executemany("INSERT OR REPLACE INTO facts VALUES (?, ?)", _pairs(facts))

    def replacing(self, files: Files) -> None:
        """These versions are about to give way to others' work."""
        with self._opened() as database, database:
            database.execute("DELETE FROM replaced WHERE time < ?", [time.time() - OPEN_SECONDS])
            rows = ((path, _text(file), time.time()) for path, file in files.items())
            database.executemany("INSERT OR REPLACE INTO replaced VALUES (?, ?, ?)", rows)

    def replaced(self) -> dict[str, tuple[File, float]]:
        """Each with the time when that was."""
        with self._opened() as database:
            rows = database.execute("SELECT * FROM replaced WHERE time >= ?", [time.time() - OPEN_SECONDS])
            return {path: (file, when) for path, text, when in rows if (file := _file(text))}

    def sent(self, edits: Edits) -> None:
        """Each file's base is now the version that was sent. Where that was merged, the update brings the result."""
        with self._opened() as database, database:
            database.executemany("DELETE FROM replaced WHERE path = ?", ([path] for path in edits))
        entries = self.entries()
        new = {path: entries.get(path, Entry())._replace(base=f) if f else Entry() for path, f in edits.items()}
        self.write(new, sending=None, message=None)

    def went_back(self, files: Files) -> None:
        """The forge was restored from a backup. What it has lost counts as new here, and so is saved again."""
        lost = {path: it for path, it in self.entries().items() if not same(it.base, files.get(path))}
        self.write({path: it._replace(base=None) for path, it in lost.items()}, seen=None)

    @contextmanager
    def _opened(self) -> Iterator[sqlite3.Connection]:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(self.path, timeout=60)) as database:
                database.executescript(SCHEMA)
                if not database.execute("PRAGMA user_version").fetchone()[0]:
                    database.execute(f"PRAGMA user_version = {VERSION}")
                yield database
        except sqlite3.DatabaseError as error:
            raise storage_problem(self.path, error) from error


def _pairs(facts: Mapping[str, Any]) -> list[tuple[str, str]]:
    return [(name, json.dumps(value)) for name, value in facts.items()]


def _text(file: File | None) -> str:
    return f"{file.blob} {file.size} {file.oid or ''} {file.mode}" if file else ""


def _file(text: str) -> File | None:
    if not text:
        return None
    blob, size, oid, mode = text.split(" ")
    return File(blob, int(size), oid or None, mode)
