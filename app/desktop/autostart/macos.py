"""A launch agent."""

import plistlib
from collections.abc import Sequence
from pathlib import Path

from app.base.durable import write_durably


def is_on(name: str) -> bool:
    return _agent(name).is_file()


def add(name: str, command: Sequence[str]) -> None:
    # The command only starts the others and ends, at which launchd would end them too.
    agent = {"Label": name, "ProgramArguments": list(command), "RunAtLoad": True, "AbandonProcessGroup": True}
    _agent(name).parent.mkdir(parents=True, exist_ok=True)
    write_durably(_agent(name), plistlib.dumps(agent))


def remove(name: str) -> None:
    _agent(name).unlink(missing_ok=True)


def _agent(name: str) -> Path:
    return Path.home() / "Library" / "LaunchAgents" / f"{name}.plist"
