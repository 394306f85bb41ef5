"""Time that tests can move."""

import time
from collections.abc import Callable
from datetime import datetime

Clock = Callable[[], datetime]
WALL_CLOCK_SECONDS = 30
"""The event loop's clock stops in sleep, so a wait for a time looks at the wall clock this often."""


def local_now() -> datetime:
    return datetime.now().astimezone()


class AwakeTimer:
    """Counts the seconds for which this process was running. Read it about once a second or more often.

    A long gap between two readings means that the machine slept, so it counts as one short tick.
    That works the same on every system, whether or not its monotonic clock runs on in sleep.
    """

    LONGEST_TICK = 2.0

    def __init__(self, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._monotonic = monotonic
        self._last = monotonic()
        self._total = 0.0

    def seconds(self) -> float:
        now = self._monotonic()
        self._total += min(now - self._last, self.LONGEST_TICK)
        self._last = now
        return self._total
