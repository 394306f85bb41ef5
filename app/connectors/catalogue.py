"""A connector's tools as they were last listed, and what the person has said about them.

It is stored, so that a search starts no server and loads no SDK, and it is the person's, since servers list by rights.
"""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any, Literal

from app.agent.audit import Audit
from app.agent.calls import digest
from app.agent.grants import Grants
from app.base.clock import Clock
from app.base.database import Database
from app.base.language import tr
from app.base.policy import RuledConnector
from app.base.sections.rules import BETWEEN as BETWEEN
from app.base.sections.rules import fits
from app.connectors.server import Server
from app.protocol.connectors import Mode
from app.protocol.tasks import Effect
from app.protocol.wire import Data

LONGEST_NAME = 64
KEEPS = timedelta(hours=6)
"""A search lists an older one again."""


class Listed(Data):
    name: str
    """The server's own."""
    description: str = ""
    parameters: dict[str, Any] = {"type": "object", "properties": {}}
    kind: Literal["tool", "resources", "resource"] = "tool"
    """Listing and reading its resources are offered as two more tools."""
    claims_to_read: bool = False
    claims_to_stay: bool = False
    """The server says that it reaches nothing outside itself."""
    version: str = ""
    """Of all that the server said about it."""


class Catalogue(Data):
    place: str
    listed: datetime | None = None
    tools: dict[str, Listed] = {}
    """By the names that the model gets."""
    trusted: bool = False
    modes: dict[str, Mode] = {}
    groups: list[str] = []
    """The names of those whose webhook addresses the person has put in the vault."""


def named(connector: str, tools: Sequence[Listed]) -> dict[str, Listed]:
    """Providers take up to 64 letters, digits, dashes and underscores. The key leads back to the server's name."""
    unique = list({(tool.kind, tool.name): tool for tool in tools}.values())
    plain = [f"{connector}{BETWEEN}{re.sub(r'[^A-Za-z0-9_-]', '_', tool.name)}" for tool in unique]
    count, found = Counter(plain), {}
    for name, tool in zip(plain, unique, strict=True):
        exact = tool.kind == "tool" and name == f"{connector}{BETWEEN}{tool.name}"
        if len(name) > LONGEST_NAME or not (exact or (count[name] == 1 and tool.name.isascii())):
            name = f"{name[: LONGEST_NAME - 9]}_{digest(tool.kind, tool.name)[:8]}"
        found[name] = tool
    return found


def mode_of(server: Server, catalogue: Catalogue, name: str) -> Mode:
    tool, preset = catalogue.tools[name], server.preset
    if (preset and preset.keeps_off(tool.name)) or is_forbidden(server, name, tool):
        return "off"
    if (ruled := ruled_reads(server, tool)) is not None:
        wish = catalogue.modes.get(name, "off" if tool.name in server.settings.off else "read")
        return "ask" if wish == "read" and not ruled else wish
    reads = tool.kind != "tool" or (catalogue.trusted and tool.claims_to_read) or (preset and tool.name in preset.reads)
    return catalogue.modes.get(name, "off" if tool.name in server.settings.off else "read" if reads else "ask")


def allowed_modes(server: Server, name: str, tool: Listed) -> list[Mode]:
    """Those that the company's policy leaves to the person."""
    if is_forbidden(server, name, tool):
        return ["off"]
    return ["ask", "off"] if ruled_reads(server, tool) is False else ["ask", "read", "off"]


def is_forbidden(server: Server, name: str, tool: Listed) -> bool:
    """By the company's policy, under its server's name for it or under Deskhand's."""
    patterns = server.settings.forbidden if isinstance(server.settings, RuledConnector) else ()
    return fits(tool.name, patterns) or fits(name.partition(BETWEEN)[2], patterns)


def ruled_reads(server: Server, tool: Listed) -> bool | None:
    """Whether the company's policy says that it only reads. None leaves that to the person."""
    return None if server.ruled_reads is None else tool.kind != "tool" or fits(tool.name, server.ruled_reads)


@dataclass(frozen=True)
class Catalogues:
    database: Database
    owner: Callable[[], str]
    grants: Grants
    audit: Audit
    clock: Clock

    def load(self, server: Server) -> Catalogue:
        stored = self._stored(server.name)
        return stored if stored and stored.place == server.place else Catalogue(place=server.place)

    def relisted(self, server: Server, old: Catalogue, tools: Sequence[Listed]) -> Catalogue:
        new = old.model_copy(update={"tools": named(server.name, tools), "listed": self.clock()})
        if old.listed and new.tools == old.tools and abs(self.clock() - old.listed) < KEEPS / 2:
            return old
        new.modes = {name: mode for name, mode in old.modes.items() if mode != "read" or not _changed(old, new, name)}
        self.save(server, new)
        return new

    def save(self, server: Server, new: Catalogue) -> None:
        """The approvals of a tool that is not what it was lapse in the same commit."""
        old = self._stored(server.name)
        with self.audit.recording():
            for name in old.tools if old else ():
                if old and _changed(old, new, name) and (self.grants.lapse(name) or old.modes.get(name) == "read"):
                    self._record_lapse(name)
            self.database.run(
                "INSERT OR REPLACE INTO connectors VALUES (?, ?, ?)", self.owner(), server.name, new.model_dump_json()
            )

    def remove(self, name: str) -> None:
        """For everybody, as the settings are."""
        with self.database.transaction():
            self.database.run("DELETE FROM connectors WHERE name = ?", name)
            self.database.run("DELETE FROM grants WHERE instr(allows, ?) = 1", name + BETWEEN)

    def _record_lapse(self, tool: str) -> None:
        why = tr("The tool is not what it was when the person approved it.")
        fields = {"tool": "lapse_approvals", "effect": Effect.CONFIGURE, "arguments": {"tool": tool}, "why": why}
        self.audit.add(self.audit.draft(user=self.owner(), outcome="allowed", **fields))

    def _stored(self, name: str) -> Catalogue | None:
        row = self.database.one("SELECT body FROM connectors WHERE owner = ? AND name = ?", self.owner(), name)
        return Catalogue.model_validate_json(row["body"]) if row else None


def _changed(old: Catalogue, new: Catalogue, name: str) -> bool:
    return old.place != new.place or old.tools.get(name) != new.tools.get(name)
