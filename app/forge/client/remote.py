"""`Remote` over HTTP. A commit travels as Git's own pack, in one request whose answer is the change or the reason."""

import asyncio
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import closing
from pathlib import Path
from typing import IO

from app.forge import transfer
from app.forge.client import large
from app.forge.client.line import Call, Line, Pass, read
from app.forge.client.wire import HEAD, Accepted, Issued, Named
from app.forge.contract import size_violation
from app.forge.remote import Moved
from app.forge.terms import MB, Breach, Head, Parses, Pointer
from app.protocol.forge import Change, Sieve
from app.protocol.projects import GitAccess


class HttpRemote:
    def __init__(self, line: Line, entry: Pass, issue: Callable[[], Awaitable[Issued]]) -> None:
        self._line = line
        self._entry = entry
        self._issue = issue

    async def head(self) -> Head:
        return await self._line.get(Head, self._entry, Call("GET", "/head"))

    async def fetch(self, into: Path, have: str | None) -> Head:
        with _spool(into) as pack:
            async with self._line.open(self._entry, Call("GET", "/snapshot", query={"have": have or ""})) as reply:
                head = read(Head, reply.headers.get(HEAD, ""), reply)
                async for chunk in reply.aiter_bytes():
                    pack.write(chunk)
            if pack.tell():
                pack.seek(0)
                await asyncio.to_thread(transfer.take_pack, into, iter(lambda: pack.read(MB), b""))
        return head

    async def push(self, source: Path, base: str | None, commit: str, key: str) -> Change:
        def pack_up() -> None:
            with closing(transfer.pack_commit(source, base, commit)) as chunks:
                for chunk in chunks:
                    pack.write(chunk)

        async def body() -> AsyncIterator[bytes]:
            pack.seek(0)
            while chunk := pack.read(MB):
                yield chunk

        with _spool(source) as pack:
            await asyncio.to_thread(pack_up)
            query, length = {"base": base or "", "commit": commit, "key": key}, {"content-length": str(pack.tell())}
            call = Call("POST", "/push", body, query, length, long=pack.tell() > 2 * MB)
            return await self._line.get(Change, self._entry, call)

    async def accepted(self, key: str) -> Change | None:
        return (await self._line.get(Accepted, self._entry, Call("GET", "/accepted", query={"key": key}))).change

    async def upload(self, files: Mapping[Path, Pointer], moved: Moved | None = None) -> None:
        if not files:
            return
        limits = (await self.head()).limits
        if found := [each for path, it in files.items() if (each := size_violation(path.name, it.size, limits))]:
            raise Breach(found)
        await large.Mover(self._line, self._entry, moved).upload(files)

    async def download(self, files: Mapping[Path, Pointer], moved: Moved | None = None) -> None:
        await large.Mover(self._line, self._entry, moved).download(files)

    async def changes(self, sieve: Sieve) -> list[Change]:
        return await self._line.get(list[Change], self._entry, Call("POST", "/changes", sieve))

    async def blob(self, id: str) -> bytes:
        return await self._line.do(self._entry, Call("GET", "/blob", query={"id": id}))

    async def erase(self, path: str) -> None:
        await self._line.do(self._entry, Call("POST", "/erase", Named(name=path), long=True))

    async def parses(self, cursor: int) -> Parses:
        return await self._line.get(Parses, self._entry, Call("GET", "/parses", query={"cursor": cursor}))

    async def text(self, key: str, to: Path) -> None:
        async with self._line.open(self._entry, Call("GET", "/text", query={"key": key})) as reply:
            await large.take(reply, to)

    async def git_access(self) -> GitAccess:
        issued = await self._issue()
        return GitAccess(url=issued.url, username="deskhand", password=issued.secret, expires=issued.expires)


def _spool(folder: Path) -> IO[bytes]:
    return tempfile.SpooledTemporaryFile(MB, dir=str(folder))
