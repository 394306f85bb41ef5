"""A look through folders: what is in them, what a command must not see, and what it must not change."""

import hashlib
import os
import stat
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from app.agent.guard import KEY_STORES, OWN_CODE, STARTS_BY_ITSELF, Guard, matches
from app.agent.versions import FOLDER, standing_of
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.forge import RESERVED

MOST_ITEMS = 200_000
LIBRARIES = ("node_modules", "site-packages")
NOT_ENTERED = ("*.git", ".hg", RESERVED, *LIBRARIES)
"""They are large, and read-only as a whole."""
TRASH = (".local/share/trash", ".trash", ".trash-*")


class Item(NamedTuple):
    version: str
    """As `app.agent.versions.standing_at` gives it."""
    mode: int
    size: int
    modified: int
    touched: int
    """When anything about it last changed, which no program can set back."""

    @property
    def is_file(self) -> bool:
        return stat.S_ISREG(self.mode)


@dataclass
class Survey:
    items: dict[str, Item] = field(default_factory=dict)
    """Parents come before what they hold. Nothing within a hidden folder is listed."""
    hidden: list[str] = field(default_factory=list)
    frozen: list[str] = field(default_factory=list)
    """Hooks, start-up files and programs, without what they hold. A link stands for its target too."""

    @property
    def state(self) -> str:
        digest = hashlib.sha256()
        for path, item in self.items.items():
            digest.update(os.fsencode(f"{path}\0{item.version}\0{item.touched if item.is_file else ''}\0"))
        return digest.hexdigest()


def survey(guard: Guard, folders: Sequence[Path]) -> Survey:
    """The folders are resolved, and one lies within another only where that other hides it."""
    found = Survey()
    if not folders:
        return found
    closed = {*map(str, guard.closed), *_linked(KEY_STORES)}
    installed = [str(OWN_CODE), sys.prefix, *filter(os.path.isabs, os.get_exec_path())]
    programs = {*(os.path.realpath(each) for each in installed), *_linked(STARTS_BY_ITSELF)}
    programs.add(str(Path.home().resolve() / "bin"))  # shells put it on their path once it exists
    twins: set[tuple[int, int]] | None = None
    off_limits = guard.off_limits()
    for folder in map(str, folders):
        fixed = matches(folder, STARTS_BY_ITSELF) or any(Path(folder).is_relative_to(each) for each in programs)
        found.frozen += [folder] * fixed
        open_folders = [(folder, fixed)]
        while open_folders:
            parent, fixed = open_folders.pop()
            for path, at in _listing(parent, found.hidden):
                if len(found.items) >= MOST_ITEMS:
                    raise Problem(
                        tr(
                            "{folder} holds more than {most_items:,} files. Work in a smaller folder.",
                            folder=folder,
                            most_items=MOST_ITEMS,
                        )
                    )
                item = _item(path, at)
                if at.st_nlink > 1 and item.is_file:
                    twins = guard.inodes() if twins is None else twins
                special = not (item.is_file or stat.S_ISDIR(at.st_mode) or stat.S_ISLNK(at.st_mode))
                secret = (
                    path in closed
                    or off_limits.holds(path)
                    or matches(path, (*KEY_STORES, *TRASH))
                    or (at.st_dev, at.st_ino) in (twins or ())
                )
                if (
                    special or guard.unseen.holds(path) or (secret and not stat.S_ISLNK(at.st_mode))
                ):  # a socket is a way out
                    found.hidden.append(path)
                    continue
                found.items[path] = item
                runs = not fixed and (
                    secret or path in programs or matches(path, (*STARTS_BY_ITSELF, RESERVED, *LIBRARIES))
                )
                found.frozen += [path] * (runs or (fixed and stat.S_ISLNK(at.st_mode)))
                if item.version == FOLDER and matches(Path(path).name, NOT_ENTERED):
                    found.frozen += [str(hook) for hook in sorted(Path(path).glob("hooks/*")) if hook.is_symlink()]
                    found.hidden += off_limits.within(path)
                elif item.version == FOLDER:
                    open_folders.append((path, fixed or runs))
    return found


def _listing(folder: str, unreadable: list[str]) -> Iterator[tuple[str, os.stat_result]]:
    """A folder that cannot be listed could hold anything, and a command could open it up."""
    try:
        with os.scandir(folder) as listing:
            paths = sorted(entry.path for entry in listing)
    except PermissionError:
        unreadable.append(folder)
        return
    for path in paths:
        with suppress(FileNotFoundError):
            yield path, os.lstat(path)


def _item(path: str, at: os.stat_result) -> Item:
    return Item(standing_of(path, at), at.st_mode, at.st_size, at.st_mtime_ns, at.st_ctime_ns)


def _linked(patterns: tuple[str, ...]) -> list[str]:
    """People keep such files elsewhere under plain names, and link to them from their home folder."""
    links = [*Path.home().glob(".*"), *Path.home().glob(".config/*")]
    return [os.path.realpath(link) for link in links if link.is_symlink() and matches(link, patterns)]
