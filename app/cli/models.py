"""Commands about models. Keys are read from a prompt or standard input, never from an argument."""

import argparse
import tomllib
from typing import Any

from app.base.language import tr
from app.base.problem import Problem
from app.cli.command import Commands, Console, Options, explained


def register(commands: Commands) -> None:
    group = commands.group("model", tr("List and set up models."))
    group.add("list", list_models)
    group.add("providers", providers)
    _describing(group.add("find", find, "name"))
    _describing(group.add("add", add, "name"))
    for command in (key, use, remove):
        group.add(command.__name__, command, "name")
    group.add("order", order).add_argument("names", nargs="*", metavar="NAME")
    group.add("download", download)


def _describing(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("base_url", nargs="?", metavar="BASE_URL", help=tr("not needed with --provider"))
    parser.add_argument("model", nargs="?", metavar="MODEL")
    parser.add_argument("--provider", metavar="PRESET", help=tr("a name from `deskhand model providers`"))
    parser.add_argument("--model", dest="named", metavar="MODEL", help=tr("if it is not the preset's usual one"))
    parser.add_argument("--context-window", type=int, metavar="TOKENS")
    parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help=tr("any setting of a model"))
    parser.add_argument("--key", action="store_true", help=tr("ask for its key"))


def _draft(console: Console, options: Options) -> dict[str, Any]:
    settings = {name: getattr(options, name) for name in ("provider", "base_url", "context_window")}
    settings = {name: it for name, it in (settings | {"model": options.named or options.model}).items() if it}
    try:
        settings |= tomllib.loads("\n".join(options.set))
    except tomllib.TOMLDecodeError:
        raise Problem(
            tr("Write each --set as in the settings file, such as local=true or 'level=\"strong\"'.")
        ) from None
    key = console.secret(tr("Key for {name}", name=options.name)) if options.key else None
    return {"name": options.name, "settings": settings, "key": key}


@explained(tr("List the models."))
def list_models(console: Console, options: Options) -> None:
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
        rows.append(("builtin", found.builtin_name, found.builtin_reason or tr("not downloaded yet")))
    if found.default == "auto":
        rows.append(("auto", "", tr("chooses among {names}", names=", ".join(found.order) or "builtin")))
    console.table(models, (("*" * (row[0] == found.default), *row) for row in rows), "")


@explained(tr("List the providers that have a preset."))
def providers(console: Console, options: Options) -> None:
    from app.protocol.models import ListProviders

    found = console.call(ListProviders())
    console.table(found, ((each.name, each.sites[0], ", ".join(each.models)) for each in found), "")


@explained(tr("Ask a provider which models it has."))
def find(console: Console, options: Options) -> None:
    from app.protocol.models import FindModels

    names = console.call(FindModels(**_draft(console, options)))
    console.show(names, "\n".join(names))


@explained(tr("Try a provider's model and save it. A new one becomes the default."))
def add(console: Console, options: Options) -> None:
    from app.protocol.models import AddModel

    added = console.call(AddModel(**_draft(console, options)))
    console.show(added, tr("{name} works ({about}).", name=added.name, about=added.about))


@explained(tr("Say which models may step in, and in which order."))
def order(console: Console, options: Options) -> None:
    from app.protocol.models import OrderModels

    console.call(OrderModels(names=options.names))
    console.show(
        {"order": options.names}, tr("These may step in: {names}.", names=", ".join(options.names) or tr("none"))
    )


@explained(tr("Store a model's key in the keyring."))
def key(console: Console, options: Options) -> None:
    from app.protocol.models import SetModelKey

    console.call(SetModelKey(name=options.name, key=console.secret(tr("Key for {name}", name=options.name))))
    console.show({"name": options.name}, tr("The key is in your keyring."))


@explained(tr("Make a model the default, or `auto`."))
def use(console: Console, options: Options) -> None:
    from app.protocol.models import UseModel

    console.call(UseModel(name=options.name))
    console.show({"name": options.name}, tr("{name} answers from now on.", name=options.name))


@explained(tr("Remove a model and its key."))
def remove(console: Console, options: Options) -> None:
    from app.protocol.models import RemoveModel

    console.call(RemoveModel(name=options.name))
    console.show({"name": options.name}, tr("Removed."))


@explained(tr("Fetch the built-in model now instead of on first use."))
def download(console: Console, options: Options) -> int:
    from app.cli.follow import hand_over
    from app.protocol.models import DownloadModel

    return hand_over(console, DownloadModel())
