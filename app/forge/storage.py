"""The two stores of a forge. Embedded they are SQLite and a folder, and on a server PostgreSQL and S3.

Both block, and may be used from many threads. Either raises `Unreachable` when its server does not answer.
"""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal, Protocol


class Statements(Protocol):
    """In SQL that both databases take, with `?` for each value. Columns are TEXT or BIGINT."""

    def all(self, sql: str, *values: Any) -> list[dict[str, Any]]: ...

    def run(self, sql: str, *values: Any) -> int:
        """Says how many rows changed."""

    def many(self, sql: str, rows: Sequence[Sequence[Any]]) -> None: ...


class Sql(Statements, Protocol):
    def transaction(self) -> AbstractContextManager[Statements]:
        """On disk when the block ends. It may see what others commit meanwhile, so lock a row by updating it."""

    def alone(self, name: str) -> AbstractContextManager[bool]:
        """Whether the caller alone, of all threads and replicas, holds this name. A process that dies lets it go."""

    def scrub(self, *tables: str) -> None:
        """Leaves as little of their deleted rows as it can. SQLite leaves no byte, and PostgreSQL stops nobody."""

    def close(self) -> None: ...


@dataclass(frozen=True)
class Link:
    url: str
    headers: dict[str, str]


class Objects(Protocol):
    """Files under keys such as `REPOSITORY/lfs/OID`."""

    def size(self, key: str) -> int | None: ...

    def put(self, key: str, source: Path) -> None:
        """Whole and durable, or not at all."""

    def read(self, key: str) -> Iterator[bytes]: ...

    def delete(self, prefix: str) -> None:
        """All whose keys begin so."""

    def link(self, key: str, method: Literal["GET", "PUT"], size: int, sha256: str, seconds: int) -> Link | None:
        """By which a client moves this very content itself. A folder has none, and then the forge moves it."""
