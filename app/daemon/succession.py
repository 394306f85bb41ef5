"""When a daemon whose version has been replaced makes way for the new one."""

from collections.abc import Callable

from app.base import installed
from app.base.clock import AwakeTimer

QUIET_BEATS = 2
"""So that whoever waited for the last task has fetched its result."""
PATIENCE_SECONDS = 3600
"""Work that never pauses goes on from its last step, as after any restart."""


class Succession:
    def __init__(self, busy: Callable[[], bool], timer: Callable[[], AwakeTimer] = AwakeTimer) -> None:
        self._busy = busy
        self._new_timer = timer
        self._waiting: AwakeTimer | None = None
        self._quiet = 0

    def due(self) -> bool:
        """Ask at each heartbeat."""
        if not installed.replaced():
            return False
        self._waiting = self._waiting or self._new_timer()
        self._quiet = 0 if self._busy() else self._quiet + 1
        return self._quiet >= QUIET_BEATS or self._waiting.seconds() > PATIENCE_SECONDS
