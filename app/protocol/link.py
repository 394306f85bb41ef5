"""A client's end of the Unix socket, or of the named pipe on Windows. One thread may read while one writes."""

import socket
import sys
from contextlib import suppress

from app.base.language import tr
from app.base.problem import Problem
from app.protocol import peer

FOREIGN = tr("Deskhand's socket is held by another account, so nothing was sent to it. Ask your administrator.")

if sys.platform == "win32":

    class Link:
        def __init__(self, address: str) -> None:
            from multiprocessing.connection import Client

            self._pipe = Client(address, "AF_PIPE")
            if not peer.pipe_is_own(self._pipe.fileno(), server=True):
                self.close()
                raise Problem(FOREIGN)

        def send(self, data: bytes) -> None:
            self._pipe.send_bytes(data)

        def receive(self, seconds: float | None) -> bytes:
            try:
                if not self._pipe.poll(seconds):
                    raise TimeoutError
                return self._pipe.recv_bytes()
            except EOFError:
                return b""

        def close(self) -> None:
            self._pipe.close()

else:

    class Link:
        def __init__(self, address: str) -> None:
            self._socket = socket.socket(socket.AF_UNIX)
            try:
                self._socket.connect(address)
                if not peer.socket_is_own(self._socket):
                    raise Problem(FOREIGN)
            except BaseException:
                self._socket.close()
                raise

        def send(self, data: bytes) -> None:
            self._socket.sendall(data)

        def receive(self, seconds: float | None) -> bytes:
            """Gives no bytes at the end."""
            self._socket.settimeout(seconds)
            return self._socket.recv(2**20)

        def close(self) -> None:
            with suppress(OSError):
                self._socket.shutdown(socket.SHUT_RDWR)
            self._socket.close()
