import json
import os
import socket
import stat
from pathlib import Path

import pytest

from app.protocol.health import GetStatus
from app.protocol.wire import VERSION
from tests.support.installation import Installation

HELLO = {"jsonrpc": "2.0", "id": 1, "method": "hello", "params": {"version": VERSION}}


def exchange(address, *messages):
    with socket.socket(socket.AF_UNIX) as connection, connection.makefile("rwb") as stream:
        connection.connect(address)
        replies = []
        for message in messages:
            stream.write((message if isinstance(message, bytes) else json.dumps(message).encode()) + b"\n")
            stream.flush()
            replies.append(json.loads(stream.readline()))
        return replies


@pytest.mark.peer_fault(12)
def test_the_socket_and_the_data_are_the_owners_and_no_port_is_open(deskhand):
    deskhand.ask()
    assert stat.S_IMODE(Path(deskhand.paths.socket).stat().st_mode) == 0o600
    assert {stat.S_IMODE(path.stat().st_mode) for path in (deskhand.home, Path(deskhand.paths.socket).parent)} == {
        0o700
    }
    assert not [
        each for process in deskhand.processes() for each in process.net_connections() if each.status == "LISTEN"
    ]


def test_bad_messages_get_their_errors_and_the_connection_goes_on(deskhand):
    deskhand.run("start")
    replies = exchange(
        deskhand.paths.socket,
        {"id": 1, "method": "daemon.status"},
        {**HELLO, "params": {"version": 99}},
        HELLO,
        b"\xff not json",
        b"[" * 100_000,
        [1],
        {"id": 2, "method": "no.such"},
        {"id": 3, "method": "model.key", "params": {"key": "HIDDEN"}},
        {"id": 4, "method": "daemon.status"},
    )
    codes = [reply.get("error", {}).get("code") for reply in replies]
    assert codes == [-32600, 1, None, -32700, -32700, -32600, -32601, -32602, None]
    assert "HIDDEN" not in json.dumps(replies) and replies[-1]["result"]["running"]


@pytest.mark.skipif(os.getuid() != 0, reason="only root can act as another account")
def test_another_account_gets_no_word_even_through_open_permissions(deskhand):
    deskhand.run("start")
    path = Path(deskhand.paths.socket)
    path.chmod(0o666)
    handle = os.open(path, os.O_PATH)  # a way past the closed folders
    with socket.socket(socket.AF_UNIX) as connection:
        os.seteuid(65534)
        try:
            connection.connect(f"/proc/self/fd/{handle}")
        finally:
            os.seteuid(0)
            os.close(handle)
        connection.settimeout(30)
        assert connection.recv(100) == b""


def test_a_home_too_deep_for_a_socket_works_all_the_same(tmp_path):
    with Installation(tmp_path / ("deep" * 30)) as deskhand:
        assert deskhand.call(GetStatus()).running
