"""The connectors of whoever is signed in, as the settings name them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager

from app.base.background import Background
from app.base.language import tr
from app.base.problem import Problem
from app.base.settings import Settings
from app.connectors.connector import Connector, Surroundings
from app.connectors.server import Server
from app.identity.audience import Audience
from app.protocol.events import Changed, Event


class Hub:
    def __init__(self, settings: Callable[[], Settings], around: Surroundings, on_supply: Callable[[], None]) -> None:
        self._settings = settings
        self._on_supply = on_supply
        self.around = around
        self._connectors: dict[str, Connector] = {}
        self._closing = Background()
        self._closed = False

    def names(self) -> list[str]:
        return list(self._settings().connectors)

    def all(self) -> list[Connector]:
        return [self.get(name) for name in self.names()]

    def get(self, name: str) -> Connector:
        if name not in (settings := self._settings().connectors):
            self.check_not_aside(name)
            raise Problem(tr("There is no connector {name}.", name=name))
        if name not in self._connectors:
            self._connectors[name] = Connector(Server(name, settings[name]), self.around)
            if self._closed:
                return self._connectors.pop(name).retired()
        return self._connectors[name]

    def check_not_aside(self, name: str) -> None:
        self._settings().check_not_aside("connectors", name)

    def audiences(self, first: str = "") -> list[Audience]:
        servers = [Server(name, each) for name, each in self._settings().connectors.items() if each.auth == "sso"]
        return [server.audience for server in sorted(servers, key=lambda server: server.name != first)]

    def supplied(self) -> None:
        """The person has signed in or entered a token, so the tasks that wait for that go on."""
        for connector in self._connectors.values():
            connector.trouble = None
        self.around.on_change()
        self._on_supply()

    def hear(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what == "settings" and self._connectors:
            settings = self._settings().connectors
            if changed := [name for name, it in self._connectors.items() if it.server.settings != settings.get(name)]:
                self.retire(*changed)
                self._on_supply()

    def retire(self, *names: str) -> None:
        for name in names:
            if connector := self._connectors.pop(name, None):
                self._closing.start(connector.retired().close())

    async def close(self) -> None:
        self.retire(*self._connectors)
        await self._closing.finish()

    @asynccontextmanager
    async def closed(self) -> AsyncIterator[None]:
        """For while the owner changes."""
        self._closed = True
        try:
            await self.close()
            yield
        finally:
            self._closed = False

    async def revoke(self) -> list[str]:
        """Says what could not be revoked. A personal token can be only where it was made."""
        connectors = self.all()
        revoked = await asyncio.gather(*(each.revoke() for each in connectors))
        return [
            tr("{name} did not confirm that your sign-in there is over.", name=each.server.name)
            for each, done in zip(connectors, revoked, strict=True)
            if not done
        ]
