"""Telling whether a file has changed."""

import asyncio
import hashlib
import stat
from pathlib import Path

MISSING = "missing"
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
        return f"{found.st_size}-{found.st_mtime_ns}"
    return version_of_bytes(path.read_bytes())


async def version(path: Path) -> str:
    return await asyncio.to_thread(version_now, path)
