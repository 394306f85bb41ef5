import asyncio
import socket

import pytest
import uvicorn

from app.forge.server import connection
from app.forge.server.exchange import Stream
from app.forge.server.parts import Lane
from tests.support.waiting import until


@pytest.mark.anyio
async def test_a_client_that_stalls_is_cut_off_and_one_that_waits_for_the_server_is_not(monkeypatch):
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", 0.2)
    lane, closed = Lane("test", 1), []

    def endless():
        try:
            while True:
                yield bytes(2**18)
        finally:
            closed.append(True)

    async def application(scope, receive, send):
        await asyncio.sleep(0.7)
        await Stream(endless(), lane)(scope, receive, send)

    config = uvicorn.Config(application, http=connection.Connection, ws="none", lifespan="off", log_config=None)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with (
            socket.create_connection(listener.getsockname(), 30) as mute,
            socket.create_connection(listener.getsockname(), 30) as deaf,
        ):
            mute.sendall(b"GET / HTTP/1.1\r\nHo")
            deaf.sendall(b"GET / HTTP/1.1\r\nHost: forge\r\n\r\n")
            serving = asyncio.create_task((server := uvicorn.Server(config)).serve([listener]))
            await asyncio.to_thread(until, lambda: closed and not server.server_state.connections)
            assert (mute.recv(12), deaf.recv(12)) == (b"", b"HTTP/1.1 200")
        server.should_exit = True
        await serving
    lane.close()
