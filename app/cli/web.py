"""`deskhand web`: where searches go."""

from app.base.language import tr
from app.cli.command import Commands, Console, Options, explained


def register(commands: Commands) -> None:
    group = commands.group("web", tr("Show or choose the provider for web searches."), show)
    choose = group.add("search-with", search_with)
    choose.add_argument("provider", choices=("brave", "tavily", "bocha", "searxng", "none"))
    choose.add_argument("--url", help=tr("where it is; SearXNG needs this"))


def show(console: Console, options: Options) -> None:
    from app.protocol.web import GetSearch

    chosen = console.call(GetSearch())
    where = tr(" at ").join(filter(None, [chosen.provider, chosen.url]))
    console.show(
        chosen, tr("Searches go to {where}.", where=where) if chosen.provider else tr("No search provider is chosen.")
    )


@explained(tr("Choose the provider. Its key is read from a prompt or standard input."))
def search_with(console: Console, options: Options) -> None:
    from app.base.sections.web import ENGINES
    from app.protocol.web import ChooseSearch

    provider = None if options.provider == "none" else options.provider
    key = (
        console.secret(tr("the key for {name}", name=ENGINES[provider].name))
        if provider and ENGINES[provider].url
        else ""
    )
    console.call(ChooseSearch(provider=provider, url=options.url, key=key.strip()))
    show(console, options)
