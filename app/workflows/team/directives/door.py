"""What a daemon at rest holds of the directives. Their code is imported once there is a profile."""

from datetime import datetime, timedelta
from functools import cached_property
from typing import TYPE_CHECKING

from app.agent.journal import Kind
from app.agent.patrol import Patrol
from app.agent.run import Run
from app.base.language import tr
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.tasks import DELIVERY, WAYS_REVIEW
from app.protocol.wire import Data
from app.workflows.team.ground import Ground

if TYPE_CHECKING:
    from app.workflows.team.directives.delivery import Courier

AFTER_A_FAULT = timedelta(seconds=10)
"""A look that has left undone what was due is not repeated at once."""
IN_USE = (
    "SELECT 1 FROM team_profiles WHERE owner = ?1 AND version > 0 UNION ALL SELECT 1 FROM directives WHERE owner = ?1"
    " UNION ALL SELECT 1 FROM team_reviews WHERE owner = ?1 AND task IS NOT NULL LIMIT 1"
)


class Door:
    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.patrol = Patrol(ground.journal, ground.intake, DELIVERY, tr("Deliver directives"), self._due, self._look)
        self._changed: set[str] = set()
        ground.intake.runner.add(Kind(WAYS_REVIEW, 1, Data, self._review))

    def hear(self, event: Event) -> None:
        if isinstance(event, Changed):
            self._changed.add(event.what)
        self.patrol.hear(event)
        if isinstance(event, TaskChanged) and event.task.kind == WAYS_REVIEW:  # it may have been answered or stopped
            self.patrol.stir()

    @cached_property
    def _courier(self) -> "Courier":
        from app.workflows.team.directives.delivery import Courier

        return Courier(self.ground)

    async def _due(self, began: datetime | None) -> datetime | None:
        changed, self._changed, journal = self._changed, set(), self.ground.journal
        if self.ground.signed_out() or not journal.database.one(IN_USE, journal.owner()):
            return None
        due = await self._courier.due(changed)
        return began + AFTER_A_FAULT if due and began and due < began else due

    async def _look(self, run: Run) -> None:
        if not self.ground.signed_out():
            await self._courier.look(run)

    async def _review(self, run: Run, input: Data) -> str:
        """It begins with its question, and so runs only when that is answered."""
        from app.workflows.team.directives.review import settle

        settle(self.ground)
        ((_, answer),) = run.answered()
        return (
            tr("Nothing was changed.") if answer.choice == "no" else tr("The profile and the directives are changed.")
        )
