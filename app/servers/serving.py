"""Typed functions as MCP tools on standard input and output. All that imports the SDK, which is slow to load."""

import asyncio
import json
import logging
import traceback
from collections.abc import Awaitable, Callable, Collection, Sequence
from typing import Any, cast

import mcp_types as types
from mcp.server import Server
from mcp.server.stdio import stdio_server
from pydantic import TypeAdapter, ValidationError

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.servers import Failure
from app.servers.command import hidden

Tool = Callable[..., Awaitable[dict[str, Any]]]

log = logging.getLogger(__name__)


def serve(server: Server[Any]) -> None:
    async def run() -> None:
        async with stdio_server() as (read, write):
            await server.run(read, write, server.create_initialization_options())

    asyncio.run(run())


def server_of(name: str, reads: Sequence[Tool], sends: Sequence[Tool], secrets: Collection[str]) -> Server[Any]:
    """`secrets` may grow while it runs."""
    callers: dict[str, TypeAdapter[Any]] = {tool.__name__: TypeAdapter(cast(Any, tool)) for tool in (*reads, *sends)}
    listed = {
        tool.__name__: types.Tool(
            name=tool.__name__,
            description=" ".join((tool.__doc__ or "").split()),
            input_schema=callers[tool.__name__].json_schema(),
            annotations=types.ToolAnnotations(read_only_hint=tool in reads, destructive_hint=False),
        )
        for tool in (*reads, *sends)
    }

    async def list_tools(context: object, request: object) -> types.ListToolsResult:
        return types.ListToolsResult(tools=[*listed.values()])

    async def call_tool(context: object, request: types.CallToolRequestParams) -> types.CallToolResult:
        if request.name not in callers:
            return _result(Failure("failed", "There is no such tool.").tagged, failed=True)
        given = {name: value for name, value in (request.arguments or {}).items() if value is not None}
        try:
            return _result(json.dumps(await callers[request.name].validate_python(given), ensure_ascii=False))
        except Exception as error:
            failure = _failure(error)
        if failure.kind == "unknown" and any(tool.__name__ == request.name for tool in reads):
            failure.kind = "passing"
        return _result(hidden(failure.tagged, secrets), failed=True)

    return Server(name, on_list_tools=list_tools, on_call_tool=call_tool)


def _failure(error: Exception) -> Failure:
    if isinstance(error, Problem):
        return error if isinstance(error, Failure) else Failure("failed", str(error))
    if isinstance(error, ValidationError):
        mistakes = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
        return Failure("failed", f"The arguments do not fit. {mistakes}.")
    # The error's own words could hold an address with its key, so only its place is logged.
    log.error("%s in\n%s", type(error).__name__, "".join(traceback.format_tb(error.__traceback__)))
    return Failure("unknown", tr("The tool failed unexpectedly ({name}).", name=type(error).__name__))


def _result(text: str, failed: bool = False) -> types.CallToolResult:
    return types.CallToolResult(content=[types.TextContent(text=text)], is_error=failed)
