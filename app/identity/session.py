"""Who is signed in, and with that whose data and tokens are in use."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from app.base.database import Database
from app.base.language import tr
from app.base.problem import Problem
from app.base.sections.accounts import Login
from app.base.settings import SettingsFile
from app.identity import audience as forms
from app.identity.account import Person, os_account
from app.identity.audience import Audience
from app.identity.invitations import Invite
from app.identity.secrets import Secrets
from app.identity.vault import Vault

if TYPE_CHECKING:
    from app.identity.provider import Issued, Provider
    from app.identity.tokens import Tokens

NO_PROVIDER = tr(
    "No company sign-in is set up. Add it in Settings, or run `deskhand login --issuer URL --client-id ID`."
)
SIGNED_OUT = tr(
    "Nobody is signed in, so no request goes out. Sign in, in the window or with `deskhand login`, and ask again."
)


@dataclass(frozen=True)
class Arrival:
    """A person who has proved who they are, and is not let in yet."""

    person: Person
    provider: "Provider"
    issued: "Issued"
    audience: Audience | None


class Session:
    person: Person | None
    vault: Vault
    _tokens: "Tokens | None"

    def __init__(
        self, database: Database, settings: SettingsFile, keyring: Secrets, vaults: Path, on_change: Callable[[], None]
    ) -> None:
        self._database = database
        self._settings = settings
        self._keyring = keyring
        self._vaults = vaults
        self._on_change = on_change
        self._os_account = os_account()
        row = database.one("SELECT person FROM login")
        self.stored = Person.model_validate_json(row["person"]) if row and row["person"] else None
        """Whoever has not signed out. They count only while the settings name their provider."""
        self._take(self.due())

    def owner(self) -> str:
        return self.person.user if self.person else self._os_account

    def name(self) -> str | None:
        return self.person.name if self.person else None

    def department(self) -> str | None:
        return self.person.department if self.person else None

    def known(self) -> list[str]:
        """The secrets in use, for masking."""
        return [*self._keyring.known(), *self.vault.known]

    @property
    def signed_out(self) -> bool:
        return self.person is None and self._settings.last_good().login is not None

    @property
    def tokens(self) -> "Tokens":
        if self.person is None:
            raise Problem(SIGNED_OUT if self.signed_out else NO_PROVIDER)
        if self._tokens is None:
            from app.identity.tokens import Tokens

            self._tokens = Tokens(self.person, self.vault, lambda: self._store(self.stored))
        return self._tokens

    def due(self) -> Person | None:
        """Who counts by the settings as they are now. A mistake in those signs nobody out."""
        with suppress(Problem):
            login = self._settings.read().login
            if self.stored and not (login and login.issuer.rstrip("/") == self.stored.login.issuer.rstrip("/")):
                return None
        return self.stored

    async def prove(self, audiences: Sequence[Audience], device: bool | None, invite: Invite) -> Arrival:
        """Without a word on `device`, a code is used if the provider has them."""
        from app.identity import flows
        from app.identity.provider import Declined, Provider

        login = self._login()
        await self._keyring.check()  # before the person goes to the trouble
        provider = await Provider.discover(login.issuer, login.client_id)
        first = audiences[0] if audiences and login.tokens != "exchange" else None
        first = None if login.tokens == "scope" and first and not first.scopes else first
        asked, redeemed = forms.consent(login, audiences), forms.naming(login, first)
        if self.stored is None and self._database.one("SELECT 1 FROM login"):
            asked["max_age"] = 0  # or the browser would let the next person in as the last one
        try:
            if device or (device is None and provider.endpoints.device_authorization_endpoint):
                issued, claims = await flows.on_a_device(provider, asked, redeemed, invite)
            else:
                issued, claims = await flows.in_browser(provider, asked, redeemed, login.redirect_port, invite)
        except Declined as declined:
            if declined.code != "invalid_target":
                raise
            named = ", ".join(each.resource for each in audiences)
            raise Problem(
                tr("{declined} It must know each connector that uses it: {named}.", declined=declined, named=named)
            ) from None
        name, mail = claims.get("name"), claims.get("email") or claims.get("preferred_username")
        shown = f"{name} ({mail})" if name and mail else name or mail or claims["sub"]
        person = Person(login=login, subject=str(claims["sub"]), name=str(shown)[:200], audiences=list(audiences))
        department = claims.get(login.department_claim)
        person.department = (
            ", ".join(map(str, department)) if isinstance(department, list) else department and str(department)
        )
        return Arrival(person, provider, issued, first)

    async def admit(self, arrival: Arrival) -> None:
        """Whoever else was signed in has left by now."""
        from app.identity.tokens import Tokens

        person, same = arrival.person, arrival.person.user == self.owner()
        vault = self.vault if same else self._vault_of(person)
        tokens = self.tokens if same else Tokens(person, vault, lambda: self._store(self.stored))
        await tokens.begin(person, arrival.provider, arrival.issued, arrival.audience)
        self._store(person, announce=False)
        self.person, self.vault, self._tokens = person, vault, tokens

    async def turn_to(self, person: Person | None) -> None:
        await self.settle()
        self._take(person)

    def forget(self) -> None:
        """The tokens go first, so that a crash leaves none that nobody answers for."""
        self.vault.erase()
        self._store(None, announce=False)
        self._take(None)

    async def settle(self) -> None:
        """Lets a refresh that is under way store its token."""
        if self._tokens:
            await self._tokens.settle()

    def _login(self) -> Login:
        if login := self._settings.read().login:
            return login
        raise Problem(NO_PROVIDER)

    def _take(self, person: Person | None) -> None:
        self.person, self.vault, self._tokens = person, self._vault_of(person), None

    def _vault_of(self, person: Person | None) -> Vault:
        return Vault(self._vaults, self._keyring, person.user if person else self._os_account)

    def _store(self, person: Person | None, announce: bool = True) -> None:
        self._database.run("INSERT OR REPLACE INTO login VALUES (1, ?)", person.model_dump_json() if person else None)
        self.stored = person
        if announce:
            self._on_change()
