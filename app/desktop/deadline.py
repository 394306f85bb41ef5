"""Deadlines for programs, and for library calls that have none."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from typing import TypeVar

from app.base.language import tr
from app.base.problem import Problem

Result = TypeVar("Result")


def within(seconds: float, late: str, work: Callable[[], Result]) -> Result:
    """Does the work on a thread, which is left behind if it hangs. `late` is then the message."""
    outcome: Future[Result] = Future()
    threading.Thread(target=settle, args=(outcome, work), daemon=True).start()
    return wait_for(outcome, seconds, late)


def settle(outcome: Future[Result], work: Callable[[], Result]) -> None:
    """Does the work, unless the caller has given up on it already."""
    if outcome.set_running_or_notify_cancel():
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)


def wait_for(outcome: Future[Result], seconds: float, late: str) -> Result:
    try:
        return outcome.result(seconds)
    except TimeoutError:
        outcome.cancel()
        raise Problem(late) from None


def run(
    command: list[str], seconds: float, late: str, given: bytes = b"", variables: Mapping[str, str] | None = None
) -> subprocess.CompletedProcess[bytes]:
    """Runs a program in a session of its own. If it is late, it is ended with all that it started."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW
    with subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={**os.environ, **(variables or {})},
        start_new_session=True,
        creationflags=flags,
    ) as process:
        try:
            output, errors = process.communicate(given, seconds)
        except subprocess.TimeoutExpired:
            if sys.platform == "win32":
                process.kill()
            else:
                os.killpg(process.pid, signal.SIGKILL)
            raise Problem(late) from None
    return subprocess.CompletedProcess(command, process.returncode, output, errors)


def complaint(finished: subprocess.CompletedProcess[bytes]) -> str:
    """What a program said about its failure, for use inside a sentence."""
    return " ".join(finished.stderr.decode(errors="replace").split())[-300:] or tr(
        "exit status {returncode}", returncode=finished.returncode
    )
