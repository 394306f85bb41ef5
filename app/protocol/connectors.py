"""Connectors: MCP servers whose tools become tools."""

from typing import Any, Literal

from app.protocol.account import Invitation, Lack
from app.protocol.wire import Data, Request

State = Literal["connected", "ready", "unchecked", "signed out", "needs you", "failed"]
"""One that is `ready` has worked, and starts when it is needed."""
Mode = Literal["ask", "read", "off"]
TOKEN, CLIENT_SECRET = "token", "client_secret"


class ConnectorTool(Data):
    name: str
    """As the model calls it."""
    original: str
    description: str
    mode: Mode
    fixed: bool = False
    """Its preset keeps it off."""
    allowed: list[Mode] = ["ask", "read", "off"]
    """By the company's policy."""


class Connector(Data):
    name: str
    url: str | None = None
    command: list[str] = []
    auth: str
    state: State
    detail: str = ""
    lack: Lack | None = None
    secrets: Lack | None = None
    """Those that can be entered, whether or not they are missing."""
    trusted: bool = False
    by_company: bool = False
    ruled: bool = False
    """The company says which of its tools only read, so trusting it changes nothing."""
    tools: list[ConnectorTool] = []
    title: str = ""
    """Of one of Deskhand's own servers, which the rest is about."""
    standing: str = ""
    """As whom it acts or what it lacks, as it said when it was last tried."""
    sign_in: Literal["", "needed", "done", "no program"] = ""
    """Of one that has a sign-in for a part of its tools."""
    groups: list[str] | None = None
    """None where it takes none."""

    @property
    def address(self) -> str:
        return self.url or self.title or " ".join(self.command)


class Preset(Data):
    name: str
    title: str
    about: str = ""
    token_page: str
    """Empty where it takes no token."""
    app_page: str = ""
    """Where a team first creates the app that hands out tokens."""


class Imported(Data):
    added: list[str] = []
    left: list[str] = []
    """What was not added, and why."""


class ListConnectors(Request[list[Connector]]):
    """Starts none and asks no server."""

    method = "connector.list"


class ListPresets(Request[list[Preset]]):
    method = "connector.presets"


class AddConnector(Request[Connector]):
    """Saves it, and then tries it."""

    method = "connector.add"
    name: str = ""
    """Unset, it is taken from the address."""
    settings: dict[str, Any]
    """As under `[connectors.NAME]`."""
    typed: str = ""
    """A command as it is typed."""
    secrets: dict[str, str] = {}


class ImportConnectors(Request[Imported]):
    method = "connector.import"
    text: str
    """The `mcpServers` JSON of another assistant."""


class RemoveConnector(Request[None]):
    method = "connector.remove"
    name: str


class CheckConnector(Request[Connector]):
    """Connects and lists its tools afresh."""

    method = "connector.check"
    name: str


class SetSecrets(Request[None]):
    method = "connector.token"
    name: str
    secrets: dict[str, str]


class SetGroup(Request[None]):
    method = "connector.group"
    name: str
    group: str
    address: str | None
    """Its robot's webhook address. None removes the group."""


class Authorize(Request[Invitation]):
    """The server's own consent. It goes on as a sign-in does."""

    method = "connector.authorize"
    name: str


class TrustConnector(Request[None]):
    method = "connector.trust"
    name: str
    trusted: bool = True


class SetToolMode(Request[None]):
    method = "connector.tool"
    name: str
    tool: str
    mode: Mode
