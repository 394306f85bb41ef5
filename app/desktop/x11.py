"""Connections to the X server."""

import logging
import os
from collections.abc import Callable
from contextlib import closing, suppress
from typing import Any, TypeVar

from Xlib import display, error, xauth

from app.base.language import tr
from app.base.problem import Problem
from app.desktop.deadline import within

Result = TypeVar("Result")

SECONDS = 5
FROZEN = tr("The display does not answer. Try again, and log in afresh if it stays that way.")
LOST = (error.DisplayError, error.ConnectionClosedError, OSError, OverflowError)
"""OverflowError is how python-xlib reports a display number that has no socket and is too high for a port."""

# python-xlib prints a warning about an empty Xauthority file, which would spoil a command's JSON.
xauth.print = logging.getLogger(__name__).debug


class Unreachable(Problem):
    def __init__(self) -> None:
        super().__init__(
            tr(
                "The display {environ} cannot be reached. Start Deskhand from your desktop by running `deskhand` "
                "there.",
                environ=os.environ.get("DISPLAY"),
            )
        )


def connect() -> Any:
    try:
        return display.Display()
    except LOST:
        raise Unreachable from None


def ask(work: Callable[[Any], Result]) -> Result:
    """Gives the work a connection of its own, and a deadline."""

    def connected() -> Result:
        try:
            with closing(connect()) as connection:
                return work(connection)
        except LOST:
            raise Unreachable from None

    return within(SECONDS, FROZEN, connected)


class Kept:
    """A connection that stays, for questions that the person waits on: making one takes longer than most of them."""

    def __init__(self) -> None:
        self._idle: dict[str | None, Any] = {}

    def ask(self, work: Callable[[Any], Result]) -> Result:
        """For work that leaves nothing behind on its connection. One that fails or hangs is not used again."""

        def connected() -> Result:
            name = os.environ.get("DISPLAY")
            with suppress(KeyError, *LOST):  # the display may have been started afresh
                return self._use(name, self._idle.pop(name), work)
            try:
                return self._use(name, connect(), work)
            except LOST:
                raise Unreachable from None

        return within(SECONDS, FROZEN, connected)

    def _use(self, name: str | None, connection: Any, work: Callable[[Any], Result]) -> Result:
        result = work(connection)
        if self._idle.setdefault(name, connection) is not connection:
            connection.close()
        return result
