"""Asks a Wayland compositor what it offers and where its monitors are.

Neither grim nor the Screenshot portal tells that, and the few messages needed are not worth a compiled binding.
"""

import os
import socket
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path

from app.base.language import tr
from app.base.problem import Problem
from app.desktop.geometry import Region

assert sys.platform != "win32"

SECONDS = 5
DISPLAY = 1  # the object that every connection starts with


class Compositor:
    def __init__(self, stream: socket.socket) -> None:
        self._stream = stream
        self._ids = count(DISPLAY + 1)
        self._registry = self.create(DISPLAY, 1)  # wl_display.get_registry
        self.offers: dict[str, list[int]] = {}
        """The compositor's global objects, by the name of their interface."""
        for sender, event, body in self.events():
            if (sender, event) == (self._registry, 0):  # wl_registry.global
                number, length = struct.unpack_from("II", body)
                self.offers.setdefault(body[8 : 7 + length].decode(), []).append(number)

    def monitors(self) -> list[Region]:
        if "zxdg_output_manager_v1" not in self.offers:
            raise Problem(tr("This Wayland desktop does not say where its monitors are. Log in with an X11 session."))
        manager = self.bind("zxdg_output_manager_v1", self.offers["zxdg_output_manager_v1"][0])
        outputs = [
            self.create(manager, 1, struct.pack("I", self.bind("wl_output", number)))  # get_xdg_output
            for number in self.offers.get("wl_output", [])
        ]
        told = {(sender, event): body for sender, event, body in self.events()}
        # Events 0 and 1 are logical_position and logical_size.
        return [Region(*struct.unpack("iiii", told[output, 0] + told[output, 1])) for output in outputs]

    def new_id(self) -> int:
        return next(self._ids)

    def bind(self, interface: str, number: int) -> int:
        """Gives an object for version 1 of one of the offers."""
        new = self.new_id()
        name = interface.encode() + b"\0"
        padded = len(name) + -len(name) % 4
        self.send(self._registry, 0, struct.pack(f"II{padded}sII", number, len(name), name, 1, new))
        return new

    def create(self, target: int, request: int, rest: bytes = b"") -> int:
        """Sends a request whose first argument is a new object."""
        new = self.new_id()
        self.send(target, request, struct.pack("I", new) + rest)
        return new

    def send(self, target: int, request: int, body: bytes) -> None:
        self._stream.sendall(struct.pack("II", target, (8 + len(body)) << 16 | request) + body)

    def events(self) -> Iterator[tuple[int, int, bytes]]:
        """The answers to all requests so far, each as sender, event and arguments."""
        done = self.create(DISPLAY, 0)  # wl_display.sync
        while True:
            sender, word = struct.unpack("II", self._read(8))
            body = self._read((word >> 16) - 8)
            if sender == done:
                return
            yield sender, word & 0xFFFF, body

    def _read(self, size: int) -> bytes:
        data = b""
        while len(data) < size:
            if not (part := self._stream.recv(size - len(data))):
                raise ConnectionResetError
            data += part
        return data


@contextmanager
def compositor() -> Iterator[Compositor]:
    name = os.environ.get("WAYLAND_DISPLAY", "")
    with socket.socket(socket.AF_UNIX) as stream:
        stream.settimeout(SECONDS)
        try:
            stream.connect(str(Path(os.environ.get("XDG_RUNTIME_DIR", ""), name)))
            yield Compositor(stream)
        except OSError:
            raise Problem(
                tr(
                    "The display {name} cannot be reached. Start Deskhand from your desktop by running `deskhand`"
                    " there.",
                    name=name,
                )
            ) from None
