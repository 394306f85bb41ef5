"""Finding what has changed in a checkout, and which of it may be saved. It blocks."""

import os
import stat
import time
from collections import defaultdict
from collections.abc import Iterator

from app.base.language import tr
from app.base.paths import printable
from app.base.phrases import system_words
from app.forge import contract
from app.forge.terms import MB
from app.projects.sync.disk import Disk, is_link, mark_of
from app.projects.sync.files import Edits, Snapshot, folders_of, same
from app.projects.sync.notes import Entry
from app.projects.sync.rules import PRIVATE, Rules, is_litter
from app.protocol.forge import RESERVED, Violation

POINTER = b"version https://git-lfs.github.com/spec/"
NOT_FETCHED = tr("It was only a pointer to a large file when it was edited. Remove it, or fetch the file first.")
TOO_MANY = tr("The project may hold {:,} files, and is full. Remove some, or begin another project.")
TOO_MUCH = tr("The project may hold {:,.0f} MB, and this does not fit. Remove some files, or begin another project.")


class Survey:
    def __init__(
        self, disk: Disk, entries: dict[str, Entry], head: Snapshot, rules: Rules, quiet_seconds: float = 0
    ) -> None:
        self._disk = disk
        self._head = head
        self._rules = rules
        self._quiet_seconds = quiet_seconds
        self._unknown: set[str] = set()
        """Files and folders that could not be looked at. They count as unchanged."""
        self._stamps: dict[str, tuple[str, str]] = {}
        """The size and time of each file that may have changed, both of which a move keeps."""
        self.entries = entries
        self.learned: dict[str, Entry] = {}
        self.present: set[str] = set()
        self.edits: Edits = {}
        self.left_out: list[Violation] = []
        self.litter: list[str] = []
        self.young: list[str] = []
        """Files that were written within the quiet seconds, and so were not read."""
        for path, found in self._walk():
            self._look(path, found)
        self._missing()
        self._twins()
        self._fitting()
        self._half_moves()

    def _walk(self) -> Iterator[tuple[str, os.stat_result]]:
        folders = [""]
        while folders:
            folder = folders.pop()
            try:
                with os.scandir(f"{self._disk.root}/{folder}") as listing:
                    items = list(listing)
            except OSError as error:
                if not folder:
                    raise
                self._leave(_unreadable(folder[:-1], error))
                continue
            names = {item.name for item in items}
            for item in items:
                path = folder + item.name
                if path not in self.entries and is_litter(item.name):
                    self.litter += [path] * (path != RESERVED)
                    if item.name.endswith(".icloud"):  # macOS has moved the file itself to the cloud
                        self._unknown.add(folder + item.name[1:].removesuffix(".icloud"))
                    continue
                if refusal := self._rules.forbidden(path):
                    self._leave(refusal)
                    continue
                try:
                    found = item.stat(follow_symlinks=False)
                except OSError as error:
                    self._leave(_unreadable(path, error))
                    continue
                if stat.S_ISDIR(found.st_mode) and not is_link(found):
                    folders.append(f"{path}/")
                elif not found.st_size and f"{item.name}.part" in names:  # Firefox holds a download's place
                    self._unknown.add(path)
                elif stat.S_ISREG(found.st_mode) or is_link(found):
                    yield path, found
                else:
                    self.litter.append(path)

    def _look(self, path: str, found: os.stat_result) -> None:
        self.present.add(path)
        entry, limits = self.entries.get(path) or Entry(), self._head.limits
        if entry.mark == mark_of(found) and entry.local == entry.base:
            return None
        self._stamps[printable(path)] = str(found.st_size), str(found.st_mtime_ns)
        refusal = contract.name_violation(path) or self._rules.stays(path)
        refusal = refusal or contract.size_violation(path, found.st_size, limits)
        if refusal and not entry.base:
            return self._leave(refusal)
        if entry.mark != mark_of(found) and 0 <= time.time() - found.st_mtime < self._quiet_seconds:
            return self.young.append(path)
        try:
            now = self._disk.read(path, found, entry, limits)
            if now != entry:
                self.entries[path] = self.learned[path] = now
            if not same(now.local, now.base):
                if refusal := refusal or self._unfit(path, now):
                    return self._leave(refusal)
                self.edits[path] = now.local
        except OSError as error:
            self._leave(_unreadable(path, error))
        return None

    def _unfit(self, path: str, now: Entry) -> Violation | None:
        link = now.local and now.local.link
        if link or (not self._disk.personal and not now.stub):
            with self._disk.open(path) as source:
                start = source.read(4096)
            if link:
                return contract.link_violation(path, os.fsdecode(start))
            if start.startswith(POINTER):
                return Violation(path=path, rule="pointer", words=NOT_FETCHED)
        return None

    def _missing(self) -> None:
        for path in self.entries.keys() - self.present:
            unknown = self._unknown and self._unknown.intersection([path, *folders_of(path)])
            if unknown or self._rules.forbidden(path):
                self.present.add(path)
            elif self.entries[path].base:
                self.edits[path] = None
            else:
                self.learned[path] = Entry()

    def _twins(self) -> None:
        """Within this folder. A twin of someone else's file is a clash, and no fault of the person's."""
        if not (new := [path for path, file in self.edits.items() if file and not self.entries[path].base]):
            return
        for twin in contract.twin_violations([*self.present.difference(new, self._unknown), *sorted(new)]):
            if self.edits.pop(twin.path, None):
                self._leave(twin)

    def _fitting(self) -> None:
        """Known before anything is sent. The largest of the new files stay out."""
        if not self.edits:
            return
        limits, sizes = self._head.limits, defaultdict(int, {p: f.size for p, f in self._head.files.items()})
        for path in [path for path, file in self.edits.items() if not file]:
            sizes.pop(path, None)
        total = sum(sizes.values())
        for size, path in sorted((file.size, path) for path, file in self.edits.items() if file):
            if path not in sizes and len(sizes) >= limits.files:
                self._leave(Violation(path=path, rule="file-count", words=TOO_MANY.format(limits.files)))
            elif size > sizes.get(path, 0) and total + size - sizes.get(path, 0) > limits.project_mb * MB:
                self._leave(Violation(path=path, rule="project-size", words=TOO_MUCH.format(limits.project_mb)))
            else:
                total += size - sizes[path]
                sizes[path] = size
                continue
            del self.edits[path]

    def _half_moves(self) -> None:
        """A file that was given a name which is refused stays in the project under its old one."""
        new = (
            it.path for it in self.left_out if it.rule not in PRIVATE and not self.entries.get(it.path, Entry()).base
        )
        refused = {self._stamps[path] for path in new if path in self._stamps}
        sizes = {size for size, _ in refused}
        for path in [path for path, file in self.edits.items() if not file]:
            base, _, mark, *_ = self.entries[path]
            if tuple(mark.split()[:2]) in refused if mark else base and str(base.size) in sizes:
                del self.edits[path]

    def _leave(self, violation: Violation) -> None:
        self._unknown.add(violation.path)
        self.left_out.append(violation.model_copy(update={"path": printable(violation.path)}))


def _unreadable(path: str, error: OSError) -> Violation:
    return Violation(
        path=path, rule="unreadable", words=tr("It cannot be read: {strerror}.", strerror=system_words(error))
    )
