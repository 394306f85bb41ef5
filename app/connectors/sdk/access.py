"""The person's token for one server, on every request to it."""

import asyncio
import json
import re
import time
from functools import partial

import httpx2
from mcp.client import oauth

from app.agent.tools import NeedsSignIn, NoAccess
from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.connectors.replies import token_refused
from app.connectors.server import Server
from app.identity.account import Denied, Expired
from app.identity.invitations import SECONDS, Invite
from app.identity.session import Session
from app.identity.vault import Vault
from app.protocol.account import Lack
from app.protocol.connectors import CLIENT_SECRET

ISSUER = "issuer"
SECRET_IN_RECORD = re.compile(r'"(?:access_token|refresh_token|client_secret)":\s*"([^"]+)"')


class Store:
    """The SDK's `OAuthStore`, in the person's vault."""

    def __init__(self, vault: Vault, server: Server) -> None:
        self._vault = vault
        self._server = server
        self._turn = asyncio.Lock()

    async def get(self, key: oauth.StoreKey, /) -> str | None:
        stored = await self._vault.get(self._server.group, self._server.slot(str(key)))
        value, until = json.loads(stored) if stored else (None, None)
        for secret in SECRET_IN_RECORD.findall(value or ""):
            self._vault.note(secret)
        return value if until is None or time.time() < until else None

    async def compare_and_set(
        self, key: oauth.StoreKey, expected: str | None, value: str | None, ttl: int | None, /
    ) -> bool:
        async with self._turn:
            if await self.get(key) != expected:
                return False
            stored = None if value is None else json.dumps([value, ttl and time.time() + ttl])
            await self._vault.set(self._server.group, self._server.slot(str(key)), stored)
            await self.get(key)
            return True


class Access:
    """It belongs to the owner for whom it was made."""

    def __init__(self, server: Server, session: Session) -> None:
        self._server = server
        self._vault = session.vault
        self._tokens = session.tokens if server.auth == "sso" else None
        self._challenge: oauth.Challenge | None = None
        self._agreed: set[str] = set()
        """The further scopes that the person has been asked for."""
        self._consent = oauth.OAuthApp(
            "Deskhand",
            store=Store(self._vault, server),
            client_metadata_url=server.settings.client_metadata_url,
            server_settings=self._settings,
            http_client_factory=lambda: httpx2.AsyncClient(**web.options()),
        ).auth(server.url or "http://localhost", user_id=session.owner())

    async def auth(self) -> httpx2.Auth | None:
        """Raises where a request would have to go out without the token."""
        if tokens := self._tokens:

            async def drop(token: str) -> None:
                tokens.drop(token)

            await tokens.get(self._server.audience)
            return oauth.BearerAuth(partial(tokens.get, self._server.audience), on_unauthorized=drop)
        if self._server.auth != "oauth":
            return None
        if self._server.settings.auth and not await self._consent.get_tokens():
            raise self._needs_consent()
        return self._consent

    async def authorize(self, invite: Invite) -> None:
        async def open_url(url: str) -> None:
            invite(url, "")

        server = self._server
        await self._vault.open()  # before the person goes to the trouble
        if server.settings.client_id and not self._vault.has(server.group, server.slot(ISSUER)):
            # The first provider that the server names is the only one that ever gets the client's secret.
            issuer = (await self._consent.discover()).authorization_server.issuer
            await self._vault.set(server.group, server.slot(ISSUER), issuer)
        await oauth.authorize_in_browser(self._consent, self._challenge, open_url=open_url, timeout=SECONDS)
        if self._challenge and self._challenge.insufficient_scope:
            self._agreed |= {*self._challenge.scopes, ""}

    async def revoke(self) -> bool:
        return not await self._consent.get_tokens() or await self._consent.delete_tokens()

    def explained(self, error: BaseException) -> Problem | None:
        """None for an error that is not about access."""
        server = self._server
        if isinstance(error, oauth.OAuthError) and isinstance(error.__cause__, Problem):
            error = error.__cause__
        if isinstance(error, Expired):
            return NeedsSignIn(
                tr("{error} Sign in to use {name}.", error=error, name=server.name),
                Lack(kind="login", connector=server.name),
            )
        if isinstance(error, Denied):
            return NoAccess(str(error))
        if not isinstance(error, oauth.OAuthError):
            return error if isinstance(error, Problem) else None
        if isinstance(error, oauth.AuthorizationRequiredError) and server.auth == "oauth":
            challenge = error.challenge
            if not (challenge and challenge.insufficient_scope and {*challenge.scopes, ""} <= self._agreed):
                self._challenge = challenge or self._challenge
                return self._needs_consent()
        if isinstance(error, oauth.AuthorizationRequiredError) or error.reason == "scope_not_granted":
            return NoAccess(tr("{name} does not accept your sign-in for it.", name=server.name))
        if isinstance(error, oauth.PreRegistrationRequiredError):
            return Problem(
                tr(
                    "{name} takes only clients that it knows. Connect it with a personal token, or ask its "
                    "administrator to register {redirect_uri} and give you a client_id for its settings.",
                    name=server.name,
                    redirect_uri=error.redirect_uri,
                )
            )
        return Problem(tr("Signing in to {name} did not work: {error}.", name=server.name, error=error))

    def unauthorised(self) -> Problem | None:
        """What a 401 means where no token can be renewed."""
        if self._server.auth in ("sso", "oauth"):
            return None
        if self._server.needed_secrets:
            return token_refused(self._server)
        return Problem(
            tr("{name} wants to know who you are. Add it again with a way to sign in.", name=self._server.name)
        )

    def _needs_consent(self) -> NeedsSignIn:
        return NeedsSignIn(
            tr("{name} needs you to sign in.", name=self._server.name),
            Lack(kind="consent", connector=self._server.name),
        )

    async def _settings(self, context: oauth.AuthContext) -> oauth.ServerSettings:
        server, client = self._server, None
        if server.settings.client_id and (issuer := await self._vault.get(server.group, server.slot(ISSUER))):
            secret = await self._vault.get(server.group, server.slot(CLIENT_SECRET))
            secret = secret and self._vault.note(secret)
            client = oauth.RegisteredClient(issuer=issuer, client_id=server.settings.client_id, client_secret=secret)
        return oauth.ServerSettings(client=client, scopes=server.settings.scopes or None)
