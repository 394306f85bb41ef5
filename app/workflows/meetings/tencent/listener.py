"""The webhook's HTTP listener. It answers one small request on each connection."""

import asyncio
import json
import os
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import unquote

import h11

from app.base.language import tr
from app.base.problem import Problem
from app.base.sections.meetings import host_and_port
from app.workflows.meetings.tencent.envelope import Keys, Unreadable
from app.workflows.meetings.tencent.fields import Row

RECEIVED = "successfully received callback"
LONGEST_HEAD = 16 * 2**10
LONGEST_BODY = 256 * 2**10
MOST_CONNECTIONS = 64
REQUEST_SECONDS = 5
MISSIGNED = tr(
    "The last call to the webhook was not signed with your Token. If it was Tencent Meeting's, enter the Token again."
)


class Refusal(Exception):
    def __init__(self, status: int) -> None:
        self.status = status


class Listener:
    def __init__(self, keys: Keys, store: Callable[[Row], None], called: Callable[[str], None]) -> None:
        """`store` has an event on disk when it returns. `called` gets what was wrong with a call, or nothing."""
        self._keys = keys
        self._store = store
        self._called = called
        self._server: asyncio.Server | None = None
        self._callers: dict[asyncio.StreamWriter, None] = {}
        self.url = ""

    async def open(self, address: str) -> None:
        try:
            self._server = await asyncio.start_server(self._serve, *host_and_port(address))
        except OSError as error:
            why = os.strerror(error.errno) if error.errno else tr("it is not this computer's")
            raise Problem(
                tr("The webhook cannot listen on {address} ({why}). Choose another address.", address=address, why=why)
            ) from None
        self.url = f"http://{address.rpartition(':')[0]}:{self._server.sockets[0].getsockname()[1]}/"

    def close(self) -> None:
        if self._server:
            self._server.close()
        for caller in self._callers:
            caller.transport.abort()

    async def _serve(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        if len(self._callers) >= MOST_CONNECTIONS:  # the oldest goes, so that idle ones keep no real call out
            del self._callers[oldest := next(iter(self._callers))]
            oldest.transport.abort()
        self._callers[writer] = None
        try:
            with suppress(OSError):  # which a timeout is too
                async with asyncio.timeout(REQUEST_SECONDS):
                    await self._exchange(reader, writer)
        finally:
            self._callers.pop(writer, None)
            writer.close()

    async def _exchange(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection = h11.Connection(h11.SERVER, LONGEST_HEAD)
        try:
            status, words = 200, self._answer(*await _request(connection, reader, writer))
        except Refusal as refusal:
            status, words = refusal.status, HTTPStatus(refusal.status).phrase
        except h11.RemoteProtocolError as error:
            status, words = error.error_status_hint, HTTPStatus(error.error_status_hint).phrase
        body = words.encode()
        headers = {"Content-Type": "text/plain; charset=utf-8", "Content-Length": str(len(body)), "Connection": "close"}
        head = h11.Response(status_code=status, headers=list(headers.items()), reason=HTTPStatus(status).phrase)
        writer.write(connection.send(head) + body)
        writer.write_eof()
        while await reader.read(2**16):  # closing on unread bytes would reset the connection, and lose the answer
            pass

    def _answer(self, request: h11.Request, body: bytes) -> str:
        headers = {name.decode(): value.decode("latin-1") for name, value in request.headers}
        if "signature" not in headers:
            raise Refusal(401)
        data = _challenge(request.target.decode()) if request.method == b"GET" else _data(body)
        if not self._keys.signs(headers.get("timestamp", ""), headers.get("nonce", ""), data, headers["signature"]):
            self._called(MISSIGNED)
            raise Refusal(401)
        try:
            if request.method == b"GET":
                words = self._keys.challenge(data)
            else:
                self._store(self._keys.event(data))
                words = RECEIVED
        except Problem as problem:  # what was not stored is not acknowledged, and so is sent again
            self._called(str(problem))
            raise Refusal(400 if isinstance(problem, Unreadable) else 503) from None
        self._called("")
        return words


async def _request(
    connection: h11.Connection, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> tuple[h11.Request, bytes]:
    request, body = None, bytearray()
    while True:
        event = connection.next_event()
        if isinstance(event, h11.Request):
            request = event
            if event.method not in (b"GET", b"POST"):
                raise Refusal(405)
            if int(dict(event.headers).get(b"content-length", 0)) > LONGEST_BODY:
                raise Refusal(413)
            if connection.they_are_waiting_for_100_continue:
                writer.write(connection.send(h11.InformationalResponse(status_code=100, headers=[])))
        elif isinstance(event, h11.Data):
            body += event.data
            if len(body) > LONGEST_BODY:
                raise Refusal(413)
        elif event is h11.NEED_DATA:
            connection.receive_data(await reader.read(LONGEST_HEAD))
        elif request:
            return request, bytes(body)
        else:
            raise ConnectionResetError


def _challenge(target: str) -> str:
    """Base64 has no space, so one is a `+` that something on the way took for one."""
    for field in target.partition("?")[2].split("&"):
        if field.startswith("check_str="):
            return unquote(field.partition("=")[2]).replace(" ", "+")
    raise Refusal(400)


def _data(body: bytes) -> str:
    with suppress(ValueError, RecursionError, LookupError, TypeError):
        if isinstance(data := json.loads(body)["data"], str):
            return data
    raise Refusal(400)
