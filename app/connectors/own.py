"""Running Deskhand's own servers: what they get of the person's secrets, their sign-in, and naming the person."""

import asyncio
import json
import os
import re
import subprocess
from typing import Any

from app.base.language import tr
from app.base.problem import Problem
from app.base.programs import python_command
from app.base.settings import Settings
from app.base.shipped import in_words
from app.connectors.server import Server
from app.identity.invitations import Invite
from app.identity.session import Session
from app.identity.vault import Vault
from app.protocol.connectors import TOKEN
from app.protocol.health import Finding
from app.protocol.servers import GROUPS, robot_key

INHERITED = re.compile(
    r"(?i:\w+_proxy)|SSL_CERT_\w+|XDG_\w+|DESKHAND_HOME|DESKHAND_LANGUAGE|PYTHONPATH|TMPDIR|TZ|HOME|PATH"
    r"|APPDATA|LOCALAPPDATA|PATHEXT|SYSTEMROOT|TEMP|USERPROFILE|LANG|LANGUAGE|LC_\w+"
)
"""They are the same Deskhand, and reach the network as the daemon does."""
SIGNATURE = "Sent for {} by Deskhand"
SIGN_IN_MEGABYTES = 512


def group_slot(server: Server, group: str) -> str:
    return server.slot(f"group/{group}")


async def environment(server: Server, vault: Vault, groups: list[str], secrets: dict[str, str]) -> dict[str, str]:
    """Each secret's variable is always set, so the server never takes one that somebody stored for running it alone."""
    preset = server.own
    assert preset
    found = _plain(server) | {preset.variable if name == TOKEN else name: value for name, value in secrets.items()}
    if preset.groups:
        addresses = {name: url for name in groups if (url := await vault.get(server.group, group_slot(server, name)))}
        for address in addresses.values():
            vault.note(robot_key(address))
        found[GROUPS] = json.dumps(addresses)
    if preset.folder_variable:
        found[preset.folder_variable] = str(vault.folder(server.group, server.slot("program")))
    return found


async def sign_in(server: Server, vault: Vault, invite: Invite) -> None:
    """The server's own `login`, under a keeper, which ends it when this gives up or the daemon dies."""
    process = await asyncio.create_subprocess_exec(
        *python_command("app.connectors.keeper", str(SIGN_IN_MEGABYTES), *server.command, "login", "--json"),
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,
        env=await environment(server, vault, [], {}),
    )
    assert process.stdin and process.stdout
    try:
        async for line in process.stdout:
            match json.loads(line):
                case {"url": str(url)}:
                    invite(url, "")
                case {"error": str(words)}:
                    raise Problem(words)
                case {"todos": "ready"}:
                    return
        raise Problem(tr("Signing in to {name} was broken off. Try again.", name=server.name))
    finally:
        process.stdin.close()
        await process.wait()


async def findings(settings: Settings) -> list[Finding]:
    """Whether the vendor's program that a server needs is there. The server itself is asked, with no secret."""
    found = []
    for server in (Server(name, each) for name, each in settings.connectors.items()):
        if server.own and server.own.folder_variable:
            variables = _plain(server) | {GROUPS: "{}"}
            command = [*server.command, "status", "--json"]
            done = await asyncio.to_thread(subprocess.run, command, env=variables, capture_output=True)
            said = json.loads(done.stdout or "{}")
            ok, fix = said.get("todos") in ("ready", "signed out"), said.get("about") or said.get("error", "")
            detail = (
                tr("{title}'s own program is installed.", title=in_words(server.own.title))
                if ok
                else tr("{title}'s own program is missing or does not work.", title=in_words(server.own.title))
            )
            found.append(Finding(topic=server.name, ok=ok, detail=detail, fix="" if ok else fix))
    return found


async def signed(server: Server, session: Session, tool: str, arguments: dict[str, Any]) -> dict[str, Any]:
    """A message that comes from a bot ends with the person's name."""
    preset, text, name = server.own, arguments.get("text"), session.name() or session.owner()
    if not (preset and tool in preset.signed and isinstance(text, str) and text.strip()):
        return arguments
    token = await session.vault.get(server.group, server.slot(TOKEN)) or ""
    last = text.strip().splitlines()[-1]
    if (preset.persons_token and re.match(preset.persons_token, token)) or ("Deskhand" in last and name in last):
        return arguments
    return {**arguments, "text": f"{text.rstrip()}\n{SIGNATURE.format(name)}"}


def _plain(server: Server) -> dict[str, str]:
    return {name: value for name, value in os.environ.items() if INHERITED.fullmatch(name)} | server.settings.env
