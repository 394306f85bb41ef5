"""The person's projects, and this computer's copies of them."""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TypeVar

from app.base.problem import Problem
from app.forge.remote import Forge
from app.projects.forges import Forges
from app.projects.ground import Ground
from app.projects.known import Known, Register, Unknown
from app.projects.sync.checkout import Checkout
from app.projects.sync.rules import Rules
from app.projects.sync.store import Setting, Store
from app.projects.tasks import TaskCheckouts
from app.protocol.events import Changed

log = logging.getLogger(__name__)

Value = TypeVar("Value")


class Projects:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self.register = Register(ground.database, ground.session.owner)
        self.forges = Forges(ground)
        self.on_head: list[Callable[[Store], None]] = []
        self.on_update: list[Callable[[Checkout], None]] = []
        self.on_erase: list[Callable[[Store], None]] = []
        """Something was erased from the store, or it is dropped. Its `derived` is deleted right afterwards."""
        self.problems: dict[str, str] = {}
        """Why a forge did not answer when it was last asked, by its address."""
        self._stores: dict[tuple[str, str, str], Store] = {}
        self._checkouts: dict[str, Checkout] = {}
        self._opening = asyncio.Lock()
        self._tasks = TaskCheckouts(ground, self)

    def known(self) -> list[Known]:
        return [each for each in self.register.all() if not each.gone]

    def get(self, named: str) -> Known:
        """From the database alone."""
        return _present(self.register.named(named))

    async def find(self, named: str, forge: str | None = None) -> Known:
        """The forges are asked for one that the person may just have been added to."""
        with suppress(Unknown):
            if not (known := self.register.named(named, forge)).gone:
                return known
        await (self.ask_all() if forge is None else self.ask(forge))
        return _present(self.register.named(named, forge))

    async def forge(self, address: str) -> Forge:
        return self.forges.get(address)

    async def ask_all(self) -> None:
        embedded = [""] * self._ground.paths.forge.exists()
        for address in dict.fromkeys([*embedded, *self.forges.addresses(), *(each.forge for each in self.known())]):
            with suppress(Problem):
                await self.ask(address)

    async def ask(self, address: str) -> None:
        """Which projects the person has at this forge. The copies of any that they have lost are removed."""
        owner, forge, before = self._ground.session.owner(), self.forges.get(address), self.register.all()
        try:
            placements, login = await forge.projects(), await forge.me()
        except Problem as problem:
            self.problems[address] = str(problem)
            raise
        troubled = self.problems.pop(address, None)
        if owner != self._ground.session.owner():
            return
        ids = {self.register.note(address, each, login).id for each in placements}
        for known in before:
            if known.forge == address and known.id not in ids and not known.gone:
                self.register.lose(known.id)
                await self.drop(known)
        if troubled or self.register.all() != before:
            self.changed()

    async def drop(self, known: Known) -> None:
        for id in (known.id, known.memory):
            await (await self.store(known.forge, id)).drop()
            self._stores.pop((self._ground.session.owner(), known.forge, id), None)

    async def store(self, address: str, id: str) -> Store:
        key = self._ground.session.owner(), address, id
        if key not in self._stores:
            forge, who = self.forges.get(address), self.forges.person().name
            async with self._opening:
                if key not in self._stores:
                    folder = self._ground.paths.projects / store_name(*key)
                    heads, erasures = _telling(self.on_head), _telling(self.on_erase)
                    store = Store(id, folder, Setting(forge, address, who, self._ground.clock, heads, erasures))
                    await asyncio.to_thread(store.load)
                    self._stores[key] = store
        return self._stores[key]

    async def checkout(self, project: Known, task: str) -> Checkout:
        """The task's own. It is made at the newest head, and after that left as the task has it."""
        return await self._tasks.of(project, task)

    async def release(self, checkout: Checkout) -> None:
        if checkout.task:
            await self._tasks.release(checkout.task)

    async def release_task(self, task: str) -> None:
        await self._tasks.release(task)

    def checkouts(self, store: Store) -> list[Checkout]:
        return [each for each in self._checkouts.values() if each.store is store]

    def notes_of(self, id: str) -> Path:
        """Apart from the store, so that a member who comes back goes on where they were."""
        return self._ground.paths.projects / "checkouts" / f"{id}.db"

    def open(self, id: str, path: Path, store: Store, task: str | None, announced: bool = True) -> Checkout:
        def rules(root: Path) -> Rules:
            return Rules(root, self._ground.guard.now(), self._ground.agent.gate.places.unseen())

        checkout = Checkout(self.notes_of(id), path, store, task, rules, _telling(self.on_update if announced else []))
        if announced:
            self._checkouts[id] = checkout
        return checkout

    def announce(self, checkout: Checkout) -> None:
        _telling(self.on_update)(checkout)

    def opened(self, id: str) -> Checkout | None:
        found = self._checkouts.get(id)
        return found if found and not found.store.dropped else None

    async def shut(self, id: str) -> None:
        if checkout := self._checkouts.pop(id, None):
            await checkout.close()

    def changed(self) -> None:
        self._ground.publish(Changed(what="projects"))

    async def follow_owner(self) -> None:
        """Lets go of all that was another person's."""
        owner = self._ground.session.owner()
        stores = [self._stores.pop(key) for key in [*self._stores] if key[0] != owner]
        for checkout in [each for store in stores for each in self.checkouts(store)]:
            await self.shut(checkout.id)
        self.problems.clear()
        await self.forges.close(but=owner)

    async def close(self) -> None:
        await self.forges.close()


def store_name(owner: str, address: str, repository: str) -> str:
    return hashlib.sha256(repr((owner, address, repository)).encode()).hexdigest()[:16]


def _present(known: Known) -> Known:
    if known.gone:
        raise Problem(known.gone)
    return known


def _telling(listeners: Sequence[Callable[[Value], None]]) -> Callable[[Value], None]:
    """A listener's fault must not come between a change and the record of it."""

    def tell(value: Value) -> None:
        for listener in listeners:
            try:
                listener(value)
            except Exception:
                log.exception("A listener to projects failed")

    return tell
