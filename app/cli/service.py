"""Commands about the daemon and this desktop."""

from typing import TYPE_CHECKING

from app.base.language import tr, tr_as
from app.base.phrases import in_a_row
from app.cli.command import FAILED, Commands, Console, Options, explained, padded
from app.cli.words import state_words
from app.protocol import launch

if TYPE_CHECKING:
    from app.protocol.health import Status

ANSWER_SECONDS = 10


def register(commands: Commands) -> None:
    for command in (start, stop, status, doctor, licences):
        commands.add(command.__name__, command)
    commands.add("autostart", autostart).add_argument("switch", nargs="?", choices=["on", "off"])


@explained(tr("Start the daemon, also while it waits after a crash loop."))
def start(console: Console, options: Options) -> int:
    launch.start(console.paths)
    from app.protocol.health import GetStatus

    return _report(console, console.call(GetStatus()))


@explained(tr("Stop the daemon. Unfinished tasks go on at the next start."))
def stop(console: Console, options: Options) -> None:
    launch.stop(console.paths)
    console.show({"running": False, "pid": None}, tr("Deskhand is stopped."))


@explained(tr("Show the daemon's heartbeat, memory and work."))
def status(console: Console, options: Options) -> int:
    from app.protocol.client import Client, Disconnected
    from app.protocol.health import GetStatus, Status

    try:
        with Client(console.paths.socket) as daemon:
            return _report(console, daemon.call(GetStatus(), ANSWER_SECONDS))
    except Disconnected:
        return _report(console, Status(running=False, problem=launch.supervision(console.paths).problem()))


def _report(console: Console, found: "Status") -> int:
    watched = launch.supervision(console.paths).active()
    lines = [
        tr("Deskhand does not answer just now, and is being started afresh.")
        if watched
        else tr("Deskhand is not running.")
    ]
    if found.running:
        workers = (
            tr(
                ", and {workers_memory_mb:.0f} MB in {workers} workers",
                workers_memory_mb=found.workers_memory_mb,
                workers=found.workers,
            )
            if found.workers
            else ""
        )
        work = in_a_row(f"{number} {state_words(state)}" for state, number in found.tasks.items() if number)
        lines = [
            tr("Deskhand is running (pid {pid}).", pid=found.pid),
            tr("Heartbeat: {heartbeat_seconds_ago} seconds ago", heartbeat_seconds_ago=found.heartbeat_seconds_ago),
            tr("Memory: {memory_mb:.0f} MB{workers}", memory_mb=found.memory_mb, workers=workers),
            tr("Work: {work}", work=work or tr("none")),
        ]
    console.show(found, "\n".join(lines))
    if found.problem:
        console.tell(found.problem)
    return FAILED if found.problem else 0


@explained(tr("Name what this desktop lacks, and the fix."))
def doctor(console: Console, options: Options) -> None:
    from app.protocol.health import Diagnose

    findings = console.call(Diagnose())
    marks = {True: tr_as("finding", "ok"), False: tr("LACKING")}
    lines = [
        f"{padded(marks[each.ok], 7)}  "
        + tr("{name}: {value}", name=tr(each.topic), value=each.detail)
        + (tr("\n         Fix: {fix}", fix=each.fix) if each.fix else "")
        for each in findings
    ]
    console.show(findings, "\n".join(lines))


@explained(tr("Print the licences of the software that comes with Deskhand."))
def licences(console: Console, options: Options) -> None:
    from app.base import about

    text = about.licences()
    console.show({"text": text}, text)


@explained(tr("Start Deskhand at login, or not. Without a word, say which it is."))
def autostart(console: Console, options: Options) -> None:
    from app.protocol.views import StartAtLogin

    on = console.call(StartAtLogin(on=options.switch == "on" if options.switch else None))
    console.show({"on": on}, tr("Deskhand starts at login.") if on else tr("Deskhand does not start at login."))
