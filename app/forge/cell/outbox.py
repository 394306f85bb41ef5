"""The ledger as those see it who follow it. Each entry commits together with its head, so none is missed."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Protocol

from app.forge.cell import ledger, reading
from app.forge.cell.ground import Ground
from app.forge.cell.large import Large
from app.forge.terms import Missing, NotAllowed, Parses
from app.protocol.forge import Change


class Outbox:
    def __init__(self, ground: Ground, large: Large) -> None:
        self._ground = ground
        self._large = large

    def heads(self) -> dict[str, int]:
        """The newest number of each repository of files."""
        query = "SELECT id, number FROM repositories WHERE kind = 'files' AND dropped = 0 AND number > 0"
        return {row["id"]: row["number"] for row in self._ground.sql.all(query)}

    def changes(self, repository: str, after: int, limit: int) -> list[Change]:
        """Oldest first."""
        return ledger.select(self._ground.sql, repository, "number > ? ORDER BY number LIMIT ?", after, limit)

    def copy(self, repository: str, blob: str, to: Path) -> bool:
        """Writes a version's real content, also from LFS. Says whether it is still there."""
        if not (found := ledger.version(self._ground.sql, repository, blob)):
            return False
        try:
            with to.open("wb") as file:
                if found["oid"]:
                    file.writelines(self._large.read(repository, found["oid"]))
                else:
                    file.write(reading.blob(self._ground, repository, blob))
        except (Missing, NotAllowed):
            return False
        return True

    def small(self, repository: str, blobs: Sequence[str]) -> dict[str, bytes]:
        """Those of the versions that Git itself holds, by one process."""
        plain = [it for it in blobs if (found := ledger.version(self._ground.sql, repository, it)) and not found["oid"]]
        try:
            return reading.blobs(self._ground, repository, plain)
        except (Missing, NotAllowed):
            return {}


class Follower(Protocol):
    """Parses what the outbox names. After a crash, `erase` and `drop` are called again."""

    def wake(self, repository: str | None = None) -> None:
        """There may be new entries, of this repository or of any. It returns at once."""

    def parses(self, repository: str, cursor: int) -> Parses: ...

    def text(self, repository: str, key: str) -> Iterator[bytes]: ...

    def erase(self, repository: str, blobs: Sequence[str], /) -> None: ...

    def drop(self, repository: str) -> None: ...

    def close(self) -> None: ...
