"""This computer's copy of one repository, and the one way in which a change reaches its forge."""

import asyncio
import io
import time
from collections.abc import Awaitable, Callable, Coroutine, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, TypeVar

from pydantic import ValidationError

from app.base.background import Background
from app.base.clock import Clock
from app.base.database import new_id
from app.base.durable import write_durably
from app.base.language import tr
from app.base.problem import Problem
from app.forge.git import GitFailed
from app.forge.remote import Forge, Moved
from app.forge.terms import Breach, Head, StaleBase
from app.projects.sync.contents import Contents, Source, of_bytes
from app.projects.sync.drafts import Draft
from app.projects.sync.files import ATTRIBUTES, Edits, File, Files, Snapshot, name_of, of_content
from app.projects.sync.history import History, saved
from app.projects.sync.objects import Objects, remove
from app.protocol.forge import Change
from app.protocol.projects import Saved

Value = TypeVar("Value")

PATIENCE_SECONDS = 600
BUSY = tr("Others keep changing this project, so your change has not had its turn. Try again.")
DROPPED = tr("This project is no longer on this computer.")


@dataclass(frozen=True)
class Setting:
    """What a store is told of its surroundings."""

    forge: Forge
    address: str
    who: str
    """The person, as the copy of a clash names them."""
    clock: Clock
    on_head: Callable[["Store"], None]
    on_erase: Callable[["Store"], None]


class Store:
    def __init__(self, id: str, folder: Path, setting: Setting) -> None:
        self.id = id
        self.address = setting.address
        self.folder = folder
        self.derived = folder / "derived"
        """For what is made from the files, such as indexes. It is emptied when anything is erased."""
        self.remote = setting.forge.repository(id)
        self.snapshot = Snapshot()
        self.dropped = False
        self._setting = setting
        self._objects = Objects(folder / "git")
        self.contents = Contents(self._objects, self.remote, folder / "scratch")
        self.history = History(self.remote)
        self._turn = asyncio.Lock()
        self._works = Background()
        self._prunings = 0

    def load(self) -> None:
        """It blocks. A copy that a power cut has damaged is fetched afresh."""
        remove(self.folder / "scratch")
        for folder in (self.folder / "scratch", self.derived):
            folder.mkdir(parents=True, exist_ok=True)
        try:
            self._objects.create()
            self.snapshot = self._at(Head.model_validate_json((self.folder / "head.json").read_bytes()))
        except (FileNotFoundError, ValidationError, GitFailed, KeyError):
            for each in (self._objects.path, self.derived):
                remove(each)
            self.derived.mkdir()
            self._objects.create()

    async def refresh(self) -> Snapshot:
        return await self._in_turn(self._refresh)

    async def read(self, file: File) -> bytes:
        return await self.contents.read(file)

    async def copy(self, file: File, to: Path) -> None:
        await self.contents.copy({to: file})

    async def version(self, blob: str) -> File:
        """Any that a change names."""
        return (await self.contents.versions([blob]))[blob]

    async def commit(
        self,
        edits: Mapping[str, bytes | File | None],
        base: Files,
        message: str,
        agent: str = "",
        key: str | None = None,
        sources: Mapping[str, Source] | None = None,
        moved: Moved | None = None,
    ) -> Saved:
        """`base` has the files as they were before the edits. A `File` without a source is one that the forge has."""
        if key and not sources and (change := await self.remote.accepted(key)):
            return saved(change, await self.refresh())

        async def attempt() -> Saved:
            files, found = await self._prepared(edits, sources or {}, moved)

            async def make(_: Snapshot) -> tuple[Edits, Files, Mapping[str, Source]]:
                return files, base, found

            return await self._in_turn(lambda: self._commit(make, message, agent, key or new_id()))

        try:
            return await attempt()
        except Breach as breach:
            if any(each.rule != "lfs-missing" for each in breach.violations):
                raise
        return await attempt()  # an erasing has taken the uploads that no change named yet

    async def amend(
        self,
        make: Callable[[Snapshot], Awaitable[Mapping[str, bytes | None]]],
        message: str,
        agent: str = "",
        key: str | None = None,
    ) -> Change | None:
        """Nothing is merged: `make` is asked afresh for each head. It may read from this store, and no more."""

        async def made(snapshot: Snapshot) -> tuple[Edits, Files, Mapping[str, Source]]:
            files, sources = await self._prepared(await make(snapshot), {}, None)
            return files, snapshot.files, sources

        if key and await self.remote.accepted(key):
            await self.refresh()
            return None
        await self.refresh()
        return (await self._in_turn(lambda: self._commit(made, message, agent, key or new_id()))).change

    async def drop(self) -> None:
        async with self._turn:
            self.dropped = True
            self._setting.on_erase(self)
            await asyncio.to_thread(remove, self.folder)

    async def _in_turn(self, work: Callable[[], Coroutine[Any, Any, Value]]) -> Value:
        """To its end even if the caller leaves, since a thread cannot be stopped."""

        async def alone() -> Value:
            async with self._turn:
                if self.dropped:
                    raise Problem(DROPPED)
                return await work()

        return await asyncio.shield(self._works.start(alone()))

    async def _prepared(
        self, edits: Mapping[str, bytes | File | None], sources: Mapping[str, Source], moved: Moved | None
    ) -> tuple[Edits, Mapping[str, Source]]:
        """Large files go ahead, so that a stale base costs little."""
        snapshot, sources = self.snapshot, dict(sources)

        def identified() -> tuple[Edits, Files]:
            files: Edits = {}
            for path, edit in edits.items():
                if isinstance(edit, bytes):
                    sources[path] = of_bytes(edit)
                    edit = of_content(io.BytesIO(edit), snapshot.limits, snapshot.files.get(path))
                files[path] = edit
            there = {None, *(file.oid for file in snapshot.files.values())}
            return files, {path: f for path, f in files.items() if f and f.oid not in there and path in sources}

        files, large = await asyncio.to_thread(identified)
        await self.contents.upload(large, sources, moved)
        return files, sources

    async def _commit(
        self,
        make: Callable[[Snapshot], Awaitable[tuple[Edits, Files, Mapping[str, Source]]]],
        message: str,
        agent: str,
        key: str,
    ) -> Saved:
        remote, began, taken = self._setting.forge.repository(self.id, agent), time.monotonic(), None
        while time.monotonic() - began < PATIENCE_SECONDS:
            head = self.snapshot
            edits, base, sources = await make(head)
            if taken != (edits, self._prunings):
                await self.contents.take({path: file for path, file in edits.items() if file}, sources)
                taken = edits, self._prunings
            draft = Draft(head, self._objects, self.contents, self.history)
            commit = await draft.make(edits, base, self._setting.who, self._setting.clock(), message)
            if commit is None:
                if (await self._refresh()).commit == head.commit:
                    return Saved()
                continue
            try:
                change = await remote.push(self._objects.path, head.commit, commit, key)
            except StaleBase:
                await self._refresh()
                continue
            except Breach as breach:
                raise draft.blamed(breach) from None
            if change.commit == commit:
                new = Head(commit=commit, number=change.number, erasures=head.erasures, limits=head.limits)
                await self._adopt(new)
            else:
                await self._refresh()
            return saved(change, self.snapshot)
        raise Problem(BUSY)

    async def _refresh(self) -> Snapshot:
        old, head = self.snapshot, await self.remote.head()
        if head.commit and head.commit != old.commit:
            head = await self.remote.fetch(self._objects.path, old.commit)
        if (head.commit, head.number, head.erasures, head.limits) != (old.commit, old.number, old.erasures, old.limits):
            await self._adopt(head)
        return self.snapshot

    async def _adopt(self, head: Head) -> None:
        def note(head: Head) -> None:
            write_durably(self.folder / "head.json", head.model_dump_json().encode())

        snapshot, before = await asyncio.to_thread(self._at, head), self.snapshot.erasures
        # The erasing is noted only when it is done, so a kill in between repeats it.
        await asyncio.to_thread(note, head.model_copy(update={"erasures": before}))
        self.snapshot = replace(snapshot, erasures=before)
        if head.erasures != before or await asyncio.to_thread(self._objects.untidy):
            self._prunings += 1
            await asyncio.to_thread(self._objects.keep_only, head.commit)
        if head.erasures != before:
            self._setting.on_erase(self)
            old = self.derived.rename(self.folder / "scratch" / new_id())
            self.derived.mkdir()
            await asyncio.to_thread(remove, old)
            await asyncio.to_thread(note, head)
        self.snapshot = snapshot
        self._setting.on_head(self)

    def _at(self, head: Head) -> Snapshot:
        files = self._objects.tree(head.commit, self.snapshot.files) if head.commit else {}
        attributes = {path: files.pop(path) for path in [each for each in files if name_of(each) == ATTRIBUTES]}
        return Snapshot(head.commit, head.number, head.erasures, head.limits, files, attributes)
