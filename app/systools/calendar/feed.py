"""An .ics file or feed."""

import base64
from collections.abc import Awaitable, Callable, Collection
from pathlib import Path
from typing import Any

import httpx

from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import PASSING_STATUSES, Passing, asked_wait
from app.protocol.accounts import Connected
from app.protocol.calendar import Listing
from app.systools.bench import Bench
from app.systools.calendar.source import Source, Span

MOST_MB = 30
MOST_REDIRECTS = 5
SILENCE_SECONDS = 60


async def expanded(bench: Bench, span: Span, me: Collection[str], brief: bool, **content: Any) -> Listing:
    """`content` is a `path`, or `data` in Base64, or the text of `resources` by their address."""
    times = {"since": span.since.isoformat(), "before": span.before.isoformat(), "zone": span.zone.key}
    request = {**times, "me": list(me), "brief": brief, **content}
    return Listing(**await bench.workshop.do("calendars.listing:events", request))


async def in_file(bench: Bench, file: Path, span: Span, me: Collection[str], brief: bool) -> Listing:
    try:
        return await expanded(bench, span, me, brief, path=str(file))
    except Problem as problem:
        raise Problem(f"{file.name}: {problem}") from None


class Feed(Source):
    def __init__(
        self, account: Connected, bench: Bench, me: Collection[str], secret: Callable[[], Awaitable[str]]
    ) -> None:
        super().__init__(account)
        self._bench = bench
        self._me = me
        self._secret = secret

    async def events(self, span: Span, brief: bool = False) -> Listing:
        if self.account.file:
            listing = await in_file(self._bench, self._bench.guard.resolve(self.account.file), span, self._me, brief)
        else:
            data = base64.b64encode(await self._fetched(await self._secret())).decode()
            listing = await expanded(self._bench, span, self._me, brief, data=data)
        for event in listing.events:
            event.read_only = True
        return listing

    async def _fetched(self, url: str) -> bytes:
        """Its address is a secret, so no message holds more than the host."""
        async with web.client(SILENCE_SECONDS, most_mb=MOST_MB) as http:
            request = http.build_request("GET", url)
            for _ in range(MOST_REDIRECTS):
                try:
                    reply = await http.send(request, stream=True)
                    if not reply.next_request:
                        return await self._body(reply)
                    await reply.aclose()
                except httpx.HTTPError as error:
                    raise web.unreachable(error, tr("The feed"), request.url.host) from None
                request = reply.next_request
                if request.url.scheme != "https":
                    break
        raise Problem(tr("The feed leads on to an address without https, or in a circle. Get a new address for it."))

    async def _body(self, reply: httpx.Response) -> bytes:
        if reply.status_code in PASSING_STATUSES:
            raise Passing(
                tr("The feed's server has trouble (HTTP {status_code}).", status_code=reply.status_code),
                asked_wait(reply.headers),
            )
        if not reply.is_success:
            raise Problem(
                tr(
                    "The feed is not given out (HTTP {status_code}). Get a new address for it.",
                    status_code=reply.status_code,
                )
            )
        return await reply.aread()
