"""Reading requests within bounds, and answering them."""

import asyncio
import base64
import logging
import tempfile
import zlib
from collections.abc import AsyncIterator, Awaitable, Callable, Generator, Iterator, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response, StreamingResponse
from starlette.types import Receive, Scope, Send

from app.base.language import tr
from app.base.problem import Problem
from app.forge.client.wire import Failure, TooLarge, Unknown
from app.forge.control.control import BadCredential
from app.forge.server.parts import Lane
from app.forge.terms import MB, Unreachable

SILENCE_SECONDS = 60
LONGEST_JSON = MB
SENT_WHOLE = 2**18
PRIVATE = {"cache-control": "no-store", "x-content-type-options": "nosniff"}
log = logging.getLogger(__name__)

Model = TypeVar("Model", bound=BaseModel)


def secret(request: Request) -> str:
    """Git sends it as a password, under any name."""
    scheme, _, value = request.headers.get("authorization", "").partition(" ")
    if scheme.lower() == "bearer" and value:
        return value
    if scheme.lower() == "basic":
        with suppress(ValueError):
            return base64.b64decode(value).decode().partition(":")[2]
    raise Unknown(tr("This needs a credential. `deskhand project git` gives one."))


async def parsed(request: Request, kind: type[Model], most: int = LONGEST_JSON) -> Model:
    try:
        return kind.model_validate_json(b"".join([chunk async for chunk in body(request, most)]))
    except ValidationError as error:
        first = error.errors()[0]
        raise Problem(f"The request is not valid: {'.'.join(map(str, first['loc']))}: {first['msg']}.") from None


async def body(request: Request, most: int) -> AsyncIterator[bytes]:
    """Without its gzip, and refused as soon as it is known to be longer."""
    coding = request.headers.get("content-encoding", "identity").lower()
    if coding not in ("identity", "gzip", "x-gzip"):
        raise Problem("The request is compressed in another way than gzip.")
    unpacker = None if coding == "identity" else zlib.decompressobj(16 + zlib.MAX_WBITS)
    too_large = TooLarge(tr("This request may have {most:,} bytes.", most=most))
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    chunks, sent, unpacked = request.stream(), 0, 0
    try:
        while chunk := await asyncio.wait_for(anext(chunks), SILENCE_SECONDS):
            sent += len(chunk)
            while piece := unpacker.decompress(chunk, MB) if unpacker else chunk:
                unpacked += len(piece)
                if unpacked > most:
                    raise too_large
                yield piece
                chunk = unpacker.unconsumed_tail if unpacker else b""
            if sent > most:
                raise too_large
    except (ClientDisconnect, TimeoutError):
        raise Problem(tr("The request broke off.")) from None
    except zlib.error:
        raise Problem("The request is not valid gzip.") from None


@asynccontextmanager
async def spooled(chunks: AsyncIterator[bytes], folder: Path, lane: Lane) -> AsyncIterator[Iterator[bytes]]:
    """All of it is here before a thread takes it up, so a slow line holds none. The file has no name."""
    with tempfile.SpooledTemporaryFile(MB, dir=str(folder)) as file:
        size = 0
        async for chunk in chunks:
            if (size := size + len(chunk)) > MB:
                await lane(file.write, chunk)
            else:
                file.write(chunk)
        file.seek(0)
        yield iter(lambda: file.read(MB), b"")


def answer(value: object, media_type: str = "application/json") -> Response:
    return Response(to_json(value), headers=PRIVATE, media_type=media_type)


class Stream(StreamingResponse):
    """Made in a thread. Its start is read at once, so that an early failure still gets its status."""

    def __init__(
        self,
        chunks: Iterator[bytes],
        lane: Lane,
        media_type: str = "application/octet-stream",
        headers: Mapping[str, str] | None = None,
    ) -> None:
        self._chunks, self._lane, self._ended = chunks, lane, False
        super().__init__(self._all(self._next()), headers={**PRIVATE, **(headers or {})}, media_type=media_type)

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await super().__call__(scope, receive, send)
        except Problem as problem:  # the connection is cut, by which the client knows
            log.warning("An answer broke off: %s", problem)
        finally:
            if not self._ended and isinstance(self._chunks, Generator):
                with suppress(ValueError):  # a thread is still reading it, and drops it afterwards
                    await self._lane(self._chunks.close)

    async def _all(self, first: bytes) -> AsyncIterator[bytes]:
        yield first
        while not self._ended:
            yield await self._lane(self._next)

    def _next(self) -> bytes:
        held = bytearray()
        for chunk in self._chunks:
            held += chunk
            if len(held) >= SENT_WHOLE:
                return bytes(held)
        self._ended = True
        return bytes(held)


def guarded(handle: Callable[[Request], Awaitable[Response]]) -> Callable[[Request], Awaitable[Response]]:
    async def endpoint(request: Request) -> Response:
        try:
            return await handle(request)
        except BadCredential as problem:
            return _refusal(request, Unknown(str(problem)))
        except Problem as problem:
            return _refusal(request, problem)
        except OSError as error:
            log.warning("%s %s: %s", request.method, request.scope["path"][:200], error)
            return _refusal(request, Unreachable(tr("The server has trouble with its disk. Try again later.")))

    return endpoint


def _refusal(request: Request, problem: Problem) -> Response:
    failure = Failure.of(problem)
    headers = {**PRIVATE, **({"www-authenticate": 'Basic realm="Deskhand"'} if isinstance(problem, Unknown) else {})}
    if request.scope["path"].endswith("/info/refs"):  # Git shows plain text to the person
        return PlainTextResponse(f"{problem}\n", failure.status, headers)
    return Response(failure.model_dump_json(exclude_defaults=True), failure.status, headers, "application/json")
