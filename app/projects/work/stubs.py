"""The pointers in a checkout. What a command makes of one never takes the place of the real file."""

import stat
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from app.base.durable import write_durably
from app.forge import pointers
from app.forge.terms import Pointer
from app.projects.sync.objects import POINTER_BYTES
from app.projects.work.copies import copy_aside


def pointer_at(file: Path) -> Pointer | None:
    with suppress(OSError):
        found = file.lstat()
        if stat.S_ISREG(found.st_mode) and found.st_size in POINTER_BYTES:
            return pointers.parsed(file.read_bytes())
    return None


def of(checkout: Path, paths: Iterable[str]) -> dict[str, Pointer]:
    return {path: pointer for path in paths if (pointer := pointer_at(checkout / path))}


def put_back(checkout: Path, before: Mapping[str, Pointer], aside: Path) -> list[str]:
    """Gives those that were rewritten. Moving, deleting and fetching them is fine."""
    known, rewritten = {(each.oid, each.size) for each in before.values()}, []
    for path, pointer in before.items():
        file = checkout / path
        if (now := pointer_at(file)) and (now.oid, now.size) in known:
            continue
        if file.is_file() and file.resolve() == file and pointers.of_file(file) != pointer:
            copy_aside(checkout, path, aside)
            write_durably(file, pointers.written(pointer))
            rewritten.append(path)
    return rewritten
