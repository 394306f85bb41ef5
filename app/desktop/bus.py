"""The session's D-Bus."""

import os
import socket
from contextlib import suppress
from typing import Any, Self

from jeepney import DBusAddress, DBusErrorResponse, message_bus, new_method_call
from jeepney.io.blocking import open_dbus_connection
from jeepney.wrappers import unwrap_msg

from app.base.language import tr
from app.desktop.deadline import within

SECONDS = 5
FAILURES = (DBusErrorResponse, OSError)
"""No bus, no such service, a refusal or no answer in time. Each caller words its own `Problem`."""


class Bus:
    def __init__(self) -> None:
        # systemd puts the bus in the runtime folder, and not every session exports its address.
        address = os.environ.get("DBUS_SESSION_BUS_ADDRESS") or f"unix:path={os.environ.get('XDG_RUNTIME_DIR')}/bus"
        try:
            self.connection = within(
                2 * SECONDS,
                tr("The desktop's message bus does not answer. Log in afresh."),
                lambda: open_dbus_connection(address, auth_timeout=SECONDS),
            )
        except (RuntimeError, ValueError) as error:  # an address that jeepney cannot use, or a refused login
            raise ConnectionError(address) from error

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.connection.close()

    def call(self, address: DBusAddress, method: str, signature: str | None = None, *arguments: Any) -> Any:
        return self.send(new_method_call(address, method, signature, arguments))

    def send(self, message: Any, seconds: float = SECONDS) -> Any:
        return unwrap_msg(self.connection.send_and_get_reply(message, timeout=seconds))

    def has(self, name: str) -> bool:
        return bool(self.send(message_bus.NameHasOwner(name))[0])

    def interrupt(self) -> None:
        """Makes a thread that waits on this connection fail with an OSError."""
        with suppress(OSError):
            self.connection.sock.shutdown(socket.SHUT_RDWR)
