"""One replica, from its start to its stop."""

import asyncio
import logging
import signal
import socket
import ssl
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing

import uvicorn
from starlette.applications import Starlette

from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.forge.server import desk_api, git_api
from app.forge.server.connection import Connection
from app.forge.server.control_api import ControlApi
from app.forge.server.health import Health
from app.forge.server.login import Doorman
from app.forge.server.parts import Hosted, Parts
from app.forge.server.settings import CONTROL, Settings
from app.forge.server.stores import Secrets
from app.forge.server.usage_api import UsageApi
from app.forge.server.visit import route

ROUND_SECONDS = 15
EXPIRY_SECONDS = 3600
KEPT_OPEN_SECONDS = 75
"""Longer than proxies keep an idle connection, so that none sends a request into one that is closing."""
log = logging.getLogger(__name__)


class _Server(uvicorn.Server):
    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        log.info("Stopping, once the requests under way are answered")
        await super().shutdown(sockets)


def serve(settings: Settings, secrets: Secrets) -> None:
    """It finishes the requests under way when it is told to stop."""
    host, port = settings.address()
    secrets.withhold()
    if sys.platform == "linux":  # a service starts with 1,024, and each desktop keeps a connection
        import resource

        resource.setrlimit(resource.RLIMIT_NOFILE, (most := resource.getrlimit(resource.RLIMIT_NOFILE)[1], most))
    with closing(Parts(settings, secrets)) as parts:
        config = uvicorn.Config(
            application(parts),
            ssl_certfile=settings.certificate,
            ssl_keyfile=settings.certificate_key_file,
            http=Connection,  # on h11, since httptools would take headers of any length
            ws="none",
            log_config=None,
            access_log=False,
            proxy_headers=False,
            server_header=False,
            timeout_keep_alive=KEPT_OPEN_SECONDS,
            timeout_graceful_shutdown=settings.stop_seconds,
        )
        try:
            config.load()
        except (OSError, ssl.SSLError) as error:
            raise Problem(
                tr(
                    "certificate: it cannot be used with this key ({strerror}). Both are PEM.",
                    strerror=system_words(error),
                )
            ) from None
        _open_one(parts)
        with _listening(host, port) as listener:
            log.info("Serving %s for %s on %s:%d", ", ".join(settings.parts), settings.url, host, port)
            for each in (signal.SIGINT, signal.SIGTERM):  # uvicorn raises them again, and the cells have yet to close
                signal.signal(each, lambda *_: None)
            _Server(config).run([listener])
    log.info("Stopped")


def application(parts: Parts) -> Starlette:
    @asynccontextmanager
    async def tended(_: Starlette) -> AsyncIterator[None]:
        rounds = [asyncio.create_task(_tend(parts, each)) for each in parts.cells.values()]
        rounds.append(asyncio.create_task(_expire(parts)))
        yield
        for each in rounds:
            each.cancel()

    settings, health = parts.settings, Health(parts)
    routes = [*(route(parts, *each) for each in (*desk_api.HANDLERS, *git_api.HANDLERS)), *health.routes]
    if CONTROL in settings.parts:
        doorman = Doorman(settings.login, settings.url)
        routes += [*ControlApi(parts, doorman, health).routes, *UsageApi(parts, doorman).routes]
    made = Starlette(routes=routes, lifespan=tended)
    made.router.redirect_slashes = False
    return made


def _open_one(parts: Parts) -> None:
    """A lost cell must not keep the others from starting. Where none answers, it is more likely a mistake."""
    lost = 0
    for hosted in parts.cells.values():
        try:
            hosted.answers(bucket=True)
            return
        except Problem:
            if (lost := lost + 1) == len(parts.cells):
                raise


async def _tend(parts: Parts, hosted: Hosted) -> None:
    """Opens a cell that has come back, so that its workers run, and clears what was deleted elsewhere or came late."""
    while True:
        try:
            cell = await hosted.patient(hosted.cell)
            await hosted.patient(parts.clear_deleted, hosted)
            await hosted.patient(cell.large.clear_strays)
        except Exception as error:
            log.warning("The cell %s: %s", hosted.name, error, exc_info=not isinstance(error, Problem))
        await asyncio.sleep(ROUND_SECONDS)


async def _expire(parts: Parts) -> None:
    while CONTROL in parts.settings.parts:
        try:
            await parts.lane(parts.usage.days.expire)
        except Problem as problem:
            log.warning("Old counts could not be removed: %s", problem)
        await asyncio.sleep(EXPIRY_SECONDS)


def _listening(host: str, port: int) -> socket.socket:
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        raise Problem(
            tr("listen: {host}:{port} cannot be used ({strerror}).", host=host, port=port, strerror=system_words(error))
        ) from None
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener
