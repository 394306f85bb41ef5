"""Requests to a Paperclip server, and what its failures mean for the person."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cache, cached_property
from typing import Any, TypeVar

import httpx
from pydantic import TypeAdapter, ValidationError

from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import PASSING_STATUSES, Passing, asked_wait, retried

Shape = TypeVar("Shape")

SILENCE_SECONDS = 30
SHORT_WAIT = 3
"""For a server that is busy for no longer, the person need not hear of it."""
MAKE_KEY = tr("Make a board key with `paperclipai token board create`")
GIVE_KEY = tr("and give it under Tracker on the Team page, or with `deskhand team paperclip use ADDRESS --key`.")


class Missing(Problem):
    """Paperclip itself says that there is no such thing, which a proxy's page with the same status does not."""


class Api:
    def __init__(self, url: str, key: Callable[[], Awaitable[str | None]]) -> None:
        """`url` is a `PrivateAddress`. No redirect is followed, so the key goes nowhere else."""
        self.url = url.rstrip("/")
        self._key = key

    async def get(self, shape: type[Shape], path: str, /, **query: Any) -> Shape:
        async def wait(_: int, seconds: float, problem: Passing) -> None:
            if problem.after is None or seconds > SHORT_WAIT:
                raise problem
            await asyncio.sleep(seconds)

        given = {name: value for name, value in query.items() if value}
        return await retried(lambda: self._request(shape, "GET", path, params=given), wait)

    async def send(self, shape: type[Shape], method: str, path: str, run: str | None = None, /, **body: Any) -> Shape:
        """With `run`, Paperclip files the request under that run."""
        return await self._request(shape, method, path, run, json=body)

    async def close(self) -> None:
        if client := vars(self).pop("_client", None):
            await client.aclose()

    @cached_property
    def _client(self) -> httpx.AsyncClient:
        return web.client(SILENCE_SECONDS)

    async def _request(
        self, shape: type[Shape], method: str, path: str, run: str | None = None, **content: Any
    ) -> Shape:
        key = await self._key()
        headers = {"Authorization": f"Bearer {key}"} if key else {}
        headers |= {"X-Paperclip-Run-Id": run} if run else {}
        try:
            reply = await self._client.request(method, f"{self.url}/api{path}", headers=headers, **content)
        except httpx.InvalidURL:
            raise Problem(tr("{url} is not a valid address.", url=self.url)) from None
        except httpx.RequestError as error:
            raise web.unreachable(error, "Paperclip", self.url) from None
        if not reply.is_success:
            raise self._problem(reply, bool(key))
        try:
            value: Shape = _reader(shape).validate_json(reply.content)  # type: ignore[arg-type]
        except ValidationError:
            raise self._stranger() from None
        return value

    def _problem(self, reply: httpx.Response, keyed: bool) -> Problem:
        status, words = reply.status_code, _words(reply)
        if status in PASSING_STATUSES:
            why = tr("is busy") if status == 429 else tr("has a fault ({status})", status=status)
            return Passing(
                tr("Paperclip at {url} {why}. Try again in a moment.", url=self.url, why=why), asked_wait(reply.headers)
            )
        if reply.next_request:
            there = reply.next_request.url
            return Problem(
                tr(
                    "{url} leads on to {scheme}://{netloc}, where Deskhand does not follow. If Paperclip is "
                    "there, give that address.",
                    url=self.url,
                    scheme=there.scheme,
                    netloc=there.netloc.decode(),
                )
            )
        if not words:
            return self._stranger(status)
        if status == 401 or words == "Board access required":
            why = (
                tr("does not take your key, which may have expired or be an agent's") if keyed else tr("needs your key")
            )
            return Problem(tr("Paperclip {why}. {make_key}, {give_key}", why=why, make_key=MAKE_KEY, give_key=GIVE_KEY))
        if status == 403:
            return Problem(tr("Paperclip does not allow you this: {words}. Ask its administrator.", words=words))
        return (Missing if status == 404 else Problem)(tr("Paperclip refuses: {words}.", words=words))

    def _stranger(self, status: int | None = None) -> Problem:
        answer = tr("answers with the status {status}, and", status=status) if status else tr("answers, but")
        return Problem(
            tr("{url} {answer} not as a Paperclip that Deskhand knows. Check the address.", url=self.url, answer=answer)
        )


@cache
def _reader(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def _words(reply: httpx.Response) -> str:
    with suppress(ValueError, KeyError, TypeError):
        body = reply.json()
        words = [body["error"]]
        if isinstance(details := body.get("details"), list):
            words += [f"{'.'.join(map(str, each['path']))}: {each['message']}" for each in details]
        return "; ".join(words)[:300].rstrip(".")
    return ""
