"""Writing a file so that a crash leaves the old bytes or the new ones, never a part."""

import os
import secrets
import shutil
import sys
from contextlib import suppress
from pathlib import Path


def write_durably(path: Path, content: bytes) -> None:
    partial = path.with_name(f".deskhand-{secrets.token_hex(6)}.tmp")
    try:
        with partial.open("xb") as file:
            if path.exists():
                _copy_rights(path, partial)
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
    sync_folder(path.parent)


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
