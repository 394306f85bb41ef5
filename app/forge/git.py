"""Running Git on a bare repository, untouched by the person's own Git settings, hooks and filters."""

import os
import subprocess
import sys
from collections.abc import Mapping
from pathlib import Path

from app.base.problem import Problem

NO_GIT = "Projects need the program Git, which is not installed. `deskhand doctor` says how to get it."
PASSED_ON = ("PATH", "SYSTEMROOT", "TMPDIR", "TEMP", "TMP")
SETTINGS = {
    "core.hooksPath": os.devnull,
    "core.attributesFile": os.devnull,
    "core.autocrlf": "false",
    "core.longpaths": "true",
    "gc.auto": "0",
    "maintenance.auto": "false",
}


class GitFailed(Problem):
    def __init__(self, command: str, status: int, said: str) -> None:
        super().__init__(f"Git could not do its work ({command}): {said.strip()[-500:]}")
        self.status = status
        self.said = said


def environment(repository: Path, more: Mapping[str, str] | None = None) -> dict[str, str]:
    values = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
    values |= {"GIT_DIR": str(repository), "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull, "LC_ALL": "C"}
    values |= {"GIT_ATTR_NOSYSTEM": "1", "GIT_LITERAL_PATHSPECS": "1", "GIT_NO_REPLACE_OBJECTS": "1"}
    for at, (key, value) in enumerate(SETTINGS.items()):
        values |= {f"GIT_CONFIG_KEY_{at}": key, f"GIT_CONFIG_VALUE_{at}": value}
    return {**values, "GIT_CONFIG_COUNT": str(len(SETTINGS)), **(more or {})}


def git(repository: Path, *arguments: str, given: bytes = b"", env: Mapping[str, str] | None = None) -> bytes:
    """It blocks, so the daemon calls it in a thread."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW
    try:
        done = subprocess.run(
            ["git", *arguments], input=given, capture_output=True, env=environment(repository, env), creationflags=flags
        )
    except FileNotFoundError:
        raise Problem(NO_GIT) from None
    if done.returncode:
        raise GitFailed(arguments[0], done.returncode, done.stderr.decode(errors="replace"))
    return done.stdout
