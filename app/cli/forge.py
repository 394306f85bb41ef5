"""`deskhand forge`: a team's server for shared projects, which is a program of its own."""

import os
import subprocess
import sys

from app.base.language import tr
from app.base.programs import python_command
from app.cli.command import Commands, Console, Options, explained

SETTINGS = {
    "url": tr("the address at which people reach it, such as https://forge.example.com"),
    "issuer": tr("the company's OpenID Connect provider"),
    "folder": tr("where the repositories lie"),
    "database": tr("postgresql://USER@HOST/NAME; without it, SQLite in the folder, for one replica"),
    "bucket": tr("https://S3-HOST/BUCKET; without it, large files lie in the folder"),
    "listen": tr("HOST:PORT, where that differs from the address"),
}


def register(commands: Commands) -> None:
    group = commands.group("forge", tr("Run and look after a team's server for shared projects."))
    parsers = {run: group.add(run.__name__, run) for run in (serve, check, hold, projects, owner, report, budget)}
    parsers[check].add_argument("--quick", action="store_true", help=tr("compare sizes of large files, and not hashes"))
    parsers[hold].add_argument("words", nargs="+", metavar="COMMAND", help=tr("put -- before it"))
    parsers[owner].add_argument("project", metavar="PROJECT", help=tr("its id, or a name that only one project has"))
    parsers[owner].add_argument("login", metavar="LOGIN")
    parsers[report].add_argument("--since", default="", metavar="YYYY-MM-DD", help=tr("else 30 days before the last"))
    parsers[report].add_argument("--until", default="", metavar="YYYY-MM-DD", help=tr("else today"))
    parsers[report].add_argument("--export", default="", metavar="FILE", help=tr("write it to an .xlsx or .csv file"))
    parsers[budget].add_argument(
        "words",
        nargs="*",
        metavar="DEPARTMENT CURRENCY AMOUNT",
        help=tr("* is each department without its own; none ends one"),
    )
    for parser in parsers.values():
        parser.add_argument("--config", metavar="FILE", help=tr("the server's settings; options count before it"))
        for option, meaning in SETTINGS.items():
            parser.add_argument(f"--{option}", help=meaning)
        parser.add_argument("--set", action="append", default=[], metavar="KEY=VALUE", help=tr("any other setting"))


@explained(tr("Serve until stopped. Passwords and keys come from the environment."))
def serve(console: Console, options: Options) -> int:
    return _become("serve", console, options)


@explained(tr("Verify that database, folder and bucket agree, as after a restore."))
def check(console: Console, options: Options) -> int:
    return _become("check", console, options, *["quick"] * options.quick)


@explained(tr("Run a backup command while nothing is compacted or erased. People go on working."))
def hold(console: Console, options: Options) -> int:
    return _become("hold", console, options, *options.words)


@explained(tr("List all projects, with their cells and owners."))
def projects(console: Console, options: Options) -> int:
    return _become("projects", console, options)


@explained(tr("Make a person an owner of a project, such as one whose owners have left."))
def owner(console: Console, options: Options) -> int:
    return _become("owner", console, options, options.project, options.login)


@explained(tr("Show the company's report by department."))
def report(console: Console, options: Options) -> int:
    return _become("report", console, options, options.since, options.until, options.export)


@explained(tr("Show what departments have spent this month, or set the monthly budget of one."))
def budget(console: Console, options: Options) -> int:
    return _become("budget", console, options, *options.words)


def _become(verb: str, console: Console, options: Options, *words: str) -> int:
    given = {name: value for name in ("config", *SETTINGS) if (value := getattr(options, name)) is not None}
    arguments = [*(f"--{name}={value}" for name, value in given.items()), *(f"--set={each}" for each in options.set)]
    command = python_command("app.forge", *arguments, *["--json"] * console.as_json, "--", verb, *words)
    if sys.platform == "win32":
        return subprocess.call(command)
    return os.execv(command[0], command)  # so that a service manager's signals reach the server itself
