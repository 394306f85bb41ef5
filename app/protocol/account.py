"""Who is signed in, and signing in and out."""

from typing import Literal

from app.base.language import tr
from app.protocol.wire import Data, Request


class Account(Data):
    user: str
    """The owner of what is shown, as the audit log names them."""
    name: str
    signed_in: bool = False
    expired: bool = False
    issuer: str | None = None
    client_id: str | None = None

    @property
    def words(self) -> str:
        if self.signed_in:
            return (
                tr("Signed in as {name}, but that has expired.", name=self.name)
                if self.expired
                else tr("Signed in as {name}.", name=self.name)
            )
        return (
            tr("Nobody is signed in.")
            if self.issuer
            else tr("You work as {name}, this computer's account.", name=self.name)
        )


class Lack(Data):
    """What only the person can give, so that a connector or an account works."""

    kind: Literal["login", "consent", "token", "account"]
    connector: str = ""
    """Its name, or the account's."""
    secrets: list[str] = []
    """The names of those to enter."""
    page: str = ""
    """Where the service hands out tokens."""


class Invitation(Data):
    id: str
    url: str
    """For the view to open. It is empty where the person turned out not to be needed."""
    code: str = ""


class WhoAmI(Request[Account]):
    method = "account.get"


class SetProvider(Request[None]):
    """Saves it only if it answers as an OpenID Connect provider."""

    method = "account.provider"
    issuer: str
    client_id: str


class SignIn(Request[Invitation]):
    method = "account.login"
    device: bool | None = False
    """With a code instead of this computer's browser. None takes a code if the provider has them."""
    connector: str = ""
    """The one that it is for above all."""


class AwaitSignIn(Request[None]):
    method = "account.wait"
    id: str


class CancelSignIn(Request[None]):
    method = "account.cancel"
    id: str


class SignOut(Request[list[str]]):
    """The result says what could not be revoked. It is erased all the same."""

    method = "account.logout"
