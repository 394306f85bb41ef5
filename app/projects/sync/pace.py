"""When a synced folder is next saved, and when its forge is next asked."""

import random
import time
from collections.abc import Callable
from math import inf

from app.base.sections.projects import ProjectSettings

OVERDUE_SECONDS = 300
"""A file that never comes to rest holds back the others for no longer."""
SCAN_SECONDS, UNWATCHED_SECONDS, LONGEST_RETRY = 600, 60, 300


class Pace:
    def __init__(self, settings: Callable[[], ProjectSettings], polls: bool) -> None:
        self._settings = settings
        self._polls = polls
        now = time.monotonic()
        self._first, self._last = inf, now
        """The oldest and the newest change that is not saved."""
        self._scan_at = now + settings().quiet_seconds
        self._ask_at = now
        self._not_before = 0.0
        self._calm = self._failures = 0
        self._saving_since = inf

    @property
    def overdue(self) -> bool:
        return time.monotonic() > self._first + OVERDUE_SECONDS

    def touch(self) -> None:
        self._last = time.monotonic()
        self._first = min(self._first, self._last)

    def hurry(self) -> None:
        """There is something to fetch, or the way may be free again."""
        self._ask_at = self._not_before = 0

    def next(self) -> tuple[float, bool]:
        """In how many seconds, and whether to save."""
        save_at = self._scan_at
        if self._first < inf:
            save_at = min(self._last + self._settings().quiet_seconds, self._first + OVERDUE_SECONDS)
        due, now = max(min(save_at, self._ask_at), self._not_before), time.monotonic()
        return due - now, save_at <= max(due, now)

    def begin(self, saving: bool) -> None:
        self._ask_at = inf
        if saving:
            self._saving_since, self._first = self._first, inf

    def done(self, *, saved: bool, unsettled: bool, watched: bool, lively: bool, waiting: bool) -> None:
        now, longest = time.monotonic(), self._settings().check_seconds
        self._calm, self._failures, self._not_before = 0 if lively else min(self._calm + 1, 20), 0, 0
        if saved:
            self._scan_at = now + (SCAN_SECONDS if watched else UNWATCHED_SECONDS)
            if unsettled:
                self.touch()
                if now < self._saving_since + OVERDUE_SECONDS:
                    self._first = min(self._first, self._saving_since)
        if self._polls or waiting:
            self._ask_at = min(self._ask_at, now + min(1, 1.25**self._calm / 12) * longest * random.uniform(0.8, 1))

    def failed(self, saving: bool) -> None:
        now, first = time.monotonic(), self._settings().check_seconds / 12
        self._not_before = now + min(LONGEST_RETRY, first * 2**self._failures) * random.uniform(0.8, 1)
        self._failures, self._ask_at = min(self._failures + 1, 10), now
        if saving:
            self._scan_at = now
