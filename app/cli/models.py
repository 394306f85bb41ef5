"""Commands about models. Keys are read from a prompt or standard input, never from an argument."""

import argparse
import tomllib
from typing import Any

from app.base.problem import Problem
from app.cli.command import Commands, Console, Options


def register(commands: Commands) -> None:
    group = commands.group("model", "List and set up models.")
    group.add("list", list_models)
    group.add("providers", providers)
    _describing(group.add("find", find, "name"))
    _describing(group.add("add", add, "name"))
    for command in (key, use, remove):
        group.add(command.__name__, command, "name")
    group.add("order", order).add_argument("names", nargs="*", metavar="NAME")
    group.add("download", download)


def _describing(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("base_url", nargs="?", metavar="BASE_URL", help="not needed with --provider")
    parser.add_argument("model", nargs="?", metavar="MODEL")
    parser.add_argument("--provider", metavar="PRESET", help="a name from `deskhand model providers`")
    parser.add_argument("--model", dest="named", metavar="MODEL", help="if it is not the preset's usual one")
    parser.add_argument("--context-window", type=int, metavar="TOKENS")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help="any setting of a model")
    parser.add_argument("--key", action="store_true", help="ask for its key")


def _draft(console: Console, options: Options) -> dict[str, Any]:
    settings = {name: getattr(options, name) for name in ("provider", "base_url", "context_window")}
    settings = {name: it for name, it in (settings | {"model": options.named or options.model}).items() if it}
    try:
        settings |= tomllib.loads("\n".join(options.set))
    except tomllib.TOMLDecodeError:
        raise Problem("""Write each --set as in the settings file, such as local=true or 'level="strong"'.""") from None
    key = console.secret(f"Key for {options.name}") if options.key else None
    return {"name": options.name, "settings": settings, "key": key}


def list_models(console: Console, options: Options) -> None:
    """List the models."""
    from app.protocol.models import ListModels

    found = console.call(ListModels())
    builtin = {"name": "builtin", "model": found.builtin_name, "ready": found.builtin_ready}
    builtin["reason"] = found.builtin_reason
    models = [
        {**model, "default": model["name"] == found.default}
        for model in (*map(dict, found.providers), *[builtin] * found.builtin_allowed)
    ]
    rows = [(it.name, it.model, f"{it.base_url} ({it.about})") for it in found.providers]
    if found.builtin_allowed:
        rows.append(("builtin", found.builtin_name, found.builtin_reason or "not downloaded yet"))
    if found.default == "auto":
        rows.append(("auto", "", f"chooses among {', '.join(found.order) or 'builtin'}"))
    console.table(models, (("*" * (row[0] == found.default), *row) for row in rows), "")


def providers(console: Console, options: Options) -> None:
    """List the providers that have a preset."""
    from app.protocol.models import ListProviders

    found = console.call(ListProviders())
    console.table(found, ((each.name, each.sites[0], ", ".join(each.models)) for each in found), "")


def find(console: Console, options: Options) -> None:
    """Ask a provider which models it has."""
    from app.protocol.models import FindModels

    names = console.call(FindModels(**_draft(console, options)))
    console.show(names, "\n".join(names))


def add(console: Console, options: Options) -> None:
    """Try a provider's model and save it. A new one becomes the default."""
    from app.protocol.models import AddModel

    added = console.call(AddModel(**_draft(console, options)))
    console.show(added, f"{added.name} works ({added.about}).")


def order(console: Console, options: Options) -> None:
    """Say which models may step in, and in which order."""
    from app.protocol.models import OrderModels

    console.call(OrderModels(names=options.names))
    console.show({"order": options.names}, f"These may step in: {', '.join(options.names) or 'none'}.")


def key(console: Console, options: Options) -> None:
    """Store a model's key in the keyring."""
    from app.protocol.models import SetModelKey

    console.call(SetModelKey(name=options.name, key=console.secret(f"Key for {options.name}")))
    console.show({"name": options.name}, "The key is in your keyring.")


def use(console: Console, options: Options) -> None:
    """Make a model the default, or `auto`."""
    from app.protocol.models import UseModel

    console.call(UseModel(name=options.name))
    console.show({"name": options.name}, f"{options.name} answers from now on.")


def remove(console: Console, options: Options) -> None:
    """Remove a model and its key."""
    from app.protocol.models import RemoveModel

    console.call(RemoveModel(name=options.name))
    console.show({"name": options.name}, "Removed.")


def download(console: Console, options: Options) -> int:
    """Fetch the built-in model now instead of on first use."""
    from app.cli.follow import hand_over
    from app.protocol.models import DownloadModel

    return hand_over(console, DownloadModel())
