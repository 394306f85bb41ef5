"""`deskhand account`: calendar and mail accounts."""

import sys

from app.base.language import tr
from app.cli.account import accept, supply
from app.cli.command import Commands, Console, Options, absolute, explained

KINDS = ("microsoft", "google", "exmail", "imap", "caldav", "ics")
FIELDS = {
    "address": ("ADDRESS", tr("your mail address")),
    "full_name": ("NAME", tr("what your mail says that it is from")),
    "user": ("USER", tr("if it is not the address")),
    "imap": ("HOST[:PORT]", tr("by default imap. and your address's domain")),
    "smtp": ("HOST[:PORT]", tr("by default smtp. in place of imap.")),
    "caldav": ("URL", tr("the calendar's server")),
    "client_id": ("ID", tr("of your company's app at Microsoft or Google")),
    "tenant": ("ID", tr("your company at Microsoft, if the app is for it alone")),
    "login": ("URL", tr("the sign-in service of a national cloud")),
    "api": ("URL", tr("the API of a national cloud")),
    "name": ("NAME", tr("what to call the account")),
}


def register(commands: Commands) -> None:
    group = commands.group("account", tr("Your calendar and mail accounts."), list_accounts)
    parser = group.add("add", add)
    parser.add_argument("kind", choices=KINDS, metavar="KIND", help=", ".join(KINDS))
    for name, (shown, words) in FIELDS.items():
        parser.add_argument(f"--{name.replace('_', '-')}", default="", metavar=shown, help=words)
    parser.add_argument("--file", type=absolute, metavar="F.ics", help=tr("without it, a feed's address is asked for"))
    parser.add_argument(
        "--with-calendar", action="store_true", help=tr("also ask for the password of Exmail's calendar")
    )
    group.add("list", list_accounts)
    group.add("renew", renew, "name")
    group.add("remove", remove, "name")


@explained(tr("Connect an account, once it has been seen to work. Secrets are read from a prompt or standard input."))
def add(console: Console, options: Options) -> None:
    from app.protocol.accounts import AddAccount

    wanted = {
        "microsoft": {},
        "google": {"client_secret": tr("the app's client secret")},
        "ics": {} if options.file else {"source": tr("the feed's address")},
    }.get(options.kind, {"password": tr("password")})
    wanted |= {"calendar_password": tr("the calendar's password")} if options.with_calendar else {}
    if len(wanted) > 1 and not sys.stdin.isatty():
        secrets = {name: sys.stdin.readline().strip("\r\n") for name in wanted}
    else:
        secrets = {name: console.secret(words) for name, words in wanted.items()}
    fields = {"source": options.file or "", **{name: getattr(options, name) for name in FIELDS}, **secrets}
    accept(console, console.call(AddAccount(kind=options.kind, **fields)))
    list_accounts(console, options)


@explained(tr("List the accounts."))
def list_accounts(console: Console, options: Options) -> None:
    from app.protocol.accounts import ListAccounts

    found = console.call(ListAccounts())
    rows = ((each.name, each.words, tr("It needs `deskhand account renew`.") * each.lapsed) for each in found)
    console.table(found, rows, tr("No account is connected. Add one with `deskhand account add`."))


@explained(tr("Sign in to an account again, or give its new password."))
def renew(console: Console, options: Options) -> None:
    from app.protocol.accounts import GetAccount

    account = console.call(GetAccount(name=options.name))
    if not account.file:
        supply(console, account.lack)
    list_accounts(console, options)


@explained(tr("Disconnect an account and erase its secret. Its mail and events stay where they are."))
def remove(console: Console, options: Options) -> None:
    from app.protocol.accounts import RemoveAccount

    console.show(console.call(RemoveAccount(name=options.name)), tr("Removed."))
