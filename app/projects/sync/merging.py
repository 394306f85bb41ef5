"""Applying edits to a head that has moved on, so that nobody's work is lost."""

import asyncio
from collections import Counter, defaultdict
from collections.abc import Mapping
from datetime import datetime
from typing import Protocol

from app.forge.contract import fold
from app.projects.sync import clashes
from app.projects.sync.files import Edits, File, Files, folders_of, name_of, same
from app.protocol.forge import Change

MOST_MOVES = 10


class Sources(Protocol):
    async def merged(self, path: str, base: File, ours: File, theirs: File) -> File | None: ...

    async def akin(self, path: str, old: File, new: File) -> bool: ...

    async def last_change(self, path: str) -> Change | None: ...


class Tree:
    """Files that a disk which ignores case could hold."""

    def __init__(self, files: Files) -> None:
        self.files: dict[str, File] = {}
        self._spellings: dict[str, str] = {}
        self._held: Counter[str] = Counter()
        """How many files are under each folder."""
        for path, file in files.items():
            self.put(path, file)

    def spelt(self, path: str) -> str:
        """As the files and folders that are here already spell it."""
        spelt = ""
        for name in path.split("/"):
            spelt = f"{spelt}/{name}" if spelt else name
            spelt = self._spellings.get(fold(spelt), spelt)
        return spelt

    def taken(self, path: str) -> bool:
        return fold(path) in self._spellings

    def is_folder(self, path: str) -> bool:
        return self._held[path] > 0

    def put(self, path: str, file: File) -> None:
        if path not in self.files:
            self._spellings[fold(path)] = path
            for folder in folders_of(path):
                if not self._held[folder]:
                    self._spellings[fold(folder)] = folder
                self._held[folder] += 1
        self.files[path] = file

    def remove(self, path: str) -> File:
        self._spellings.pop(fold(path), None)
        for folder in folders_of(path):
            self._held[folder] -= 1
            if not self._held[folder]:
                self._spellings.pop(fold(folder), None)
        return self.files.pop(path)


class Merge:
    def __init__(self, head: Files, sources: Sources, who: str, when: datetime) -> None:
        """It blocks."""
        self._head = head
        self._sources = sources
        self._who = who
        self._when = when
        self._copies: dict[str, list[str]] = defaultdict(list)
        for clash in clashes.clashes_in(head):
            self._copies[clash.path].append(clash.other)
        self._touched: set[str] = set()
        self.tree = Tree(head)
        self.origins: dict[str, str] = {}
        """For each edit that went elsewhere, by where it went."""

    def edits(self) -> Edits:
        files = self.tree.files
        return {path: files.get(path) for path in sorted(self._touched) if files.get(path) != self._head.get(path)}

    async def apply(self, edits: Mapping[str, File | None], base: Files) -> None:
        """Deleting goes first, since it makes room."""
        written = {path: file for path, file in edits.items() if file}
        arrivals = _arrivals(written, base)
        for path in edits:
            if path not in written and (old := base.get(path)) and (theirs := self._head.get(path)):
                if same(old, theirs):
                    self._remove(path)
                elif fitting := arrivals.get(old.blob) or arrivals.get(name_of(path)):
                    await self._move(path, fitting, old, theirs, written)
        for at, (path, file) in enumerate(written.items()):
            await self._write(path, base.get(path), file)
            if at % 200 == 199:
                await asyncio.sleep(0)

    async def _move(self, path: str, fitting: list[str], old: File, theirs: File, written: dict[str, File]) -> None:
        """We moved what they edited, so their edit moves along."""
        if to := next((each for each in fitting if each in written and not self._head.get(each)), None):
            ours = written[to]
            if not (same(ours, old) or await self._sources.akin(to, old, ours)):
                return
            if merged := theirs if same(ours, old) else await self._sources.merged(to, old, ours, theirs):
                self._remove(path)
                written[to] = merged
                fitting.remove(to)

    async def _write(self, path: str, old: File | None, ours: File) -> None:
        origin = path
        if old and not same(old, self._head.get(path)):
            path = self._own_copy(path, old) or (path if path in self._head else await self._moved_to(path, old))
        path = self.tree.spelt(path)
        for folder in folders_of(path):
            if folder in self.tree.files:
                last = await self._sources.last_change(folder)
                self._aside(folder, self._remove(folder), (last.name or last.person) if last else self._who, folder)
        theirs = self.tree.files.get(path)
        if self.tree.is_folder(path):
            self._aside(path, ours, self._who, origin)
        elif theirs is None:
            self._put(path, ours, origin)
        elif same(theirs, ours) or same(theirs, old):
            self._put(path, ours if ours.link or theirs.link else ours._replace(mode=theirs.mode), origin)
        elif old and (merged := await self._sources.merged(path, old, ours, theirs)):
            self._put(path, merged, origin)
        else:
            self._aside(path, ours, self._who, origin)

    def _own_copy(self, path: str, old: File) -> str | None:
        """Someone who works on in a file that has clashed is working on their copy of it."""
        return next((copy for copy in self._copies[path] if same(self.tree.files.get(copy), old)), None)

    async def _moved_to(self, path: str, old: File) -> str:
        """Where they took a file that we edited. One that they deleted comes back in its old place."""
        place, guessed = path, False
        for _ in range(MOST_MOVES):
            change = await self._sources.last_change(place)
            files = change.files if change else []
            gone = next((each.before for each in files if each.path == place and not each.after), None)
            new = [each for each in files if gone and not each.before]
            alike = [each.path for each in new if each.after == gone and each.size]
            named = [each.path for each in new if name_of(each.path) == name_of(place)]
            fitting = [each for each in alike if each in named] or alike or named
            if len(fitting) != 1:
                break
            place, guessed = fitting[0], guessed or not alike
            if there := self.tree.files.get(place):
                return place if not guessed or await self._sources.akin(place, old, there) else path
        return path

    def _aside(self, path: str, file: File, who: str, origin: str) -> None:
        if not self._own_copy(path, file):
            copy = clashes.copy_of(path, who, self._when, self.tree.taken)
            self._put(copy, file, origin)

    def _put(self, path: str, file: File, origin: str) -> None:
        self.tree.put(path, file)
        self._touched.add(path)
        if origin != path:
            self.origins[path] = origin

    def _remove(self, path: str) -> File:
        self._touched.add(path)
        return self.tree.remove(path)


def _arrivals(written: Files, base: Files) -> dict[str, list[str]]:
    """The new files by their content and by their name, either of which tells that one was moved there."""
    found = defaultdict(list)
    for path, file in written.items():
        if path not in base:
            found[name_of(path)].append(path)
            if file.size:
                found[file.blob].append(path)
    return found
