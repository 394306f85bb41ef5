"""Moving a file or a folder so that nothing is overwritten, and the source goes only once its copy is verified."""

import errno
import hashlib
import os
import shutil
from pathlib import Path

from app.base.durable import copy_durably, staged, sync_folder
from app.base.problem import Problem
from app.systools.tracking import clear


def relocate(source: Path, target: Path) -> None:
    try:
        _rename(source, target)
    except OSError as error:
        if error.errno != errno.EXDEV:
            raise
        _copy_across(source, target)
        clear(source)
    sync_folder(source.parent)


def taken(source: Path, target: Path) -> bool:
    """On a disk that ignores letter case, a new spelling names the source itself."""
    respelt = str(source).casefold() == str(target).casefold() and os.path.lexists(target)
    return os.path.lexists(target) and not (respelt and os.path.samestat(source.lstat(), target.lstat()))


def _rename(source: Path, target: Path) -> None:
    if taken(source, target):
        raise Problem(f"{target} exists already, and nothing is overwritten.")
    source.rename(target)
    sync_folder(target.parent)


def _copy_across(source: Path, target: Path) -> None:
    partial = staged(target)
    before = _contents(source)
    clear(partial)
    try:
        if source.is_symlink():
            partial.symlink_to(source.readlink())
        elif source.is_dir():
            shutil.copytree(source, partial, symlinks=True, copy_function=_copy)
        else:
            _copy(source, partial)
        if _contents(source) != before:
            raise Problem(f"{source.name} changed while it was being copied, so it stays where it is.")
        _rename(partial, target)
    finally:
        clear(partial)


def _copy(source: Path | str, target: Path | str) -> None:
    if not Path(source).is_file():
        raise Problem(f"{source} is not an ordinary file, so it cannot go to another disk.")
    read = copy_durably(Path(source), Path(target))
    with Path(target).open("rb") as copy:
        if hashlib.file_digest(copy, "sha256").hexdigest() != read:
            raise Problem(f"The copy of {source} came out different, so it stays where it is.")
    shutil.copystat(source, target)


def _contents(path: Path) -> set[tuple[Path, int, int]]:
    paths = [path, *path.rglob("*")] if not path.is_symlink() else [path]
    return {(each, found.st_size, found.st_mtime_ns) for each in paths if (found := each.lstat())}
