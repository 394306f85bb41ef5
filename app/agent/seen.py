"""Files as a conversation last read or wrote them."""

from pathlib import Path

from app.base.database import Database
from app.protocol.documents import Document


class SeenFiles:
    def __init__(self, database: Database) -> None:
        self._database = database

    def note(self, conversation: str | None, path: Path, version: str, document: Document | None = None) -> None:
        """Without a document, the file was written and its text is no longer at hand."""
        text = document.model_dump_json() if document else None
        self._database.run("INSERT OR REPLACE INTO files VALUES (?, ?, ?, ?)", conversation, str(path), version, text)

    def version(self, conversation: str | None, path: Path) -> str | None:
        row = self._database.one(
            "SELECT version FROM files WHERE conversation = ? AND path = ?", conversation, str(path)
        )
        return row["version"] if row else None

    def document(self, conversation: str | None, path: Path) -> Document | None:
        row = self._database.one(
            "SELECT document FROM files WHERE conversation = ? AND path = ?", conversation, str(path)
        )
        return Document.model_validate_json(row["document"]) if row and row["document"] else None
