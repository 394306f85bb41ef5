"""What a daemon at rest holds of this room. Where nothing is set to expire, there is no timer."""

from datetime import datetime, timedelta

from app.agent.patrol import Patrol
from app.agent.run import Run
from app.base.language import tr
from app.base.sections.keep import Keep
from app.projects.ground import Ground
from app.protocol.tasks import EXPIRY

EVERY = timedelta(hours=1)
ERASED = "erased"
"""The model and the reason of a day's sum of costs that has outlasted an erasing."""


class Door:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._keep: Keep | None = None
        self._hurry = False
        """The times have changed since the last look."""
        self._sums: bool | None = None
        """Whether any are there. Only an erasing makes them, and that comes before this daemon's start."""
        self.patrol = Patrol(ground.journal, ground.intake, EXPIRY, tr("Remove old data"), self._due, self._look, ())

    async def _due(self, last: datetime | None) -> datetime | None:
        ground = self._ground
        keep, now = ground.settings.read().keep, ground.clock()
        if self._sums is None:
            self._sums = bool(ground.database.one("SELECT 1 FROM spending WHERE model = ?1 AND why = ?1", ERASED))
        if keep == Keep() and not self._sums:
            return None
        changed, self._keep = keep != self._keep, keep
        self._hurry = changed or self._hurry
        return now if last is None or self._hurry else last + EVERY

    async def _look(self, run: Run) -> None:
        from app.keeping.expiry import expire

        self._hurry, self._sums = False, None
        await expire(self._ground)
