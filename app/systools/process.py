"""Running one program within limits on time and output."""

import asyncio
import subprocess
import sys
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from app.base.deadline import awake
from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem

MOST_OUTPUT = 2 * 2**20
PARTING_SECONDS = 3


@dataclass(frozen=True)
class Ending:
    output: str
    status: int
    limit: str
    """The limit at which it was ended, if any."""


async def run_program(
    arguments: Sequence[str], start: Path, environment: Mapping[str, str], seconds: float, sandboxed: bool
) -> Ending:
    """However this ends, the program and all that it started are gone by then."""
    flags = 0
    if sys.platform == "win32":
        flags = subprocess.CREATE_NO_WINDOW
    try:
        process = await asyncio.create_subprocess_exec(
            *arguments,
            cwd=start,
            env=environment,
            stdin=subprocess.DEVNULL if sandboxed else subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            start_new_session=True,
            creationflags=flags,
        )
    except OSError as error:
        raise Problem(tr("The command could not be started: {strerror}.", strerror=system_words(error))) from None
    assert process.stdout
    output, limit = bytearray(), ""
    try:
        async with awake(seconds):
            while len(output) <= MOST_OUTPUT and (block := await process.stdout.read(2**16)):
                output += block
            if len(output) > MOST_OUTPUT:
                limit = f"it wrote more than {MOST_OUTPUT // 2**20} MB"
            else:
                await process.wait()
    except TimeoutError:
        limit = f"it ran for more than {seconds:g} seconds"
    finally:
        await _end(process, process.stdin.close if process.stdin else process.kill)
    return Ending(await asyncio.to_thread(_text, bytes(output[:MOST_OUTPUT])), process.returncode or 0, limit)


async def _end(process: asyncio.subprocess.Process, end: Callable[[], None]) -> None:
    """The output ends only when the last process that holds it is gone."""
    assert process.stdout
    with suppress(ProcessLookupError):
        end()
    try:
        async with asyncio.timeout(PARTING_SECONDS):
            while await process.stdout.read(2**16):
                pass
            await process.wait()
    except TimeoutError:
        with suppress(ProcessLookupError):
            process.kill()


def _text(output: bytes) -> str:
    if output.decode(errors="replace").encode() == output:
        return output.decode()  # the usual case, for which the daemon need not load a detector
    from app.documents.kinds.text import decode

    try:
        return decode(output)
    except Problem:
        return f"[{len(output):,} bytes that are no text]"
