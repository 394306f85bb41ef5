"""A client's connection, which is cut once the server has long waited for it in vain."""

import asyncio

from uvicorn.protocols.http.h11_impl import H11Protocol

PATIENCE_SECONDS = 120
"""It is cut after once to twice this long."""


class Connection(H11Protocol):
    """Uvicorn would wait for ever for a request's headers, and for a client to read its answer.

    A laptop that is closed in mid-clone would so keep a Git process, its folder and a socket until the next restart.
    """

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._stirred = True
        self._look()

    def connection_lost(self, exc: Exception | None) -> None:
        self._timer.cancel()
        super().connection_lost(exc)

    def resume_writing(self) -> None:
        self._stirred = True
        super().resume_writing()

    def on_response_complete(self) -> None:
        self._stirred = True
        super().on_response_complete()

    def _look(self) -> None:
        waiting = not self.cycle or self.cycle.response_complete or self.flow.write_paused
        if waiting and not self._stirred:
            self.transport.abort()
        self._stirred = not waiting
        self._timer = self.loop.call_later(PATIENCE_SECONDS, self._look)
