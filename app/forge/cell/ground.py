"""What the parts of a cell work with."""

import hashlib
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import Any

from app.base.clock import Clock
from app.base.language import tr
from app.forge.cell.shelf import Shelf
from app.forge.storage import Objects, Sql, Statements
from app.forge.terms import Limits, NotAllowed, StaleBase

AT_ONCE = 500


@dataclass(frozen=True)
class State:
    """A repository's row. One that was never pushed to has none."""

    id: str
    kind: str = ""
    head: str = ""
    number: int = 0
    folded: int = 0
    erasures: int = 0
    files: int = 0
    bytes: int = 0
    live: str = "live"
    former: str = ""
    archive: str = "archive"
    erasing: int = 0
    dropped: int = 0

    def stale(self) -> StaleBase:
        return StaleBase(self.head or None, self.number)

    def moved_from(self, earlier: "State") -> bool:
        return (self.number, self.live) != (earlier.number, earlier.live)


@dataclass(frozen=True)
class Ground:
    sql: Sql
    objects: Objects
    folder: Path
    limits: Limits
    clock: Clock

    def shelf(self, state: State) -> Shelf:
        return Shelf(self.folder / state.id[:2] / state.id, state.erasures)

    def now_ms(self) -> int:
        return int(self.clock().timestamp() * 1000)

    def state(self, repository: str, statements: Statements | None = None) -> State:
        rows = (statements or self.sql).all("SELECT * FROM repositories WHERE id = ?", repository)
        if rows and rows[0]["dropped"]:
            raise NotAllowed(tr("This project has been deleted."))
        return State(**rows[0]) if rows else State(repository)

    def locked(self, statements: Statements, repository: str) -> State:
        """No push is accepted until the transaction ends."""
        statements.run("UPDATE repositories SET number = number WHERE id = ?", repository)
        return self.state(repository, statements)

    @contextmanager
    def upkeep(self, repository: str, *, wait: bool) -> Iterator[bool]:
        """One at a time repacks, compacts, erases or drops a repository, of all threads and replicas."""
        while True:
            with self.sql.alone(f"upkeep {repository}") as mine:
                if mine or not wait:
                    yield mine
                    return
            time.sleep(0.05)


def among(statements: Statements, sql: str, repository: str, values: Iterable[Any]) -> Iterator[dict[str, Any]]:
    """For a query that takes the repository and ends in `IN`."""
    rest = iter(values)
    while some := list(islice(rest, AT_ONCE)):
        yield from statements.all(f"{sql} ({', '.join('?' * len(some))})", repository, *some)


def digest(*parts: str) -> str:
    return hashlib.sha256("\0".join(parts).encode(errors="replace")).hexdigest()
