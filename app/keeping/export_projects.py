"""What an export takes from repositories: the person's memory, and their part of the projects on this computer."""

import asyncio
from collections.abc import Coroutine
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, TypeVar

from app.base.language import tr
from app.base.problem import Problem
from app.forge.terms import Missing
from app.keeping.archive import Archive, name_for
from app.projects.ground import Ground
from app.projects.projects import Projects
from app.projects.sync.contents import ON_DISK
from app.projects.sync.files import File, batches
from app.projects.sync.store import Store
from app.protocol.forge import Change

Value = TypeVar("Value")


@dataclass(frozen=True)
class Repository:
    name: str
    store: Store
    login: str | None
    """Whose changes are taken. All that is in the person's own memory is theirs."""


async def repositories(ground: Ground, projects: Projects) -> list[Repository]:
    if ground.paths.forge.exists():
        await projects.ask("")
    found = [
        Repository(
            f"projects/{name_for(f'{each.name} {each.id[:6]}')}/{part}", await projects.store("", id), each.login
        )
        for each in projects.known()
        if not each.forge
        for part, id in (("files", each.id), ("memory", each.memory))
    ]
    homes = "SELECT forge, repository, left_at FROM memory_homes WHERE owner = ?"
    for forge, id, left in ground.database.all(homes, ground.session.owner()):
        name = "memory" if left is None else f"former memory {id[:6]}"
        found.append(Repository(f"{name}/pages", await projects.store(forge, id), None))
    return found


@dataclass
class Copying:
    """For a thread. The stores are asked on the daemon's loop."""

    archive: Archive
    loop: asyncio.AbstractEventLoop
    missing: list[str] = field(default_factory=list)

    def export(self, repository: Repository) -> None:
        store, name = repository.store, repository.name
        try:
            changes = self._wait(_own_changes(repository))
        except Problem as problem:
            if not store.address:
                raise
            self.missing.append(tr("Your memory is as this computer last saw it, without history. {why}", why=problem))
            return self._files(store, {f"{name}/{path}": file for path, file in store.snapshot.files.items()})
        head = store.snapshot.files
        written = [(change.number, each.path, each.after) for change in changes for each in change.files if each.after]
        files = {f"{name}/{path}": head[path] for _, path, blob in written if path in head and head[path].blob == blob}
        earlier = {
            f"{name} earlier/{number}/{path}": blob
            for number, path, blob in written
            if path not in head or head[path].blob != blob
        }
        versions = self._versions(store, [*{*earlier.values()}])
        self._files(store, files | {place: versions[blob] for place, blob in earlier.items() if blob in versions})
        if changes:
            self.archive.records(f"{name} history.jsonl", (each.model_dump(mode="json") for each in changes))
        return None

    def _versions(self, store: Store, blobs: list[str]) -> dict[str, File]:
        """Without those that the history still names, but that were erased or compacted away."""
        self.archive.check()
        with suppress(Missing):
            return self._wait(store.contents.versions(blobs))
        if not (half := len(blobs) // 2):
            return {}
        return self._versions(store, blobs[:half]) | self._versions(store, blobs[half:])

    def _files(self, store: Store, files: dict[str, File]) -> None:
        for batch in batches(files, ON_DISK):
            self.archive.check()
            with store.contents.scratch() as folder:
                copies = {name: folder / str(number) for number, name in enumerate(batch)}
                self._wait(store.contents.copy({copies[name]: file for name, file in batch.items()}))
                for name, copy in copies.items():
                    self.archive.file(name, copy)

    def _wait(self, work: Coroutine[Any, Any, Value]) -> Value:
        return asyncio.run_coroutine_threadsafe(work, self.loop).result()


async def _own_changes(repository: Repository) -> list[Change]:
    await repository.store.refresh()
    return [each async for each in repository.store.history.since(0) if repository.login in (None, each.person)]
