"""Files as a conversation last read or wrote them. Each child task keeps its own account, like another writer."""

import sqlite3
from pathlib import Path

from app.agent.run import Run
from app.agent.versions import MISSING, version
from app.base.database import Database
from app.protocol.documents import Document

IN_PART = " in part"


class SeenFiles:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note(self, run: Run, path: Path, version: str, document: Document | None = None) -> None:
        """Without a document, the file was written or searched. One without sections could not be read."""
        text = document.model_dump_json() if document else None
        self._database.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?, ?)", *_key(run, path), version, text)

    def glimpse(self, run: Run, path: Path, version: str) -> None:
        """A passage is no fresh reading of a file that was read before."""
        if not self.version(run, path):
            self.note(run, path, version + IN_PART)

    def only_glimpsed(self, run: Run, path: Path) -> bool:
        row = self._row("version", run, path)
        return bool(row and row["version"].endswith(IN_PART))

    def forget(self, run: Run, path: Path) -> None:
        self._database.run("DELETE FROM files WHERE (conversation, path, reader) = (?, ?, ?)", *_key(run, path))

    def version(self, run: Run, path: Path) -> str | None:
        row = self._row("version", run, path)
        return row["version"].removesuffix(IN_PART) if row else None

    def document(self, run: Run, path: Path) -> Document | None:
        return _document(self._row("document", run, path))

    def document_of(self, run: Run, path: Path, version: str) -> Document | None:
        """The text of that version, whichever task of the conversation has read it."""
        found = self._database.one(
            "SELECT document FROM files WHERE conversation = ? AND path = ? AND version = ? AND document IS NOT NULL",
            *(run.conversation, str(path), version),
        )
        return _document(found)

    async def outdated(self, run: Run, path: Path) -> bool:
        """Whether it has changed since it was read. The text of a file that is gone is still good."""
        row = self._row("version, document IS NULL AS textless", run, path)
        if row is None:
            return False
        try:
            now = await version(path)
        except OSError:
            return False
        return now != MISSING and bool(row["version"] != now or row["textless"])

    def _row(self, columns: str, run: Run, path: Path) -> sqlite3.Row | None:
        return self._database.one(
            f"SELECT {columns} FROM files WHERE (conversation, path, reader) = (?, ?, ?)", *_key(run, path)
        )


def _key(run: Run, path: Path) -> tuple[str | None, str, str]:
    return run.conversation, str(path), run.id if run.is_child else ""


def _document(row: sqlite3.Row | None) -> Document | None:
    document = Document.model_validate_json(row["document"]) if row and row["document"] else None
    return document if document and document.sections else None
