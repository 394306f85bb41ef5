"""Counts, budgets and the company's report over HTTP. Every request carries the person's own token."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from app.base.language import tr
from app.forge.client.wire import API
from app.forge.server.exchange import answer, guarded, parsed, secret
from app.forge.server.login import Doorman
from app.forge.server.parts import Parts
from app.forge.terms import NotAllowed
from app.forge.usage import wire
from app.forge.usage.commands import day
from app.forge.usage.people import Reporter


class UsageApi:
    def __init__(self, parts: Parts, doorman: Doorman) -> None:
        self._books, self._call = parts.usage, parts.lane
        self._doorman = doorman
        self._summing = asyncio.Lock()
        """Reports take turns, so that they leave the threads to everything else."""
        self.routes = [
            self._route("GET", wire.STANDING, self._standing),
            self._route("PUT", wire.COUNTS, self._counts),
            self._route("PUT", wire.SHARES, self._claim),
            self._route("GET", wire.REPORT, self._report),
        ]

    def _route(self, method: str, path: str, handle: Callable[[Request, Reporter], Awaitable[object]]) -> Route:
        async def endpoint(request: Request) -> Response:
            who = Reporter.of(*await self._doorman.vouched(secret(request)), self._books.settings)
            return answer(await handle(request, who))

        return Route(API + path, guarded(endpoint), methods=[method])

    async def _standing(self, request: Request, who: Reporter) -> object:
        return await self._call(self._books.budgets.standing, who)

    async def _counts(self, request: Request, who: Reporter) -> object:
        return await self._call(self._books.take, who, await parsed(request, wire.Counts, wire.LONGEST_REQUEST))

    async def _claim(self, request: Request, who: Reporter) -> object:
        return await self._call(self._books.budgets.claim, who, await parsed(request, wire.Claim, wire.LONGEST_REQUEST))

    async def _report(self, request: Request, who: Reporter) -> object:
        if not who.viewer:
            raise NotAllowed(tr("The company's report is for those whom the server names. Ask your administrator."))
        since, until = (day(request.query_params.get(name)) for name in ("since", "until"))
        async with self._summing:
            return await self._call(self._books.report, since, until)
