"""Reaching forges as the person: the embedded one directly, and a team's with their own token."""

import re

from app.base.language import tr
from app.base.problem import Problem
from app.base.settings import SettingsFile
from app.forge.client.address import normal
from app.forge.remote import Forge, Token
from app.forge.terms import Person
from app.identity.account import Expired
from app.identity.session import NO_PROVIDER
from app.projects.audiences import addresses, audience
from app.projects.ground import Ground

SIGN_IN = tr("Sign in to use the team's server at {}: in the window, or with `deskhand login`.")
SIGN_IN_AGAIN = tr("Sign in again to use the team's server at {}: in the window, or with `deskhand login`.")
NOT_ADDED = tr("The team's server at {0} is no longer in your settings. Add it again to go on.")
OTHER_COMPANY = tr("The server at {} takes sign-ins from {}, and yours is {}. Ask your administrator.")
OTHER_PERSON = tr("Another person is using Deskhand now.")


def address_of(named: str | None) -> str:
    return normal(named) if named and named.strip() else ""


class Forges:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._open: dict[tuple[str, str], Forge] = {}

    def addresses(self) -> list[str]:
        return addresses(self._ground.settings.last_good())

    def get(self, address: str) -> Forge:
        owner = self._ground.session.owner()
        if (owner, address) not in self._open:
            self._open[owner, address] = self._team(address, owner) if address else self._embedded(owner)
        return self._open[owner, address]

    def person(self) -> Person:
        session = self._ground.session
        shown = session.name() or session.owner()
        parts = re.fullmatch(r"(.+) \(([^()]+)\)", shown)
        return Person(
            id=session.owner(), login=(parts[2] if parts else shown).lower(), name=parts[1] if parts else shown
        )

    async def add(self, address: str) -> None:
        """It is asked first, since a sign-in that names a mistyped address fails as a whole.

        Where no company sign-in is set up, that of the server is taken. One that is set up is never changed.
        """
        from app.forge.client.forge import HttpForge

        forge, settings = HttpForge(address, self._token(address, "")), self._ground.settings
        try:
            greeting = await forge.greet()
        finally:
            await forge.close()
        login = settings.read().login
        changes: dict[tuple[str, ...], object] = {("projects", "forges"): [*settings.read().projects.forges, address]}
        if login and login.issuer.rstrip("/") != greeting.issuer.rstrip("/"):
            raise Problem(OTHER_COMPANY.format(address, greeting.issuer[:200], login.issuer))
        if not login and not greeting.client_id:
            raise Problem(NO_PROVIDER)
        if not login:
            changes |= {("login", key): getattr(greeting, key) for key in ("issuer", "client_id", "tokens")}
        settings.change(changes)

    def remove(self, address: str) -> None:
        settings = self._ground.settings
        settings.change(
            {("projects", "forges"): [it for it in settings.read().projects.forges if normal(it) != address]}
        )

    def needs_sign_in(self, address: str) -> bool:
        person = self._ground.session.person
        return (
            not person or person.expired or audience(address, self._ground.settings.last_good()) not in person.audiences
        )

    async def close(self, but: str | None = None) -> None:
        for key in [key for key in self._open if key[0] != but]:
            await self._open.pop(key).close()

    def _embedded(self, owner: str) -> Forge:
        from app.forge.embedded import EmbeddedForge

        # Its own, since it reads them in threads, where the daemon's listeners cannot run.
        settings = SettingsFile(self._ground.paths.settings).last_good
        return EmbeddedForge(self._ground.paths.forge, self.person(), settings().projects.limits, settings=settings)

    def _team(self, address: str, owner: str) -> Forge:
        from app.forge.client.forge import HttpForge

        return HttpForge(address, self._token(address, owner))

    def _token(self, address: str, owner: str) -> Token:
        session = self._ground.session

        async def token(refused: str | None) -> str:
            self._ground.calls.rules.policy()  # nothing reaches out while it is broken
            if session.owner() != owner:
                raise Problem(OTHER_PERSON)
            if address not in self.addresses():
                raise Problem(NOT_ADDED.format(address))
            if session.signed_out:
                raise Expired(SIGN_IN.format(address))
            tokens = session.tokens
            if refused:
                tokens.drop(refused)
            try:
                return await tokens.get(audience(address, self._ground.settings.last_good()))
            except Expired:
                raise Expired(SIGN_IN_AGAIN.format(address)) from None

        return token
