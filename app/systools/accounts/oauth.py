"""Signing in to Microsoft or Google as the person, and the one refresher of those tokens."""

import asyncio
import time
from collections import defaultdict
from collections.abc import Callable
from urllib.parse import quote

from app.agent.tools import NeedsSignIn
from app.base.background import Background
from app.base.language import tr
from app.base.problem import Problem
from app.identity import flows
from app.identity.invitations import Invite
from app.identity.provider import Declined, Endpoints, Issued, Provider
from app.identity.session import Session
from app.identity.tokens import EARLY_SECONDS, NEEDS_THE_PERSON
from app.protocol.accounts import KINDS, Connected
from app.systools.accounts.accounts import CLIENT_SECRET, SECRET, group
from app.systools.accounts.services import service


def provider(account: Connected, client_secret: str | None) -> Provider:
    """It has no issuer, since Microsoft's differs by company. The API says whose the tokens are."""
    known = service(account.kind)
    login = account.login or known["login"]
    tokens = account.login or known.get("tokens", login)
    tenant = quote(account.tenant or "organizations", safe="")
    endpoints = Endpoints(
        issuer="",
        jwks_uri="",
        authorization_endpoint=login + known["authorize"].format(tenant=tenant),
        token_endpoint=tokens + known["token"].format(tenant=tenant),
        revocation_endpoint=tokens + known["revoke"] if "revoke" in known else None,
    )
    return Provider(account.client_id, endpoints, KINDS[account.kind], client_secret or "")


async def sign_in(account: Connected, client_secret: str | None, invite: Invite) -> Issued:
    known = service(account.kind)
    if account.kind == "microsoft":
        scopes = ["offline_access", *(f"{account.api or known['api']}/{each}" for each in known["scopes"])]
        asked = {"prompt": "select_account"}
    else:
        scopes = known["scopes"]
        asked = {"access_type": "offline", "prompt": "select_account consent"}  # or no refresh token comes again
    asked |= {"scope": " ".join(scopes), **({"login_hint": account.address} if account.address else {})}
    issued = await flows.consented(provider(account, client_secret), asked, {}, 0, invite)
    if not issued.refresh_token:
        raise Problem(
            tr(
                "{kinds} gave no lasting sign-in. Ask your administrator to allow offline access.",
                kinds=KINDS[account.kind],
            )
        )
    return issued


class Refresher:
    def __init__(self, session: Session, refused: Callable[[Connected], NeedsSignIn]) -> None:
        self._session = session
        self._refused = refused
        self._turns: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._renewals = Background()
        self._held: dict[str, tuple[str, float]] = {}
        """Access tokens by account, with the time until which they serve. They are in memory alone."""

    async def token(self, account: Connected, spent: str | None = None) -> str:
        """`spent` is one that the API refused. Stop must not come between a new refresh token and our storing it."""
        return self._fresh(account, spent) or await asyncio.shield(self._renewals.start(self._renewed(account, spent)))

    def hold(self, account: Connected, issued: Issued) -> str:
        token = self._session.vault.note(issued.access_token)
        self._held[account.id] = token, time.time() + issued.expires_in - min(EARLY_SECONDS, issued.expires_in / 4)
        return token

    def forget(self, account: Connected) -> None:
        self._held.pop(account.id, None)

    async def settle(self) -> None:
        await self._renewals.finish()

    async def revoke(self, account: Connected) -> None:
        """Where the service can. Microsoft has no way to end one program's sign-in."""
        await self.settle()
        self.forget(account)
        vault = self._session.vault
        if refresh := await vault.get(group(account), SECRET):
            await provider(account, None).revoke(refresh, "refresh_token")

    def _fresh(self, account: Connected, spent: str | None) -> str | None:
        token, until = self._held.get(account.id, (None, 0))
        return token if time.time() < until and token != spent else None

    async def _renewed(self, account: Connected, spent: str | None) -> str:
        """No failure erases the refresh token, and it stays where no new one comes back."""
        vault = self._session.vault
        async with self._turns[account.id]:
            if token := self._fresh(account, spent):
                return token
            if not (refresh := await vault.get(group(account), SECRET)):
                raise self._refused(account)
            asked = provider(account, await vault.get(group(account), CLIENT_SECRET))
            try:
                issued = await asked.tokens("refresh_token", refresh_token=vault.note(refresh))
            except Declined as declined:
                if declined.code in ("invalid_grant", *NEEDS_THE_PERSON):
                    raise self._refused(account) from None
                raise
            if issued.refresh_token not in (None, refresh):
                await vault.set(group(account), SECRET, issued.refresh_token)
            return self.hold(account, issued)
