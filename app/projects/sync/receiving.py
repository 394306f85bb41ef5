"""Bringing the head's files into a checkout. A file with unsaved work is left as it is."""

import asyncio
import errno
import os
import stat
from collections.abc import Callable, Collection
from contextlib import suppress
from itertools import count
from pathlib import Path

from app.base.language import tr, tr_count
from app.base.phrases import system_words
from app.base.problem import Problem
from app.forge import contract, pointers
from app.projects.sync import rules
from app.projects.sync.contents import ON_DISK, Contents
from app.projects.sync.disk import Disk, InUse
from app.projects.sync.files import Edits, File, Files, Snapshot, batches, same
from app.projects.sync.notes import Entry, Notes
from app.projects.sync.traffic import Traffic
from app.protocol.forge import Violation

SMALL, MOST_SMALL = 256 * 1024, 100
"""An agent gets so many small binary files at once, such as letters, so that its commands find them whole."""
IN_USE = tr("It is open in another program. The newer version comes when you close it.")


class Receipt:
    """One update of a checkout."""

    def __init__(
        self,
        disk: Disk,
        notes: Notes,
        contents: Contents,
        head: Snapshot,
        traffic: Traffic,
        rules_of: Callable[[Path], rules.Rules],
    ) -> None:
        self._rules = rules_of(disk.root)
        self._disk = disk
        self._notes = notes
        self._contents = contents
        self._head = head
        self._traffic = traffic
        self._entries: dict[str, Entry] = {}
        self._learned: dict[str, Entry] = {}
        self._found: dict[str, os.stat_result | None] = {}
        """How each file was when it was seen to hold no unsaved work."""
        self._spare: dict[str | None, Path] = {}
        """Large files that were taken away, so that moving one does not fetch it again."""
        self._names = count()
        self.received: list[str] = []
        self.left_out: list[Violation] = []

    async def update(self) -> None:
        if wanted := await asyncio.to_thread(self._wanted):
            coming = await asyncio.to_thread(self._clear, wanted)
            small = sorted((f.size, path) for path, f in coming.items() if f.oid and f.size <= SMALL)[:MOST_SMALL]
            real = coming.keys() if self._disk.personal else {path for _, path in small}
            await self._bring(coming, real)
        await asyncio.to_thread(self._close)

    async def fetch(self, entries: dict[str, Entry]) -> None:
        """For those that hold a pointer."""
        self._entries = entries
        await asyncio.to_thread(self._disk.prepare)
        self._found = await asyncio.to_thread(lambda: {path: self._disk.find(path) for path in entries})
        files = {path: entry.local for path, entry in entries.items() if entry.local}
        await self._bring(files, files, fetching=True)
        await asyncio.to_thread(self._close)

    def _wanted(self) -> Edits:
        self._entries, files = self._notes.entries(), self._head.files
        wanted: Edits = {path: None for path, entry in self._entries.items() if entry.base and path not in files}
        for path, file in files.items():
            entry = self._entries.get(path)
            if (entry and entry.base == file) or rules.never_written(path):
                continue
            if self._disk.personal and (refusal := rules.held_back(path)):
                self.left_out.append(refusal)
            else:
                wanted[path] = file
        return {path: file for path, file in wanted.items() if not self._rules.forbidden(path)}

    def _clear(self, wanted: Edits) -> dict[str, File]:
        """Removes what has gone, which comes first and makes room. Gives the files that can be written."""
        self._disk.prepare()
        coming, large = {}, {file.oid for file in wanted.values() if file} - {None}
        for path, file in wanted.items():
            try:
                if self._free(path, file):
                    if file:
                        coming[path] = file
                    else:
                        self._remove(path, large)
            except NotADirectoryError:
                if file is None:
                    self._note(path, Entry())
            except OSError as error:
                self._stuck(path, error)
        if self._disk.personal and (old := {p: f for p in coming if (f := self._entries.get(p, Entry()).base)}):
            self._notes.replacing(old)
        for path, file in coming.items():
            self._note(path, self._entries.get(path, Entry())._replace(coming=file))
        self._write_notes()
        return coming

    def _free(self, path: str, file: File | None) -> bool:
        entry, found = self._entries.get(path, Entry()), self._disk.find(path)
        if found and stat.S_ISDIR(found.st_mode):
            if file and not entry.base:
                with suppress(OSError):
                    (self._disk.root / path).rmdir()
                    found = None
            if found:
                return False
        self._found[path] = found
        if found is None:
            if file is None:
                self._note(path, Entry())
            elif not entry.base and (twin := self._disk.twin_of(path)):  # saving that one sorts them out
                self.left_out.append(contract.twin(path, twin))
                return False
            return bool(file and not entry.base)
        self._note(path, entry := self._disk.read(path, found, entry, self._head.limits))
        if file and entry.local == file:
            self._note(path, entry._replace(base=file, coming=None))
            return False
        return same(entry.local, entry.base)

    def _remove(self, path: str, large: Collection[str | None]) -> None:
        entry, found, aside = self._entries[path], self._found[path], self._staged()
        if found and self._disk.take_away(path, found, aside):
            if entry.local and entry.local.oid in large and not entry.stub:
                self._spare[entry.local.oid] = aside
            self._note(path, Entry())
            self.received.append(path)

    async def _bring(self, files: Files, real: Collection[str], fetching: bool = False) -> None:
        """Small files come first, so that the folder is of use soon."""
        order = sorted(files.items(), key=lambda item: item[1].size if item[1].oid else 0)
        whole = {path: file for path, file in order if not file.oid or path in real}
        moved = self._traffic.meter(tr_count("Getting {count} file", "Getting {count} files", len(files)), files)
        await asyncio.to_thread(self._point, {path: file for path, file in order if path not in whole})
        for batch in batches(whole, ON_DISK):
            staged = {path: self._spare.pop(file.oid, self._staged()) for path, file in batch.items()}
            lacking = {to: batch[path] for path, to in staged.items() if not batch[path].oid or not to.exists()}
            try:
                async with self._traffic.transfer():
                    await self._contents.copy(lacking, moved)
            except Problem:
                if self._disk.personal or fetching or self._traffic.closed:
                    raise
                large = {path: batch.pop(path) for path in staged if batch[path].oid}  # an agent can do without
                await self._contents.copy({staged[path]: file for path, file in batch.items()})
                await asyncio.to_thread(self._point, large)
            await asyncio.to_thread(self._place_all, batch, staged, fetching)

    def _point(self, files: Files) -> None:
        for path, file in files.items():
            if pointer := file.pointer:
                (staged := self._staged()).write_bytes(pointers.written(pointer))
                self._place(path, staged, Entry(file, file, stub=True))

    def _place_all(self, files: Files, staged: dict[str, Path], fetching: bool) -> None:
        for path, file in files.items():
            self._place(path, staged[path], Entry(self._entries[path].base if fetching else file, file))
        self._write_notes()

    def _place(self, path: str, staged: Path, entry: Entry) -> None:
        assert entry.local
        try:
            if (mark := self._disk.place(staged, path, entry.local, self._found[path])) is not None:
                self._note(path, entry._replace(mark=mark))
                self.received.append(path)
        except OSError as error:
            self._stuck(path, error)

    def _stuck(self, path: str, error: OSError) -> None:
        if error.errno in (errno.ENOSPC, errno.EROFS):
            raise error
        if isinstance(error, InUse) or getattr(error, "winerror", 0) in (5, 32, 33):
            self.left_out.append(Violation(path=path, rule="in-use", words=IN_USE))
        else:
            self.left_out.append(
                Violation(
                    path=path,
                    rule="unwritable",
                    words=tr("It cannot be written: {strerror}.", strerror=system_words(error)),
                )
            )

    def _staged(self) -> Path:
        return self._disk.incoming / str(next(self._names))

    def _note(self, path: str, entry: Entry) -> None:
        if entry != self._entries.get(path):
            self._entries[path] = self._learned[path] = entry

    def _write_notes(self) -> None:
        """The disk first. A note of a file that a power cut then takes back would make it an edit."""
        self._disk.settle([*self._learned])
        self._notes.write(self._learned)
        self._learned = {}

    def _close(self) -> None:
        self._write_notes()
        if next(self._names):
            self._disk.prepare()
