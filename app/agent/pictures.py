"""The pictures of a conversation. They are stored apart, so that its messages stay quick to read."""

import hashlib
from dataclasses import dataclass

from app.base.database import Database
from app.protocol.messages import Picture

TOKENS = 1600
"""About what the largest picture takes."""
MOST = 8


def reference(picture: Picture) -> Picture:
    return Picture(id=picture.id or hashlib.sha256(picture.data).hexdigest()[:24], thumbnail=picture.thumbnail)


@dataclass(frozen=True)
class Pictures:
    database: Database

    def keep(self, conversation: str | None, picture: Picture) -> Picture:
        if picture.data:
            self.database.run(
                "INSERT OR IGNORE INTO pictures VALUES (?, ?, ?)", conversation, reference(picture).id, picture.data
            )
        return reference(picture)

    def whole(self, conversation: str | None, picture: Picture) -> list[Picture]:
        rows = self.database.all(
            "SELECT data FROM pictures WHERE conversation = ? AND id = ?", conversation, picture.id
        )
        return [Picture(id=picture.id, data=row["data"]) for row in rows]
