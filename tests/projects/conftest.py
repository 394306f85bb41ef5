"""Several computers on one real embedded forge, without their daemons, so that a test decides who syncs when."""

import pytest

from app.agent.guard import Guard, Unseen
from app.base.clock import local_now
from app.forge.embedded import EmbeddedForge
from app.forge.terms import Limits, Person
from app.projects.sync import presence
from app.projects.sync.checkout import Checkout
from app.projects.sync.rules import Rules
from app.projects.sync.sending import Saving
from app.projects.sync.store import Setting, Store
from tests.support.projects import Folder

ANN = Person("1", "ann@example.com", "Ann")


class Desk(Folder):
    def __init__(self, forge, project, place, task):
        super().__init__(None, place / "folder")
        self.path.mkdir(parents=True)
        self.erasures, self.local_only = [], []
        setting = Setting(forge, "", place.name, local_now, lambda _: None, self.erasures.append)
        self.store = Store(project, place / "store", setting)
        self.store.load()
        presence.mark(self.path, "notes")
        rules = lambda root: Rules(root, Guard([]), Unseen(map(str, self.local_only)))  # noqa: E731
        self.checkout = Checkout(place / "notes.db", self.path, self.store, task, rules, lambda _: None)

    async def sync(self):
        return await self.checkout.send(Saving(whole=False))

    async def save(self, message="", key=None):
        return await self.checkout.save(message, key=key)


class Desks:
    def __init__(self, folder):
        self.folder = folder
        self.forge = self.project = None

    async def open(self, **limits):
        self.forge = EmbeddedForge(self.folder / "forge", ANN, Limits(**limits), parse=False)
        self.project = self.project or (await self.forge.create("Plans")).id

    async def __call__(self, *names, files=(), task=None, **limits):
        """The first saves the files, and all have them."""
        if not self.forge:
            await self.open(**{"plain_file_mb": 0.01, **limits})
        desks = [Desk(self.forge, self.project, self.folder / name, task) for name in names]
        desks[0].write(dict(files))
        for desk in desks:
            await desk.sync()
        return desks


@pytest.fixture
async def desks(tmp_path):
    made = Desks(tmp_path)
    yield made
    await made.forge.close()
