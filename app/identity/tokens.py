"""The one refresher. A provider takes a refresh token that is used twice for a stolen one, and ends the sign-in."""

import asyncio
import json
import time
from collections.abc import Callable
from contextlib import suppress

from app.base.background import Background
from app.base.language import tr
from app.base.problem import Problem
from app.identity import audience as forms
from app.identity.account import Denied, Expired, Person
from app.identity.audience import Audience
from app.identity.provider import WHO, Declined, Issued, Provider
from app.identity.vault import Vault

GROUP, REFRESH, OLDER = "login", "refresh", "older"
MOST_OLDER = 20
EARLY_SECONDS = 60
EXCHANGE = "urn:ietf:params:oauth:grant-type:token-exchange"
NEEDS_THE_PERSON = ("consent_required", "interaction_required", "login_required")
EXPIRED = tr("Your sign-in has expired.")


class Tokens:
    def __init__(self, person: Person, vault: Vault, on_expiry: Callable[[], None]) -> None:
        self._person = person
        self._login = person.login
        self._vault = vault
        self._on_expiry = on_expiry
        self._provider: Provider | None = None
        self._turn = asyncio.Lock()
        self._renewals = Background()
        self._unsaved: str | None = None
        self._held: dict[Audience | None, tuple[str, float]] = {}
        """Access tokens, with the time until which they serve. They are in memory alone."""

    async def begin(self, person: Person, provider: Provider, issued: Issued, audience: Audience | None) -> None:
        """Takes over what a sign-in gave."""
        async with self._turn:
            if older := await self._refresh_token():  # revoking it now could end a grant that the new one shares
                await self._vault.set(GROUP, OLDER, json.dumps([*await self._older(), older][-MOST_OLDER:]))
            await self._vault.set(GROUP, REFRESH, issued.refresh_token)
            self._person, self._login, self._provider = person, person.login, provider
            self._held, self._unsaved = {}, None
            with suppress(Problem):  # the connector's first call says so
                self._hold(audience, issued)

    async def get(self, audience: Audience) -> str:
        """Stop must not come between the provider's rotating the refresh token and our storing it."""
        if token := self._fresh(audience):
            return token
        return await asyncio.shield(self._renewals.start(self._renewed(audience)))

    def drop(self, token: str) -> None:
        """For one that its server refused."""
        self._held = {key: (each, 0 if each == token else until) for key, (each, until) in self._held.items()}

    async def settle(self) -> None:
        await self._renewals.finish()

    async def revoke(self) -> bool:
        """Says whether the provider has ended the sign-in."""
        async with self._turn:
            held, self._held, self._person.expired = self._held, {}, True
            try:
                provider, refresh = await self._discovered(), await self._refresh_token()
            except Problem:
                return False
            lasting = [*filter(None, [refresh]), *await self._older()]
            ended = await asyncio.gather(*(provider.revoke(token, "refresh_token") for token in lasting))
            access = (provider.revoke(token, "access_token") for token, until in held.values() if until > time.time())
            revoked = await asyncio.gather(*access)  # most providers cannot take back a signed one
            return all(ended or revoked)

    def _fresh(self, audience: Audience | None) -> str | None:
        token, until = self._held.get(audience, (None, 0))
        return token if time.time() < until else None

    async def _renewed(self, audience: Audience) -> str:
        async with self._turn:
            if token := self._fresh(audience):
                return token
            if self._login.tokens == "scope" and not audience.scopes:
                raise Problem(
                    tr(
                        "The connector at {resource} needs its `scopes`. Ask your administrator.",
                        resource=audience.resource,
                    )
                )
            if audience not in self._person.audiences:
                # Asking anyway could also spend the refresh token, at a provider that rotates it before it says no.
                raise Expired(tr("This connector is newer than your sign-in."))
            try:
                if self._login.tokens != "exchange":
                    return await self._refreshed(audience)
                form = forms.exchange(self._fresh(None) or await self._refreshed(None), audience)
                return self._hold(audience, await (await self._discovered()).tokens(EXCHANGE, **form))
            except Declined as declined:
                if {declined.code, declined.detail} & {*NEEDS_THE_PERSON}:
                    raise Expired(tr("Your company wants you to agree to this connector.")) from None
                if declined.code not in ("invalid_grant", "invalid_request", "access_denied"):
                    raise
                if self._login.tokens != "resource":  # the no may be about this server, or about the whole sign-in
                    await self._refreshed(None)
                raise Denied(str(declined)) from None

    async def _refreshed(self, audience: Audience | None) -> str:
        """No failure erases the refresh token, and it stays where no new one comes back."""
        if self._person.expired or not (refresh := await self._refresh_token()):
            raise self._expired()
        provider = await self._discovered()
        try:
            issued = await provider.tokens(
                "refresh_token", refresh_token=refresh, **forms.naming(self._login, audience)
            )
        except Declined as declined:
            if declined.code == "invalid_grant" and (audience is None or self._login.tokens == "resource"):
                raise self._expired() from None
            raise
        if (newest := issued.refresh_token or refresh) != refresh or self._unsaved:
            self._unsaved = self._vault.note(newest)  # a full disk must not lose it
            await self._vault.set(GROUP, REFRESH, newest)
            self._unsaved = None
        return self._hold(audience, issued)

    def _hold(self, audience: Audience | None, issued: Issued) -> str:
        """A provider that ignores what it is asked for gives a token with which one server could act at the others."""
        token = self._vault.note(issued.access_token)
        if audience:
            others = {each.resource.rstrip("/") for each in self._person.audiences}
            own, named = audience.resource.rstrip("/"), forms.named_in(token)
            shared = any(token == each for key, (each, _) in self._held.items() if key != audience)
            shared |= any(audience.yields_to(other, self._login) for other in self._person.audiences)
            foreign = named is not None and (
                others & {*named} - {own} or (self._login.tokens != "scope" and own not in named)
            )
            if shared or foreign:
                raise Problem(
                    tr(
                        "{who} gave a token that is not for {resource} alone, so it was not sent. Ask your "
                        "administrator to check the connector's `resource` and the setting `login.tokens`.",
                        who=WHO,
                        resource=audience.resource,
                    )
                )
        self._held[audience] = token, time.time() + issued.expires_in - min(EARLY_SECONDS, issued.expires_in / 4)
        return token

    def _expired(self) -> Expired:
        if not self._person.expired:
            self._person.expired = True
            self._on_expiry()
        return Expired(EXPIRED)

    async def _refresh_token(self) -> str | None:
        token = self._unsaved or await self._vault.get(GROUP, REFRESH)
        return token and self._vault.note(token)

    async def _older(self) -> list[str]:
        return list(json.loads(await self._vault.get(GROUP, OLDER) or "[]"))

    async def _discovered(self) -> Provider:
        self._provider = self._provider or await Provider.discover(self._login.issuer, self._login.client_id)
        return self._provider
