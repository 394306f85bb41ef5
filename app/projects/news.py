"""Keeping count of what the person has not seen: others' changes, and clashes."""

import asyncio
from contextlib import suppress

from app.base.background import Background
from app.base.language import tr
from app.base.problem import Problem
from app.projects.ground import Ground
from app.projects.known import Known
from app.projects.projects import Projects
from app.projects.sync import wording
from app.projects.sync.clashes import clashes_in
from app.projects.sync.store import Store
from app.protocol.forge import Change

MOST = 200


class News:
    def __init__(self, ground: Ground, projects: Projects) -> None:
        self._ground = ground
        self._projects = projects
        self._register = projects.register
        self._due: set[str] = set()
        self._turn = asyncio.Lock()
        self._works = Background()
        projects.on_head.append(self._new_head)

    async def of(self, known: Known, store: Store) -> list[Change]:
        found = []
        async for change in store.history.since(self._register.tally(known.id)[0]):
            if change.agent or change.person != known.login:
                found.append(change)
                if len(found) == MOST:
                    break
        return found

    async def count(self, known: Known, store: Store) -> None:
        async with self._turn:
            self._due.discard(known.id)
            old = self._register.tally(known.id)[2]
            clashes = await asyncio.to_thread(clashes_in, store.snapshot.files)
            self._register.count_clashes(known.id, [each.other for each in clashes])
            if new := [each.path for each in clashes if each.other not in old]:
                words = tr("Two versions of {new} were kept. Choose one under Projects.", new=wording.named(new))
                self._ground.notify(tr("A clash in {name}", name=known.name), words)
            with suppress(Problem):
                self._register.count_news(known.id, len(await self.of(known, store)))
        self._projects.changed()

    async def settle(self) -> None:
        await self._works.finish()

    def _new_head(self, store: Store) -> None:
        if store.id not in self._due and (known := self._register.by_id(store.id)):
            self._due.add(store.id)
            self._works.start(self.count(known, store))
