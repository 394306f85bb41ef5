"""Commands about the daemon and this desktop."""

from typing import TYPE_CHECKING

from app.cli.command import FAILED, Commands, Console, Options
from app.protocol import launch

if TYPE_CHECKING:
    from app.protocol.health import Status

ANSWER_SECONDS = 10


def register(commands: Commands) -> None:
    for command in (start, stop, status, doctor, licences):
        commands.add(command.__name__, command)
    commands.add("autostart", autostart).add_argument("switch", nargs="?", choices=["on", "off"])


def start(console: Console, options: Options) -> int:
    """Start the daemon, also while it waits after a crash loop."""
    launch.start(console.paths)
    from app.protocol.health import GetStatus

    return _report(console, console.call(GetStatus()))


def stop(console: Console, options: Options) -> None:
    """Stop the daemon. Unfinished tasks go on at the next start."""
    launch.stop(console.paths)
    console.show({"running": False, "pid": None}, "Deskhand is stopped.")


def status(console: Console, options: Options) -> int:
    """Show the daemon's heartbeat, memory and work."""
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
        "Deskhand does not answer just now, and is being started afresh." if watched else "Deskhand is not running."
    ]
    if found.running:
        workers = f", and {found.workers_memory_mb:.0f} MB in {found.workers} workers" if found.workers else ""
        work = ", ".join(f"{number} {state}" for state, number in found.tasks.items() if number)
        lines = [
            f"Deskhand is running (pid {found.pid}).",
            f"Heartbeat: {found.heartbeat_seconds_ago} seconds ago",
            f"Memory: {found.memory_mb:.0f} MB{workers}",
            f"Work: {work or 'none'}",
        ]
    console.show(found, "\n".join(lines))
    if found.problem:
        console.tell(found.problem)
    return FAILED if found.problem else 0


def doctor(console: Console, options: Options) -> None:
    """Name what this desktop lacks, and the fix."""
    from app.protocol.health import Diagnose

    findings = console.call(Diagnose())
    lines = [
        f"{'ok     ' if each.ok else 'LACKING'}  {each.topic}: {each.detail}"
        + (f"\n         Fix: {each.fix}" if each.fix else "")
        for each in findings
    ]
    console.show(findings, "\n".join(lines))


def licences(console: Console, options: Options) -> None:
    """Print the licences of the software that comes with Deskhand."""
    from app.base import about

    text = about.licences()
    console.show({"text": text}, text)


def autostart(console: Console, options: Options) -> None:
    """Start Deskhand at login, or not. Without a word, say which it is."""
    from app.protocol.views import StartAtLogin

    on = console.call(StartAtLogin(on=options.switch == "on" if options.switch else None))
    console.show({"on": on}, f"Deskhand {'starts' if on else 'does not start'} at login.")
