"""The window's line to the daemon. Nothing here blocks the window, and a lost line is taken up again."""

import os
import queue
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from itertools import count
from typing import Any

from PySide6.QtCore import QObject, Signal

from app.base.language import tr
from app.base.paths import Paths
from app.base.problem import Problem
from app.desktop import session
from app.protocol import launch
from app.protocol.client import Client, Disconnected, event_of, result_of
from app.protocol.views import JoinDesktop, Subscribe
from app.protocol.wire import Request, Result

QUICK_RETRY_SECONDS = 0.03
SLOW_RETRY_SECONDS = 1.0
QUIET_SECONDS = 4
"""A restart takes less than this, and is not worth a banner."""
STARTING_SECONDS = 15
"""For so long, one that was started may still look stopped."""
STOPPED = tr("Deskhand's background service is stopped.")
INTERRUPTED = tr("Deskhand's background service restarted just then. Check whether that was done, and try again.")

Then = Callable[[Result], object] | None
Otherwise = Callable[[str], object] | None
Waiting = tuple[Request[Any], Then[Any], Otherwise]


class Daemon(QObject):
    connected = Signal()
    """Also after each reconnection, which is when a page catches up."""
    lost = Signal()
    """No reply to a `fetch` from before this will come."""
    absent = Signal(str)
    happened = Signal(object)
    """An `Event`."""
    failed = Signal(str)
    """A problem that its caller does not show itself."""
    _arrived = Signal(object)

    def __init__(self, paths: Paths) -> None:
        super().__init__()
        self._paths = paths
        self._client: Client | None = None
        self._numbers = count(1000)
        self._held: list[Waiting] = []
        self._sent: dict[int, Waiting] = {}
        self._outbox: queue.SimpleQueue[tuple[Client, Request[Any], int]] = queue.SimpleQueue()
        self._closed = False
        self._expected_until = 0.0
        self._arrived.connect(self._take)

    @property
    def present(self) -> bool:
        return self._client is not None

    def open(self) -> None:
        for work in (self._read, self._write):
            threading.Thread(target=work, daemon=True).start()

    def close(self) -> None:
        self._closed = True
        if self._client:
            self._client.close()

    def start(self) -> None:
        try:
            launch.start(self._paths)
            self._expected_until = time.monotonic() + STARTING_SECONDS
        except (Problem, OSError) as problem:
            self.failed.emit(str(problem))

    def call(self, request: Request[Result], then: Then[Result] = None, otherwise: Otherwise = None) -> None:
        """For what the person asks for. It starts the daemon if need be."""
        if self._client:
            number = next(self._numbers)
            self._sent[number] = request, then, otherwise
            self._outbox.put((self._client, request, number))
        else:
            self._held.append((request, then, otherwise))
            self.start()

    def fetch(self, request: Request[Result], then: Then[Result] = None, otherwise: Otherwise = None) -> None:
        """For what a page does by itself, and does again on `connected`."""
        if self._client:
            tell = otherwise or self.failed.emit
            self.call(request, then, lambda problem: None if problem == INTERRUPTED else tell(problem))

    def _take(self, message: Client | str | dict[str, Any] | None) -> None:
        if isinstance(message, Client):
            self._client, self._expected_until = message, 0.0
            self.call(
                JoinDesktop(environment={name: os.environ[name] for name in session.VARIABLES if name in os.environ})
            )
            self.call(Subscribe(tray=True))
            self.connected.emit()
            held, self._held = self._held, []
            for waiting in held:
                self.call(*waiting)
        elif message is None:
            self._client = None
            lost, self._sent = self._sent, {}
            self.lost.emit()
            self._fail(list(lost.values()), INTERRUPTED)
        elif isinstance(message, str):
            if message == STOPPED and time.monotonic() < self._expected_until:
                return
            self.absent.emit(message)
            held, self._held = self._held, []
            self._fail(held, message)
        elif "params" in message:
            self.happened.emit(event_of(message))
        elif answered := self._sent.pop(message["id"], None):
            try:
                result = result_of(answered[0], message)
            except Problem as problem:
                self._fail([answered], str(problem))
            else:
                if answered[1]:
                    answered[1](result)

    def _fail(self, calls: list[Waiting], problem: str) -> None:
        for _, _, otherwise in calls:
            (otherwise or self.failed.emit)(problem)

    def _read(self) -> None:
        files = launch.supervision(self._paths)
        lost = time.monotonic()
        while not self._closed:
            try:
                client = Client(self._paths.socket)
            except Problem as problem:
                recent = time.monotonic() - lost < QUIET_SECONDS
                why = str(problem) if not isinstance(problem, Disconnected) else files.problem()
                if not recent and (why or not files.active()):
                    self._arrived.emit(why or STOPPED)
                time.sleep(QUICK_RETRY_SECONDS if recent else SLOW_RETRY_SECONDS)
                continue
            self._arrived.emit(client)
            with client, suppress(Disconnected):
                while True:
                    self._arrived.emit(client.receive())
            if not self._closed:
                self._arrived.emit(None)
            lost = time.monotonic()

    def _write(self) -> None:
        while True:
            client, request, number = self._outbox.get()
            try:
                client.send(request, number)
            except Disconnected:
                pass  # the reader reports it
            except Problem as problem:
                self._arrived.emit({"id": number, "error": {"message": str(problem)}})
            del request  # it may hold an image or a key
