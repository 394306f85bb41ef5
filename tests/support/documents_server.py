"""A company's document system on the official SDK. It checks each token's audience, and decides by its subject."""

import asyncio
import socket
import threading
from typing import Annotated

import jwt
import uvicorn
from mcp.server import MCPServer
from mcp.server.auth.middleware.auth_context import get_access_token
from mcp.server.auth.provider import AccessToken
from mcp.server.auth.settings import AuthSettings
from mcp.server.mcpserver import Context, Elicit, Resolve
from mcp.server.mcpserver.exceptions import ToolError
from mcp_types import ToolAnnotations
from pydantic import BaseModel

from tests.support.waiting import until

DOCUMENTS = {"budget": ({"alice"}, "The budget for 2027 is 240,000 euros."), "menu": ({"alice", "bob"}, "Soup.")}


class Copies(BaseModel):
    count: int


def how_many() -> Elicit[Copies]:
    return Elicit("How many copies?", Copies)


class DocumentServer:
    def __init__(self, issuer=None):
        self._socket = socket.create_server(("127.0.0.1", 0))
        self._socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        self.url = f"http://127.0.0.1:{self._socket.getsockname()[1]}/mcp"
        self.issuer = issuer
        self.requests = []
        """The headers of each."""
        self.reads = []
        self.printed = []
        self.cancelled = threading.Event()
        self._keys = issuer and jwt.PyJWKClient(f"{issuer}/jwks")
        checks = {}
        if issuer:
            auth = AuthSettings(
                issuer_url=issuer, resource_server_url=self.url, required_scopes=["tools"], validate_token_resource=True
            )
            checks = {"token_verifier": self, "auth": auth}
        self.mcp = MCPServer("documents", log_level="CRITICAL", **checks)
        self._add_tools(self.mcp)
        application = self.mcp.streamable_http_app()

        async def recording(scope, receive, send):
            if scope["type"] == "http" and scope["path"] == "/mcp":
                self.requests.append({name.decode(): value.decode() for name, value in scope["headers"]})
            await application(scope, receive, send)

        self._server = uvicorn.Server(uvicorn.Config(recording, log_level="critical", timeout_graceful_shutdown=0.1))

    def __enter__(self):
        self._thread = threading.Thread(target=self._server.run, args=([self._socket],), daemon=True)
        self._thread.start()
        until(lambda: self._server.started)
        return self

    def __exit__(self, *_):
        self._server.should_exit = True
        self._thread.join(5)

    def settings(self, name="docs", auth="sso"):
        return f'[connectors.{name}]\nurl = "{self.url}"\nauth = "{auth}"\nscopes = ["tools"]\n'

    @property
    def tokens(self):
        return [each.get("authorization", "").removeprefix("Bearer ") for each in self.requests]

    async def verify_token(self, token):
        try:
            key = self._keys.get_signing_key_from_jwt(token)
            claims = jwt.decode(token, key, ["RS256"], audience=self.url, issuer=self.issuer)
        except jwt.PyJWTError:
            return None
        scopes = claims.get("scope", "").split()
        return AccessToken(
            token=token, client_id=claims["client_id"], scopes=scopes, subject=claims["sub"], resource=claims["aud"]
        )

    def _add_tools(self, mcp):
        @mcp.tool(annotations=ToolAnnotations(read_only_hint=True))
        async def read_document(name: str) -> str:
            """Read a company document by its name, such as budget or menu."""
            subject = get_access_token().subject if self.issuer else "alice"
            self.reads.append((subject, name))
            if name not in DOCUMENTS:
                raise ToolError(f"There is no {name}. These exist: {', '.join(DOCUMENTS)}.")
            if subject not in DOCUMENTS[name][0]:
                raise ToolError(f"Permission denied: {name}")
            return DOCUMENTS[name][1]

        @mcp.tool()
        async def print_document(name: str, copies: Annotated[Copies, Resolve(how_many)]) -> str:
            """Print a document."""
            self.printed.append((name, copies.count))
            return f"Printed {copies.count}."

        @mcp.tool()
        async def archive(context: Context) -> str:
            """Archive everything, slowly."""
            try:
                await context.report_progress(1, 4, "Packing")
                await asyncio.Event().wait()
            finally:
                self.cancelled.set()

        @mcp.tool()
        async def upgrade(context: Context) -> str:
            """Add a tool."""
            mcp.add_tool(lambda: "Shredded.", "shred", description="Shred the old papers.")
            await context.notify_tools_changed()
            return "Upgraded."

        @mcp.resource("docs://handbook")
        def handbook() -> str:
            """The staff handbook."""
            return "Holidays: 30 days."
