"""What the workers need of their cell."""

from collections.abc import Sequence
from pathlib import Path
from typing import Protocol

from app.protocol.forge import Change


class Outbox(Protocol):
    def heads(self) -> dict[str, int]:
        """The number of the newest change in each repository of files."""

    def changes(self, repository: str, after: int, limit: int) -> list[Change]:
        """Oldest first."""

    def copy(self, repository: str, blob: str, to: Path) -> bool:
        """The file itself, also where Git holds a pointer. Says whether it was still there."""

    def small(self, repository: str, blobs: Sequence[str]) -> dict[str, bytes]:
        """Many files at little more than the cost of one. Any that it leaves out is asked for by `copy`."""
