"""The program behind `deskhand forge`, which has parsed the command line for the person already."""

import argparse
import json
import logging
import os
import sys
import tomllib
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import Any

from app.base.language import tr
from app.base.phrases import system_failure
from app.base.problem import Problem
from app.forge.server import administering, checking, settings
from app.forge.server.parts import Parts
from app.forge.server.serving import serve
from app.forge.server.stores import Secrets
from app.forge.terms import Unreachable
from app.forge.usage import commands

KEYS = {"issuer": "login.issuer", **{name: name for name in ("url", "folder", "database", "bucket", "listen")}}
INTERRUPTED = 130


def main() -> int:
    parser = argparse.ArgumentParser("deskhand forge")
    for name in ("config", *KEYS):
        parser.add_argument(f"--{name}")
    parser.add_argument("--set", action="append", default=[])
    parser.add_argument("--json", action="store_true")
    parser.add_argument("words", nargs="+")
    options = parser.parse_args()
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s")  # below warnings, httpx would log signed links
    logging.getLogger("app").setLevel(logging.INFO)
    os.umask(0o077)
    try:
        status, value, text = _run(options)
    except Unreachable:
        status, value, text = _failed(tr("One of the server's stores cannot be used, for the reason above."))
    except Problem as problem:
        status, value, text = _failed(str(problem))
    except OSError as error:
        status, value, text = _failed(system_failure(error))
    except KeyboardInterrupt:
        return INTERRUPTED
    if options.json or text:
        print(json.dumps(value) if options.json else text)
    return status


def _run(options: argparse.Namespace) -> tuple[int, Any, str]:
    """The exit status, and the result for programs and for people."""
    verb, *words = options.words
    if not ((given := _given(options)) or options.config):
        raise Problem(tr("Give the server's settings: --config FILE, or at least --url, --issuer and --folder."))
    chosen, secrets = settings.read(options.config and Path(options.config), given), Secrets()
    if verb == "serve":
        serve(chosen, secrets)
        return 0, {}, ""
    if not (chosen.database or (chosen.folder and (chosen.folder / "control.db").exists())):
        raise Problem(
            tr("There is no forge in {folder}. Give the settings with which it is served.", folder=chosen.folder)
        )
    with closing(Parts(chosen, secrets)) as parts:
        if verb == "hold":
            return int(bool(status := administering.hold(parts, words))), {"status": status}, ""
        if verb == "report":
            return 0, *commands.report(parts.usage, *words)
        if verb == "budget":
            return 0, *commands.budget(parts.usage, *words)
        if verb == "owner":
            project = administering.give(parts, *words)
            return (
                0,
                project,
                tr("The owners of {name} are now {names}.", name=project["name"], names=", ".join(project["owners"])),
            )
        if verb == "projects":
            projects = administering.projects(parts)
            lines = (f"{it['id']}  {it['cell']}  {it['name']}  ({', '.join(it['owners'])})" for it in projects)
            return 0, projects, "\n".join(lines) or tr("There are no projects yet.")
        found = checking.Findings()
        for hosted in parts.cells.values():
            checking.check(hosted, found, quick="quick" in words)
        total = tr(
            "Repositories: {repositories:,}. Large files: {large_files:,}. Faults: {count:,}.",
            repositories=found.repositories,
            large_files=found.large_files,
            count=len(found.faults),
        )
        return int(bool(found.faults)), asdict(found), "\n".join([*found.faults, total])


def _given(options: argparse.Namespace) -> dict[str, Any]:
    given: dict[str, Any] = {key: value for name, key in KEYS.items() if (value := getattr(options, name)) is not None}
    for each in options.set:
        key, equals, text = each.partition("=")
        if not equals:
            raise Problem(tr("Write --set KEY=VALUE, such as --set limits.file_mb=500."))
        try:
            given[key.strip()] = tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            given[key.strip()] = text
    for key, value in given.items():  # a path that is typed counts from where it is typed
        if key.rpartition(".")[2] in ("folder", "certificate", "certificate_key_file"):
            given[key] = Path(str(value)).expanduser().absolute()
    return given


def _failed(words: str) -> tuple[int, Any, str]:
    print(words, file=sys.stderr)
    return 1, {"error": words}, ""


if __name__ == "__main__":
    sys.exit(main())
