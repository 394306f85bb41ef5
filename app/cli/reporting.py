"""Commands about what goes to the company's server."""

from typing import TYPE_CHECKING

from app.base.language import tr
from app.cli.command import FAILED, Commands, Console, Options, explained

if TYPE_CHECKING:
    from app.protocol.reporting import Disclosure


def register(commands: Commands) -> None:
    group = commands.group("reporting", tr("See exactly what is sent to your company about your use."), default=show)
    group.add("show", show)
    group.add("send", send)


@explained(tr("Show what was sent last, and what will be sent next."))
def show(console: Console, options: Options) -> None:
    from app.protocol.reporting import Disclose

    _print(console, console.call(Disclose()))


@explained(tr("Send what is due now."))
def send(console: Console, options: Options) -> int:
    from app.protocol.reporting import ReportNow

    _print(console, found := console.call(ReportNow()))
    return FAILED if found.problem else 0


def _print(console: Console, found: "Disclosure") -> None:
    lines = [*found.about, *filter(None, [found.problem])]
    for heading, parcels, empty in found.parts:
        lines += ["", heading, *([] if parcels else [f"  {empty}"])]
        for each in parcels:
            lines += [f"  {each.words}", f"  PUT {each.url}", f"  {each.body}"]
    console.show(found, "\n".join(lines))
