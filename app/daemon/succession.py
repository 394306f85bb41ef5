"""When a daemon makes way for another: one of a newer version, or one that speaks the window's language."""

from collections.abc import Callable

from app.base import installed
from app.base.clock import AwakeTimer
from app.base.language import system_tag
from app.base.supervision import Supervision
from app.desktop.languages import english_name

QUIET_BEATS = 2
"""So that whoever waited for the last task has fetched its result."""
PATIENCE_SECONDS = 3600
"""Work that never pauses goes on from its last step, as after any restart."""


class Succession:
    def __init__(
        self, busy: Callable[[], bool], files: Supervision, timer: Callable[[], AwakeTimer] = AwakeTimer
    ) -> None:
        self._busy, self._files = busy, files
        self._language = english_name(system_tag())
        self._new_timer = timer
        self._waiting: AwakeTimer | None = None
        self._quiet = 0

    def due(self) -> bool:
        """Ask at each heartbeat."""
        wanted = self._files.trays_language()
        if not (installed.replaced() or (wanted and english_name(wanted) != self._language)):
            return False
        self._waiting = self._waiting or self._new_timer()
        self._quiet = 0 if self._busy() else self._quiet + 1
        return self._quiet >= QUIET_BEATS or self._waiting.seconds() > PATIENCE_SECONDS
