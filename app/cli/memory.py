"""Commands about what Deskhand has learned."""

import argparse
from contextlib import suppress

from app.base.language import tr
from app.base.problem import Problem
from app.cli.command import Commands, Console, Options, explained, text_of
from app.cli.work import project_named

EMPTY = tr("The memory is empty. Say “Remember that …” in a chat.")


def register(commands: Commands) -> None:
    group = commands.group("memory", tr("Read, edit, revert and erase what Deskhand has learned."), default=list_pages)
    _whose(group.parser)
    _whose(group.add("list", list_pages))
    _whose(group.add("show", show, "page")).add_argument(
        "--at", type=int, metavar="NUMBER", help=tr("as after that change")
    )
    _whose(group.add("write", write, "page")).add_argument("--file", help=tr("in place of standard input"))
    _whose(group.add("history", history)).add_argument("page", metavar="PAGE", nargs="?", default="")
    _whose(group.add("revert", revert, "page")).add_argument("number", metavar="NUMBER", type=int)
    _whose(group.add("erase", erase, "page"))
    _whose(group.add("proposals", proposals))
    group.add("keep", keep, "id")
    group.add("decline", decline, "id")


def _whose(parser: argparse.ArgumentParser) -> argparse.ArgumentParser:
    parser.add_argument(
        "--project", default=argparse.SUPPRESS, help=tr("its name or folder; without it, your own memory")
    )
    return parser


def _project(options: Options) -> str | None:
    named: str | None = getattr(options, "project", None)
    return named and project_named(named)


@explained(tr("Print all pages."))
def list_pages(console: Console, options: Options) -> None:
    from app.protocol.memory import ListPages

    pages = console.call(ListPages(project=_project(options)))
    console.show(pages, "\n\n".join(f"[{each.path}]\n{each.text.strip()}" for each in pages) or EMPTY)


@explained(tr("Print a page."))
def show(console: Console, options: Options) -> None:
    from app.protocol.memory import ReadVersion

    text = console.call(ReadVersion(project=_project(options), path=options.page, number=options.at))
    console.show(text, text.rstrip("\n"))


@explained(tr("Replace a page, or make one, with the text from standard input."))
def write(console: Console, options: Options) -> None:
    from app.protocol.memory import ListPages, ReadVersion, WritePage

    project, text = _project(options), text_of(options.file)
    number = None
    with suppress(Problem):  # a new page has none
        console.call(ReadVersion(project=project, path=options.page))
        number = console.call(ListPages(project=project))[0].number
    page = console.call(WritePage(project=project, path=options.page, text=text, number=number))
    console.show(page, tr("Saved {path}.", path=page.path))


@explained(tr("List who changed the pages, newest first."))
def history(console: Console, options: Options) -> None:
    from app.protocol.memory import PageHistory

    changes = console.call(PageHistory(project=_project(options), path=options.page))
    rows = (
        (it.number, f"{it.time.astimezone():%Y-%m-%d %H:%M}", it.name or it.person, it.agent, it.message)
        for it in changes
    )
    console.table(changes, rows, tr("There are no changes."))


@explained(tr("Make a page as it was after a change."))
def revert(console: Console, options: Options) -> None:
    from app.protocol.memory import RevertPage

    console.show(
        console.call(RevertPage(project=_project(options), path=options.page, number=options.number)), tr("Reverted.")
    )


@explained(tr("Erase a page and all its versions, for good."))
def erase(console: Console, options: Options) -> None:
    from app.protocol.memory import NOT_ERASED, ErasePage

    console.show(
        console.call(ErasePage(project=_project(options), path=options.page)),
        tr("Erased. {not_erased}", not_erased=NOT_ERASED),
    )


@explained(tr("List the entries that wait for your yes."))
def proposals(console: Console, options: Options) -> None:
    from app.protocol.memory import ListProposals

    found = console.call(ListProposals(project=_project(options)))
    console.table(found, ((each.id, each.text, each.source) for each in found), tr("Nothing waits for a yes."))


@explained(tr("Say yes to a proposed entry."))
def keep(console: Console, options: Options) -> None:
    from app.protocol.memory import SettleProposal

    console.show(console.call(SettleProposal(id=options.id, keep=True)), tr("Remembered."))


@explained(tr("Say no to a proposed entry."))
def decline(console: Console, options: Options) -> None:
    from app.protocol.memory import SettleProposal

    console.show(console.call(SettleProposal(id=options.id, keep=False)), tr("It will not be proposed again."))
