"""Commands about who is signed in."""

import os
from typing import TYPE_CHECKING

from app.base.language import tr
from app.cli.command import Commands, Console, Options, explained
from app.desktop import session

if TYPE_CHECKING:
    from app.protocol.account import Invitation, Lack

NEXT = {
    "login": "deskhand login",
    "consent": "deskhand connector login {}",
    "token": "deskhand connector token {}",
    "account": 'deskhand account renew "{}"',
}


def register(commands: Commands) -> None:
    parser = commands.add("login", login)
    parser.add_argument("--device", action="store_true", help=tr("with a code, on any device"))
    parser.add_argument("--issuer", metavar="URL", help=tr("set your company's provider first"))
    parser.add_argument("--client-id", default="deskhand", metavar="ID", help=tr("what that provider calls Deskhand"))
    commands.add("logout", logout)
    commands.add("whoami", whoami)


@explained(tr("Sign in with your company's account."))
def login(console: Console, options: Options) -> None:
    from app.protocol.account import Lack, SetProvider

    if options.issuer:
        console.call(SetProvider(issuer=options.issuer, client_id=options.client_id))
    supply(console, Lack(kind="login"), options.device)
    whoami(console, options)


@explained(tr("Sign out: revoke and erase your tokens."))
def logout(console: Console, options: Options) -> None:
    from app.protocol.account import SignOut, WhoAmI

    left = console.call(SignOut())
    account = console.call(WhoAmI())
    console.show({**dict(account), "not_revoked": left}, "\n".join([account.words, *left]))


@explained(tr("Say whose work and tokens are in use."))
def whoami(console: Console, options: Options) -> None:
    from app.protocol.account import WhoAmI

    account = console.call(WhoAmI())
    console.show(account, account.words)


def supply(console: Console, lack: "Lack", device: bool = False) -> None:
    from app.protocol.account import SignIn
    from app.protocol.accounts import RenewAccount
    from app.protocol.connectors import Authorize, SetSecrets

    if lack.kind == "account":
        secret = "".join(console.secret(_secret_for(name, lack.connector)) for name in lack.secrets)
        accept(console, console.call(RenewAccount(name=lack.connector, secret=secret)))
    elif lack.kind == "token":
        if lack.page:
            console.tell(tr("You get a token at {page}", page=lack.page))
        secrets = {name: console.secret(_secret_for(name, lack.connector)) for name in lack.secrets}
        console.call(SetSecrets(name=lack.connector, secrets=secrets))
    elif lack.kind == "consent":
        accept(console, console.call(Authorize(name=lack.connector)))
    else:
        accept(
            console,
            console.call(SignIn(device=device or (False if _has_browser() else None), connector=lack.connector)),
        )


def open_page(console: Console, url: str, browser: bool = True) -> None:
    import threading
    import webbrowser

    console.tell(tr("Open this page: {url}", url=url))
    if browser and _has_browser():  # some browsers return only when they are closed
        threading.Thread(target=webbrowser.open, args=(url,), daemon=True).start()


def accept(console: Console, invitation: "Invitation") -> None:
    from app.protocol.account import AwaitSignIn

    if not invitation.url:
        return
    open_page(console, invitation.url, browser=not invitation.code)
    if invitation.code:
        console.tell(tr("Your code there is {code}", code=invitation.code))
    console.call(AwaitSignIn(id=invitation.id))


def _secret_for(name: str, connector: str) -> str:
    known = {"password": tr("password"), "feed address": tr("feed address"), "token": tr("token")}
    return tr("{secret} for {connector}", secret=known.get(name, name), connector=connector)


def _has_browser() -> bool:
    return session.kind() != "none" or bool(os.environ.get("BROWSER"))
