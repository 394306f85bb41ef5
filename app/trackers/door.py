"""What a daemon at rest holds of the trackers. Their code is imported when one is first used."""

from functools import cached_property
from typing import TYPE_CHECKING

from app.trackers.ground import Ground

if TYPE_CHECKING:
    from app.trackers.tracker import Tracker


class Trackers:
    def __init__(self, ground: Ground) -> None:
        self.ground = ground

    def current(self) -> "Tracker":
        """The one that the team uses."""
        return self.own

    @cached_property
    def own(self) -> "Tracker":
        raise NotImplementedError

    async def close(self) -> None:
        pass
