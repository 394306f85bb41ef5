"""Commands for using Paperclip in place of Deskhand's own tracker."""

from typing import TYPE_CHECKING

from app.cli.command import FAILED, Commands, Console, Options

if TYPE_CHECKING:
    from app.protocol.paperclip import Connection


def register(team: Commands) -> None:
    paperclip = team.group("paperclip", "Use Paperclip in place of Deskhand's own tracker.", show)
    paperclip.add("show", show)
    parser = paperclip.add("use", use, "address")
    parser.add_argument("--company", default="", help="its name, where the server has several")
    parser.add_argument("--key", action="store_true", help="ask for your board key, or read it from standard input")
    paperclip.add("off", off)


def show(console: Console, _: Options) -> int:
    """Say which tracker is in use, and whether Paperclip answers."""
    from app.protocol.paperclip import GetPaperclip

    return _show(console, console.call(GetPaperclip()))


def use(console: Console, options: Options) -> int:
    """Use the Paperclip at this address. The items of Deskhand's own tracker are kept."""
    from app.base.problem import Problem
    from app.protocol.paperclip import UsePaperclip

    if not options.address.strip():
        raise Problem("Write the address at which you open Paperclip.")
    key = console.secret("board key") if options.key else ""
    return _show(console, console.call(UsePaperclip(url=options.address, company=options.company, token=key)))


def off(console: Console, _: Options) -> int:
    """Go back to Deskhand's own tracker, and forget your board key."""
    from app.protocol.paperclip import UsePaperclip

    return _show(console, console.call(UsePaperclip()))


def _show(console: Console, connection: "Connection") -> int:
    if connection.companies:
        lines = ["That server has several companies. Name yours, or give its id, with --company:"]
        lines += [f"  {each.name}  {each.id}" for each in connection.companies]
    elif connection.problem:
        lines = [f"Paperclip at {connection.url} is the team's tracker.", connection.problem]
    elif connection.url:
        lines = [f"Paperclip at {connection.url} is the team's tracker, with the company {connection.company}."]
    else:
        lines = ["Deskhand's own tracker is in use. For Paperclip: deskhand team paperclip use ADDRESS"]
    console.show(connection, "\n".join(lines))
    return FAILED if connection.companies or connection.problem else 0
