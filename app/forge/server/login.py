"""Who a request comes from, by the access token that the company's provider gave them for this forge."""

import asyncio
import logging
import time
from collections.abc import Callable
from typing import Any

from joserfc import jwt
from joserfc.errors import InvalidKeyIdError, JoseError
from joserfc.jwk import KeySet

from app.base.language import tr
from app.base.problem import Problem
from app.forge.client.wire import Unknown
from app.forge.server.settings import Login
from app.forge.terms import Person, Unreachable
from app.identity.provider import ALGORITHMS, Provider

LEEWAY_SECONDS = 30
KEYS_SECONDS = 300
"""A key that the provider withdraws counts for this long."""
OUTAGE_SECONDS = 24 * 3600
"""Or for this long, while the provider does not answer."""
BETWEEN_FETCHES = 10
log = logging.getLogger(__name__)


class Doorman:
    def __init__(self, login: Login, audience: str, now: Callable[[], float] = time.time) -> None:
        self._login = login
        self._audience = login.audience or audience
        self._now = now
        self._turn = asyncio.Lock()
        self._issuer = login.issuer
        self._keys: KeySet | None = None
        self._fetched = self._tried = float("-inf")

    async def person(self, token: str) -> Person:
        return (await self.vouched(token))[0]

    async def vouched(self, token: str) -> tuple[Person, dict[str, Any]]:
        """With all the token's claims."""
        try:
            claims = await self._claims(token)
            jwt.JWTClaimsRegistry(
                now=int(self._now()),
                leeway=LEEWAY_SECONDS,
                iss={"essential": True, "value": self._issuer},
                aud={"essential": True, "values": [self._audience, f"{self._audience}/"]},
                exp={"essential": True},
                sub={"essential": True},
            ).validate(claims)
        except (JoseError, ValueError, LookupError, TypeError, AttributeError) as error:
            why = (error.description or error.error) if isinstance(error, JoseError) else tr("it is no signed token")
            raise Unknown(tr("The server does not take your sign-in ({why}). Sign in again.", why=why[:100])) from None
        name = str(claims.get("name") or "")[:200]
        person = Person(id=f"{claims['sub']}@{self._issuer.rstrip('/')}", login=self._login_in(claims), name=name)
        return person, claims

    def _login_in(self, claims: dict[str, Any]) -> str:
        claim = self._login.claim or "email"
        if not (isinstance(login := claims.get(claim), str) and login.strip()):
            raise Problem(
                tr(
                    "Your token has no `{claim}`. Ask your administrator to check the server's login.claim.",
                    claim=claim,
                )
            )
        if claim == "email" and claims.get("email_verified", bool(self._login.claim)) not in (True, "true"):
            raise Problem(
                tr("Your company's sign-in service has not verified your mail address. Ask your administrator.")
            )
        return login  # as it is: in lower case, a letter that only looks like another may become that one

    async def _claims(self, token: str) -> dict[str, Any]:
        try:
            return jwt.decode(token, await self._known(KEYS_SECONDS), ALGORITHMS).claims
        except InvalidKeyIdError:  # the provider may have a new key
            return jwt.decode(token, await self._known(0), ALGORITHMS).claims

    async def _known(self, newer_than: float) -> KeySet:
        due = self._now() - self._fetched >= newer_than
        if due and not (self._keys and newer_than and self._turn.locked()):
            async with self._turn:
                if self._now() - self._tried >= BETWEEN_FETCHES:
                    await self._fetch()
        if self._keys is None or self._now() - self._fetched > OUTAGE_SECONDS:
            raise Unreachable(tr("The server cannot reach your company's sign-in service just now. Try again later."))
        return self._keys

    async def _fetch(self) -> None:
        try:
            provider = await Provider.discover(self._login.issuer, "")
            self._keys, self._issuer = KeySet.import_key_set(await provider.keys()), provider.endpoints.issuer
            self._fetched = self._now()
        except (Problem, JoseError, ValueError, LookupError, TypeError) as error:
            log.warning("The keys of %s could not be read: %s", self._login.issuer, error)
        self._tried = self._now()
