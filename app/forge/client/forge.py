"""`Forge` over HTTP. The person's token goes to the control plane, and nowhere else."""

import asyncio
import time
from dataclasses import dataclass, field
from functools import partial
from urllib.parse import quote

from app.base.language import tr
from app.base.problem import Problem
from app.forge.client.address import normal
from app.forge.client.line import Call, Line
from app.forge.client.remote import HttpRemote
from app.forge.client.wire import API, Greeting, Issued, Membership, Named, Wanted
from app.forge.remote import Token
from app.protocol.forge import Member, Placement, Role

RENEWED_AFTER = 0.8
"""Of a credential's life."""


@dataclass
class _Held:
    issued: Issued | None = None
    until: float = 0
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class HttpForge:
    def __init__(self, address: str, token: Token) -> None:
        self.address = normal(address)
        self._token = token
        self._line = Line()
        self._held: dict[tuple[str, str], _Held] = {}

    async def greet(self) -> Greeting:
        """Without a token. Raises unless this is a forge's own address, since its tokens would not count at another."""

        async def anyone(_: str | None) -> tuple[str, str]:
            return self.address + API, ""

        greeting = await self._line.get(Greeting, anyone, Call("GET", "/greeting"))
        if greeting.url != self.address:
            raise Problem(
                tr(
                    "The server at {address} calls itself {url}. Use that address.",
                    address=self.address,
                    url=greeting.url[:200],
                )
            )
        return greeting

    async def projects(self) -> list[Placement]:
        return await self._line.get(list[Placement], self._own, Call("GET", "/projects"))

    async def create(self, name: str) -> Placement:
        return await self._line.get(Placement, self._own, Call("POST", "/projects", Named(name=name)))

    async def delete(self, project: str) -> None:
        await self._line.do(self._own, Call("DELETE", _project(project), long=True))

    async def own_memory(self) -> str:
        return (await self._line.get(Named, self._own, Call("POST", "/memory"))).name

    async def me(self) -> str:
        return (await self._line.get(Named, self._own, Call("GET", "/me"))).name

    async def members(self, project: str) -> list[Member]:
        return await self._line.get(list[Member], self._own, Call("GET", f"{_project(project)}/members"))

    async def set_member(self, project: str, login: str, role: Role | None) -> None:
        await self._line.do(self._own, Call("PUT", f"{_project(project)}/members", Membership(login=login, role=role)))

    def repository(self, id: str, agent: str = "") -> HttpRemote:
        return HttpRemote(self._line, partial(self._credential, id, agent), partial(self._issue, id, agent))

    async def close(self) -> None:
        self._held.clear()
        await self._line.close()

    async def _own(self, refused: str | None) -> tuple[str, str]:
        return self.address + API, await self._token(refused)

    async def _credential(self, id: str, agent: str, refused: str | None) -> tuple[str, str]:
        held = self._held.setdefault((id, agent), _Held())
        async with held.turn:
            now = time.time()
            if not held.issued or now >= held.until or held.issued.secret == refused:
                self._held = {key: each for key, each in self._held.items() if each.until > now or each.turn.locked()}
                held.issued = await self._issue(id, agent)
                held.until = now + held.issued.seconds * RENEWED_AFTER
            return held.issued.url, held.issued.secret

    async def _issue(self, id: str, agent: str) -> Issued:
        return await self._line.get(Issued, self._own, Call("POST", "/credentials", Wanted(repository=id, agent=agent)))


def _project(id: str) -> str:
    """Whatever it is given stays one part of the path."""
    return "/projects/" + (quote(id.replace("/", "-"), safe="", errors="replace").replace(".", "-") or "-")
