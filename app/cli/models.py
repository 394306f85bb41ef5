"""Commands about models. Keys are read from a prompt or standard input, never from an argument."""

from app.cli.command import Commands, Console, Options


def register(commands: Commands) -> None:
    group = commands.group("model", "List and set up models.")
    group.add("list", list_models)
    parser = group.add("add", add, "name", "base_url", "model")
    parser.add_argument("--context-window", type=int, default=32000, metavar="TOKENS")
    parser.add_argument("--key", action="store_true", help="ask for its key")
    for command in (key, use, remove):
        group.add(command.__name__, command, "name")
    group.add("download", download)


def list_models(console: Console, options: Options) -> None:
    """List the models."""
    from app.protocol.models import ListModels

    found = console.call(ListModels())
    builtin = {
        "name": "builtin",
        "model": found.builtin_name,
        "ready": found.builtin_ready,
        "reason": found.builtin_reason,
    }
    models = [{**model, "default": model["name"] == found.default} for model in (*map(dict, found.providers), builtin)]
    rows = (
        (
            "*" if each["default"] else "",
            each["name"],
            each["model"],
            each.get("base_url") or each["reason"] or "not downloaded yet",
        )
        for each in models
    )
    console.table(models, rows, "")


def add(console: Console, options: Options) -> None:
    """Try a provider's model, and make it the default."""
    from app.protocol.models import AddModel, Provider

    provider = Provider(
        name=options.name, base_url=options.base_url, model=options.model, context_window=options.context_window
    )
    console.call(AddModel(provider=provider, key=console.secret(f"Key for {options.name}") if options.key else None))
    console.show({"name": options.name}, f"{options.name} works, and answers from now on.")


def key(console: Console, options: Options) -> None:
    """Store a model's key in the keyring."""
    from app.protocol.models import SetModelKey

    console.call(SetModelKey(name=options.name, key=console.secret(f"Key for {options.name}")))
    console.show({"name": options.name}, "The key is in your keyring.")


def use(console: Console, options: Options) -> None:
    """Make a model the default."""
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
    from app.cli.follow import follow
    from app.protocol.models import DownloadModel

    return follow(console, console.call(DownloadModel()).id, ask=False)
