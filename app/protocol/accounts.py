"""The calendar and mail accounts that a person has connected."""

from typing import Literal

from app.base.language import tr
from app.protocol.account import Invitation, Lack
from app.protocol.wire import Data, Request

Kind = Literal["microsoft", "google", "exmail", "imap", "caldav", "ics"]
KINDS: dict[Kind, str] = {
    "microsoft": "Microsoft 365",
    "google": "Google",
    "exmail": tr("Tencent Exmail"),
    "imap": tr("Other mail (IMAP)"),
    "caldav": tr("Other calendar (CalDAV)"),
    "ics": tr("Calendar file or feed (.ics)"),
}
IN_BROWSER = ("microsoft", "google")
"""The kinds that are signed in to, and have no password here."""


class Server(Data):
    host: str
    port: int
    security: Literal["tls", "starttls"] = "tls"

    def __str__(self) -> str:
        return f"{self.host}:{self.port}"


class Connected(Data):
    """One account. Its secret, a password, a refresh token or a feed's address, is in the owner's vault."""

    id: str
    kind: Kind
    name: str
    """What the person and the model call it. No two of a person's have the same."""
    address: str = ""
    """The person's mail address there. A calendar may have none."""
    full_name: str = ""
    user: str = ""
    """What goes with the password."""
    imap: Server | None = None
    smtp: Server | None = None
    caldav: str = ""
    file: str = ""
    """An `ics` account without one is a feed."""
    client_id: str = ""
    tenant: str = ""
    login: str = ""
    api: str = ""
    """With `login`, in place of the service's usual addresses, as in a national cloud."""
    lapsed: bool = False
    """The server has refused its secret, or that is gone."""

    @property
    def has_mail(self) -> bool:
        return self.kind in IN_BROWSER or self.imap is not None

    @property
    def has_calendar(self) -> bool:
        return self.kind in (*IN_BROWSER, "ics") or bool(self.caldav)

    @property
    def lack(self) -> Lack:
        """What renews it."""
        secret = "feed address" if self.kind == "ics" else "password"
        return Lack(kind="account", connector=self.name, secrets=[] if self.kind in IN_BROWSER else [secret])

    @property
    def words(self) -> str:
        uses = (
            tr("Mail and calendar")
            if self.has_mail and self.has_calendar
            else tr("Mail") * self.has_mail + tr("Calendar") * self.has_calendar
        )
        place = {
            "imap": self.imap.host if self.imap else "",
            "caldav": self.caldav,
            "ics": self.file or tr("a feed"),
        }.get(self.kind, KINDS[self.kind])
        words = tr("{uses} from {place}") if self.kind == "ics" else tr("{uses} at {place}")
        return words.format(uses=uses, place=place)


class ListAccounts(Request[list[Connected]]):
    method = "accounts.list"


class GetAccount(Request[Connected]):
    method = "accounts.get"
    name: str


class AddAccount(Request[Invitation]):
    """It is tried first, and takes the place of one that is the same. The fields are as the person types them."""

    method = "accounts.add"
    kind: Kind
    name: str = ""
    address: str = ""
    full_name: str = ""
    user: str = ""
    password: str = ""
    imap: str = ""
    smtp: str = ""
    """HOST or HOST:PORT, or with `tls://` or `starttls://` before it where the port does not tell."""
    caldav: str = ""
    calendar_password: str = ""
    """Exmail's calendar has its own, and becomes an account of its own."""
    source: str = ""
    """The path of an .ics file, or the address of a feed."""
    client_id: str = ""
    client_secret: str = ""
    """Google gives one to desktop programs too."""
    tenant: str = ""
    login: str = ""
    api: str = ""


class RenewAccount(Request[Invitation]):
    """Signs in again, or takes a new password or feed address."""

    method = "accounts.renew"
    name: str
    secret: str = ""


class RemoveAccount(Request[None]):
    method = "accounts.remove"
    name: str
