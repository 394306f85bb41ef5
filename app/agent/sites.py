"""Where tasks work, and which folders other people get. The room of projects fills these hooks in."""

from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.documents import Document
from app.protocol.grants import Grant
from app.protocol.tasks import CallCard

if TYPE_CHECKING:
    from app.agent.calls import Prepared
    from app.agent.run import Run
    from app.agent.tools import Result


@dataclass(frozen=True)
class Synced:
    """A folder whose changes go to other people."""

    folder: Path
    destination: str
    """As cards and standing approvals name it."""


class Site:
    """Where one task works. As it stands here, that is among the person's own files."""

    folder: Path | None = None
    """The task's own, which is gone when it has ended."""
    name = ""
    """What that folder is called in every task that works there."""

    def grants(self, given: list[Grant]) -> list[Grant]:
        return given

    def place(self, path: Path) -> Path:
        """The task's own copy of a file that the person knows under this path."""
        return path

    def lasting(self, path: Path) -> Path:
        """The reverse: where the person has what lies at this path."""
        return path

    async def for_the_person(self, run: "Run", path: Path) -> Path:
        """Where the person can open it, and what they change in it is not lost with the task's own folder."""
        return path

    def unfetched(self, file: Path) -> int | None:
        """The true size of a file for which only a pointer lies here."""
        return None

    async def version(self, file: Path) -> str | None:
        """Of a file in the task's own folder, fetched or not. None where that cannot be told."""
        return None

    async def text(self, file: Path) -> Document:
        """Of such a file, without fetching it."""
        raise Problem(tr("{name} is not fetched.", name=file.name))

    async def fetch(self, run: "Run", paths: Sequence[Path]) -> bool:
        """Files, or folders with all that they hold. Says whether any had to be fetched."""
        return False

    async def supply(self, run: "Run", prepared: "Prepared") -> bool:
        """Fetches what a call would read, and says whether it must be prepared again."""
        return False

    @asynccontextmanager
    async def commanded(self) -> AsyncIterator[list[str]]:
        """Around a command, which may meet pointers. Gives what its result should say of them, once it has ended."""
        yield []

    def card(self, card: CallCard) -> CallCard:
        """As the person is asked."""
        return card

    def shown(self, result: "Result") -> "Result":
        """As the model and the person get it."""
        return result


class Sites:
    async def find(self, named: str) -> str:
        """The id of the project that the person names."""
        raise Problem(tr("There is no project {named}.", named=named))

    def of(self, run: "Run") -> Site:
        return Site()

    def root(self) -> Path | None:
        """Where the tasks' own folders lie. No path and no command reaches it, but for a task's own."""
        return None

    def synced(self) -> list[Synced]:
        return []

    async def around(self, run: "Run", work: Callable[[], Awaitable[str]]) -> str:
        """Each run of a task passes through here."""
        return await work()

    async def stopped(self, task: str) -> None:
        """Clears up after a task that the person has stopped."""
