"""Commands for noticing by itself that a meeting at Tencent Meeting has ended."""

import sys
from typing import TYPE_CHECKING

from app.base.language import tr
from app.base.problem import Problem
from app.cli.command import FAILED, Commands, Console, Options, explained

if TYPE_CHECKING:
    from app.protocol.meeting_triggers import Watching


def register(meeting: Commands) -> None:
    parser = meeting.add("watch", watch)
    parser.add_argument("switch", nargs="?", choices=["on", "off", "now"], help=tr("now: look at once"))
    parser = meeting.add("webhook", webhook)
    parser.add_argument("switch", nargs="?", choices=["on", "off"], help=tr("on asks for the Token and the key"))
    parser.add_argument(
        "--address", default="", metavar="HOST:PORT", help=tr("where it listens; a port alone is local")
    )


@explained(tr("Ask Tencent Meeting regularly for the recorded meetings that you organised, and follow each up."))
def watch(console: Console, options: Options) -> int:
    from app.protocol.meeting_triggers import GetWatching, LookNow, SetPolling

    if options.switch in ("on", "off"):
        return _show(console, console.call(SetPolling(on=options.switch == "on")), False)
    return _show(console, console.call(LookNow() if options.switch else GetWatching()), bool(options.switch))


@explained(tr("Let Tencent Meeting report the end of a meeting. It must be able to reach this computer."))
def webhook(console: Console, options: Options) -> int:
    from app.protocol.meeting_triggers import GetWatching, SetWebhook

    if not options.switch:
        if options.address:
            raise Problem(tr("An address is set with `deskhand meeting webhook on --address HOST:PORT`."))
        return _show(console, console.call(GetWatching()), False)
    request = SetWebhook(on=options.switch == "on", address=options.address)
    if request.on and sys.stdin.isatty():
        kept = tr(" (nothing keeps the stored one)") * console.call(GetWatching()).has_token
        if token := console.secret(tr("the webhook's Token{kept}", kept=kept)).strip():
            request.token, request.key = token, console.secret(tr("its EncodingAESKey (nothing for none)")).strip()
    elif request.on:
        request.token, request.key, *more = [*console.secret("").split(), "", ""]
        if any(more):
            raise Problem(tr("Give the Token, and on a second line the EncodingAESKey if there is one."))
    watching = console.call(request)
    return _show(console, watching, request.on and not watching.listens)


def _show(console: Console, watching: "Watching", may_fail: bool) -> int:
    looked = (
        tr(" It last looked on {astimezone:%Y-%m-%d at %H:%M}.", astimezone=watching.looked.astimezone())
        if watching.looked
        else ""
    )
    heard = (
        tr(" It was last called on {astimezone:%Y-%m-%d at %H:%M}.", astimezone=watching.heard.astimezone())
        if watching.heard
        else ""
    )
    webhook = tr("The webhook is on, but does not listen.")
    if watching.listens:
        webhook = tr("The webhook listens at {address}.", address=watching.listens) + heard
    lines = [
        tr("Polling is on, for the recorded meetings that you organise.{looked}", looked=looked)
        if watching.polls
        else tr("Polling is off."),
        webhook if watching.webhook else tr("The webhook is off."),
        "" if watching.connector else tr("Both need a connector: deskhand connector add tencent-meeting"),
        watching.problem,
    ]
    console.show(watching, "\n".join(filter(None, lines)))
    return FAILED if may_fail and watching.problem else 0
