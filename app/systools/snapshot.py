"""Folders as they were before a command, for telling afterwards what it changed and for undoing that."""

import json
import math
import os
import shutil
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from app.agent.changes import Change
from app.agent.guard import Guard, matches
from app.agent.versions import LINK, MISSING, standing_at
from app.base.durable import write_durably
from app.base.paths import make_private, printable
from app.desktop import trash
from app.systools.survey import LIBRARIES, TRASH, Item, Survey, survey

MOST_COPIES = 5000
PULSE_SECONDS = 1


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
    removed: list[str]
    """Hooks and start-up files that the command made, and that are in the trash."""


@dataclass(frozen=True)
class Snapshot:
    """It lies on disk, so that a command which a crash cut off can be looked into as well."""

    folder: Path

    @property
    def exists(self) -> bool:
        return self._manifest.exists()

    def take(self, folders: Sequence[Path], found: Survey, files: dict[str, Item] | None, sandboxed: bool) -> None:
        self.discard()
        make_private(self.folder)
        copies = {path: str(number) for number, path in enumerate(files or ())}
        for path, name in copies.items():
            with suppress(FileNotFoundError):
                shutil.copyfile(path, self.folder / name)
        manifest = {
            "folders": [*map(str, folders)],
            "items": found.items,
            "shielded": [*found.frozen, *found.hidden],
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
        shielded = _prefixes(after.hidden)
        if manifest["sandboxed"]:
            removed = _remove_planted(before, set(manifest["shielded"]), after, until)
            shielded = _prefixes([*manifest["shielded"], *removed, *after.hidden])
        copies = manifest["copies"] or {}

        def change(path: str, old: Item | None, new: Item | None) -> Change:
            if old is None:
                return Change(path, MISSING, new.version if new else MISSING, observed=True)
            copy = self.folder / copies.get(path, "none")
            kept = keep(copy) if copy.exists() and copy.stat().st_size == old.size else None
            return Change(
                path, old.version, new.version if new else MISSING, kept, None, None, old.mode, old.modified, True
            )

        gone, came = [], []
        for path in before.keys() | after.items.keys():
            old, new = before.get(path), after.items.get(path)
            if (path + os.sep).startswith(shielded) or _same(old, new) or (new and new.is_file and new.touched > until):
                continue
            if old and new and old.is_file and new.is_file:
                came.append(change(path, old, new))
            else:
                gone += [change(path, old, None)] if old else []
                came += [change(path, None, new)] if new else []
        changes = sorted(gone, key=lambda each: each.path, reverse=True) + sorted(came, key=lambda each: each.path)
        return Aftermath(changes, manifest["copies"] is not None, [*map(printable, removed)])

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
        return not old.is_file or old.touched == new.touched
    return False


def _remove_planted(before: dict[str, Item], shielded: set[str], after: Survey, until: float) -> list[str]:
    """Only what exists can be mounted read-only, and no link can. So the rest is put right afterwards."""
    links = {
        path: before[path].version for path in shielded if path in before and before[path].version.startswith(LINK)
    }
    swapped = {path: link for path, link in links.items() if standing_at(Path(path)) != link}
    removed = []
    for path in map(Path, (*after.frozen, *after.hidden)):
        new = str(path) in swapped or not (str(path) in shielded or path.name in LIBRARIES or matches(path, TRASH))
        if new and path.lstat().st_ctime_ns <= until:
            if path.is_symlink() or not (path.is_file() or path.is_dir()):
                path.unlink()
            else:
                path.chmod(0o700 if path.is_dir() else 0o600)
                trash.send(path)
            removed.append(str(path))
    for name, link in swapped.items():
        with suppress(FileExistsError):
            Path(name).symlink_to(link.removeprefix(LINK))
    return removed
