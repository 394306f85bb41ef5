"""Commands about the person's data as a whole."""

import sys
from contextlib import suppress
from typing import TYPE_CHECKING

from app.base.language import tr
from app.cli.command import WAITING, Commands, Console, Options, absolute, explained

if TYPE_CHECKING:
    from app.protocol.keeping import Holdings


def register(commands: Commands) -> None:
    group = commands.group("data", tr("Export or erase all your data, and set how long it is kept."), default=show)
    group.add("show", show)
    group.add("export", export, "file")
    group.add("erase", erase).add_argument("--confirm", metavar="erase", help=tr("confirms it without a question"))
    parser = group.add("keep", keep)
    parser.add_argument("sort", choices=["conversations", "runs", "undo", "backups", "usage", "audit"])
    parser.add_argument("days", type=int, nargs="?", metavar="DAYS", help=tr("left out, for as long as is allowed"))


@explained(tr("Say how long each sort of data is kept."))
def show(console: Console, options: Options) -> None:
    from app.protocol.keeping import DescribeData

    _show_terms(console, console.call(DescribeData()))


@explained(tr("Set how long a sort of data is kept. What is older is removed at once."))
def keep(console: Console, options: Options) -> None:
    from app.protocol.keeping import SetKeep

    _show_terms(console, console.call(SetKeep(sort=options.sort, days=options.days)))


@explained(tr("Write all your data to a .zip file."))
def export(console: Console, options: Options) -> None:
    from app.protocol.keeping import ExportData

    console.tell(tr("Exporting…"))
    exported = console.call(ExportData(path=absolute(options.file)))
    console.show(exported, exported.words)


@explained(tr("Erase all your data for good."))
def erase(console: Console, options: Options) -> int | None:
    from app.protocol.client import Disconnected
    from app.protocol.keeping import GOES, DescribeData, EraseData

    if (typed := options.confirm) is None:
        holdings = console.call(DescribeData())
        console.tell("\n".join([tr("Erase all data of {name}?", name=holdings.name), GOES, *_listed(holdings.stays)]))
        if not sys.stdin.isatty():
            console.fail(tr("Nothing was erased. Add `--confirm erase` to do it."))
            return WAITING
        console.tell(tr("Type “{word}” to confirm:", word=tr("erase")), end=" ")
        typed = sys.stdin.readline()
    stays = console.call(EraseData(confirmation=typed))
    console.tell(tr("Erasing…"))
    with suppress(Disconnected):
        while True:
            console.daemon.receive()
    console.disconnect()
    console.call(DescribeData())
    console.show({"erased": True, "stays": stays}, "\n".join([tr("Your data is erased."), *_listed(stays)]))
    return None


def _listed(sentences: list[str]) -> list[str]:
    return [f"- {each}" for each in sentences]


def _show_terms(console: Console, holdings: "Holdings") -> None:
    from app.protocol.keeping import SORTS, span

    rows = ((each.sort, SORTS[each.sort], span(each.days), each.rule) for each in holdings.terms)
    console.table(holdings, rows, "")
