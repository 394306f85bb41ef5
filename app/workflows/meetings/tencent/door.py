"""What a daemon at rest holds of polling and the webhook. While both are off, it loads nothing more."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime
from typing import TYPE_CHECKING, Protocol

from app.agent.patrol import Patrol
from app.agent.run import Run
from app.base.language import tr
from app.workflows.meetings.door import Door

if TYPE_CHECKING:
    from app.workflows.meetings.tencent.watcher import Watcher

LOOK = "meeting-look"


class Vault(Protocol):
    def has(self, group: str) -> bool: ...

    def note(self, secret: str) -> str: ...

    async def get(self, group: str, name: str) -> str | None: ...

    async def set(self, group: str, name: str, value: str | None) -> None: ...

    def drop_for_everyone(self, group: str) -> None: ...


@dataclass(frozen=True)
class Person:
    """Whoever Deskhand acts as just now."""

    signed_out: Callable[[], bool]
    vault: Callable[[], Vault]


class Triggers:
    def __init__(self, door: Door, person: Person) -> None:
        self.door = door
        self.person = person
        journal, intake, title = door.ground.journal, door.ground.intake, tr("Looking for meetings that have ended")
        self.patrol = Patrol(journal, intake, LOOK, title, self._due, self._look, concerns=())
        self.hear = self.patrol.hear
        self._watcher: Watcher | None = None

    @property
    def watcher(self) -> "Watcher":
        if self._watcher is None:
            from app.workflows.meetings.tencent.watcher import Watcher

            self._watcher = Watcher(self)
            self.patrol.stir()
        return self._watcher

    def supplied(self) -> None:
        """The person has entered a token."""
        if self._watcher:
            self._watcher.try_again()

    async def serve(self) -> None:
        try:
            await self.patrol.serve()
        finally:
            if self._watcher:
                self._watcher.close()

    async def _due(self, last: datetime | None) -> datetime | None:
        return await self.watcher.due(last) if self._is_needed() else None

    def _is_needed(self) -> bool:
        """Also to clear up, where both were switched off while Deskhand was not running."""
        ground = self.door.ground
        settings = ground.settings.last_good().meetings
        left = "SELECT 1 FROM meeting_watch UNION ALL SELECT 1 FROM meeting_events LIMIT 1"
        return bool(self._watcher or settings.poll or settings.webhook or ground.journal.database.one(left))

    async def _look(self, run: Run) -> None:
        await self.watcher.look(run)
