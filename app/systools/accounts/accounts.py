"""The accounts that the person has connected, and their credentials. The daemon imports this at its start."""

from collections.abc import Sequence
from functools import cached_property
from typing import TYPE_CHECKING, Any

from app.agent.tools import NeedsSignIn
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.accounts import Connected
from app.protocol.events import Changed
from app.protocol.tasks import Target
from app.systools.bench import Bench

if TYPE_CHECKING:
    import httpx

    from app.systools.accounts.api import Api
    from app.systools.accounts.oauth import Refresher

SECRET, CLIENT_SECRET = "secret", "client secret"
NONE_YET = tr("No {} account is connected. Add one on the Accounts page.")


def group(account: Connected) -> str:
    """Of its entries in the vault."""
    return f"account/{account.id}"


class Accounts:
    def __init__(self, bench: Bench) -> None:
        self._bench = bench

    def all(self) -> list[Connected]:
        """The present owner's, oldest first."""
        rows = self._bench.database.all(
            "SELECT body FROM accounts WHERE owner = ? ORDER BY rowid", self._bench.session.owner()
        )
        return [Connected.model_validate_json(row["body"]) for row in rows]

    def with_mail(self, name: str = "") -> list[Connected]:
        """All of them, or the one of that name, address or id. With none, it says what to do."""
        return _among([each for each in self.all() if each.has_mail], name, tr("mail"))

    def with_calendar(self, name: str = "") -> list[Connected]:
        """See `with_mail`."""
        return _among([each for each in self.all() if each.has_calendar], name, tr("calendar"))

    def get(self, name: str) -> Connected:
        """By its name, address or id."""
        return _among(self.all(), name or "?", tr("mail or calendar"))[0]

    def target(self, account: Connected) -> Target:
        return Target(kind="account", name=account.name)

    async def secret(self, account: Connected) -> str:
        """Its password, or a feed's address."""
        vault = self._bench.session.vault
        if not (secret := await vault.get(group(account), SECRET)):
            raise self.refused(account)
        return vault.note(secret)

    def refused(self, account: Connected) -> NeedsSignIn:
        """What to raise when its server turns the secret down. The Accounts page then shows that too."""
        self._note_lapsed(account, True)
        if not account.lack.secrets:
            words = tr("The account {name} needs you to sign in again.", name=account.name)
        elif account.kind == "ics":
            words = tr("The account {name} needs its feed address again.", name=account.name)
        else:
            words = tr("The account {name} needs its password again.", name=account.name)
        return NeedsSignIn(words, account.lack)

    def accepted(self, account: Connected) -> None:
        """Servers also turn a good password down, while they have trouble of their own."""
        if account.lapsed:
            self._note_lapsed(account, False)

    def api(self, account: Connected) -> "Api":
        """Graph or Google. As a context manager it makes several calls over one connection."""
        from app.systools.accounts.api import Api

        return Api(account, self)

    async def call(self, account: Connected, method: str, path: str, **options: Any) -> "httpx.Response":
        """See `Api.call`."""
        async with self.api(account) as api:
            return await api.call(method, path, **options)

    @cached_property
    def refresher(self) -> "Refresher":
        from app.systools.accounts.oauth import Refresher

        return Refresher(self._bench.session, self.refused)

    def store(self, account: Connected) -> None:
        self._bench.database.run(
            "INSERT INTO accounts VALUES (?, ?, ?) ON CONFLICT (id) DO UPDATE SET body = excluded.body",
            *(account.id, self._bench.session.owner(), account.model_dump_json()),
        )
        self._bench.publish(Changed(what="accounts"))

    def remove(self, account: Connected) -> None:
        """The secret goes first, so that a crash leaves none that nobody answers for."""
        self._bench.session.vault.drop(group(account))
        self._bench.database.run("DELETE FROM accounts WHERE id = ?", account.id)
        self._bench.publish(Changed(what="accounts"))

    def _note_lapsed(self, account: Connected, lapsed: bool) -> None:
        for stored in self.all():
            if stored.id == account.id and stored.lapsed != lapsed:
                self.store(stored.model_copy(update={"lapsed": lapsed}))


def _among(accounts: Sequence[Connected], name: str, use: str) -> list[Connected]:
    if not accounts:
        raise Problem(NONE_YET.format(use))
    if not (wanted := name.strip().casefold()):
        return list(accounts)
    for field in ("id", "name", "address"):
        if found := [each for each in accounts if getattr(each, field).casefold() == wanted]:
            return found[:1]
    raise Problem(
        tr(
            "No {use} account is called {name}. There is: {name2}.",
            use=use,
            name=name,
            name2=", ".join(each.name for each in accounts),
        )
    )
