"""Looking at a folder: which files are in it, and which of them are still arriving."""

import os
import stat
import sys
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path

import psutil

from app.agent.versions import stamp_of
from app.base.paths import printable

UNFINISHED = (
    ".part",
    ".partial",
    ".crdownload",
    ".download",
    ".opdownload",
    ".filepart",
    ".tmp",
    ".!qb",
    ".aria2",
    "~",
)
NOT_WORK = ("thumbs.db", "desktop.ini")


def listing(folder: Path) -> dict[str, str]:
    """The files directly in the folder, each with its size and time. A link is no file: it may lead anywhere."""
    found = {}
    with os.scandir(folder) as entries:
        for entry in entries:
            with suppress(FileNotFoundError):
                if stat.S_ISREG((at := entry.stat(follow_symlinks=False)).st_mode):
                    found[entry.name] = stamp_of(at)
    return {name: stamp for name, stamp in found.items() if _is_whole(name, found)}


def _is_whole(name: str, names: Collection[str]) -> bool:
    """Browsers and sync programs write under another name, and some put an empty file in its place meanwhile."""
    passing = name.startswith((".", "~$")) or name.lower().endswith(UNFINISHED) or name.lower() in NOT_WORK
    return not passing and printable(name) == name and not any(name + ending in names for ending in UNFINISHED)


def being_written(files: Collection[Path]) -> set[Path]:
    """A copy that stalls looks finished by its size. macOS offers no way to tell."""
    busy: set[Path] = set()
    if sys.platform == "linux" and files:
        for process in psutil.process_iter():
            with suppress(psutil.Error):
                busy |= {Path(each.path) for each in process.open_files() if each.mode != "r"}
    elif sys.platform == "win32":
        for file in files:
            try:
                file.open("rb").close()
            except OSError:
                busy.add(file)
    return busy & set(files)
