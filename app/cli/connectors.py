"""Commands about connectors. Secrets are read from a prompt or standard input, never from an argument."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

from app.base.problem import Problem
from app.cli.account import NEXT, supply
from app.cli.command import FAILED, Commands, Console, Options

if TYPE_CHECKING:
    from app.protocol.connectors import Connector


def register(commands: Commands) -> None:
    group = commands.group("connector", "Add and manage MCP servers.")
    group.add("list", list_connectors)
    parser = group.add("add", add, "name")
    parser.add_argument("target", nargs="*", metavar="URL|PRESET|-- COMMAND", help="unset, NAME is a preset's")
    parser.add_argument("--auth", choices=["sso", "oauth", "token", "none"], help="unset, the server is asked")
    parser.add_argument("--header", help="where its token goes, if not in Authorization")
    parser.add_argument("--prefix", help="what stands before its token, if not Bearer")
    parser.add_argument("--secret", action="append", default=[], metavar="NAME", help="a variable or header to enter")
    parser.add_argument("--scope", action="append", default=[])
    parser.add_argument("--resource", help="what your company's provider calls it, if not its URL")
    parser.add_argument("--client-id", metavar="ID", help="for oauth, where Deskhand is registered there")
    group.add("import", import_connectors).add_argument("file", nargs="?", metavar="FILE", help="or standard input")
    group.add("token", token, "name").add_argument("--secret", metavar="NAME", help="which, if it has several")
    parser = group.add("group", set_group, "name", "group")
    parser.add_argument("--remove", action="store_true", help="forget its address")
    for command in (show, login, remove):
        group.add(command.__name__, command, "name")
    group.add("trust", trust, "name").add_argument("--off", action="store_true", help="stop trusting it")
    group.add("tool", tool, "name", "tool").add_argument("mode", choices=["ask", "read", "off"])


def list_connectors(console: Console, options: Options) -> None:
    """List the connectors and their state."""
    from app.protocol.connectors import ListConnectors

    found = console.call(ListConnectors())
    rows = ((each.name, each.state, f"{len(each.tools)} tools", each.address, each.detail) for each in found)
    console.table(found, rows, "There is no connector yet. `deskhand connector add` adds one.")


def add(console: Console, options: Options) -> None:
    """Add an MCP server by its URL, a preset or a command, and try it."""
    from app.protocol.connectors import AddConnector, ListPresets

    first, *rest = options.target or [options.name]
    settings = {key: getattr(options, key) for key in ("auth", "header", "prefix", "resource", "client_id")}
    settings |= {"secrets": options.secret, "scopes": options.scope}
    presets = [each.name for each in console.call(ListPresets())]
    if not options.target and first not in presets:
        raise Problem(f"Add its URL or its command. Only these presets need neither: {', '.join(presets)}.")
    if rest or not ("://" in first or first in presets):
        settings["command"] = [str(Path(first).absolute()) if first.startswith(".") else first, *rest]
        settings["folder"] = str(Path.cwd()) if any(_is_here(word) for word in rest) else None
    else:
        settings["url" if "://" in first else "preset"] = first
    _show(console, console.call(AddConnector(name=options.name, settings=settings)))


def import_connectors(console: Console, options: Options) -> int:
    """Add the servers in another assistant's `mcpServers` JSON, and move their secrets to the keyring."""
    from app.protocol.connectors import ImportConnectors

    try:
        text = (Path(options.file).read_bytes() if options.file else sys.stdin.buffer.read()).decode("utf-8-sig")
    except UnicodeDecodeError:
        raise Problem("That is not UTF-8 text. Save it again with the encoding UTF-8.") from None
    imported = console.call(ImportConnectors(text=text))
    console.show(imported, "\n".join([*(f"Added {name}." for name in imported.added), *imported.left]))
    return FAILED if imported.left else 0


def show(console: Console, options: Options) -> int:
    """Try a connector, and list its tools."""
    from app.protocol.connectors import CheckConnector

    connector = console.call(CheckConnector(name=options.name))
    _show(console, connector)
    return FAILED if connector.detail else 0


def token(console: Console, options: Options) -> None:
    """Store your token for a connector."""
    from app.protocol.connectors import ListConnectors

    connector = next((each for each in console.call(ListConnectors()) if each.name == options.name), None)
    if not (connector and connector.secrets):
        raise Problem(f"{options.name} takes no token." if connector else f"There is no connector {options.name}.")
    names = [options.secret] if options.secret else connector.secrets.secrets
    if len(names) > 1 and not sys.stdin.isatty():
        raise Problem(f"Say with --secret which this is: {', '.join(names)}.")
    supply(console, connector.secrets.model_copy(update={"secrets": names}))
    console.show({"name": options.name}, "It is stored under a key in your keyring.")


def set_group(console: Console, options: Options) -> None:
    """Add a WeCom group by its robot's webhook address, or remove it."""
    from app.protocol.connectors import SetGroup
    from app.protocol.servers import WHERE_THE_ADDRESS_IS

    if not options.remove:
        console.tell(WHERE_THE_ADDRESS_IS)
    address = None if options.remove else console.secret(f"Webhook address of {options.group}")
    console.call(SetGroup(name=options.name, group=options.group, address=address))
    words = "Removed." if options.remove else "Its address is stored under a key in your keyring."
    console.show({"name": options.name, "group": options.group}, words)


def login(console: Console, options: Options) -> None:
    """Give a connector your consent, on its server's own page."""
    from app.protocol.account import Lack

    supply(console, Lack(kind="consent", connector=options.name))
    console.show({"name": options.name}, f"You are signed in to {options.name}.")


def remove(console: Console, options: Options) -> None:
    """Remove a connector with its secrets and approvals."""
    from app.protocol.connectors import RemoveConnector

    console.call(RemoveConnector(name=options.name))
    console.show({"name": options.name}, "Removed.")


def trust(console: Console, options: Options) -> None:
    """Believe a server about which of its tools only read."""
    from app.protocol.connectors import TrustConnector

    console.call(TrustConnector(name=options.name, trusted=not options.off))
    words = "Its word no longer counts." if options.off else "Tools that it says only read run without asking."
    console.show({"name": options.name, "trusted": not options.off}, words)


def tool(console: Console, options: Options) -> None:
    """Say that a tool is to be asked about, only reads, or is off."""
    from app.protocol.connectors import SetToolMode

    console.call(SetToolMode(name=options.name, tool=options.tool, mode=options.mode))
    console.show({"name": options.name, "tool": options.tool, "mode": options.mode}, "Saved.")


def _is_here(word: str) -> bool:
    """A relative path, which means nothing in another folder."""
    return not Path(word).is_absolute() and len(word) < 200 and Path(word).exists()


def _show(console: Console, connector: "Connector") -> None:
    step = f"Run `{NEXT[connector.lack.kind].format(connector.name)}`." if connector.lack else ""
    lines = [f"{connector.name} ({connector.state}) {connector.detail} {step}".strip()]
    if connector.standing:
        scan = f" Run `{NEXT['consent'].format(connector.name)}`." * (connector.sign_in == "needed")
        lines.append(connector.standing + scan)
    if connector.groups is not None:
        none = f"none. `deskhand connector group {connector.name} GROUP` adds one"
        lines.append(f"Groups: {', '.join(connector.groups) or none}.")
    lines += [f"  {each.name} ({each.mode}) {' '.join(each.description.split())[:80]}" for each in connector.tools]
    console.show(connector, "\n".join(lines))
