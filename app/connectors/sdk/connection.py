"""One open connection to a server. The SDK's client lives in a task of its own, so its end fails nothing else."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from contextvars import Context, ContextVar
from importlib import metadata
from typing import Any, TypeVar

import httpx2
import mcp_types as types
from mcp import Client, MCPError
from mcp.shared.exceptions import ConnectionClosedError, SessionNotFoundError, UrlElicitationRequiredError

from app.agent.tools import CutOff
from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.connectors.catalogue import Listed
from app.connectors.exchange import Exchange
from app.connectors.replies import Reply, error_of
from app.connectors.sdk import content
from app.connectors.sdk.access import Access
from app.connectors.sdk.transport import Line, Turned, over_http, over_stdio
from app.connectors.server import Server
from app.protocol.forms import Form

Value = TypeVar("Value")

MOST_LISTED = 2000
MOST_PAGES = 200
LONGEST_LIST = 4 * 2**20
LONGEST_QUESTION = 2000
CLOSING_SECONDS = 4
LAST_WORDS = 400


class Gone(Problem):
    """The connection was over before the request went out, so a new one can take it."""


class Connection:
    def __init__(self, server: Server, access: Access, hide: Callable[[str], str]) -> None:
        self._server = server
        self._access = access
        self._hide = hide
        self._life: asyncio.Task[None] | None = None
        self._exchanges: list[Exchange] = []
        self._exchange: ContextVar[Exchange | None] = ContextVar("exchange", default=None)
        self._offers = types.ServerCapabilities()
        self._listed: tuple[list[types.Tool], list[Listed]] = [], []
        self.line = Line()
        self.changed = False
        """The server has said that its tools are others now."""

    @property
    def busy(self) -> bool:
        return bool(self._exchanges)

    async def open(self, secrets: dict[str, str], megabytes: int, handshake: bool) -> None:
        server = self._server
        self._client = Client(
            over_http(server, secrets, self._access, self.line)
            if server.url
            else over_stdio(server, secrets, megabytes, self.line),
            mode="legacy" if handshake else "auto",
            client_info=types.Implementation(name="Deskhand", version=metadata.version("deskhand")),
            elicitation_callback=self._on_question,
            message_handler=self._on_message,
            cache=None,
            validate_tool_results=False,  # a server's own pattern could take minutes to match
        )
        opened: asyncio.Future[None] = asyncio.get_running_loop().create_future()
        self._life = asyncio.create_task(self._live(opened), context=Context())
        try:
            await opened
        except asyncio.CancelledError:
            self._life.cancel()
            raise
        except Exception as error:
            found = self._explained(error)
            raise found.again or Problem(str(found)) if isinstance(found, CutOff) else found from None

    async def close(self) -> None:
        self.line.end()
        if self._life and (await asyncio.wait([self._life], timeout=CLOSING_SECONDS))[1]:
            self._life.cancel()

    async def tools(self) -> list[Listed]:
        self.changed = False
        offers = self._offers
        try:
            tools = await self._paged(self._client.list_tools, "tools")
        except Problem:
            if offers.tools or not offers.resources:
                raise
            tools = []
        if tools != self._listed[0]:
            self._listed = (
                tools,
                [self._hidden(content.listed(it)).model_copy(update={"name": it.name}) for it in tools],
            )
        return self._listed[1] + (content.RESOURCE_TOOLS if offers.resources else [])

    async def resources(self) -> tuple[Reply, set[str]]:
        """With the uris that it names."""
        found = await self._paged(self._client.list_resources, "resources")
        templates = []
        with suppress(Problem):  # many have none, and say so with an error
            templates = await self._paged(self._client.list_resource_templates, "resource_templates")
        return Reply([content.line_for(each) for each in [*found, *templates]]), {each.uri for each in found}

    async def read(self, uri: str, exchange: Exchange) -> Reply:
        return content.reply_from((await self._exchanged(lambda: self._client.read_resource(uri), exchange)).contents)

    async def call(self, name: str, arguments: dict[str, Any], exchange: Exchange) -> Reply:
        async def on_progress(progress: float, total: float | None, message: str | None) -> None:
            share = min(1, max(0, progress / total)) if total else None
            exchange.progress(" ".join(self._hide(message or "")[:100].split()), share)

        return content.reply_of(
            await self._exchanged(lambda: self._client.call_tool(name, arguments, None, on_progress), exchange)
        )

    async def ask(self, name: str) -> Reply:
        """For a tool of Deskhand's own servers, outside any task."""
        return content.reply_of(await self._request(lambda: self._client.call_tool(name, {})))

    async def _exchanged(self, request: Callable[[], Awaitable[Value]], exchange: Exchange) -> Value:
        async def after_any_page() -> Value:
            try:
                return await request()
            except MCPError as error:
                if error.code != types.URL_ELICITATION_REQUIRED:
                    raise
                for page in UrlElicitationRequiredError.from_error(error.error).elicitations:
                    if (await self._on_question(None, page)).action != "accept":
                        raise
            return await request()

        self._exchange.set(exchange)
        self._exchanges.append(exchange)
        try:
            return await self._request(after_any_page)
        finally:
            self._exchanges.remove(exchange)

    async def _request(self, request: Callable[[], Awaitable[Value]]) -> Value:
        if self.line.ended.is_set():
            raise Gone(self._broken())
        try:
            return await request()
        except Exception as error:
            raise self._explained(error) from None

    async def _paged(self, fetch: Callable[..., Awaitable[Any]], member: str) -> list[Any]:
        found, cursor, size = [], None, 0
        for _ in range(MOST_PAGES):
            try:
                page = await self._request(lambda: fetch(cursor=cursor))
            except CutOff as cut:
                raise (cut.again if self._server.url else None) or Gone(str(cut)) from None
            found += getattr(page, member)
            size += len(page.model_dump_json())
            if len(found) > MOST_LISTED or size > LONGEST_LIST:
                break
            if not (cursor := page.next_cursor):
                return found
        limits = tr(
            "{most_listed:,} entries, {most_pages} pages or {longest_list} MB",
            most_listed=MOST_LISTED,
            most_pages=MOST_PAGES,
            longest_list=LONGEST_LIST // 2**20,
        )
        if member == "tools":
            raise Problem(
                tr("{name} lists more tools than Deskhand takes: {limits}.", name=self._server.name, limits=limits)
            )
        return [*found[:MOST_LISTED], types.Resource(uri="…", name=f"the list is cut at {limits}")]

    async def _live(self, opened: asyncio.Future[None]) -> None:
        try:
            async with self._client:
                self._offers = self._client.server_capabilities
                opened.set_result(None)
                listening = asyncio.create_task(self._listen())
                try:
                    await self.line.ended.wait()
                finally:
                    listening.cancel()
        except Exception as error:
            if not opened.done():
                opened.set_exception(error)
        finally:
            self.line.end()

    async def _listen(self) -> None:
        """From 2026 on, a server tells of changes only those who ask."""
        with suppress(Exception):
            if self._offers.tools and self._offers.tools.list_changed:
                async with self._client.listen(tools_list_changed=True) as changes:
                    with suppress(Exception):
                        async for _ in changes:
                            self.changed = True
                self.changed = True  # the server may have been replaced

    async def _on_message(self, message: object) -> None:
        self.changed |= isinstance(message, types.ToolListChangedNotification)

    async def _on_question(self, context: object, params: types.ElicitRequestParams) -> types.ElicitResult:
        """An old stdio server does not say which call its question is about, and then the newest is taken."""
        own = self._exchange.get()
        exchange = own if own in self._exchanges else min(self._exchanges[::-1], key=lambda it: it.waits, default=None)
        form: Form | None = content.form_of(self._server.name, params)
        if exchange and form:
            with suppress(TimeoutError):
                values = await exchange.ask(self._hide(params.message)[:LONGEST_QUESTION], self._hidden(form))
                if values is None:
                    return types.ElicitResult(action="decline")
                return types.ElicitResult(action="accept", content=None if form.url else {**values})
        return types.ElicitResult(action="cancel")

    def _hidden(self, data: Any) -> Any:
        text = data.model_dump_json()
        return data if (hidden := self._hide(text)) == text else data.model_validate_json(hidden)

    def _explained(self, error: BaseException) -> Exception:
        """A `Problem` means that nothing came of the request, or that the server says what did."""
        server = self._server
        while isinstance(error, BaseExceptionGroup):
            error = error.exceptions[0]
        if isinstance(error, Turned):
            return error.meaning
        if problem := self._access.explained(error):
            return problem
        if isinstance(error, SessionNotFoundError):
            self.line.end()
            return Gone(tr("{name} keeps losing the connection. Try again later.", name=server.name))
        if isinstance(error.__cause__, httpx2.ConnectError | httpx2.ConnectTimeout | httpx2.ProxyError):
            return web.unreachable(error, server.name, server.url)
        if isinstance(error, ConnectionClosedError) or self.line.why:
            return CutOff(self._broken(), passing=not self.line.why)
        if isinstance(error, MCPError) and error.code not in (types.PARSE_ERROR, types.CONNECTION_CLOSED):
            if not self._is_open:
                return Problem(
                    self._hide(
                        tr(
                            "{name} does not answer as an MCP server ({message}).",
                            name=server.name,
                            message=error.message,
                        )
                    )
                )
            return error_of(self._hide(tr("{message} (code {code})", message=error.message, code=error.code)), server)
        return CutOff(
            tr("{name} gave a reply that cannot be read ({name2}).", name=server.name, name2=type(error).__name__)
        )

    @property
    def _is_open(self) -> bool:
        return bool(self._life and not self._life.done())

    def _broken(self) -> str:
        printed = " ".join(self._hide(self.line.printed).split())[-LAST_WORDS:]
        last = tr("Its last words: {printed}", printed=printed) if printed else ""
        return " ".join(
            filter(
                None, [tr("The connection to {name} broke.", name=self._server.name), self._hide(self.line.why), last]
            )
        )
