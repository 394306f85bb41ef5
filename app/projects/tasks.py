"""Agents' checkouts. A finished one is cleaned and kept, so that the project's next task gets only the differences."""

import asyncio
import hashlib
import re
from collections.abc import Coroutine
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from weakref import WeakValueDictionary

from app.base.background import Background
from app.base.database import new_id
from app.base.paths import make_private
from app.base.problem import Problem
from app.forge.terms import Unreachable
from app.projects.ground import Ground
from app.projects.known import Known
from app.projects.sync.checkout import Checkout
from app.projects.sync.objects import remove
from app.projects.sync.store import Store

if TYPE_CHECKING:
    from app.projects.projects import Projects

Value = TypeVar("Value")


class TaskCheckouts:
    def __init__(self, ground: Ground, projects: "Projects") -> None:
        self._ground = ground
        self._database = ground.database
        self._projects = projects
        self._turns: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._works = Background()
        projects.on_erase.append(self._erased)

    async def of(self, project: Known, task: str) -> Checkout:
        return await self._in_turn(task, self._of(project, task))

    async def release(self, task: str) -> None:
        await self._in_turn(task, self._release(task))

    async def _in_turn(self, task: str, work: Coroutine[Any, Any, Value]) -> Value:
        turn = self._turns.setdefault(task, asyncio.Lock())

        async def alone() -> Value:
            async with turn:
                return await work

        return await asyncio.shield(self._works.start(alone()))

    async def _of(self, project: Known, task: str) -> Checkout:
        owner, store = self._ground.session.owner(), await self._projects.store(project.forge, project.id)
        select = "SELECT id, path FROM project_checkouts WHERE owner = ? AND project = ? AND task IS ?"
        if row := self._database.one(select, owner, project.id, task):
            id, path = row["id"], Path(row["path"])
            if path.is_dir() and (checkout := self._projects.opened(id)):
                return checkout
            if not path.is_dir():
                await self._discard(id, path)
                row = None
        if not row:
            id, path = self._claim(owner, project, task, self._database.one(select, owner, project.id, None))
        checkout = self._projects.open(id, path, store, task)
        try:
            await self._fill(checkout)
        except BaseException:
            await self._projects.shut(id)
            raise
        return checkout

    def _claim(self, owner: str, project: Known, task: str, spare: Any) -> tuple[str, Path]:
        """Each task has a path of its own, so nothing that an earlier one was granted reaches this one's files."""
        make_private(self._ground.paths.checkouts)
        name = re.sub(r"\W+", "-", project.name)[:24].strip("-")
        digest = hashlib.sha256(repr((owner, project.id, task)).encode()).hexdigest()[:8]
        path = self._ground.paths.checkouts.resolve() / f"{name}-{digest}"
        remove(path)
        id = new_id()
        if spare:
            self._database.run("DELETE FROM project_checkouts WHERE id = ?", spare["id"])
            try:
                Path(spare["path"]).rename(path)
                id = spare["id"]
            except OSError:
                self._works.start(self._discard(spare["id"], Path(spare["path"])))
        path.mkdir(exist_ok=True)
        self._database.run(
            "INSERT INTO project_checkouts VALUES (?, ?, ?, ?, ?)", id, owner, project.id, task, str(path)
        )
        return id, path

    async def _fill(self, checkout: Checkout) -> None:
        if not await checkout.mend() and (await asyncio.to_thread(checkout.notes.facts)).get("task") == checkout.task:
            return self._projects.announce(checkout)
        try:
            await checkout.update()
        except Unreachable:
            await checkout.update(ask=False)
        return await asyncio.to_thread(checkout.notes.write, {}, task=checkout.task)

    async def _release(self, task: str) -> None:
        for id, owner, project, path in self._database.all(
            "SELECT id, owner, project, path FROM project_checkouts WHERE task = ?", task
        ):
            await self._projects.shut(id)
            known = self._projects.register.by_id(project) if owner == self._ground.session.owner() else None
            if not (known and not known.gone and await self._recycled(id, Path(path), known, task)):
                await self._discard(id, Path(path))

    async def _recycled(self, id: str, path: Path, known: Known, task: str) -> bool:
        def lacks_one() -> bool:
            select = "SELECT 1 FROM project_checkouts WHERE owner = ? AND project = ? AND task IS NULL"
            return not self._database.one(select, self._ground.session.owner(), known.id)

        if not lacks_one():
            return False
        store = await self._projects.store(known.forge, known.id)
        checkout, spare = self._projects.open(id, path, store, task, announced=False), path.with_name(f"spare-{id}")
        with suppress(Problem, OSError):
            await checkout.clean()
            await checkout.update(ask=False)
            if lacks_one():
                path.rename(spare)
                self._database.run("UPDATE project_checkouts SET task = NULL, path = ? WHERE id = ?", str(spare), id)
                return True
        return False

    async def _discard(self, id: str, path: Path) -> None:
        await self._projects.shut(id)
        await asyncio.to_thread(remove, path)
        remove(self._projects.notes_of(id))
        self._database.run("DELETE FROM project_checkouts WHERE id = ?", id)

    def _erased(self, store: Store) -> None:
        spares = "DELETE FROM project_checkouts WHERE project = ? AND task IS NULL RETURNING id, path"
        for id, path in self._database.all(spares, store.id):
            self._works.start(self._discard(id, Path(path)))
