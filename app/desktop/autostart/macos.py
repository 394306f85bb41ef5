"""A launch agent of the person's. Beside the installer's agent for everybody, it only says that they decline."""

import plistlib
from collections.abc import Sequence
from pathlib import Path

from app.base.durable import write_durably

INSTALLERS = {"deskhand": Path("/Library/LaunchAgents/app.deskhand.Deskhand.login.plist")}


def is_on(name: str) -> bool:
    if _agent(name).is_file():
        return not plistlib.loads(_agent(name).read_bytes()).get("Disabled")
    return _for_everybody(name)


def add(name: str, command: Sequence[str]) -> None:
    if _for_everybody(name):
        _agent(name).unlink(missing_ok=True)
    else:  # The command only starts the others and ends, at which launchd would end them too.
        _write(name, ProgramArguments=list(command), RunAtLoad=True, AbandonProcessGroup=True)


def remove(name: str) -> None:
    if _for_everybody(name):
        _write(name, Program="/usr/bin/true", Disabled=True)
    else:
        _agent(name).unlink(missing_ok=True)


def _for_everybody(name: str) -> bool:
    return name in INSTALLERS and INSTALLERS[name].is_file()


def _write(name: str, **facts: object) -> None:
    _agent(name).parent.mkdir(parents=True, exist_ok=True)
    write_durably(_agent(name), plistlib.dumps({"Label": name, **facts}))


def _agent(name: str) -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{name}.plist"
