"""Running Git on a bare repository, untouched by the person's own Git settings, hooks and filters."""

import os
import subprocess
import sys
import tempfile
import threading
from collections.abc import Generator, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import IO

from app.base.language import tr
from app.base.problem import Problem
from app.forge.watch import Bounds, Watch

NO_GIT = tr("Projects need the program Git, which is not installed. `deskhand doctor` says how to get it.")
NO_WINDOW = 0x08000000 if sys.platform == "win32" else 0
CHUNK = 2**18
USUAL = Bounds()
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
        super().__init__(tr("Git could not do its work ({command}): {said}", command=command, said=said.strip()[-500:]))
        self.status = status
        self.said = said


class GitStopped(GitFailed):
    def __init__(self, command: str, bound: str) -> None:
        late, large = tr("It took too much time, and was stopped."), tr("It took too much memory, and was stopped.")
        super().__init__(command, -1, late if bound == "time" else large)
        self.bound = bound


def environment(repository: Path, more: Mapping[str, str] | None = None) -> dict[str, str]:
    values = {name: os.environ[name] for name in PASSED_ON if name in os.environ}
    values |= {"GIT_DIR": str(repository), "GIT_CONFIG_NOSYSTEM": "1", "GIT_CONFIG_GLOBAL": os.devnull, "LC_ALL": "C"}
    values |= {"GIT_ATTR_NOSYSTEM": "1", "GIT_LITERAL_PATHSPECS": "1", "GIT_NO_REPLACE_OBJECTS": "1"}
    for at, (key, value) in enumerate(SETTINGS.items()):
        values |= {f"GIT_CONFIG_KEY_{at}": key, f"GIT_CONFIG_VALUE_{at}": value}
    return {**values, "GIT_CONFIG_COUNT": str(len(SETTINGS)), **(more or {})}


def git(
    repository: Path,
    *arguments: str,
    given: bytes | Path = b"",
    env: Mapping[str, str] | None = None,
    bounds: Bounds = USUAL,
) -> bytes:
    """It blocks, so the daemon calls it in a thread."""
    with running(repository, *arguments, given=given, env=env, bounds=bounds) as output:
        return output.read()


def streamed(
    repository: Path,
    *arguments: str,
    given: bytes | Path = b"",
    env: Mapping[str, str] | None = None,
    bounds: Bounds = USUAL,
) -> Generator[bytes, None, None]:
    """Closing the iterator ends the process."""
    paused = threading.Event()
    with running(repository, *arguments, given=given, env=env, bounds=bounds, paused=paused) as output:
        while chunk := os.read(output.fileno(), CHUNK):
            paused.set()
            yield chunk
            paused.clear()


@contextmanager
def running(
    repository: Path,
    *arguments: str,
    given: bytes | Path = b"",
    env: Mapping[str, str] | None = None,
    bounds: Bounds = USUAL,
    paused: threading.Event | None = None,
) -> Iterator[IO[bytes]]:
    """Gives the output to read to its end. Input and errors go through files, so that no pipe fills up."""
    with ExitStack() as files:
        errors = files.enter_context(tempfile.TemporaryFile())
        source: IO[bytes]
        if isinstance(given, Path):
            source = files.enter_context(given.open("rb"))
        else:
            source = files.enter_context(tempfile.TemporaryFile())
            source.write(given)
            source.seek(0)
        try:
            process = subprocess.Popen(
                ["git", *arguments],
                stdin=source,
                stdout=subprocess.PIPE,
                stderr=errors,
                env=environment(repository, env),
                creationflags=NO_WINDOW,
            )
        except FileNotFoundError:
            raise Problem(NO_GIT) from None
        command = next(each for each in arguments if each != "-c" and "=" not in each)
        with Watch(process, bounds, paused or threading.Event()) as watch, process:
            assert process.stdout
            try:
                yield process.stdout
            except BaseException as error:
                process.kill()
                # A reader may stumble over output that was cut off.
                if not (watch.passed and isinstance(error, Exception)):
                    raise
        if watch.passed:
            raise GitStopped(command, watch.passed)
        if process.returncode:
            errors.seek(0)
            raise GitFailed(command, process.returncode, errors.read().decode(errors="replace"))
