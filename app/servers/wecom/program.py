"""WeCom's own `wecom-cli`. It runs without a shell, and all outside text goes to it within one JSON argument."""

import asyncio
import json
import os
import re
import shutil
import subprocess
import sys
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any

from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.protocol.servers import GROUPS, INSTALL_PROGRAM, Failure, Kind
from app.servers.pace import Limit, Pace
from app.servers.wecom.errors import LONGEST_WORDS, PAUSE, TOO_OFTEN, failure_of

SECONDS = 45
LIMIT = Limit(120, 60)
"""WeCom publishes none for this program, so this one only stops a runaway caller."""
LONGEST_BODY = 24_000
"""Windows takes 32,767 characters on a command line."""
NPM_FOLDERS = (".nvm/versions/node/*/bin", ".npm-global/bin", ".local/bin", "AppData/Roaming/npm")
SYSTEM_FOLDERS = ("/opt/homebrew/bin", "/usr/local/bin")
"""A program that the desktop has started does not get the path that a terminal has."""
MISSING = tr(
    "To-dos and people need WeCom's own program, which is not installed. Ask your IT department for it, or "
    "install Node.js and then run `{install_program}`. Group notices work without it.",
    install_program=INSTALL_PROGRAM,
)
SIGNED_OUT = tr("To-dos and people need you to sign in to WeCom, by scanning a QR code.")
NEEDS_SIGN_IN = (893201, 893203)
SCAN_TIMED_OUT = 893202
NOTHING_SENT = (893001, 893002)
"""The request or the program's settings are not valid."""


def find() -> Path | None:
    """The native program, where npm's launcher stands for it.

    That needs Node.js on the path, and on Windows it is a batch file, whose shell would read our arguments.
    """
    name = os.environ.get("WECOM_CLI") or "wecom-cli"
    usual = [str(each) for pattern in NPM_FOLDERS for each in sorted(Path.home().glob(pattern), reverse=True)]
    if not (found := shutil.which(name, path=os.pathsep.join([*os.get_exec_path(), *usual, *SYSTEM_FOLDERS]))):
        return None
    launcher = Path(found).resolve()
    scripted = launcher.suffix.lower() in (".cmd", ".bat", ".ps1")
    if not scripted and launcher.name != "wecom.js":
        return launcher
    package = launcher.parent / "node_modules/@wecom/cli" if scripted else launcher.parents[1]
    name = f"cli-{sys.platform}-*/bin/wecom-cli{'.exe' * (sys.platform == 'win32')}"
    native = [*(package / "node_modules/@wecom").glob(name), *package.parent.glob(name)]
    return native[0] if native else None if scripted else launcher


class Program:
    def __init__(self, pace: Pace) -> None:
        self._pace = pace
        self._what = f"wecom-cli {os.environ.get('WECOM_CLI_CONFIG_DIR', '')}"

    async def signed_in(self) -> bool:
        status, printed = await _run("auth", "show", "--status")
        if status == 2:
            raise Problem(
                tr(
                    "Your wecom-cli is too old. Run `{install_program}` to get a newer one.",
                    install_program=INSTALL_PROGRAM,
                )
            )
        return printed.strip() == "authorized"

    async def sign_in(self, invite: Callable[[str], None]) -> None:
        """`invite` gets the page with the QR code. The program waits five minutes for the scan."""
        printed, invited = "", False
        async with _started("auth", "init", "--noninteractive", "--no-browser") as process:
            assert process.stdout
            async for line in process.stdout:
                printed += (text := line.decode(errors="replace").strip()) + "\n"
                if not invited and re.fullmatch(r"https?://\S+", text):
                    invited = True
                    invite(text)
            status = await process.wait()
        if status or not await self.signed_in():
            raise Problem(tr("Signing in to WeCom did not work. {status}", status=_failure(status, _reply_in(printed))))

    async def call(self, command: str, body: dict[str, Any]) -> dict[str, Any]:
        if len(argument := json.dumps(body)) > LONGEST_BODY:
            raise Failure("too long", tr("That is too long for WeCom's program. Shorten it."))
        await self._pace.wait(self._what, LIMIT)
        status, printed = await _run(*command.split(), "--json", argument)
        reply = _reply_in(printed)
        if reply.get("errcode") in TOO_OFTEN:
            raise self._pace.hold(self._what, LIMIT, PAUSE)
        if status == 0 and reply and not (reply.get("errcode") or reply.get("error")):
            return reply
        failure = _failure(status, reply)
        # It learns its commands from WeCom, so it may know none before the sign-in.
        raise Failure("token", SIGNED_OUT) if failure.kind == "failed" and not await self.signed_in() else failure


def _failure(status: int, reply: dict[str, Any]) -> Failure:
    if reply.get("errcode"):
        return failure_of(reply)
    error = reply["error"] if isinstance(reply.get("error"), dict) else {}
    code, words = error.get("code"), str(error.get("message", tr("it ended with the status {status}", status=status)))
    words = re.sub(r"\?\S+", "", words)[:LONGEST_WORDS]  # the queries of addresses
    if code in NEEDS_SIGN_IN:
        return Failure("token", SIGNED_OUT)
    if code == SCAN_TIMED_OUT:
        return Failure("failed", tr("The QR code was not scanned within five minutes."))
    asked = str(error.get("endpoint")).rpartition("/")[2]
    if asked == "discovery" or str(error.get("source")).startswith("kind=connect"):
        # It may poll for a result, so a connection that fails can also be one after the effect.
        kind: Kind = "passing" if asked in ("discovery", "create") else "unknown"
        return Failure(kind, tr("WeCom cannot be reached. Check your connection."))
    if status == 2 or code in NOTHING_SENT:
        return Failure("failed", tr("wecom-cli does not take the request: {words}.", words=words))
    return Failure("unknown", tr("wecom-cli gave no answer from WeCom: {words}.", words=words))


def _reply_in(printed: str) -> dict[str, Any]:
    """It may print words before its JSON."""
    if start := re.search(r"^\{", printed, re.MULTILINE):
        with suppress(ValueError):
            return dict(json.JSONDecoder().raw_decode(printed, start.start())[0])
    return {}


async def _run(*arguments: str) -> tuple[int, str]:
    try:
        async with asyncio.timeout(SECONDS), _started(*arguments) as process:
            printed, _ = await process.communicate()
            return await process.wait(), printed.decode(errors="replace")
    except TimeoutError:
        raise Failure("unknown", tr("wecom-cli gave no answer within {seconds} seconds.", seconds=SECONDS)) from None


@asynccontextmanager
async def _started(*arguments: str) -> AsyncIterator[asyncio.subprocess.Process]:
    if not (program := find()):
        raise Problem(MISSING)
    try:
        process = await asyncio.create_subprocess_exec(
            program,
            *arguments,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env={name: value for name, value in os.environ.items() if name != GROUPS},
        )
    except OSError as error:
        raise Problem(
            tr(
                "{program} cannot be started ({strerror}). Install it again.",
                program=program,
                strerror=system_words(error),
            )
        ) from None
    try:
        yield process
    finally:
        with suppress(ProcessLookupError):
            process.kill()
