"""Writing a file so that a crash leaves the old bytes or the new ones, never a part."""

import errno
import hashlib
import os
import shutil
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO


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
                _copy_rights(path, partial)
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


def copy_durably(source: Path, target: Path) -> str:
    """Gives the SHA-256. A cloud placeholder, which has a size and yields no bytes, is never taken for the file."""
    digest = hashlib.sha256()
    with source.open("rb") as old, target.open("wb") as new:
        while block := old.read(2**20):
            digest.update(block)
            new.write(block)
        new.flush()
        os.fsync(new.fileno())
        sizes = {os.fstat(old.fileno()).st_size, old.tell(), os.fstat(new.fileno()).st_size}
    if len(sizes) > 1:
        target.unlink()
        raise OSError(errno.EIO, "It could not be copied whole; it may be online only, or in use", str(source))
    return digest.hexdigest()


def _copy_rights(source: Path, target: Path) -> None:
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
