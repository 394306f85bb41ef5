"""The control plane over HTTP. Every request but the greeting carries the person's own token."""

import asyncio
from collections.abc import Awaitable, Callable

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from app.base.language import tr
from app.forge.client.wire import API, Greeting, Issued, Membership, Named, Wanted
from app.forge.server.exchange import answer, guarded, parsed, secret
from app.forge.server.health import Health
from app.forge.server.login import Doorman
from app.forge.server.parts import Parts
from app.forge.server.visit import repository_url
from app.forge.terms import Person, Unreachable

CLEARING_SECONDS = 10


class ControlApi:
    def __init__(self, parts: Parts, doorman: Doorman, health: Health) -> None:
        self._parts, self._control, self._call = parts, parts.control, parts.lane
        self._doorman = doorman
        self._health = health
        self.routes = [
            Route(f"{API}/greeting", self._greeting),
            self._route("GET", "/me", self._me),
            self._route("GET", "/projects", self._projects),
            self._route("POST", "/projects", self._create),
            self._route("DELETE", "/projects/{project}", self._delete),
            self._route("GET", "/projects/{project}/members", self._members),
            self._route("PUT", "/projects/{project}/members", self._set_member),
            self._route("POST", "/memory", self._own_memory),
            self._route("POST", "/credentials", self._issue),
        ]

    def _route(self, method: str, path: str, handle: Callable[[Request, Person], Awaitable[object]]) -> Route:
        async def endpoint(request: Request) -> Response:
            return answer(await handle(request, await self._doorman.person(secret(request))))

        return Route(API + path, guarded(endpoint), methods=[method])

    async def _greeting(self, request: Request) -> Response:
        url, login = self._parts.settings.url, self._parts.settings.login
        return answer(Greeting(url=url, issuer=login.issuer, client_id=login.client_id, tokens=login.tokens))

    async def _me(self, request: Request, person: Person) -> Named:
        return Named(name=(await self._call(self._control.greet, person)).login)

    async def _projects(self, request: Request, person: Person) -> object:
        return await self._call(self._control.projects, person)

    async def _create(self, request: Request, person: Person) -> object:
        name = (await parsed(request, Named)).name
        return await self._call(self._control.create, person, name, await self._health.open_cells())

    async def _delete(self, request: Request, person: Person) -> None:
        """What is not cleared from its cell by the time of the answer is cleared there soon after."""
        await self._call(self._control.delete, person, request.path_params["project"])
        clearing = [each.patient(self._parts.clear_deleted, each) for each in self._parts.cells.values()]
        if clearing:
            await asyncio.wait(map(asyncio.ensure_future, clearing), timeout=CLEARING_SECONDS)

    async def _members(self, request: Request, person: Person) -> object:
        return await self._call(self._control.members, person, request.path_params["project"])

    async def _set_member(self, request: Request, person: Person) -> None:
        member = await parsed(request, Membership)
        await self._call(self._control.set_member, person, request.path_params["project"], member.login, member.role)

    async def _own_memory(self, request: Request, person: Person) -> Named:
        try:  # it is mostly there already, and then no cell need be asked
            return Named(name=await self._call(self._control.own_memory, person, []))
        except Unreachable:
            return Named(name=await self._call(self._control.own_memory, person, await self._health.open_cells()))

    async def _issue(self, request: Request, person: Person) -> Issued:
        wanted, settings = await parsed(request, Wanted), self._parts.settings
        seconds = settings.credential_seconds
        issued = await self._call(self._control.issue, person, wanted.repository, wanted.agent, seconds)
        if issued.cell not in settings.all_cells:
            raise Unreachable(
                tr("This project lies in the cell {cell}, which the server's settings do not name.", cell=issued.cell)
            )
        url = repository_url(settings.url_of(issued.cell), issued.cell, wanted.repository)
        return Issued(url=url, secret=issued.secret, expires=issued.expires, seconds=seconds)
