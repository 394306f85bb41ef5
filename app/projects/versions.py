"""The socket's methods for a project's history and its clashes."""

import asyncio
import time
from contextlib import suppress
from pathlib import Path

from app.base.language import tr
from app.base.paths import make_private
from app.base.problem import Problem
from app.projects.comparing import compared
from app.projects.ground import Ground
from app.projects.known import Known
from app.projects.news import News
from app.projects.restoring import Restoring, clash_of
from app.projects.sync import rules
from app.projects.sync.clashes import clashes_in
from app.projects.sync.files import File, name_of
from app.projects.sync.objects import remove
from app.projects.sync.store import Store
from app.protocol import projects as wire
from app.protocol.forge import Change
from app.protocol.projects import Clash, Comparison, Saved
from app.protocol.tasks import Effect

COPY_SECONDS = 24 * 3600


class VersionMethods:
    def __init__(self, ground: Ground, restoring: Restoring, news: News) -> None:
        self._ground = ground
        self._projects = restoring.projects
        self._restoring = restoring
        self._news = news
        self._copies = ground.paths.checkouts / "copies"
        self._projects.on_erase.append(lambda store: remove(self._copies / store.folder.name))

    async def history(self, request: wire.GetHistory) -> list[Change]:
        _, store = await self._opened(request)
        sieve = request.sieve.model_copy(update={"path": self._inner(request.sieve.path)})
        return await store.history.changes(sieve)

    async def news(self, request: wire.GetNews) -> list[Change]:
        return await self._news.of(*await self._opened(request))

    async def seen(self, request: wire.MarkSeen) -> None:
        known, store = await self._opened(request)
        self._projects.register.see(known.id, request.number)
        await self._news.count(known, store)

    async def compare(self, request: wire.Compare) -> Comparison:
        (_, store), path = await self._opened(request), self._inner(request.path)
        old, new = await _version(store, path, request.old), await _version(store, path, request.new)
        if not (old or new):
            raise Problem(tr("{path} was not in the project at either time.", path=path))
        return await compared(store, self._ground.reader, path, old, new)

    async def compare_clash(self, request: wire.CompareClash) -> Comparison:
        _, store = await self._opened(request)
        files = (await store.refresh()).files
        clash = clash_of(files, self._inner(request.other))
        return await compared(store, self._ground.reader, clash.path, files.get(clash.path), files[clash.other])

    async def copy(self, request: wire.CopyVersion) -> str:
        (_, store), path = await self._opened(request), self._inner(request.path)
        if (file := await _version(store, path, request.number)) is None:
            raise Problem(tr("{path} was not in the project then.", path=path))
        if rules.never_written(path) or rules.held_back(path):
            raise Problem(tr("{path} could start a program by itself, so Deskhand does not open it.", path=path))
        make_private(self._copies.parent)
        await asyncio.to_thread(self._clear_copies)
        copy = self._copies / store.folder.name / file.blob[:12] / name_of(path)
        if not copy.exists():
            copy.parent.mkdir(parents=True, exist_ok=True)
            await store.copy(file, copy)
            copy.chmod(0o400)
        return str(copy)

    async def restore(self, request: wire.Restore) -> Saved:
        known = await self._projects.find(request.project)
        places = [*map(self._inner, request.paths)]
        places = [] if "" in places else places
        arguments = {"project": known.name, "change": request.number, "paths": places}
        with self._ground.calls.own_command("restore_project", Effect.SEND, **arguments):
            if request.number is not None:
                return await self._restoring.restore(known, request.number, places)
            return await self._restoring.step_back(known, self._restoring.folders.named(request.project, known), places)

    async def take_back(self, request: wire.TakeBack) -> Saved:
        known = await self._projects.find(request.project)
        with self._ground.calls.own_command("take_back_change", Effect.SEND, project=known.name, change=request.number):
            return await self._restoring.take_back(known, request.number)

    async def clashes(self, request: wire.ListClashes) -> list[Clash]:
        _, store = await self._opened(request)
        with suppress(Problem):
            await store.refresh()
        clashes = await asyncio.to_thread(clashes_in, store.snapshot.files)
        with suppress(Problem):
            for clash in clashes[:100]:
                if made := await store.history.last_change(clash.other):
                    first = await store.history.last_change(clash.path, made.number)
                    clash.time = made.time
                    clash.first_by, clash.first_time = (_author(first), first.time) if first else ("", None)
                    clash.other_by = _author(made) if clash.path in store.snapshot.files else clash.other_by
        return clashes

    async def settle(self, request: wire.SettleClash) -> Saved:
        known, other = await self._projects.find(request.project), self._inner(request.other)
        arguments = {"project": known.name, "copy": other, "keep": request.keep}
        with self._ground.calls.own_command("settle_clash", Effect.SEND, **arguments):
            saved = await self._restoring.settle(known, other, request.keep)
        await self._news.settle()
        return saved

    async def _opened(self, request: wire.Named) -> tuple[Known, Store]:
        known = await self._projects.find(request.project)
        return known, await self._projects.store(known.forge, known.id)

    def _inner(self, path: str) -> str:
        """A path within the project, which may be given as a full path in one of its folders."""
        given = Path(path)
        if given.is_absolute():
            if (link := self._projects.register.link_at(path)) is None:
                raise Problem(tr("{path} is not in a project's folder.", path=path))
            given = Path(*given.resolve().parts[len(link.path.parts) :])
        return "/".join(given.parts)

    def _clear_copies(self) -> None:
        for each in self._copies.glob("*/*"):
            with suppress(OSError):
                if each.stat().st_mtime < time.time() - COPY_SECONDS:
                    remove(each)


async def _version(store: Store, path: str, number: int | None) -> File | None:
    blob = await store.history.blob_at(path, number)
    return await store.version(blob) if blob else None


def _author(change: Change) -> str:
    return f"{change.name or change.person}{f' ({change.agent})' * bool(change.agent)}"
