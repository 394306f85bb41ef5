"""Ports for servers that must be told theirs.

One that the system chose and got back may go to any other socket before the server has started. So these lie below
the range that it chooses from, and all processes take them in turn.
"""

import os
import socket
import tempfile
from contextlib import suppress
from pathlib import Path

PORTS = range(20000, 32000)
TURNS = Path(tempfile.gettempdir(), f"deskhand-test-ports-{os.getuid()}")
"""It has a byte for each turn that was taken. Appending needs no lock."""


def free_port():
    with TURNS.open("ab", buffering=0) as turns:
        for _ in PORTS:
            turns.write(b".")
            port = PORTS[turns.tell() % len(PORTS)]
            with suppress(OSError), socket.create_server(("127.0.0.1", port)):
                return port
    raise AssertionError("no port is free")
