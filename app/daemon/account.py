"""Signing in and out. While the owner changes no task runs, so none ever meets another person's tokens."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import TypeVar

from pydantic import ValidationError

from app.agent.calls import Calls
from app.agent.intake import Intake
from app.base.background import Background
from app.base.language import tr
from app.base.problem import Problem
from app.base.sections.accounts import Login
from app.base.settings import SettingsFile, describe
from app.connectors.hub import Hub
from app.daemon.views import Views
from app.identity.audience import Audience
from app.identity.invitations import Invitations, Invite
from app.identity.session import Arrival, Session
from app.projects.audiences import audiences
from app.protocol.account import Account, Invitation, SetProvider, SignIn, SignOut, WhoAmI
from app.protocol.events import Changed, Event
from app.protocol.tasks import Effect
from app.schedules.timers import Timers

Value = TypeVar("Value")

NOT_REVOKED = tr(
    "Your company's sign-in service did not confirm that the sign-in is over. It ends there when it expires."
)
RESTING = tr("They were made under this computer's account. Make them again for yourself, or sign out.")


@dataclass
class AccountMethods:
    session: Session
    settings: SettingsFile
    invitations: Invitations
    hub: Hub
    intake: Intake
    timers: Timers
    calls: Calls
    views: Views
    leaving: list[Callable[[], Awaitable[None]]] = field(default_factory=list)
    """Each has the last use of the person's tokens."""
    _turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    _changes: Background = field(default_factory=Background)
    _halted: AsyncExitStack = field(default_factory=AsyncExitStack)

    async def whoami(self, request: WhoAmI) -> Account:
        login, session = self.settings.last_good().login, self.session
        if session.due() is not session.person:
            await self._whole(self._follow_settings())
        return Account(
            user=session.owner(),
            name=session.name() or session.owner(),
            signed_in=bool(session.person),
            expired=bool(session.person and session.person.expired),
            **(login.model_dump(include={"issuer", "client_id"}) if login else {}),
        )

    async def set_provider(self, request: SetProvider) -> None:
        from app.identity.provider import Provider

        issuer = request.issuer.strip().partition("/.well-known/")[0]
        with self.calls.own_command("set_login_provider", Effect.CONFIGURE, issuer=issuer, client=request.client_id):
            if (policy := self.settings.policy()).login:
                raise policy.refusal(tr("Your company's policy sets the sign-in provider."))
            try:
                login = Login(
                    issuer=issuer if "://" in issuer else f"https://{issuer}", client_id=request.client_id.strip()
                )
            except ValidationError as error:
                raise Problem(f"{describe(error)}.") from None
            await Provider.discover(login.issuer, login.client_id)
            self.settings.change({("login", key): getattr(login, key) for key in ("issuer", "client_id")})

    async def sign_in(self, request: SignIn) -> Invitation:
        async def flow(invite: Invite) -> None:
            try:
                arrival = await self.session.prove(self._audiences(request.connector), request.device, invite)
            except Problem:
                with self.calls.own_command("login", Effect.CONFIGURE):
                    raise
            await self._whole(self._admit(arrival))

        return await self.invitations.begin(flow)

    async def sign_out(self, request: SignOut) -> list[str]:
        await self.invitations.end()
        return await self._whole(self._sign_out())

    async def halt(self) -> None:
        """For a daemon that is about to end: no task runs in it any more, and its owner stays who it is."""
        await self.invitations.end()
        await self._turn.acquire()
        await self._halted.enter_async_context(self._at_rest())

    async def revoke(self) -> list[str]:
        """Ends the person's sign-ins where they were made, and says which may live on."""
        for leave in self.leaving:
            await leave()
        left = await self.hub.revoke()
        return [*left, NOT_REVOKED] if self.session.person and not await self.session.tokens.revoke() else left

    def hear(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what == "settings" and self.session.due() is not self.session.person:
            self._whole(self._follow_settings())

    def _audiences(self, first: str) -> list[Audience]:
        return [*self.hub.audiences(first), *audiences(self.settings.last_good())]

    def _whole(self, change: Awaitable[Value]) -> asyncio.Future[Value]:
        """One change at a time, and to its end even if the view that asked for it goes away."""

        async def in_turn() -> Value:
            async with self._turn:
                return await change

        return asyncio.shield(self._changes.start(in_turn()))

    async def _follow_settings(self) -> None:
        if self.session.due() is not self.session.person:
            async with self._at_rest():
                await self.session.turn_to(self.session.due())

    async def _admit(self, arrival: Arrival) -> None:
        session = self.session
        if session.stored and session.stored.user != arrival.person.user and (left := await self._sign_out()):
            self.views.notify(tr("The last person was signed out"), " ".join(left))
        if session.owner() == arrival.person.user:
            await session.admit(arrival)
            self.views.publish(Changed(what="account"))
        else:
            async with self._at_rest():
                resting = self.timers.active
                await session.admit(arrival)
            if resting:
                self.views.notify(tr("Some schedules do not run while you are signed in"), RESTING)
        with self.calls.own_command("login", Effect.CONFIGURE):
            self.hub.supplied()

    async def _sign_out(self) -> list[str]:
        session = self.session
        if session.stored is None:
            return []
        async with self._at_rest():
            if session.person is None:
                await session.turn_to(session.stored)
            vault = session.vault
            with self.calls.own_command("logout", Effect.CONFIGURE):
                readable = await self._readable()
                left = await self.revoke() if readable else [NOT_REVOKED]
                session.forget()
        if readable:
            await vault.erase_key()
        return left

    async def _readable(self) -> bool:
        with suppress(Problem):  # a locked keyring keeps nobody signed in
            return bool(await self.session.vault.open())
        return False

    @asynccontextmanager
    async def _at_rest(self) -> AsyncIterator[None]:
        try:
            async with self.intake.runner.held(), self.hub.closed():
                self.intake.gate.abandon()
                yield
        finally:
            self.views.publish(Changed(what="account"))
            self.timers.changed()
