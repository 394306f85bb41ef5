"""Holds the replies of other machines to a size, counted after unpacking."""

from collections.abc import AsyncIterator

import httpx

from app.base.language import tr
from app.base.problem import Problem

PACKINGS = ("gzip", "deflate", "br", "zstd")
"""Those that httpx would unpack."""
BOUNDED: tuple[list[str], ...] = ([], ["gzip"], ["deflate"])
"""Under the others, or under layers, one piece from the network could unpack to gigabytes."""


async def bound(megabytes: int, response: httpx.Response) -> None:
    response.stream = Bounded(response, megabytes)


class Bounded(httpx.AsyncByteStream):
    def __init__(self, response: httpx.Response, megabytes: int) -> None:
        self._inner = httpx.Response(200, headers=response.headers.copy(), stream=response.stream)
        self._megabytes = megabytes
        response.headers.pop("content-encoding", None)

    async def __aiter__(self) -> AsyncIterator[bytes]:
        headers, left = self._inner.headers, self._megabytes * 2**20
        named = [each.strip().lower() for each in headers.get_list("content-encoding", split_commas=True)]
        if [each for each in named if each in PACKINGS] not in BOUNDED:
            raise Problem(tr("The reply came packed in a way that Deskhand did not ask for."))
        if (length := headers.get("content-length", "")).isdecimal() and int(length) > left:
            raise self._too_large()
        async for piece in self._inner.aiter_bytes():
            if (left := left - len(piece)) < 0:
                raise self._too_large()
            yield piece

    async def aclose(self) -> None:
        await self._inner.aclose()

    def _too_large(self) -> Problem:
        return Problem(tr("The reply is larger than the {most} MB that Deskhand takes.", most=self._megabytes))
