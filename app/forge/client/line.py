"""Requests to a team's server and its bucket, with every failure put in the forge's own terms."""

from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import aclosing, asynccontextmanager
from dataclasses import dataclass, field
from functools import cache
from typing import Any, TypeVar

import httpx
from pydantic import BaseModel, TypeAdapter, ValidationError

from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import PASSING_STATUSES, asked_wait
from app.forge.client.wire import Failure, Unknown
from app.forge.terms import Unreachable

SILENCE_SECONDS = 90
LONG_WORK_SECONDS = 1800
"""For erasing and checking much data. Other requests give up sooner on a connection that has silently died."""

Value = TypeVar("Value")
Pass = Callable[[str | None], Awaitable[tuple[str, str]]]
"""Gives an address and the secret for it. Its argument is a secret that has just been refused."""


@dataclass(frozen=True)
class Call:
    method: str
    path: str
    body: BaseModel | Callable[[], AsyncIterator[bytes]] | None = None
    """A stream is made afresh for each try."""
    query: Mapping[str, str | int] | None = None
    headers: Mapping[str, str] = field(default_factory=dict)
    long: bool = False


class Line:
    def __init__(self) -> None:
        self._http: httpx.AsyncClient | None = None
        self._closed = False

    async def get(self, kind: type[Value], entry: Pass, call: Call) -> Value:
        async with self.open(entry, call) as reply:
            return read(kind, await reply.aread(), reply)

    async def do(self, entry: Pass, call: Call) -> bytes:
        async with self.open(entry, call) as reply:
            return await reply.aread()

    @asynccontextmanager
    async def open(self, entry: Pass, call: Call) -> AsyncIterator[httpx.Response]:
        """A secret that is refused is renewed, once."""
        refused = None
        while True:
            address, secret = await entry(refused)
            async with self._send(
                address + call.path, call, {"authorization": f"Bearer {secret}"} if secret else {}
            ) as reply:
                if reply.is_success:
                    yield reply
                    return
                problem = await _failure(reply)
            if refused is not None or not isinstance(problem, Unknown):
                raise problem
            refused = secret

    @asynccontextmanager
    async def follow(self, link: Call) -> AsyncIterator[httpx.Response]:
        """A link carries its own permission, and nothing is added to it."""
        async with self._send(link.path, link, {}) as reply:
            if not reply.is_success:
                raise Unreachable(
                    tr(
                        "The storage for large files at {path} did not take part (HTTP {status_code}). Try again "
                        "later.",
                        path=_origin(link.path),
                        status_code=reply.status_code,
                    )
                )
            yield reply

    async def close(self) -> None:
        self._closed = True
        if self._http:
            await self._http.aclose()

    @asynccontextmanager
    async def _send(self, url: str, call: Call, proof: Mapping[str, str]) -> AsyncIterator[httpx.Response]:
        """It follows no redirect."""
        if self._closed:
            raise Unreachable(tr("Projects are closed, since Deskhand is stopping or changing its account."))
        if not web.is_private(url):
            raise Problem(tr("Your team's server names an address without https, so nothing is sent there."))
        self._http = self._http or web.client(SILENCE_SECONDS, most_mb=None)  # a project may have gigabytes
        options: dict[str, Any] = {"headers": {**call.headers, **proof}, "params": call.query}
        if isinstance(call.body, BaseModel):
            options["content"] = _json(call.body)
            options["headers"].setdefault("content-type", "application/json")
        elif call.body:
            options["content"] = call.body()
        if call.long:
            options["timeout"] = httpx.Timeout(LONG_WORK_SECONDS, connect=web.CONNECT_SECONDS)
        try:
            request = self._http.build_request(call.method, url, **options)
            async with aclosing(await self._http.send(request, stream=True)) as reply:
                yield reply
        except httpx.HTTPError as error:
            problem = web.unreachable(error, tr("Your team's server"), _origin(url))
            raise (problem if web.is_untrusted(error) else Unreachable(str(problem))) from None
        except httpx.InvalidURL:
            raise Problem(tr("That is no valid address of a team's server. Ask your administrator for it.")) from None


def read(kind: type[Value], text: str | bytes, reply: httpx.Response) -> Value:
    try:
        value: Value = _adapter(kind).validate_json(text)  # type: ignore[arg-type]
    except ValidationError:
        raise _stranger(reply) from None
    return value


@cache
def _adapter(kind: type[Any]) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def _json(body: BaseModel) -> bytes:
    try:
        return body.model_dump_json().encode()
    except ValueError:
        raise Problem(tr("That name holds bytes which are no text.")) from None


async def _failure(reply: httpx.Response) -> Problem:
    """Only the forge itself can say that someone is no member. A proxy's 403 means nothing of the kind."""
    try:
        return Failure.model_validate_json(await reply.aread()).problem()
    except ValidationError:
        pass
    if reply.status_code in PASSING_STATUSES:
        words = tr(
            "Your team's server at {url} is not working just now (HTTP {status_code}).",
            url=_origin(str(reply.url)),
            status_code=reply.status_code,
        )
        return Unreachable(tr("{words} Try again later.", words=words), asked_wait(reply.headers))
    if reply.status_code == httpx.codes.REQUEST_ENTITY_TOO_LARGE:
        return Problem(tr("A proxy before your team's server refuses this much at once. Tell your administrator."))
    return _stranger(reply)


def _stranger(reply: httpx.Response) -> Problem:
    return Problem(
        tr(
            "What answers at {url} is no Deskhand server of this version (HTTP {status_code}). Check the address,"
            " and whether this network wants you to sign in first.",
            url=_origin(str(reply.url)),
            status_code=reply.status_code,
        )
    )


def _origin(url: str) -> str:
    """The rest of a link is a secret."""
    return "/".join(url.split("/")[:3])
