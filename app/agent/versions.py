"""Telling whether a file has changed."""

import asyncio
import hashlib
import os
import stat
from pathlib import Path

MISSING = "missing"
FOLDER = "folder"
LINK = "link to "
LARGEST_HASHED = 32 * 2**20


def version_of_bytes(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def version_now(path: Path) -> str:
    """The hash of the bytes. A file that is too large to be replaced goes by its size and time instead."""
    try:
        found = path.stat()
    except (FileNotFoundError, NotADirectoryError):
        return MISSING
    if not stat.S_ISREG(found.st_mode) or found.st_size > LARGEST_HASHED:
        return stamp_of(found)
    return version_of_bytes(path.read_bytes())


def stamp_of(found: os.stat_result) -> str:
    return f"{found.st_size}-{found.st_mtime_ns}"


def standing_at(path: Path) -> str:
    """What is at a path, without following a link and without reading a file."""
    try:
        found = path.lstat()
    except (FileNotFoundError, NotADirectoryError):
        return MISSING
    return standing_of(path, found)


def standing_of(path: Path | str, found: os.stat_result) -> str:
    """The same for a caller that has its `lstat` already."""
    if stat.S_ISLNK(found.st_mode):
        return LINK + os.readlink(path)  # noqa: PTH115 - exactly as it is written
    return FOLDER if stat.S_ISDIR(found.st_mode) else stamp_of(found)


def stands_at(path: Path, version: str) -> bool:
    """`version` is one that `standing_at` or `version_now` gave."""
    now = standing_at(path)
    return now == version or (now[0].isdigit() and len(version) == 64 and version_now(path) == version)


async def version(path: Path) -> str:
    return await asyncio.to_thread(version_now, path)
