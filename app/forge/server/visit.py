"""A request to one repository. No handler gets one before the control plane has checked its credential."""

from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from typing import TypeVar

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from app.base.language import tr
from app.forge.cell.cell import Cell
from app.forge.client.wire import Unknown
from app.forge.server.exchange import guarded, secret, spooled
from app.forge.server.parts import Hosted, Parts
from app.forge.terms import Access, Unreachable

Value = TypeVar("Value")


def repository_url(base: str, cell: str, repository: str) -> str:
    """It names the cell, so that a proxy can tell where to send it."""
    return f"{base}/cells/{cell}/{repository}.git"


@dataclass(frozen=True)
class Visit:
    request: Request
    hosted: Hosted
    access: Access

    @property
    def url(self) -> str:
        return repository_url(self.hosted.url, self.hosted.name, self.access.repository)

    def asked(self, name: str) -> str:
        return self.request.query_params.get(name, "")

    async def read(self, work: Callable[[Cell, Access], Value]) -> Value:
        return await self.hosted.quick(lambda: work(self.hosted.cell(), self.access))

    async def write(self, work: Callable[[Cell, Access], Value]) -> Value:
        """It may wait for its turn."""

        def write() -> Value:
            cell = self.hosted.cell()
            self.hosted.has_its_folder()
            return work(cell, self.access)

        return await self.hosted.patient(write)

    def spooled(self, chunks: AsyncIterator[bytes]) -> AbstractAsyncContextManager[Iterator[bytes]]:
        return spooled(chunks, self.hosted.folder, self.hosted.quick)


Handler = Callable[[Visit], Awaitable[Response]]


def route(parts: Parts, method: str, path: str, handle: Handler) -> Route:
    async def endpoint(request: Request) -> Response:
        cell, repository = request.path_params["cell"], request.path_params["repository"]
        access = await parts.lane(parts.control.check, secret(request), repository)
        if access.cell != cell:
            raise Unknown(tr("This project lies in another cell. Get a new credential, and use the address with it."))
        if cell not in parts.cells:
            raise Unreachable(tr("The cell {cell} does not run at this address. Tell your administrator.", cell=cell))
        return await handle(Visit(request, parts.cells[cell], access))

    return Route(repository_url("", "{cell}", "{repository}") + path, guarded(endpoint), methods=[method])
