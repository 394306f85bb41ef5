"""The local socket: owner-only, peer-checked, JSON-RPC 2.0."""

import asyncio
import inspect
import logging
import sys
from collections.abc import Awaitable, Callable
from contextvars import ContextVar
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, get_type_hints

from pydantic import ValidationError
from pydantic_core import from_json

from app.base import installed
from app.base.language import tr
from app.base.problem import Problem
from app.protocol import peer, wire
from app.protocol.events import Event

log = logging.getLogger(__name__)

Handler = Callable[[Any], Awaitable[Any]]
Methods = dict[str, tuple[type[wire.Request[Any]], Handler]]


def methods_of(*rooms: object) -> Methods:
    """Every public method that takes a `request`, under that request's name."""
    found: Methods = {}
    for room in rooms:
        for name, function in inspect.getmembers(type(room), inspect.iscoroutinefunction):
            if not name.startswith("_") and (request := get_type_hints(function).get("request")):
                found[request.method] = request, getattr(room, name)
    return found


@dataclass(eq=False)
class Connection:
    writer: asyncio.StreamWriter
    greeted: bool = False
    subscribed: bool = False
    tray: bool = False
    watching: str | None = None
    answering: set[asyncio.Task[None]] = field(default_factory=set)

    def send(self, line: bytes) -> None:
        """A view that has stopped reading is dropped, and catches up when it comes back."""
        if self.writer.transport.get_write_buffer_size() > wire.LONGEST_MESSAGE // 4:
            self.writer.transport.abort()
        elif not self.writer.is_closing():
            self.writer.write(line)


class Fault(Exception):
    def __init__(self, code: int, message: str) -> None:
        self.error = {"code": code, "message": message}


class Server:
    def __init__(
        self,
        find: Callable[[str], Awaitable[tuple[type[wire.Request[Any]], Handler] | None]],
        make_way: Callable[[], None],
    ) -> None:
        """`make_way` is called when a view of the version that has replaced this one cannot speak to it."""
        self._find = find
        self._make_way = make_way
        self.connections: set[Connection] = set()
        self.caller: ContextVar[Connection] = ContextVar("caller")
        self._listener: Any = None

    async def listen(self, address: str) -> None:
        """The caller holds the daemon's lock. Without it, this would take the path from a live daemon."""
        if sys.platform == "win32":
            loop: Any = asyncio.get_running_loop()
            self._listener, *_ = await loop.start_serving_pipe(
                lambda: asyncio.StreamReaderProtocol(asyncio.StreamReader(wire.LONGEST_MESSAGE), self._serve), address
            )
        else:
            self._listener = await asyncio.start_unix_server(self._serve, address, limit=wire.LONGEST_MESSAGE)
            Path(address).chmod(0o600)

    def close(self) -> None:
        self._listener.close()
        for connection in self.connections:
            connection.writer.close()

    def publish(self, event: Event) -> None:
        if listeners := [each for each in self.connections if each.subscribed]:
            line = wire.encode(method="event", params={"event": event.model_dump(mode="json")})
            for connection in listeners:
                connection.send(line)

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection = Connection(writer)
        answering = connection.answering
        try:
            if not _is_own(writer):
                return
            self.connections.add(connection)
            self.caller.set(connection)
            while line := await reader.readline():
                task = asyncio.create_task(self._answer(connection, line))
                answering.add(task)
                task.add_done_callback(answering.discard)
        except ValueError:
            connection.send(
                wire.encode(id=None, error=Fault(wire.INVALID_REQUEST, tr("The message is too long.")).error)
            )
        except (ConnectionError, asyncio.CancelledError):
            pass
        finally:
            self.connections.discard(connection)
            writer.close()
            for task in answering:  # such as an `extract` that nobody waits for. Tasks of the journal go on.
                task.cancel()

    async def _answer(self, connection: Connection, line: bytes) -> None:
        message: dict[str, Any] = {"id": None}
        try:
            message = _parsed(line)
            reply = {"result": await self._result(connection, message["method"], message.get("params", {}))}
        except Fault as fault:
            reply = {"error": fault.error}
        except Problem as problem:
            reply = {"error": Fault(wire.PROBLEM, str(problem)).error}
        except OverflowError:
            reply = {"error": Fault(wire.INVALID_PARAMS, tr("A number or a date here is out of range.")).error}
        except Exception:
            log.exception("A request failed")
            words = tr("Something went wrong inside Deskhand. Try again; daemon.log has the details.")
            reply = {"error": Fault(wire.INTERNAL_ERROR, words).error}
        if "id" in message:
            connection.send(wire.encode(id=message["id"], **reply))

    async def _result(self, connection: Connection, method: str, params: Any) -> Any:
        if method == wire.Hello.method:
            if (version := _validated(wire.Hello, params).version) != wire.VERSION:
                if version > wire.VERSION and installed.replaced():
                    connection.writer.close()  # without an answer, the view waits for the next daemon
                    self._make_way()
                raise Problem(tr("Another version of Deskhand is still running. Run `deskhand stop`, and start again."))
            connection.greeted = True
            return wire.VERSION
        if not connection.greeted:
            raise Fault(wire.INVALID_REQUEST, "Begin with hello.")
        if (found := await self._find(method)) is None:
            raise Fault(wire.METHOD_NOT_FOUND, "There is no such method.")
        request, handler = found
        return request.result().dump_python(await handler(_validated(request, params)), mode="json")


def _is_own(writer: asyncio.StreamWriter) -> bool:
    if sys.platform == "win32":
        return peer.pipe_is_own(writer.get_extra_info("pipe").handle, server=False)
    return peer.socket_is_own(writer.get_extra_info("socket"))


def _parsed(line: bytes) -> dict[str, Any]:
    try:
        message: dict[str, Any] = from_json(line, allow_inf_nan=False, cache_strings=False)  # nor half a character
    except ValueError:
        raise Fault(wire.PARSE_ERROR, "This is not JSON.") from None
    named = isinstance(message, dict) and isinstance(message.get("method"), str)
    if not named or not isinstance(message.get("id"), int | str | None):
        raise Fault(wire.INVALID_REQUEST, "This is not a request.")
    return message


def _validated(request: type[Any], params: Any) -> Any:
    try:
        return request.model_validate(params)
    except ValidationError as error:  # its own text would repeat the values, and one may be a key
        names = ", ".join(".".join(map(str, each["loc"])) for each in error.errors())
        raise Fault(wire.INVALID_PARAMS, tr("These parameters do not fit: {names}.", names=names)) from None
