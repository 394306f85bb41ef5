"""A blocking connection to a mail server, always over verified TLS, as the event loop uses it."""

import socket
import ssl
from contextlib import suppress

from app.base import web
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.accounts import Server

SILENCE_SECONDS = 120


def tls() -> ssl.SSLContext:
    context: ssl.SSLContext = web.options()["verify"]
    return context


def unencrypted(server: Server) -> Problem:
    return Problem(
        tr(
            "{server} offers no encryption, so your password was not sent. Ask your administrator for its port.",
            server=server,
        )
    )


def unreachable(error: Exception, what: str, server: Server) -> Problem:
    if isinstance(error, ssl.SSLError) and getattr(error, "reason", "") == "WRONG_VERSION_NUMBER":
        return Problem(
            tr("{server} does not begin with TLS. If it uses STARTTLS, write it as starttls://{server}.", server=server)
        )
    return web.unreachable(error, what, str(server))


def hang_up(connection: socket.socket | None) -> None:
    """Also ends a thread that still waits on it, after Stop."""
    if connection:
        with suppress(OSError):
            connection.shutdown(socket.SHUT_RDWR)
        connection.close()
