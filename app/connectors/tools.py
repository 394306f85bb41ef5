"""A server's tool as a tool of the gate."""

import asyncio
import json
import os
import re
import tempfile
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any

from app.agent.conversations import title_of
from app.agent.guard import Guard, Refused
from app.agent.tools import Action, NeedsSignIn, Result, Scope, Tool, ToolSchema
from app.base.language import tr
from app.base.paths import temporary_prefix
from app.base.problem import Problem
from app.connectors import destinations, own
from app.connectors.catalogue import Listed, mode_of
from app.connectors.connector import Connector
from app.connectors.exchange import Exchange
from app.connectors.replies import Reply, text_of
from app.connectors.server import Server
from app.protocol.documents import Document
from app.protocol.tasks import Effect, Target

LONGEST_PATH = 1000
Read = Callable[[Path], Awaitable[Document]]

MOST_FILES = 5
ABOUT_SEND = tr("This goes to {} as you, and cannot be undone.")
ABOUT_BOT = tr("This goes to {} from a bot that names you, and cannot be undone.")
ABOUT_FURTHER = tr(" An approval that lasts holds only for the same values.")
ABOUT_READ = tr("This has {} read an address that is not known to be its own.")


@dataclass(frozen=True, kw_only=True)
class ServersTool(Tool):
    given: ToolSchema

    @property
    def name(self) -> str:
        return self.given.name

    @property
    def description(self) -> str:
        return self.given.description

    @property
    def schema(self) -> ToolSchema:
        return self.given

    def validate(self, arguments: dict[str, Any]) -> dict[str, Any]:
        """By its outline alone. The rest is the server's to check, whose patterns could take minutes to match."""
        from jsonschema import Draft202012Validator

        outline = self.given.outlined().parameters
        given = {name: value for name, value in arguments.items() if value is not None or name in outline["required"]}
        mistakes = [
            f"{error.path[0]} takes only {error.validator_value}" if error.path else error.message
            for error in Draft202012Validator(outline).iter_errors(given)
        ]
        if mistakes:
            raise Problem(f"The arguments do not fit {self.name}. {'; '.join(mistakes)}.")
        return arguments


def tool_of(connector: Connector, name: str, read: Read) -> Tool | None:
    """None for one that is off."""
    if (mode := mode_of(connector.server, connector.catalogue, name)) == "off":
        return None
    listed = connector.catalogue.tools[name]
    effect = Effect.READ if mode == "read" else Effect.SEND
    given = ToolSchema(name, listed.description, listed.parameters, found=True)
    return ServersTool(
        effect,
        Use(connector, listed, effect, read).prepare,
        version=f"{connector.server.place}/{listed.version}",
        given=given,
    )


@dataclass(frozen=True)
class Use:
    connector: Connector
    listed: Listed
    effect: Effect
    read: Read

    async def prepare(self, scope: Scope, /, **arguments: Any) -> Action:
        server, given = self.connector.server, arguments
        arguments = await own.signed(server, self.connector.around.session, self.listed.name, given)
        further = self._further(given)
        if not (server.url or server.own) and (scope.guard.unseen or scope.guard.off_limits()):
            await asyncio.to_thread(_keep_out, scope.guard, server, arguments)
        account = Target(kind="account", name=server.name)
        first = next((each for each in arguments.values() if isinstance(each, str) and each.strip()), "")
        title = f"{server.name}: {words_of(self.listed.name)[:80]}" + (f" “{title_of(first)}”" if first else "")
        exchange = Exchange(scope, self.connector.around.calls, title, partial(self._run, arguments))
        about = (ABOUT_SEND if arguments is given else ABOUT_BOT).format(server.whither)
        about += ABOUT_FURTHER * bool(further)
        return Action(
            title,
            [Target(kind="destination", name=f"{server.name} ({further})") if further else account],
            exchange.result,
            preview="\n".join(f"{name}: {_shown(value)}" for name, value in arguments.items()),
            touches=[account],
            about=about if self.effect is Effect.SEND else ABOUT_READ.format(server.name),
            abandon=exchange.abandon,
        )

    def _further(self, arguments: dict[str, Any]) -> str:
        server = self.connector.server
        trusted = self.connector.catalogue.trusted and server.ruled_reads is None
        if self.effect is Effect.SEND:
            return destinations.of_send(arguments)
        if self.listed.kind == "resource" and arguments["uri"] in self.connector.resources:
            return ""
        if self.listed.kind == "resource" and not (trusted or server.preset):  # the uri could carry anything there
            return destinations.of_send(arguments)
        if server.own or (trusted and self.listed.claims_to_stay):
            return ""
        return destinations.of_read(arguments, [server.host, *(server.preset.hosts if server.preset else ())])

    async def _run(self, arguments: dict[str, Any], exchange: Exchange) -> Result:
        connector, listed = self.connector, self.listed
        try:
            if listed.kind == "resources":
                reply, connector.resources = await connector.use(lambda it: it.resources())
            elif listed.kind == "resource":
                reply = await connector.use(lambda it: it.read(arguments["uri"], exchange))
            else:
                reply = await connector.use(lambda it: it.call(listed.name, arguments, exchange))
            text = text_of(Reply([*map(connector.keys.hide, reply.texts)], failed=reply.failed), connector.server)
        except NeedsSignIn as needed:
            connector.note(needed)
            raise
        files = [await self._text_in(*each) for each in reply.files[:MOST_FILES]]
        more = [f"[{len(reply.files) - MOST_FILES} more files were not read.]"] * (len(reply.files) > MOST_FILES)
        text = "\n\n".join(filter(None, [text, *files, *more]))
        return Result(text=connector.keys.hide(text) or "It is done, and the server says nothing more.")

    async def _text_in(self, name: str, data: bytes) -> str:
        name = re.sub(r"[^\w. -]", "_", name)[-60:].strip(". ") or "file"
        with tempfile.TemporaryDirectory(prefix=temporary_prefix()) as folder:
            try:
                Path(folder, name).write_bytes(data)
                document = await self.read(Path(folder, name))
            except (Problem, OSError) as problem:
                return f"[{name}: {problem}]"
        return "\n".join([f"[{name}]", document.text, *document.notes])


def words_of(name: str) -> str:
    return re.sub(r"(?<=[a-z])(?=[A-Z])|[\W_]+", " ", name).lower().strip()


def _shown(value: Any) -> str:
    """Later lines are set in, so that none passes for another argument."""
    return value.replace("\n", "\n    ") if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _keep_out(guard: Guard, server: Server, arguments: dict[str, Any]) -> None:
    """A program on this computer has no sandbox, so it is pointed at nothing local or forbidden, nor above that."""
    unseen, off_limits = guard.unseen, guard.off_limits()
    given = [each for value in arguments.values() for each in (value if isinstance(value, list) else [value])]
    for text in [*server.settings.command[1:], server.settings.folder, *given]:
        if isinstance(text, str) and 0 < len(text) < LONGEST_PATH and "\0" not in text:
            parts = server.settings.folder or "", text.removeprefix("file://")
            path = Path(*map(os.path.expanduser, parts))
            real = os.path.realpath(Path.home() / path)
            if path.is_absolute() or os.path.lexists(real):
                off_limits.check(real, *islice(off_limits.within(real), 1))
            if path.is_absolute() and (unseen.holds(real) or unseen.lies_in(real)):
                raise Refused(
                    tr("{name} could read something that is marked local only in {text}.", name=server.name, text=text)
                )
