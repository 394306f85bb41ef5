"""What a daemon at rest holds of the watcher. While nothing is assigned, it loads no more."""

from datetime import datetime
from typing import TYPE_CHECKING

from app.agent.patrol import Patrol
from app.agent.run import Run
from app.base.language import tr
from app.protocol.events import Changed, Event
from app.protocol.tasks import SWEEP
from app.workflows.team.ground import Ground

if TYPE_CHECKING:
    from app.workflows.team.stalls.watcher import Watcher


class Stalls:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._patrol = Patrol(
            ground.journal, ground.intake, SWEEP, tr("Looking for stalled work"), self._due, self._look
        )
        self._watcher: Watcher | None = None
        self.serve = self._patrol.serve

    @property
    def watcher(self) -> "Watcher":
        if self._watcher is None:
            from app.workflows.team.stalls.watcher import Watcher

            self._watcher = Watcher(self._ground, self._patrol)
        return self._watcher

    def hear(self, event: Event) -> None:
        if self._watcher and isinstance(event, Changed) and event.what == "team":
            self._watcher.stale = True
        self._patrol.hear(event)

    async def _due(self, last: datetime | None) -> datetime | None:
        ground, journal = self._ground, self._ground.journal
        if not ground.settings.read().team.stalls.on or ground.signed_out():
            return None
        stalled = "SELECT 1 FROM stalls WHERE owner = ? AND state != 'over' LIMIT 1"
        if ground.trackers.has_assigned() or journal.database.one(stalled, journal.owner()):
            return self.watcher.due()
        return None

    async def _look(self, run: Run) -> None:
        await self.watcher.look(run)
