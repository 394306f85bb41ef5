"""`deskhand`: reads the command line and runs one command."""

import io
import os
import signal
import sys
from collections.abc import Sequence
from importlib import import_module

from app.base.language import tr
from app.base.paths import Paths
from app.base.phrases import system_failure
from app.base.problem import Problem
from app.base.starting import briskly
from app.cli.command import FAILED, Commands, Console, Options

INTERRUPTED = 130
GROUPS = (
    "work",
    "desktop",
    "service",
    "tasks",
    "schedules",
    "audit",
    "conversations",
    "calendar",
    "skills",
    "voice",
    "meetings",
    "team",
    "projects",
    "memory",
    "forge",
    "grants",
    "models",
    "spending",
    "report",
    "account",
    "accounts",
    "connectors",
    "web",
    "data",
    "policy",
    "reporting",
)
"""The modules that have a `register`, in the order of the help. Those after the wanted one are never imported."""


def version(console: Console, options: Options) -> None:
    from importlib import metadata

    number = metadata.version("deskhand")
    console.show({"version": number}, f"Deskhand {number}")


def show(console: Console, options: Options) -> None:
    from app.cli import desktop

    desktop.show(console, options)


@briskly()  # a command is mostly imports, and soon over
def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    commands = Commands.root("deskhand", tr("A desktop assistant. With no command, it starts and shows its window."))
    commands.parser.add_argument(
        "--version", action="store_const", dest="run", const=version, help=tr("print the version")
    )
    commands.parser.set_defaults(run=show)
    arguments = sys.argv[1:] if arguments is None else arguments
    for group in GROUPS if arguments else ():
        import_module(f"app.cli.{group}").register(commands)
        if arguments[0] in commands:
            break
    options, rest = commands.parser.parse_known_args(arguments)
    if rest and "target" in options and (options.target or rest[0] == "--" or not rest[0].startswith("-")):
        options.target += rest[rest[0] == "--" :]  # argparse gives up on a list of words that follows an option
    elif rest:
        commands.parser.error(tr("unrecognized arguments: %s") % " ".join(rest))
    console = Console(Paths.find(), as_json=getattr(options, "json", False))
    signal.signal(signal.SIGINT, console.interrupt)
    try:
        return int(options.run(console, options) or 0)
    except Problem as problem:
        console.fail(str(problem))
    except BrokenPipeError:  # the reader has seen enough, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except OSError as error:
        console.fail(system_failure(error))
    except BaseException:
        if not console.interrupted:
            raise
        return INTERRUPTED
    return FAILED
