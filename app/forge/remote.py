"""A forge as its client uses it. The embedded one and a team's server look the same from here."""

from collections.abc import Awaitable, Callable, Mapping
from pathlib import Path
from typing import Protocol

from app.forge.terms import Head, Parses, Pointer
from app.protocol.forge import Change, Member, Placement, Role, Sieve
from app.protocol.projects import GitAccess

Token = Callable[[str | None], Awaitable[str]]
"""Gives the person's own token for this forge. Its argument is one that the forge has just refused."""
Moved = Callable[[int], None]
"""Hears of so many more bytes."""


class Remote(Protocol):
    """One repository. It gets and renews its own credential, which stays in memory.

    Any method may raise `Unreachable` or `NotAllowed`. None tries again by itself.
    """

    async def head(self) -> Head: ...

    async def fetch(self, into: Path, have: str | None) -> Head:
        """Puts the head's commit and files, without history, into a bare repository that has those of `have`.

        It sets no ref there. The forge may have folded or erased `have` since.
        """

    async def push(self, source: Path, base: str | None, commit: str, key: str) -> Change:
        """Sends one commit of that bare repository, whose parent is `base`. Raises `StaleBase` or `Breach`.

        Where a push under this key has been accepted before, it changes nothing and gives that change.
        `StaleBase` comes when it is this writer's turn, so try again at once, under the same key.
        """

    async def accepted(self, key: str) -> Change | None: ...

    async def upload(self, files: Mapping[Path, Pointer], moved: Moved | None = None) -> None:
        """Sends those that the forge lacks."""

    async def download(self, files: Mapping[Path, Pointer], moved: Moved | None = None) -> None:
        """A file is there only once it is whole and has its hash."""

    async def changes(self, sieve: Sieve) -> list[Change]:
        """Those in the archive too."""

    async def blob(self, id: str) -> bytes:
        """Any version that a change names, also from the archive. For a large file it is the pointer."""

    async def erase(self, path: str) -> None:
        """Removes every version of a file from the head, the history, the archive and all that derives from it.

        It adds one change without files. A path that was never there raises `Missing`.
        """

    async def parses(self, cursor: int) -> Parses: ...

    async def text(self, key: str, to: Path) -> None:
        """What a parse gave."""

    async def git_access(self) -> GitAccess: ...


class Forge(Protocol):
    """As one person sees it."""

    async def projects(self) -> list[Placement]: ...

    async def create(self, name: str) -> Placement: ...

    async def delete(self, project: str) -> None: ...

    async def own_memory(self) -> str:
        """The id of the person's knowledge repository, which is made on first use."""

    async def me(self) -> str:
        """The person's login, as changes name it."""

    async def members(self, project: str) -> list[Member]: ...

    async def set_member(self, project: str, login: str, role: Role | None) -> None: ...

    def repository(self, id: str, agent: str = "") -> Remote:
        """What is pushed through it is on record as that agent's."""

    async def close(self) -> None: ...
