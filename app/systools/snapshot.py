"""Folders as they were before a command, for telling afterwards what it changed and for undoing that."""

import json
import math
import os
import re
import shutil
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from app.agent.changes import Change
from app.agent.guard import Guard
from app.agent.versions import MISSING
from app.base.durable import write_durably
from app.base.paths import make_private
from app.systools.planted import moved_by_others, remove_planted
from app.systools.survey import Item, Survey, survey

MOST_COPIES = 5000
PULSE_SECONDS = 1
WORD = re.compile(r"[^\W\d_]+")


def copyable(found: Survey, folders: Sequence[Path], largest: float) -> dict[str, Item] | None:
    """The files that a command in the sandbox could change, unless they are too many to copy first."""
    within, fixed = _prefixes(folders), _prefixes(found.frozen)
    files = {
        path: item
        for path, item in found.items.items()
        if item.is_file and path.startswith(within) and not (path + os.sep).startswith(fixed)
    }
    small = len(files) <= MOST_COPIES and sum(item.size for item in files.values()) <= largest
    return files if small and all(os.access(path, os.R_OK) for path in files) else None


@dataclass(frozen=True)
class Aftermath:
    changes: list[Change]
    undoable: bool
    removed: list[Change]
    """Hooks and start-up files that the command made, and that are in the trash."""


@dataclass(frozen=True)
class Snapshot:
    """It lies on disk, so that a command which a crash cut off can be looked into as well."""

    folder: Path

    @property
    def exists(self) -> bool:
        return self._manifest.exists()

    def take(
        self, command: str, folders: Sequence[Path], found: Survey, files: dict[str, Item] | None, sandboxed: bool
    ) -> None:
        self.discard()
        make_private(self.folder)
        copies = {path: str(number) for number, path in enumerate(files or ())}
        for path, name in copies.items():
            with suppress(FileNotFoundError):
                shutil.copyfile(path, self.folder / name)
        manifest = {
            "folders": [*map(str, folders)],
            "items": found.items,
            "command": command,
            "shielded": {
                path: os.lstat(path).st_ino for path in (*found.frozen, *found.hidden) if os.path.lexists(path)
            },
            "copies": None if files is None else copies,
            "sandboxed": sandboxed,
        }
        write_durably(self._manifest, json.dumps(manifest).encode())

    def pulse(self) -> None:
        """Says that the command is still running. What changed after the last pulse is not its doing."""
        with suppress(OSError):
            os.utime(self._manifest)

    def compare(self, guard: Guard, keep: Callable[[Path], str], crashed: bool) -> Aftermath:
        manifest = json.loads(self._manifest.read_bytes())
        until = self._manifest.stat().st_mtime_ns + 2 * PULSE_SECONDS * 10**9 if crashed else math.inf
        folders = [Path(each) for each in manifest["folders"]]
        within = _prefixes(folders)
        before = {path: Item(*item) for path, item in manifest["items"].items() if path.startswith(within)}
        after, removed = survey(guard, folders), []
        not_its_own = [*after.hidden]
        if manifest["sandboxed"]:
            removed = remove_planted(before, manifest["shielded"], after, until)
            not_its_own += [*manifest["shielded"], *(each.path for each in removed)]
            not_its_own += moved_by_others(before, manifest["shielded"], after)
        above = {str(each) for folder in folders for each in folder.parents}  # as the hidden root of a checkout is
        ignored, copies = _prefixes([*{*not_its_own} - above]), manifest["copies"] or {}
        explains = _explaining(manifest["command"], before)

        def change(path: str, old: Item | None, new: Item | None) -> Change:
            now = new.version if new else MISSING
            if old is None:
                return Change(path, MISSING, now, observed=True, unexplained=not explains(Path(path)))
            copy = self.folder / copies.get(path, "none")
            kept = keep(copy) if copy.exists() and copy.stat().st_size == old.size else None
            return Change(path, old.version, now, kept, mode=old.mode, modified=old.modified, observed=True)

        gone, came = [], []
        for path in before.keys() | after.items.keys():
            old, new = before.get(path), after.items.get(path)
            if _same(old, new) or (path + os.sep).startswith(ignored) or (new and new.is_file and new.touched > until):
                continue
            if old and new and ((old.is_file and new.is_file) or old.version == new.version):
                came.append(change(path, old, new))
            else:
                gone += [change(path, old, None)] if old else []
                came += [change(path, None, new)] if new else []
        changes = sorted(gone, key=lambda each: each.path, reverse=True) + sorted(came, key=lambda each: each.path)
        return Aftermath(changes, manifest["copies"] is not None, removed)

    def discard(self) -> None:
        self._manifest.unlink(missing_ok=True)
        shutil.rmtree(self.folder, ignore_errors=True)

    @property
    def _manifest(self) -> Path:
        return self.folder / "manifest.json"


def _prefixes(paths: Sequence[Path | str]) -> tuple[str, ...]:
    return tuple(f"{path}{os.sep}" for path in paths)


def _same(old: Item | None, new: Item | None) -> bool:
    if old and new and old.version == new.version:
        return old.touched == new.touched if old.is_file else old.mode == new.mode
    return False


def _explaining(command: str, before: Iterable[str]) -> Callable[[Path], bool]:
    """Whether a new file's name comes from the command: it stands there, or is an old file's with words from there."""
    old = {Path(path).name for path in before}
    stems = {Path(name).stem for name in old}
    words = set(WORD.findall(" ".join(part for part in re.split(r"""[\s'"/;&|<>()=]+""", command) if part not in old)))

    def explains(file: Path) -> bool:
        starts = (file.stem[:end] for end in range(len(file.stem), -1, -1))
        rest = file.stem.removeprefix(next((start for start in starts if start in stems), ""))
        own = set(WORD.findall(rest))
        return file.name in command or not rest or bool(own and own <= words)

    return explains
