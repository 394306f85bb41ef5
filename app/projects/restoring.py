"""Changes that go back: restoring files, taking one change back, and settling a clash. None rewrites history."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from pathlib import PurePosixPath
from typing import Literal

from app.base.language import tr
from app.base.problem import Problem
from app.forge.contract import fold
from app.projects.folder import OnlyReads, SyncedFolder
from app.projects.folders import Folders
from app.projects.known import Known
from app.projects.projects import Projects
from app.projects.sync import wording
from app.projects.sync.clashes import clashes_in
from app.projects.sync.files import Edits, Files, name_of, within
from app.projects.sync.history import Version
from app.projects.sync.presence import Emptied, Missing
from app.projects.sync.sending import Saving
from app.projects.sync.store import Store
from app.protocol.forge import Sieve
from app.protocol.projects import Clash, Saved


@dataclass
class Restoring:
    projects: Projects
    folders: Folders

    async def restore(self, known: Known, number: int, places: list[str]) -> Saved:
        store = await self._ready(known)
        head, change = store.snapshot, await store.history.change(number) if number else None
        blobs = await store.history.versions_at(number, places or [""])
        if lacking := [place for place in places if not any(within(path, [place]) for path in (*blobs, *head.files))]:
            raise Problem(tr("{lacking} has never been in this project.", lacking=lacking[0]))
        what = wording.named(places) if places else tr("everything")
        if change:
            message = tr(
                "Restored {what} as it was on {time:%Y-%m-%d at %H:%M} (change {number})",
                what=what,
                time=change.time.astimezone(),
                number=number,
            )
        else:
            message = tr("Restored {what} as it was at the start", what=what)
        return await self._commit(known, store, await _versions(store, blobs), head.files, message)

    async def step_back(self, known: Known, folders: list[SyncedFolder], places: list[str]) -> Saved:
        if back := [path for folder in folders for path in await folder.bring_back(places or [""])]:
            return Saved(received=back)
        if not places:
            raise Problem(tr("No file is missing. Name a file to get its earlier version, or a change to go back to."))
        store = await self._ready(known)
        head, blobs = store.snapshot, dict[str, Version]()
        for place in places:
            last = await store.history.changes(Sieve(path=place, limit=1))
            earlier = {f.path: (f.before, f.before_mode) for it in last for f in it.files if within(f.path, [place])}
            if not any(blob for blob, _ in earlier.values()):
                raise Problem(tr("{place} has no earlier version.", place=place))
            blobs |= earlier
        message = tr("Restored the earlier version of {places}", places=wording.named(places))
        return await self._commit(known, store, await _versions(store, blobs), head.files, message)

    async def take_back(self, known: Known, number: int, key: str | None = None, agent: str = "") -> Saved:
        """Doing it twice changes nothing more."""
        store = await self._ready(known)
        change = await store.history.change(number)
        edits = await _versions(store, {each.path: (each.before, each.before_mode) for each in change.files})
        after = await _versions(store, {each.path: (each.after, each.after_mode) for each in change.files})
        base = {path: file for path, file in after.items() if file}
        title = change.message.strip().partition("\n")[0]
        return await self._commit(
            known, store, edits, base, tr("Took back change {number}: {title}", number=number, title=title), key, agent
        )

    async def settle(self, known: Known, other: str, keep: Literal["first", "other", "both"]) -> Saved:
        """The version that is not kept stays in the history."""
        store = await self._ready(known)
        files = store.snapshot.files
        clash = clash_of(files, other)
        edits: Edits = {clash.other: None}
        if keep == "both":
            edits[_own_name(clash, files)] = files[clash.other]
        elif keep == "other":
            if any(path.startswith(f"{clash.path}/") for path in files):
                raise Problem(tr("{path} is a folder now. Keep both, or move that folder first.", path=clash.path))
            edits[clash.path] = files[clash.other]
        kept = {
            "first": tr("the first version"),
            "other": tr("the version by {other_by}", other_by=clash.other_by),
            "both": tr("both versions"),
        }
        return await self._commit(
            known, store, edits, files, tr("Kept {kept} of {path}", kept=kept[keep], path=name_of(clash.path))
        )

    async def _ready(self, known: Known) -> Store:
        """Unsaved work is saved first, so that it is in the history too."""
        if known.role == "reader":
            await self.projects.ask(known.forge)
            if self.projects.get(known.id).role == "reader":
                raise OnlyReads(tr("You may read this project but not change it. Ask an owner for more."))
        for folder in self.folders.of(known):
            with suppress(Missing, Emptied):
                await folder.sync(Saving(whole=False, unasked=True))
        store = await self.projects.store(known.forge, known.id)
        await store.refresh()
        return store

    async def _commit(
        self,
        known: Known,
        store: Store,
        edits: Edits,
        base: Files,
        message: str,
        key: str | None = None,
        agent: str = "",
    ) -> Saved:
        saved = await store.commit(edits, base, message, agent, key)
        for folder in self.folders.of(known):
            with suppress(Problem):  # it says so itself
                await folder.receive()
            saved.left_out += folder.state().left_out
        saved.received = [each.path for each in saved.change.files] if saved.change else []
        return saved


def clash_of(files: Files, named: str) -> Clash:
    """By its copy, or by the file itself where that has only one."""
    clashes = clashes_in(files)
    found = [each for each in clashes if each.other == named] or [each for each in clashes if each.path == named]
    if len(found) > 1:
        raise Problem(
            tr("{named} has {count} other versions. Name the one that you mean.", named=named, count=len(found))
        )
    if not found:
        raise Problem(tr("{named} is not in a clash. Someone may have settled it already.", named=named))
    return found[0]


async def _versions(store: Store, versions: Mapping[str, Version]) -> Edits:
    files = await store.contents.versions({blob for blob, _ in versions.values() if blob})
    return {path: files[blob]._replace(mode=mode) if blob else None for path, (blob, mode) in versions.items()}


def _own_name(clash: Clash, files: Files) -> str:
    path, taken = PurePosixPath(clash.path), {*map(fold, files)}
    stem = name_of(clash.other).rpartition(" (conflict ")[0]
    names = (f"{stem} ({clash.other_by}{f' {n}' * (n > 1)}){path.suffix}" for n in range(1, len(files) + 2))
    return next(each for name in names if fold(each := str(path.with_name(name))) not in taken)
