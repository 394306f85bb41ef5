"""Commands for using Paperclip in place of Deskhand's own tracker."""

from typing import TYPE_CHECKING

from app.base.language import tr
from app.cli.command import FAILED, Commands, Console, Options, explained

if TYPE_CHECKING:
    from app.protocol.paperclip import Connection


def register(team: Commands) -> None:
    paperclip = team.group("paperclip", tr("Use Paperclip in place of Deskhand's own tracker."), show)
    paperclip.add("show", show)
    parser = paperclip.add("use", use, "address")
    parser.add_argument("--company", default="", help=tr("its name, where the server has several"))
    parser.add_argument("--key", action="store_true", help=tr("ask for your board key, or read it from standard input"))
    paperclip.add("off", off)


@explained(tr("Say which tracker is in use, and whether Paperclip answers."))
def show(console: Console, _: Options) -> int:
    from app.protocol.paperclip import GetPaperclip

    return _show(console, console.call(GetPaperclip()))


@explained(tr("Use the Paperclip at this address. The items of Deskhand's own tracker are kept."))
def use(console: Console, options: Options) -> int:
    from app.base.problem import Problem
    from app.protocol.paperclip import UsePaperclip

    if not options.address.strip():
        raise Problem(tr("Write the address at which you open Paperclip."))
    key = console.secret(tr("board key")) if options.key else ""
    return _show(console, console.call(UsePaperclip(url=options.address, company=options.company, token=key)))


@explained(tr("Go back to Deskhand's own tracker, and forget your board key."))
def off(console: Console, _: Options) -> int:
    from app.protocol.paperclip import UsePaperclip

    return _show(console, console.call(UsePaperclip()))


def _show(console: Console, connection: "Connection") -> int:
    if connection.companies:
        lines = [tr("That server has several companies. Name yours, or give its id, with --company:")]
        lines += [f"  {each.name}  {each.id}" for each in connection.companies]
    elif connection.problem:
        lines = [tr("Paperclip at {url} is the team's tracker.", url=connection.url), connection.problem]
    elif connection.url:
        lines = [
            tr(
                "Paperclip at {url} is the team's tracker, with the company {company}.",
                url=connection.url,
                company=connection.company,
            )
        ]
    else:
        lines = [tr("Deskhand's own tracker is in use. For Paperclip: deskhand team paperclip use ADDRESS")]
    console.show(connection, "\n".join(lines))
    return FAILED if connection.companies or connection.problem else 0
