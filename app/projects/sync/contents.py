"""Moving the content of files between this computer and a forge. Large ones pass through, and none is kept."""

import asyncio
import hashlib
import io
import shutil
import tempfile
from collections.abc import AsyncIterator, Callable, Collection, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path
from typing import BinaryIO

from app.base.language import tr
from app.base.problem import Problem
from app.forge import pointers
from app.forge.remote import Moved, Remote
from app.forge.terms import MB, Limits, Missing
from app.projects.sync import lines
from app.projects.sync.files import File, Files, batches, blob_id, of_blob, of_content, of_pointer
from app.projects.sync.objects import Objects, remove

IN_MEMORY, ON_DISK = 8 * MB, 256 * MB
"""How much is handled at a time."""

Source = Callable[[], BinaryIO]


class Unsteady(Problem):
    def __init__(self, path: str) -> None:
        super().__init__(tr("{path} is still being written. Save again when that is done.", path=path))
        self.path = path


class Contents:
    def __init__(self, objects: Objects, remote: Remote, scratch: Path) -> None:
        self._objects = objects
        self._remote = remote
        self._scratch = scratch

    async def blobs(self, ids: Collection[str]) -> dict[str, bytes]:
        found = await asyncio.to_thread(self._objects.read, ids)
        return found | {id: await self._remote.blob(id) for id in ids if id not in found}

    async def read(self, file: File) -> bytes:
        if not file.oid:
            return (await self.blobs([file.blob]))[file.blob]
        with self.scratch() as folder:
            await self.copy({folder / "file": file})
            return await asyncio.to_thread((folder / "file").read_bytes)

    async def copy(self, files: Mapping[Path, File], moved: Moved | None = None) -> None:
        if large := {to: pointer for to, file in files.items() if (pointer := file.pointer)}:
            await self._remote.download(large, moved)
        for batch in batches({str(to): file for to, file in files.items() if not file.oid}, IN_MEMORY):
            await asyncio.to_thread(_write, batch, await self.blobs({file.blob for file in batch.values()}))

    async def upload(self, files: Files, sources: Mapping[str, Source], moved: Moved | None = None) -> None:
        """Copies go out, since the person may be changing the files."""
        for batch in batches(files, ON_DISK):
            with self.scratch() as folder:
                await asyncio.to_thread(_copy_out, batch, sources, folder)
                copies = {folder / each.oid: each for file in batch.values() if (each := file.pointer)}
                await self._remote.upload(copies, moved)

    async def take(self, files: Files, sources: Mapping[str, Source]) -> None:
        """Puts their blobs into the repository. One without a source is an older version."""
        small = {path: file._replace(size=0) if file.oid else file for path, file in files.items()}
        for batch in batches(small, IN_MEMORY, 10_000):
            older = await self.blobs({f.blob for path, f in batch.items() if not f.oid and path not in sources})
            contents = (older.get(files[path].blob) or _blob(path, files[path], sources) for path in batch)
            await asyncio.to_thread(self._objects.write, contents)

    async def add(self, path: Path, limits: Limits, like: File) -> File:
        def identify() -> File:
            with path.open("rb") as content:
                return of_content(content, limits, like)

        file = await asyncio.to_thread(identify)
        if pointer := file.pointer:
            await self._remote.upload({path: pointer})
        await self.take({"": file}, {"": lambda: path.open("rb")})
        return file

    async def enlarged(self, file: File) -> File:
        """The same content, in LFS."""
        with self.scratch() as folder:
            await self.copy({folder / "file": file})
            pointer = await asyncio.to_thread(pointers.of_file, folder / "file")
            await self._remote.upload({folder / "file": pointer})
        await self.take({"": (large := of_pointer(pointer, file.mode))}, {})
        return large

    async def merged(self, path: str, base: File, ours: File, theirs: File, limits: Limits) -> File | None:
        async with self._texts(path, base, ours, theirs) as texts:
            if texts:
                (old, mine, other), result = texts, texts[0].with_name("result")
                if await asyncio.to_thread(lines.merge, path, old, mine, other, result):
                    return await self.add(result, limits, theirs)
        return None

    async def akin(self, path: str, old: File, new: File) -> bool:
        async with self._texts(path, old, new) as texts:
            return not texts or await asyncio.to_thread(lines.akin, *texts)

    async def passes_over(self, path: str, earlier: File, later: File, source: Source) -> bool:
        """Whether the text in `source` was edited from the earlier version."""
        async with self._texts(path, earlier, later) as texts:
            if not texts:
                return False
            await asyncio.to_thread(_copy, source, edited := texts[0].with_name("edited"))
            return await asyncio.to_thread(lines.passes_over, texts[0], texts[1], edited)

    @asynccontextmanager
    async def _texts(self, path: str, oldest: File, *others: File) -> AsyncIterator[list[Path]]:
        """Copies of these versions, or none where they cannot be compared line by line."""
        versions = oldest, *others
        if any(file.link for file in versions) or not lines.mergeable(path, *(file.size for file in versions)):
            yield []
            return
        with self.scratch() as folder:
            copies = [folder / str(at) for at in range(len(versions))]
            await self.copy(dict(zip(copies[1:], others, strict=True)))
            try:
                await self.copy({copies[0]: oldest})
            except Missing:  # it was erased, or was never more than this computer's
                copies = []
            yield copies

    async def versions(self, blobs: Collection[str]) -> dict[str, File]:
        """Those from the forge are kept here, since they are about to be used."""
        found, ids = dict[str, File](), [*blobs]
        for at in range(0, len(ids), 32):
            contents = await self.blobs(ids[at : at + 32])
            await asyncio.to_thread(self._objects.write, contents.values())
            found |= {id: of_blob(content) for id, content in contents.items()}
        return found

    @contextmanager
    def scratch(self) -> Iterator[Path]:
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        try:
            yield folder
        finally:
            remove(folder)


def of_bytes(content: bytes) -> Source:
    return lambda: io.BytesIO(content)


def _write(files: Files, blobs: Mapping[str, bytes]) -> None:
    for to, file in files.items():
        Path(to).write_bytes(blobs[file.blob])


def _blob(path: str, file: File, sources: Mapping[str, Source]) -> bytes:
    if pointer := file.pointer:
        return pointers.written(pointer)
    if not file.size:
        return b""
    with _opened(path, sources) as source:
        content = source.read(file.size + 1)
    if blob_id(content) != file.blob:
        raise Unsteady(path)
    return content


def _copy(source: Source, to: Path) -> None:
    with source() as content, to.open("wb") as copy:
        shutil.copyfileobj(content, copy)


def _copy_out(files: Files, sources: Mapping[str, Source], folder: Path) -> None:
    for path, file in files.items():
        digest = hashlib.sha256()
        with _opened(path, sources) as source, (folder / str(file.oid)).open("wb") as copy:
            while copy.tell() <= file.size and (block := source.read(MB)):
                digest.update(block)
                copy.write(block)
        if digest.hexdigest() != file.oid:
            raise Unsteady(path)


def _opened(path: str, sources: Mapping[str, Source]) -> BinaryIO:
    try:
        return sources[path]()
    except OSError:
        raise Unsteady(path) from None
