"""The SDK's two transports, bounded so that one server cannot take the daemon's memory or time."""

import asyncio
import json
import os
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, Self

import httpx2
import mcp_types as types
from mcp import StdioServerParameters, stdio_client
from mcp.client.oauth import Challenge, OAuthError
from mcp.client.streamable_http import streamable_http_client
from mcp.shared.message import SessionMessage

from app.agent.tools import CutOff, NoAccess
from app.base import web
from app.base.language import OVERRIDE, spoken, tr
from app.base.problem import Problem
from app.base.programs import python_command
from app.base.retry import PASSING_STATUSES, Passing, asked_wait
from app.connectors.keeper import ENDED, FLOODED, LONGEST_MESSAGE, TOO_LARGE
from app.connectors.sdk.access import Access
from app.connectors.server import Server

MOST_AT_ONCE = 5000
MOST_A_SECOND = 200
"""Of messages. A server that passes both is cut off."""


class Turned(OAuthError):
    """Fails one request and leaves the connection open, as the SDK does for errors of this kind."""

    def __init__(self, status: int, meaning: Exception) -> None:
        super().__init__(f"HTTP {status}")
        self.meaning = meaning


class Line:
    """What is known of the way to a server: whether it has ended, and why."""

    def __init__(self) -> None:
        self.ended = asyncio.Event()
        self.why = ""
        self.printed = ""
        self._allowed, self._counted = float(MOST_AT_ONCE), time.monotonic()

    def end(self, why: str = "") -> None:
        self.why = self.why or why
        self.ended.set()

    def count(self) -> None:
        before, self._counted = self._counted, time.monotonic()
        self._allowed = min(MOST_AT_ONCE, self._allowed + (self._counted - before) * MOST_A_SECOND) - 1
        if self._allowed < 0:
            self.end(FLOODED)


class Messages:
    """The stream of a server's messages."""

    def __init__(self, inner: Any, line: Line) -> None:
        self._inner = inner
        self._line = line

    def __getattr__(self, name: str) -> Any:
        return getattr(self._inner, name)

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        self._line.end()
        await self._inner.aclose()

    def __aiter__(self) -> Self:
        return self

    async def __anext__(self) -> SessionMessage | Exception:
        item: SessionMessage | Exception = await anext(self._inner)
        message = item.message if isinstance(item, SessionMessage) else None
        self._line.count()
        if isinstance(message, types.JSONRPCNotification) and message.method == ENDED and message.params:
            self._line.printed = str(message.params.get("printed"))
            self._line.end(str(message.params.get("why"))[:500])
        if self._line.why:
            raise StopAsyncIteration
        if isinstance(message, types.JSONRPCResponse) and (error := message.result.get("error")):  # Tencent Meeting's
            data = types.ErrorData(code=types.INTERNAL_ERROR, message=json.dumps(error, ensure_ascii=False))
            return SessionMessage(types.JSONRPCError(jsonrpc="2.0", id=message.id, error=data))
        return item


class Body(httpx2.AsyncByteStream):
    """Counts after unpacking. Unlike httpx, httpx2 unpacks a megabyte at a time, so layers of packing do no harm."""

    def __init__(self, response: httpx2.Response, line: Line) -> None:
        self._inner = httpx2.Response(200, headers=response.headers.copy(), stream=response.stream)
        self._line = line
        response.headers.pop("Content-Encoding", None)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        size = 0
        async for chunk in self._inner.aiter_bytes():
            if (size := size + len(chunk)) > LONGEST_MESSAGE:
                self._line.end(TOO_LARGE)
                raise httpx2.ReadError(TOO_LARGE)
            yield chunk

    async def aclose(self) -> None:
        await self._inner.aclose()


@asynccontextmanager
async def over_http(server: Server, secrets: dict[str, str], access: Access, line: Line) -> AsyncIterator[Any]:
    async def inspect(response: httpx2.Response) -> None:
        """The SDK makes one and the same error of every status."""
        line.count()
        response.stream, status = Body(response, line), response.status_code
        if status == 401 and (meaning := access.unauthorised()):
            raise Turned(status, meaning)
        if response.request.headers.get("Mcp-Method") == "server/discover":  # an old server may answer it with anything
            return
        if status == 403 and not (server.auth in ("sso", "oauth") and Challenge.from_response(response, server.url)):
            raise Turned(status, NoAccess(tr("{name} says: HTTP 403, forbidden.", name=server.name)))
        if status == 429:
            raise Turned(
                status,
                Passing(
                    tr("{name} is asked too often just now. Try again later.", name=server.name),
                    asked_wait(response.headers),
                ),
            )
        if status >= 500 and b'"jsonrpc"' not in await response.aread():
            words = tr("{name} is not working just now (HTTP {status}).", name=server.name, status=status)
            raise Turned(status, CutOff(words, status in PASSING_STATUSES, asked_wait(response.headers)))

    parameters = {name[1:]: value for name, value in secrets.items() if name.startswith("?")}
    async with (
        httpx2.AsyncClient(
            auth=await access.auth(),
            headers=server.headers(secrets),
            params=httpx2.URL(server.url).params.merge(parameters) if parameters else None,
            timeout=httpx2.Timeout(None, connect=web.CONNECT_SECONDS),  # the gate has the time limit
            event_hooks={"response": [inspect]},
            **web.options(),
        ) as http,
        streamable_http_client(
            server.url, http_client=http, max_sse_event_size=None, keep_open_on_network_error=True
        ) as (
            read,
            write,
        ),
    ):
        yield Messages(read, line), write


@asynccontextmanager
async def over_stdio(server: Server, secrets: dict[str, str], megabytes: int, line: Line) -> AsyncIterator[Any]:
    """The SDK passes on only the account's name, home folder, shell and search path."""
    home: Callable[[str], str] = os.path.expanduser
    python, *keeper = python_command("app.connectors.keeper", str(megabytes), *map(home, server.command))
    folder = Path(home(server.settings.folder or "~"))
    if not folder.is_dir():
        raise Problem(tr("{name} is set to start in {folder}, which is not there.", name=server.name, folder=folder))
    environment = {"LANG": os.environ.get("LANG", "C.UTF-8"), OVERRIDE: spoken(), **server.settings.env, **secrets}
    # -E, because the variables that are meant for a server in Python are not meant for its keeper.
    parameters = StdioServerParameters(command=python, args=["-E", *keeper], env=environment, cwd=folder)
    with Path(os.devnull).open("w") as nowhere:  # noqa: ASYNC230
        async with stdio_client(parameters, nowhere) as (read, write):
            yield Messages(read, line), write
