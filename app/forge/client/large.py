"""Moving large files by the batch API of Git LFS."""

import asyncio
import hashlib
import secrets
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator, Mapping
from contextlib import asynccontextmanager
from dataclasses import replace
from pathlib import Path
from typing import Literal

import httpx

from app.base.language import tr
from app.base.problem import Problem
from app.forge import transfer
from app.forge.client.line import Call, Line, Pass
from app.forge.client.wire import LFS_TYPE, Action, Answer, Answers, Batch
from app.forge.remote import Moved
from app.forge.terms import MB, Missing, Pointer

AT_ONCE = 4
BATCH_FILES, BATCH_BYTES = 100, 64 * MB
"""Links are asked for shortly before their use, so that none expires while it waits on a slow line."""
LFS = {"accept": LFS_TYPE, "content-type": LFS_TYPE}

Item = tuple[Path, Pointer]


class Mover:
    def __init__(self, line: Line, entry: Pass, moved: Moved | None) -> None:
        self._line = line
        self._entry = entry
        self._moved = moved

    async def upload(self, files: Mapping[Path, Pointer]) -> None:
        once = {pointer.oid: (path, pointer) for path, pointer in files.items()}
        await self._each("upload", list(once.values()), self._send)

    async def download(self, files: Mapping[Path, Pointer]) -> None:
        await self._each("download", list(files.items()), self._fetch)

    async def _each(
        self,
        operation: Literal["upload", "download"],
        items: list[Item],
        move: Callable[[Path, Pointer, dict[str, Action]], Awaitable[None]],
    ) -> None:
        async def work(path: Path, pointer: Pointer, answer: Answer) -> None:
            try:
                if answer.error:
                    raise (Missing if answer.error.code == httpx.codes.NOT_FOUND else Problem)(answer.error.message)
                await move(path, pointer, answer.actions or {})
            finally:
                room.release()

        room = asyncio.Semaphore(AT_ONCE)
        try:
            async with asyncio.TaskGroup() as group:
                for some in _batches(items):
                    async with room:
                        batch = Batch(operation=operation, objects=[pointer for _, pointer in some])
                        call = Call("POST", "/info/lfs/objects/batch", batch, headers=LFS)
                        answers = await self._line.get(Answers, self._entry, call)
                    for item, answer in zip(some, answers.objects, strict=True):
                        await room.acquire()
                        group.create_task(work(*item, answer))
        except ExceptionGroup as failures:
            raise failures.exceptions[0] from None

    async def _send(self, path: Path, pointer: Pointer, actions: dict[str, Action]) -> None:
        async def body() -> AsyncIterator[bytes]:
            chunks = transfer.verified(pointer, transfer.read_large(path))
            while chunk := await asyncio.to_thread(next, chunks, b""):
                yield chunk
                if self._moved:
                    self._moved(len(chunk))

        long = pointer.size > BATCH_BYTES
        if action := actions.get("upload"):
            length = {"content-length": str(pointer.size)}
            async with self._act(action, Call("PUT", "", body, headers=length, long=long)) as reply:
                await reply.aread()
        if action := actions.get("verify"):
            async with self._act(action, Call("POST", "", pointer, headers=LFS, long=long)) as reply:
                await reply.aread()

    async def _fetch(self, path: Path, pointer: Pointer, actions: dict[str, Action]) -> None:
        async with self._act(actions["download"], Call("GET", "", headers={"accept-encoding": "identity"})) as reply:
            await take(reply, path, pointer, self._moved)

    @asynccontextmanager
    async def _act(self, action: Action, call: Call) -> AsyncIterator[httpx.Response]:
        """The credential goes only to the repository's own address."""
        own, _ = await self._entry(None)
        if action.href.startswith(f"{own}/"):
            opening = self._line.open(self._entry, replace(call, path=action.href.removeprefix(own)))
        else:
            opening = self._line.follow(replace(call, path=action.href, headers={**call.headers, **action.header}))
        async with opening as reply:
            yield reply


async def take(reply: httpx.Response, to: Path, pointer: Pointer | None = None, moved: Moved | None = None) -> None:
    """The file is there only once it is whole, and has the pointer's hash."""

    def write(chunk: bytes) -> None:
        digest.update(chunk)
        file.write(chunk)

    to.parent.mkdir(parents=True, exist_ok=True)
    partial, digest, size = to.with_name(f".deskhand-{secrets.token_hex(6)}.tmp"), hashlib.sha256(), 0
    try:
        with partial.open("xb") as file:
            async for chunk in reply.aiter_bytes(MB):
                size += len(chunk)
                if pointer and size > pointer.size:
                    break
                await asyncio.to_thread(write, chunk)
                if moved:
                    moved(len(chunk))
        if pointer and (digest.hexdigest(), size) != (pointer.oid, pointer.size):
            raise transfer.WrongContent(
                tr("{name} was damaged on its way from your team's server. Try again.", name=to.name)
            )
        partial.replace(to)
    finally:
        partial.unlink(missing_ok=True)


def _batches(items: list[Item]) -> Iterator[list[Item]]:
    some: list[Item] = []
    size = 0
    for item in items:
        some.append(item)
        size += item[1].size
        if len(some) == BATCH_FILES or size >= BATCH_BYTES:
            yield some
            some, size = [], 0
    if some:
        yield some
