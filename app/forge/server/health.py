"""Which parts answer: for a load balancer, and for placing a new project."""

import asyncio
from collections.abc import Awaitable

import httpx
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from app.base import web
from app.base.problem import Problem
from app.forge.server.exchange import PRIVATE
from app.forge.server.parts import Parts
from app.forge.server.settings import CONTROL

PATIENCE_SECONDS = 3


class Health:
    def __init__(self, parts: Parts) -> None:
        self._parts = parts
        self.routes = [Route("/health", self._of_replica), Route("/cells/{cell}/health", self._of_cell)]

    async def open_cells(self) -> list[str]:
        """Those that take new projects, and answer now."""
        names = [name for name, cell in self._parts.settings.all_cells.items() if cell.new_projects]
        found = await asyncio.gather(*(_passes(self._ask(name)) for name in names))
        return [name for name, well in zip(names, found, strict=True) if well]

    async def _of_replica(self, request: Request) -> Response:
        """It is well while it can serve anyone. A bucket is the same for all replicas, and does not count."""
        parts = self._parts
        checks = [each.quick(each.answers, False) for each in parts.cells.values()]
        control, *cells = await asyncio.gather(*map(_passes, [parts.lane(parts.sql.all, "SELECT 1"), *checks]))
        return _report({CONTROL: control, **dict(zip(parts.cells, cells, strict=True))}, control and any(cells or [1]))

    async def _of_cell(self, request: Request) -> Response:
        name = request.path_params["cell"]
        well = name in self._parts.cells and await _passes(self._ask(name))
        return _report({name: well}, well)

    async def _ask(self, name: str) -> None:
        if hosted := self._parts.cells.get(name):
            await hosted.quick(hosted.answers, True)
        else:
            async with web.client(PATIENCE_SECONDS) as http:
                (await http.get(f"{self._parts.settings.url_of(name)}/cells/{name}/health")).raise_for_status()


async def _passes(check: Awaitable[object]) -> bool:
    try:
        await asyncio.wait_for(check, PATIENCE_SECONDS)
    except (Problem, OSError, httpx.HTTPError):
        return False
    return True


def _report(parts: dict[str, bool], well: bool) -> Response:
    return JSONResponse(parts, 200 if well else 503, PRIVATE)
