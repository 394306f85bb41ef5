"""Connections to the X server."""

import logging
import os
from collections.abc import Callable
from contextlib import closing
from typing import Any, TypeVar

from Xlib import display, error, xauth

from app.base.problem import Problem
from app.desktop.deadline import within

Result = TypeVar("Result")

SECONDS = 5
FROZEN = "The display does not answer. Try again, and log in afresh if it stays that way."
LOST = (error.DisplayError, error.ConnectionClosedError, OSError, OverflowError)
"""OverflowError is how python-xlib reports a display number that has no socket and is too high for a port."""

# python-xlib prints a warning about an empty Xauthority file, which would spoil a command's JSON.
xauth.print = logging.getLogger(__name__).debug


class Unreachable(Problem):
    def __init__(self) -> None:
        super().__init__(
            f"The display {os.environ.get('DISPLAY')} cannot be reached. "
            "Start Deskhand from your desktop by running `deskhand` there."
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
