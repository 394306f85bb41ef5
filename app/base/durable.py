"""Writing a file so that a crash leaves the old bytes or the new ones, never a part."""

import errno
import hashlib
import os
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path
from typing import BinaryIO

from app.base.language import tr

AT_FDCWD = -100
NO_REPLACING, EXCHANGING = (1, 4), (2, 2)
"""The flags of Linux and of macOS."""
UNSUPPORTED = (errno.EINVAL, errno.ENOSYS, errno.ENOTSUP)


def write_durably(path: Path, content: bytes) -> None:
    with replacing(path) as file:
        file.write(content)


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """What is written takes the path's place at the end of the block, with the old file's rights."""
    partial = staged(path)
    partial.unlink(missing_ok=True)
    try:
        with partial.open("xb") as file:
            if path.exists():
                copy_rights(path, partial)
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    sync_folder(path.parent)


def staged(path: Path) -> Path:
    """Where the new bytes gather. The name is always the same, so what a crash left there can be cleared away."""
    return path.with_name(f".deskhand-{hashlib.sha256(os.fsencode(path.name)).hexdigest()[:12]}.tmp")


def copy_durably(source: Path, target: Path, pulse: Callable[[], object] = bool) -> str:
    """Gives the SHA-256. A cloud placeholder, which has a size and yields no bytes, is never taken for the file."""
    digest = hashlib.sha256()
    with source.open("rb") as old, target.open("wb") as new:
        while block := old.read(2**20):
            pulse()
            digest.update(block)
            new.write(block)
        new.flush()
        os.fsync(new.fileno())
        sizes = {os.fstat(old.fileno()).st_size, old.tell(), os.fstat(new.fileno()).st_size}
    if len(sizes) > 1:
        target.unlink()
        raise OSError(errno.EIO, tr("It could not be copied whole; it may be online only, or in use"), str(source))
    return digest.hexdigest()


def rename_new(source: Path, target: Path) -> None:
    """Fails with `FileExistsError` if the name is taken, even by something that appears at this very moment."""
    if sys.platform == "win32":
        source.rename(target)
    elif (error := _special_rename()(os.fsencode(source), os.fsencode(target), NO_REPLACING)) in UNSUPPORTED:
        _reserve_and_rename(source, target)
    elif error:
        raise OSError(error, os.strerror(error), str(source))


def exchange(one: Path, other: Path) -> bool:
    """Swaps two files in one step. Says whether this system and disk can."""
    error = errno.ENOSYS
    if sys.platform != "win32":
        error = _special_rename()(os.fsencode(one), os.fsencode(other), EXCHANGING)
    if error and error not in UNSUPPORTED:
        raise OSError(error, os.strerror(error), str(other))
    return not error


@cache
def _special_rename() -> Callable[[bytes, bytes, tuple[int, int]], int]:
    """The system's own call, which Python lacks. It gives the number of the error."""
    import ctypes

    library = ctypes.CDLL(None, use_errno=True)

    def call(old: bytes, new: bytes, flags: tuple[int, int]) -> int:
        if hasattr(library, "renameat2"):
            return ctypes.get_errno() if library.renameat2(AT_FDCWD, old, AT_FDCWD, new, flags[0]) else 0
        if hasattr(library, "renamex_np"):
            return ctypes.get_errno() if library.renamex_np(old, new, flags[1]) else 0
        return errno.ENOSYS

    return call


def _reserve_and_rename(source: Path, target: Path) -> None:
    """For disks without that call, such as NFS."""
    folder = source.is_dir() and not source.is_symlink()
    target.mkdir() if folder else target.touch(exist_ok=False)
    try:
        source.rename(target)
    except OSError:
        target.rmdir() if folder else target.unlink()
        raise


def sync_folders(paths: Iterable[str]) -> None:
    """Those that hold the paths, as far as they are still there."""
    for folder in {Path(each).parent for each in paths}:
        with suppress(OSError):
            sync_folder(folder)


def copy_rights(source: Path, target: Path) -> None:
    """In a shared folder, a file's group and access list are what lets colleagues open it."""
    if sys.platform != "win32":
        found = source.stat()
        for owner in (-1, found.st_uid):
            with suppress(OSError):
                os.chown(target, owner, found.st_gid)
    shutil.copystat(source, target)
    os.utime(target)


def sync_folder(folder: Path) -> None:
    """Makes a new name in the folder outlast a power cut. Windows has no such call."""
    if sys.platform != "win32":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
