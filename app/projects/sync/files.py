"""A project's files as Git knows them."""

import hashlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import accumulate
from typing import BinaryIO, NamedTuple

from app.forge import pointers
from app.forge.contract import SNIFF, belongs_in_lfs
from app.forge.terms import MB, Limits, Pointer

REGULAR, PROGRAM, LINK = "100644", "100755", "120000"
ATTRIBUTES = ".gitattributes"


class File(NamedTuple):
    blob: str
    size: int
    """Of the content, also where the blob is a pointer to it."""
    oid: str | None = None
    """Set for a file in LFS."""
    mode: str = REGULAR

    @property
    def pointer(self) -> Pointer | None:
        return Pointer(oid=self.oid, size=self.size) if self.oid else None

    @property
    def link(self) -> bool:
        return self.mode == LINK


Files = Mapping[str, File]
Edits = dict[str, File | None]
"""A path without a file is deleted."""


@dataclass(frozen=True)
class Snapshot:
    commit: str | None = None
    number: int = 0
    erasures: int = 0
    limits: Limits = field(default_factory=Limits)
    files: Files = field(default_factory=dict)
    attributes: Files = field(default_factory=dict)
    """Git's own `.gitattributes` files, which no checkout shows."""


def blob_id(content: bytes) -> str:
    return hashlib.sha1(b"blob %d\0%b" % (len(content), content), usedforsecurity=False).hexdigest()


def of_blob(content: bytes, mode: str = REGULAR) -> File:
    pointer = None if mode == LINK else pointers.parsed(content)
    return of_pointer(pointer, mode) if pointer else File(blob_id(content), len(content), None, mode)


def of_pointer(pointer: Pointer, mode: str = REGULAR) -> File:
    return File(blob_id(pointers.written(pointer)), pointer.size, pointer.oid, mode)


def of_content(source: BinaryIO, limits: Limits, like: File | None = None) -> File:
    """Where the content is that of `like`, it is that file, whichever way Git holds it."""
    most, mode = int(limits.plain_file_mb * MB), like.mode if like and not like.link else REGULAR
    start = source.read(max(most, SNIFF, like.size if like and not like.oid else 0) + 1)
    if like and not like.oid and not like.link and blob_id(start) == like.blob:
        return like
    # What only looks like a pointer goes behind a real one, or it would be taken for the file that it names.
    plain = not belongs_in_lfs(len(start), start, limits) and not pointers.parsed(start)
    digest, size = hashlib.sha256(start), len(start)
    while block := source.read(MB):
        digest.update(block)
        size += len(block)
    if like and like.oid == digest.hexdigest():
        return like
    if plain and size == len(start):
        return File(blob_id(start), size, None, mode)
    return of_pointer(Pointer(oid=digest.hexdigest(), size=size), mode)


def same(one: File | None, other: File | None) -> bool:
    return (one and (one.blob, one.link)) == (other and (other.blob, other.link))


def name_of(path: str) -> str:
    return path.rpartition("/")[2]


def folders_of(path: str) -> Iterator[str]:
    """From the outermost inwards."""
    return accumulate(path.split("/")[:-1], "{}/{}".format)


def within(path: str, places: Iterable[str]) -> bool:
    """The empty place is the whole project."""
    return any(not place or path == place or path.startswith(f"{place}/") for place in places)


def batches(files: Files, most_bytes: int, most_files: int = 1000) -> Iterator[dict[str, File]]:
    batch: dict[str, File] = {}
    size = 0
    for path, file in files.items():
        if batch and (size + file.size > most_bytes or len(batch) == most_files):
            yield batch
            batch, size = {}, 0
        batch[path] = file
        size += file.size
    if batch:
        yield batch
