"""Commands about connectors. Secrets are read from a prompt or standard input, never from an argument."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.problem import Problem
from app.cli.account import NEXT, supply
from app.cli.command import FAILED, Commands, Console, Options, explained, text_of
from app.cli.words import state_words

if TYPE_CHECKING:
    from app.protocol.connectors import Connector


def register(commands: Commands) -> None:
    group = commands.group("connector", tr("Add and manage MCP servers."))
    group.add("list", list_connectors)
    parser = group.add("add", add, "name")
    parser.add_argument("target", nargs="*", metavar="URL|PRESET|-- COMMAND", help=tr("unset, NAME is a preset's"))
    parser.add_argument("--auth", choices=["sso", "oauth", "token", "none"], help=tr("unset, the server is asked"))
    parser.add_argument("--header", help=tr("where its token goes, if not in Authorization"))
    parser.add_argument("--prefix", help=tr("what stands before its token, if not Bearer"))
    parser.add_argument(
        "--secret", action="append", default=[], metavar="NAME", help=tr("a variable or header to enter")
    )
    parser.add_argument("--scope", action="append", default=[])
    parser.add_argument("--resource", help=tr("what your company's provider calls it, if not its URL"))
    parser.add_argument("--client-id", metavar="ID", help=tr("for oauth, where Deskhand is registered there"))
    group.add("import", import_connectors).add_argument("file", nargs="?", metavar="FILE", help=tr("or standard input"))
    group.add("token", token, "name").add_argument("--secret", metavar="NAME", help=tr("which, if it has several"))
    parser = group.add("group", set_group, "name", "group")
    parser.add_argument("--remove", action="store_true", help=tr("forget its address"))
    for command in (show, login, remove):
        group.add(command.__name__, command, "name")
    group.add("trust", trust, "name").add_argument("--off", action="store_true", help=tr("stop trusting it"))
    group.add("tool", tool, "name", "tool").add_argument("mode", choices=["ask", "read", "off"])


@explained(tr("List the connectors and their state."))
def list_connectors(console: Console, options: Options) -> None:
    from app.protocol.connectors import ListConnectors

    found = console.call(ListConnectors())
    rows = (
        (each.name, state_words(each.state), tr("{count} tools", count=len(each.tools)), each.address, each.detail)
        for each in found
    )
    console.table(found, rows, tr("There is no connector yet. `deskhand connector add` adds one."))


@explained(tr("Add an MCP server by its URL, a preset or a command, and try it."))
def add(console: Console, options: Options) -> None:
    from app.protocol.connectors import AddConnector, ListPresets

    first, *rest = options.target or [options.name]
    settings = {key: getattr(options, key) for key in ("auth", "header", "prefix", "resource", "client_id")}
    settings |= {"secrets": options.secret, "scopes": options.scope}
    presets = [each.name for each in console.call(ListPresets())]
    if not options.target and first not in presets:
        raise Problem(
            tr("Add its URL or its command. Only these presets need neither: {names}.", names=", ".join(presets))
        )
    if rest or not ("://" in first or first in presets):
        settings["command"] = [str(Path(first).absolute()) if first.startswith(".") else first, *rest]
        settings["folder"] = str(Path.cwd()) if any(_is_here(word) for word in rest) else None
    else:
        settings["url" if "://" in first else "preset"] = first
    _show(console, console.call(AddConnector(name=options.name, settings=settings)))


@explained(tr("Add the servers in another assistant's `mcpServers` JSON, and move their secrets to the keyring."))
def import_connectors(console: Console, options: Options) -> int:
    from app.protocol.connectors import ImportConnectors

    imported = console.call(ImportConnectors(text=text_of(options.file)))
    console.show(imported, "\n".join([*(tr("Added {name}.", name=name) for name in imported.added), *imported.left]))
    return FAILED if imported.left else 0


@explained(tr("Try a connector, and list its tools."))
def show(console: Console, options: Options) -> int:
    from app.protocol.connectors import CheckConnector

    connector = console.call(CheckConnector(name=options.name))
    _show(console, connector)
    return FAILED if connector.detail else 0


@explained(tr("Store your token for a connector."))
def token(console: Console, options: Options) -> None:
    from app.protocol.connectors import ListConnectors

    connector = next((each for each in console.call(ListConnectors()) if each.name == options.name), None)
    if not (connector and connector.secrets):
        raise Problem(
            tr("{name} takes no token.", name=options.name)
            if connector
            else tr("There is no connector {name}.", name=options.name)
        )
    names = [options.secret] if options.secret else connector.secrets.secrets
    if len(names) > 1 and not sys.stdin.isatty():
        raise Problem(tr("Say with --secret which this is: {names}.", names=", ".join(names)))
    supply(console, connector.secrets.model_copy(update={"secrets": names}))
    console.show({"name": options.name}, tr("It is stored under a key in your keyring."))


@explained(tr("Add a WeCom group by its robot's webhook address, or remove it."))
def set_group(console: Console, options: Options) -> None:
    from app.protocol.connectors import SetGroup
    from app.protocol.servers import WHERE_THE_ADDRESS_IS

    if not options.remove:
        console.tell(WHERE_THE_ADDRESS_IS)
    address = None if options.remove else console.secret(tr("Webhook address of {group}", group=options.group))
    console.call(SetGroup(name=options.name, group=options.group, address=address))
    words = tr("Removed.") if options.remove else tr("Its address is stored under a key in your keyring.")
    console.show({"name": options.name, "group": options.group}, words)


@explained(tr("Give a connector your consent, on its server's own page."))
def login(console: Console, options: Options) -> None:
    from app.protocol.account import Lack

    supply(console, Lack(kind="consent", connector=options.name))
    console.show({"name": options.name}, tr("You are signed in to {name}.", name=options.name))


@explained(tr("Remove a connector with its secrets and approvals."))
def remove(console: Console, options: Options) -> None:
    from app.protocol.connectors import RemoveConnector

    console.call(RemoveConnector(name=options.name))
    console.show({"name": options.name}, tr("Removed."))


@explained(tr("Believe a server about which of its tools only read."))
def trust(console: Console, options: Options) -> None:
    from app.protocol.connectors import TrustConnector

    console.call(TrustConnector(name=options.name, trusted=not options.off))
    words = tr("Its word no longer counts.") if options.off else tr("Tools that it says only read run without asking.")
    console.show({"name": options.name, "trusted": not options.off}, words)


@explained(tr("Say that a tool is to be asked about, only reads, or is off."))
def tool(console: Console, options: Options) -> None:
    from app.protocol.connectors import SetToolMode

    console.call(SetToolMode(name=options.name, tool=options.tool, mode=options.mode))
    console.show({"name": options.name, "tool": options.tool, "mode": options.mode}, tr("Saved."))


def _is_here(word: str) -> bool:
    """A relative path, which means nothing in another folder."""
    return not Path(word).is_absolute() and len(word) < 200 and Path(word).exists()


def _show(console: Console, connector: "Connector") -> None:
    step = tr("Run `{name}`.", name=NEXT[connector.lack.kind].format(connector.name)) if connector.lack else ""
    lines = [f"{connector.name} ({state_words(connector.state)}) {connector.detail} {step}".strip()]
    if connector.standing:
        scan = tr(" Run `{name}`.", name=NEXT["consent"].format(connector.name)) * (connector.sign_in == "needed")
        lines.append(connector.standing + scan)
    if connector.groups is not None:
        none = tr("none. `deskhand connector group {name} GROUP` adds one", name=connector.name)
        lines.append(tr("Groups: {names}.", names=", ".join(connector.groups) or none))
    lines += [
        f"  {each.name} ({state_words(each.mode)}) {' '.join(each.description.split())[:80]}"
        for each in connector.tools
    ]
    console.show(connector, "\n".join(lines))
