"""Finding a memory's repository. The person's own follows the setting, once its pages have arrived there."""

import asyncio
import logging
import sqlite3

from app.base.database import StorageProblem
from app.base.language import tr
from app.base.problem import Problem
from app.projects.forges import address_of
from app.projects.ground import Ground
from app.projects.known import Known
from app.projects.memory.book import Book, Pages
from app.projects.memory.pages import amended, entries_of, merged
from app.projects.projects import Projects
from app.projects.sync.store import Store

log = logging.getLogger(__name__)


class Books:
    def __init__(self, ground: Ground, projects: Projects) -> None:
        self._ground = ground
        self._projects = projects
        self._open: dict[Store, Book] = {}
        self._unfetched: set[Store] = set()
        self._moving = asyncio.Lock()

    def known(self, project: str | None) -> Known | None:
        return next((each for each in self._projects.known() if each.id == project), None)

    def whose(self, store: Store) -> str | None:
        """A project's id, or the empty one for the person's own. None for a store of files."""
        if any(row["repository"] == store.id for row in self._homes()):
            return ""
        return next((each.id for each in self._projects.register.all() if each.memory == store.id), None)

    def moved(self, store: Store) -> None:
        self._unfetched.discard(store)

    def close(self, store: Store) -> bool:
        """Says whether this computer may have held something of it."""
        self._open.pop(store, None)
        return store.dropped or store not in self._unfetched

    async def at_hand(self, project: str) -> Book | None:
        """This computer's copy, without a word to any forge."""
        if project:
            known = self.known(project)
            return await self._book(known.forge, known.memory, project) if known else None
        home = self._home()
        return await self._book(home["forge"], home["repository"]) if home else None

    async def to_read(self, project: str) -> Book | None:
        """Up to date where the forge answers. Looking makes no repository on this computer."""
        if not (project or self._home() or self._wanted()):
            return None
        book = await self.to_write(project)
        await book.catch_up()
        return book

    async def to_write(self, project: str) -> Book:
        if not project:
            await self._follow_setting()
        if book := await self.at_hand(project):
            return book
        raise Problem(tr("You are no longer a member of this project."))

    async def former(self) -> list[Book]:
        """The repositories that the person's own memory has left. Another computer may still use one."""
        return [
            await self._book(row["forge"], row["repository"]) for row in self._homes() if row["left_at"] is not None
        ]

    def kept_here(self) -> set[str]:
        """The conversations that became local only on the way, so that something may have been learned from them."""
        return {id for (id,) in self._ground.database.all("SELECT conversation FROM memory_local")}

    async def _follow_setting(self) -> None:
        async with self._moving:
            home, wanted = self._home(), self._wanted()
            if home and home["forge"] == wanted:
                return
            try:
                await self._move(wanted)
            except Problem as problem:
                if isinstance(problem, StorageProblem) or not (home or wanted):
                    raise
                log.warning("The memory stays where it is for now: %s", problem)
                if not home:
                    await self._move("")

    async def _move(self, address: str) -> None:
        owner, database = self._ground.journal.owner(), self._ground.database
        old = await self.at_hand("")
        new = await self._book(address, await (await self._projects.forge(address)).own_memory())
        if old and old is not new:
            await old.catch_up()
            await self._carry(old, new)
        with database.transaction():
            left = old.store.snapshot.number if old else 0
            database.run("UPDATE memory_homes SET left_at = ? WHERE owner = ? AND left_at IS NULL", left, owner)
            database.run("INSERT OR REPLACE INTO memory_homes VALUES (?, ?, ?, NULL)", owner, address, new.store.id)

    async def _carry(self, old: Book, new: Book) -> None:
        """On the way back to a former home, what was dropped meanwhile does not return."""
        await new.store.refresh()
        left = next((row["left_at"] for row in self._homes() if row["repository"] == new.store.id), None)
        bases = {path: await new.version(path, left) or "" for path in await new.pages()} if left else {}
        local = self.kept_here() if new.store.address else set()
        carried = {
            path: amended(path, text, [], {each.mark for each in entries_of(path, text) if each.chat in local})
            for path, text in (await old.pages()).items()
        }

        def make(there: Pages) -> dict[str, str | None]:
            both = {path: merged(bases.get(path, ""), carried.get(path, ""), there[path]) for path in there}
            changed = {path: text for path, text in both.items() if path in carried or path in bases}
            return {**carried, **{path: text if text.strip() else None for path, text in changed.items()}}

        await new.change(make, tr("Bring the pages from another forge"), "Memory")

    def _wanted(self) -> str:
        return address_of(self._ground.settings.last_good().memory.forge)

    def _homes(self) -> list[sqlite3.Row]:
        return self._ground.database.all("SELECT * FROM memory_homes WHERE owner = ?", self._ground.journal.owner())

    def _home(self) -> sqlite3.Row | None:
        return next((row for row in self._homes() if row["left_at"] is None), None)

    async def _book(self, address: str, repository: str, project: str = "") -> Book:
        store = await self._projects.store(address, repository)
        if not store.snapshot.number:
            self._unfetched.add(store)
        return self._open.setdefault(store, Book(store, project))
