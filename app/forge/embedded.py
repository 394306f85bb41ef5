"""The forge inside the daemon: SQLite and a folder, reached by direct calls."""

import asyncio
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TypeVar

from app.base.clock import Clock, local_now
from app.base.database import storage_problem
from app.base.language import tr
from app.base.problem import Problem
from app.base.settings import Settings
from app.forge import transfer
from app.forge.cell.cell import Cell
from app.forge.contract import size_violation
from app.forge.control.control import Control
from app.forge.control.leaving import leave_for_good
from app.forge.folder import Folder
from app.forge.parsing.parser import Parser
from app.forge.remote import Moved
from app.forge.removal import clear_deleted
from app.forge.sqlite import Sqlite
from app.forge.terms import Access, Breach, Head, Limits, Parses, Person, Pointer, Unreachable
from app.protocol.forge import Change, Member, Placement, Role, Sieve
from app.protocol.projects import GitAccess

CELL = "local"
MOST_THREADS = 128
"""Made as needed. A push that waits for its turn holds one, and must not keep the writer ahead from working."""

Value = TypeVar("Value")


@dataclass(frozen=True)
class _Parts:
    control: Control
    cell: Cell
    plane: Sqlite


class EmbeddedForge:
    """It opens its folder with the first call. Several may share one, also from several processes."""

    def __init__(
        self,
        folder: Path,
        person: Person,
        limits: Limits | None = None,
        clock: Clock = local_now,
        settings: Callable[[], Settings] = Settings,
        parse: bool = True,
    ) -> None:
        """`settings` gives the limits and languages of the workers that parse documents."""
        self._settings = settings
        self._parse = parse
        self._folder = folder
        self._person = person
        self._limits = limits
        self._clock = clock
        self._parts: _Parts | None = None
        self._open = ExitStack()
        self._opening = threading.Lock()
        self._threads = ThreadPoolExecutor(MOST_THREADS, "forge")
        self._closed = False

    async def projects(self) -> list[Placement]:
        return await self._call(lambda parts: parts.control.projects(self._person))

    async def create(self, name: str) -> Placement:
        return await self._call(lambda parts: parts.control.create(self._person, name))

    async def delete(self, project: str) -> None:
        await self._call(lambda parts: parts.control.delete(self._person, project))
        await self._call(lambda parts: clear_deleted(parts.control, lambda _: parts.cell))

    async def erase_person(self) -> bool:
        """With their memory and the projects that are theirs alone. Says whether anybody else has something here."""

        def erase(parts: _Parts) -> bool:
            others = leave_for_good(parts.plane, self._person.id)
            clear_deleted(parts.control, lambda _: parts.cell)
            parts.plane.scrub()
            return others

        return await self._call(erase)

    async def own_memory(self) -> str:
        return await self._call(lambda parts: parts.control.own_memory(self._person))

    async def me(self) -> str:
        return await self._call(lambda parts: parts.control.greet(self._person).login)

    async def members(self, project: str) -> list[Member]:
        return await self._call(lambda parts: parts.control.members(self._person, project))

    async def set_member(self, project: str, login: str, role: Role | None) -> None:
        await self._call(lambda parts: parts.control.set_member(self._person, project, login, role))

    def repository(self, id: str, agent: str = "") -> "EmbeddedRemote":
        return EmbeddedRemote(self, id, agent)

    async def in_cell(self, repository: str, agent: str, work: Callable[[Cell, Access], Value]) -> Value:
        """Every call is checked, as it is on a server."""
        return await self._call(lambda parts: work(parts.cell, parts.control.access(self._person, repository, agent)))

    async def close(self) -> None:
        self._closed = True
        await asyncio.to_thread(self._threads.shutdown)
        await asyncio.to_thread(self._open.close)

    async def _call(self, work: Callable[[_Parts], Value]) -> Value:
        if self._closed:
            raise Unreachable(tr("Projects are closed, since Deskhand is stopping or changing its account."))
        try:
            return await asyncio.get_running_loop().run_in_executor(self._threads, lambda: work(self._opened()))
        except OSError as error:
            # Trouble with a file that the caller named is the caller's to explain.
            if error.filename and not Path(error.filename).absolute().is_relative_to(self._folder.absolute()):
                raise
            raise storage_problem(self._folder / "repositories", error) from error

    def _opened(self) -> _Parts:
        with self._opening:
            if not self._parts:
                self._folder.mkdir(0o700, parents=True, exist_ok=True)
                with ExitStack() as stack:
                    plane = stack.enter_context(closing(Sqlite(self._folder / "control.db")))
                    sql = stack.enter_context(closing(Sqlite(self._folder / "cell.db")))
                    control, objects = Control(plane, [CELL], self._clock), Folder(self._folder / "objects")
                    parser = partial(Parser, sql, objects, settings=self._settings) if self._parse else None
                    cell = Cell(sql, objects, self._folder / "repositories", self._limits, self._clock, parser)
                    stack.callback(cell.close)
                    clear_deleted(control, lambda _: cell)
                    self._parts, self._open = _Parts(control, cell, plane), stack.pop_all()
            return self._parts


class EmbeddedRemote:
    def __init__(self, forge: EmbeddedForge, id: str, agent: str) -> None:
        self._forge = forge
        self._id = id
        self._agent = agent

    async def head(self) -> Head:
        return await self._call(Cell.head)

    async def fetch(self, into: Path, have: str | None) -> Head:
        def fetch(cell: Cell, access: Access) -> Head:
            head, pack = cell.snapshot(access, have)
            if head.commit not in (None, have):
                with closing(pack):
                    transfer.take_pack(into, pack)
            return head

        return await self._call(fetch)

    async def push(self, source: Path, base: str | None, commit: str, key: str) -> Change:
        def push(cell: Cell, access: Access) -> Change:
            with closing(transfer.pack_commit(source, base, commit)) as pack:
                return cell.push(access, base, commit, pack, key)

        return await self._call(push)

    async def accepted(self, key: str) -> Change | None:
        return await self._call(lambda cell, access: cell.accepted(access, key))

    async def upload(self, files: Mapping[Path, Pointer], moved: Moved | None = None) -> None:
        """One call a file, so that cancelling stops it between two."""
        wanted = list(files.values())
        limits = (await self.head()).limits
        if found := [
            each for path, pointer in files.items() if (each := size_violation(path.name, pointer.size, limits))
        ]:
            raise Breach(found)
        decisions = await self._call(lambda cell, access: cell.large.batch(access, "upload", wanted))
        lacking = {each.pointer.oid: path for path, each in zip(files, decisions, strict=True) if each.move}
        for path in lacking.values():
            await self._upload(path, files[path], _on_loop(moved))

    async def download(self, files: Mapping[Path, Pointer], moved: Moved | None = None) -> None:
        for path, pointer in files.items():
            await self._download(path, pointer, _on_loop(moved))

    async def changes(self, sieve: Sieve) -> list[Change]:
        return await self._call(lambda cell, access: cell.changes(access, sieve))

    async def blob(self, id: str) -> bytes:
        return await self._call(lambda cell, access: cell.blob(access, id))

    async def erase(self, path: str) -> None:
        await self._call(lambda cell, access: cell.erase(access, path))

    async def parses(self, cursor: int) -> Parses:
        return await self._call(lambda cell, access: cell.parses(access, cursor))

    async def text(self, key: str, to: Path) -> None:
        await self._call(lambda cell, access: transfer.take_file(to, cell.text(access, key)))

    async def git_access(self) -> GitAccess:
        await self.head()
        raise Problem(
            tr(
                "This project is kept on this computer alone, where Deskhand opens no port for Git. To use Git "
                "with a project, create it on a team's server (`--forge URL`)."
            )
        )

    async def _upload(self, path: Path, pointer: Pointer, moved: Moved | None) -> None:
        await self._call(lambda cell, access: cell.large.upload(access, pointer, transfer.read_large(path, moved)))

    async def _download(self, path: Path, pointer: Pointer, moved: Moved | None) -> None:
        await self._call(
            lambda cell, access: transfer.take_large(path, pointer, cell.large.download(access, pointer.oid)[1], moved)
        )

    async def _call(self, work: Callable[[Cell, Access], Value]) -> Value:
        return await self._forge.in_cell(self._id, self._agent, work)


def _on_loop(moved: Moved | None) -> Moved | None:
    if not moved:
        return None
    loop = asyncio.get_running_loop()

    def tell(count: int) -> None:
        loop.call_soon_threadsafe(moved, count)

    return tell
