"""One connector of one person: started on demand, listed afresh when it matters, and stopped when idle."""

import asyncio
import importlib
import time
from collections import deque
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self, TypeVar

from app.agent.calls import Calls
from app.agent.tools import NeedsSignIn, NoAccess
from app.base.background import Background
from app.base.database import StorageProblem
from app.base.deadline import awake
from app.base.language import tr
from app.base.problem import Problem
from app.base.settings import Limits
from app.connectors import own
from app.connectors.catalogue import Catalogues
from app.connectors.keys import Keys
from app.connectors.server import Server
from app.identity.invitations import Invite
from app.identity.session import SIGNED_OUT, Session

if TYPE_CHECKING:
    from app.connectors.sdk.access import Access
    from app.connectors.sdk.connection import Connection

Value = TypeVar("Value")

STARTING_SECONDS = 90
"""`npx` downloads its server on the first start."""
LISTING_SECONDS = 15
FRESH_SECONDS = 60
MOST_TASKS = 50


@dataclass(frozen=True)
class Surroundings:
    session: Session
    catalogues: Catalogues
    calls: Calls
    limits: Callable[[], Limits]
    on_change: Callable[[], None]


class Connector:
    def __init__(self, server: Server, around: Surroundings) -> None:
        self.server = server
        self.catalogue = around.catalogues.load(server)
        self.trouble: Problem | None = None
        """Why it last could not be used."""
        self.resources: set[str] = set()
        """The uris that its server has named."""
        self.standing: dict[str, str] = {}
        """What one of Deskhand's own servers last said of itself."""
        self.around = around
        self.keys = Keys(server, around.session)
        self._troubled_at = 0.0
        self._access: Access | None = None
        self._connection: Connection | None = None
        self._listing: asyncio.Task[None] | None = None
        self._listed_at = 0.0
        self._wanted_by: set[str] = set()
        self._listed_for: deque[str] = deque(maxlen=MOST_TASKS)
        self._busy = 0
        self._idle: asyncio.TimerHandle | None = None
        self._background = Background()
        self._over = False

    @property
    def connected(self) -> bool:
        return bool(self._connection and not self._connection.line.ended.is_set())

    @property
    def outdated(self) -> bool:
        return bool(self._connection and self._connection.changed)

    @property
    def refusal(self) -> NoAccess | None:
        """A server that has just turned the person away altogether is not asked again."""
        recent = time.monotonic() - self._troubled_at < FRESH_SECONDS
        return self.trouble if recent and isinstance(self.trouble, NoAccess) else None

    def obstacle(self) -> Problem | None:
        """What is known to stand in the way, without asking a keyring or a server."""
        server = self.server
        if self.around.session.signed_out or self._over:
            return Problem(
                SIGNED_OUT if self.around.session.signed_out else tr("{name} was changed. Try again.", name=server.name)
            )
        return self.keys.lack()

    async def freshen(self, task: str = "") -> None:
        """A server need not say that a tool has changed, so each `task` that would use an approval looks for itself."""
        if problem := self.obstacle() or self.refusal:
            raise problem
        aged = time.monotonic() - self._listed_at > FRESH_SECONDS or task not in ("", *self._listed_for)
        if aged or self.outdated or not self.connected:
            await asyncio.shield(self.relist(task))

    def relist(self, task: str = "") -> asyncio.Task[None]:
        """All who ask meanwhile share it, and it goes on if they stop waiting."""
        if self._listing is None or self._listing.done():
            self._listing, self._wanted_by = self._background.start(self._relist()), set()
        self._wanted_by.add(task)
        return self._listing

    async def use(self, request: Callable[["Connection"], Awaitable[Value]]) -> Value:
        """Where the connection turns out to be over before the request has gone out, a new one takes it."""
        from app.connectors.sdk.connection import Gone

        before = self.catalogue.tools
        self._hold()
        try:
            with suppress(Gone):
                if self._connection and not self.obstacle():
                    return await request(self._connection)
            await self.freshen()
            if self.catalogue.tools != before or not self._connection:
                raise Problem(
                    tr("{name} changed its tools just then, so nothing was sent. Call it again.", name=self.server.name)
                )
            return await request(self._connection)
        except asyncio.CancelledError:
            self._listed_at = 0  # it may hang, which the next listing finds out
            raise
        finally:
            self._release()

    def note(self, trouble: Problem | None) -> None:
        self.trouble, self._troubled_at = trouble, time.monotonic()
        self.around.on_change()

    async def authorize(self, invite: Invite) -> None:
        if problem := self.obstacle():
            raise problem
        if self.server.own:
            return await own.sign_in(self.server, self.keys.vault, invite)
        access = await self._accessed()
        try:
            await access.authorize(invite)
        except Exception as error:
            raise access.explained(error) or error from None

    async def revoke(self) -> bool:
        """Says whether nothing is left that its server would still take."""
        if self.server.auth == "oauth" and self.keys.vault.has(self.server.group):
            with suppress(Exception):
                return await (await self._accessed()).revoke()
            return False
        return True

    def disconnect(self) -> None:
        if connection := self._connection:
            self._connection = None
            self._background.start(connection.close())
            self.around.on_change()

    async def restart(self) -> None:
        """Its next call gets the secrets as they are now, also where it is just starting with the old ones."""
        if self._listing:
            await asyncio.wait([self._listing])
        self.disconnect()

    def retired(self) -> Self:
        """From now on it sends nothing."""
        self._over = True
        return self

    async def close(self) -> None:
        if self._listing:
            self._listing.cancel()
            await asyncio.wait([self._listing])
        self.disconnect()
        await self._background.finish()

    async def _relist(self) -> None:
        self._hold()
        try:
            try:
                await self._list()
            except asyncio.CancelledError:
                raise Problem(tr("{name} was changed. Try again.", name=self.server.name)) from None
        except Problem as problem:
            if not isinstance(problem, StorageProblem):
                self.note(problem)
            raise
        finally:
            self._release()

    async def _list(self) -> None:
        if problem := self.obstacle():
            raise problem
        await self._accessed()
        from app.connectors.sdk.connection import Gone

        tools, seconds = None, self.around.limits().call_seconds
        if connection := self._connection:
            with suppress(Gone, TimeoutError):
                async with awake(seconds / 2 if connection.busy else min(LISTING_SECONDS, seconds / 3)):
                    tools = await connection.tools()
            if tools is None and self.connected and connection.busy:
                raise Problem(tr("{name} is still busy with another call. Try again later.", name=self.server.name))
        if tools is None:  # it has died or hangs, or was never started
            self.disconnect()
            try:
                async with awake(min(STARTING_SECONDS, seconds / 2)):
                    self._connection = await self._connect()
                    tools = await self._connection.tools()
            except TimeoutError:
                self.disconnect()
                raise Problem(tr("{name} does not answer. Try again later.", name=self.server.name)) from None
        self.catalogue = self.around.catalogues.relisted(self.server, self.catalogue, tools)
        self._listed_at = time.monotonic()
        self._listed_for += self._wanted_by - {""}
        self.note(None)

    async def _connect(self) -> "Connection":
        from app.connectors.sdk.connection import Connection

        server, secrets, handshake = self.server, await self.keys.values(), self.server.settings.handshake
        if server.own:
            secrets = await own.environment(server, self.keys.vault, self.catalogue.groups, secrets)
        while True:
            connection = Connection(server, await self._accessed(), self.keys.hide)
            try:
                await connection.open(secrets, self.around.limits().connector_memory_mb, handshake)
            except (NeedsSignIn, NoAccess):
                raise
            except Problem:
                if handshake or server.url or server.own:
                    raise
                handshake = True  # some old programs exit at a request that they do not know
            else:
                return connection

    async def _accessed(self) -> "Access":
        if self._access is None:
            await asyncio.to_thread(importlib.import_module, "app.connectors.sdk.connection")
            from app.connectors.sdk.access import Access

            if self.around.session.vault is not self.keys.vault:
                raise Problem(tr("You have signed out."))
            self._access = self._access or Access(self.server, self.around.session)
        return self._access

    def _hold(self) -> None:
        self._busy += 1
        if self._idle:
            self._idle.cancel()

    def _release(self) -> None:
        self._busy -= 1
        if not self._busy:
            seconds = self.around.limits().connector_idle_seconds
            self._idle = asyncio.get_running_loop().call_later(seconds, self.disconnect)
