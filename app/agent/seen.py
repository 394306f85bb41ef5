"""Files as a conversation last read or wrote them."""

import sqlite3
from pathlib import Path

from app.agent.versions import MISSING, version
from app.base.database import Database
from app.protocol.documents import Document


class SeenFiles:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note(self, conversation: str | None, path: Path, version: str, document: Document | None = None) -> None:
        """Without a document, the file was written or searched. One without sections could not be read."""
        text = document.model_dump_json() if document else None
        self._database.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)", conversation, str(path), version, text)

    def version(self, conversation: str | None, path: Path) -> str | None:
        row = self._row("version", conversation, path)
        return row["version"] if row else None

    def document(self, conversation: str | None, path: Path) -> Document | None:
        row = self._row("document", conversation, path)
        document = Document.model_validate_json(row["document"]) if row and row["document"] else None
        return document if document and document.sections else None

    async def outdated(self, conversation: str | None, path: Path) -> bool:
        """Whether it has changed since it was read. The text of a file that is gone is still good."""
        row = self._row("version, document IS NULL AS textless", conversation, path)
        if row is None:
            return False
        try:
            now = await version(path)
        except OSError:
            return False
        return now != MISSING and bool(row["version"] != now or row["textless"])

    def _row(self, columns: str, conversation: str | None, path: Path) -> sqlite3.Row | None:
        return self._database.one(
            f"SELECT {columns} FROM files WHERE conversation = ? AND path = ?", conversation, str(path)
        )
