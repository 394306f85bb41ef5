"""Moving and copying so that nothing is overwritten, and a source goes only once its copy is verified."""

import errno
import filecmp
import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from app.agent.versions import FOLDER, LINK, MISSING, standing_at
from app.base.durable import copy_durably, rename_new, staged, sync_folder
from app.base.language import tr
from app.base.problem import Problem
from app.desktop.cloud import is_placeholder

LITTER = (".DS_Store", "Thumbs.db")
"""What a file manager leaves in a folder that it merely shows."""
COARSEST_NANOSECONDS = 2 * 10**9
"""FAT keeps times to two seconds."""

Pulse = Callable[[], object]
"""Called between blocks. It raises to end the work."""


def relocate(source: Path, target: Path, pulse: Pulse = bool) -> None:
    """A plain rename is left for the caller to sync, once for many."""
    try:
        rename(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        try:
            copy_verified(source, staged(target), pulse)
            rename(staged(target), target)
        finally:
            clear(staged(target))
        sync_folder(target.parent)
        try:
            _retire(source)
        except OSError:
            if os.path.lexists(source):
                clear(target)
                raise


def finish_relocating(source: Path, target: Path) -> None:
    """Clears up after a move that was cut off. One to another disk may have left the same on both."""
    for each in (source, target):
        clear(staged(each))
    with suppress(FileNotFoundError, NotADirectoryError):
        if source.lstat().st_dev != target.lstat().st_dev and _same(source, target):
            _retire(source)


def taken(source: Path, target: Path) -> bool:
    """On a disk that ignores letter case, a new spelling names the source itself."""
    respelt = str(source).casefold() == str(target).casefold() and os.path.lexists(target)
    return os.path.lexists(target) and not (respelt and os.path.samestat(source.lstat(), target.lstat()))


def rename(source: Path, target: Path) -> None:
    try:
        rename_new(source, target)
    except FileExistsError:
        if taken(source, target):
            raise Problem(tr("{target} exists already, and nothing is overwritten.", target=target)) from None
        source.rename(target)


def copy_verified(source: Path, target: Path, pulse: Pulse = bool) -> None:
    """`target` is a staged name. Links are copied as links."""
    before = contents(source)
    clear(target)
    if source.is_symlink():
        target.symlink_to(source.readlink())
    elif source.is_dir():
        try:
            shutil.copytree(source, target, symlinks=True, copy_function=partial(_copy, pulse=pulse))
        except shutil.Error as error:
            raise Problem(
                tr("Not all of {name} could be copied: {args}.", name=source.name, args=error.args[0][0][2])
            ) from None
    else:
        _copy(source, target, pulse)
    if contents(source) != before:
        raise Problem(tr("{name} changed while it was being copied, so it stays where it is.", name=source.name))


def keep_origin(source: Path, target: Path) -> None:
    """Windows notes that a file came from the internet, and Office then opens it in Protected View."""
    if sys.platform == "win32":
        with suppress(OSError):
            shutil.copyfile(f"{source}:Zone.Identifier", f"{target}:Zone.Identifier")


def arrived(path: Path, version: str) -> bool:
    """Whether what was moved stands at the path, whose disk may have rounded its time."""
    now = standing_at(path)
    if now == version or not (now[0].isdigit() and version[0].isdigit()):
        return now == version
    (size, _, time), (old_size, _, old_time) = now.partition("-"), version.partition("-")
    return size == old_size and time.endswith("00") and abs(int(time) - int(old_time)) <= COARSEST_NANOSECONDS


def contents(path: Path) -> str:
    """A digest of the names, sizes and times in a folder."""
    lines = sorted(f"{each.relative_to(path)}\0{standing_at(each)}" for each in below(path) if each.name not in LITTER)
    return hashlib.sha256(os.fsencode("\0".join(lines))).hexdigest()


def below(path: Path) -> Iterator[Path]:
    """The path and all that it holds. No link is followed."""
    waiting = [path]
    while waiting:
        yield (each := waiting.pop())
        if standing_at(each) == FOLDER:
            waiting += sorted(each.iterdir(), reverse=True)


def clear(path: Path) -> None:
    """Removes something of Deskhand's own making."""
    if standing_at(path) == FOLDER:
        for each in below(path):
            if standing_at(each) == FOLDER or (sys.platform == "win32" and not each.is_symlink()):
                with suppress(OSError):
                    each.chmod(0o700)  # it may be the copy of something read-only
        shutil.rmtree(path)
    elif os.path.lexists(path):
        path.unlink()


def _retire(source: Path) -> None:
    """A folder goes in one step, so that a crash never leaves half of it under its name."""
    clear(staged(source))
    source.rename(staged(source))
    clear(staged(source))


def _copy(source: Path | str, target: Path | str, pulse: Pulse) -> None:
    source, target = Path(source), Path(target)
    if not source.is_file():
        raise Problem(tr("{source} is not an ordinary file, so it cannot be copied.", source=source))
    if is_placeholder(source):
        raise Problem(tr("{source} is online only. Download it first.", source=source))
    read = copy_durably(source, target, pulse)
    with target.open("rb") as copy:
        if hashlib.file_digest(copy, "sha256").hexdigest() != read:
            raise Problem(tr("The copy of {source} came out different, so it stays where it is.", source=source))
    keep_origin(source, target)
    found = source.stat()
    with suppress(PermissionError):  # some disks have no rights
        os.utime(target, ns=(found.st_atime_ns, found.st_mtime_ns))
        shutil.copystat(source, target)


def _same(source: Path, target: Path) -> bool:
    def same(one: Path, other: Path) -> bool:
        this, that = standing_at(one), standing_at(other)
        if any(each in (FOLDER, MISSING) or each.startswith(LINK) for each in (this, that)):
            return this == that
        return filecmp.cmp(one, other, shallow=False)

    return all(same(each, target / each.relative_to(source)) for each in below(source))
