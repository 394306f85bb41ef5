"""What a daemon at rest holds of polling and the webhook. While both are off, it loads nothing more."""

import asyncio
from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from app.agent.journal import Kind
from app.agent.run import Run
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.tasks import ENDED
from app.protocol.wire import Data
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
        self.kind = Kind(LOOK, 1, Data, self._look)
        self.stirred = asyncio.Event()
        self._watcher: Watcher | None = None
        door.ground.intake.runner.add(self.kind)

    @property
    def watcher(self) -> "Watcher":
        if self._watcher is None:
            from app.workflows.meetings.tencent.watcher import Watcher

            self._watcher = Watcher(self)
            self.stirred.set()
        return self._watcher

    def hear(self, event: Event) -> None:
        looked = isinstance(event, TaskChanged) and event.task.kind == LOOK and event.task.state in ENDED
        if looked or (isinstance(event, Changed) and event.what in ("settings", "account")):
            self.stirred.set()

    def supplied(self) -> None:
        """The person has entered a token."""
        if self._watcher:
            self._watcher.try_again()

    async def serve(self) -> None:
        while not self._is_needed():
            await self.stirred.wait()
            self.stirred.clear()
        await self.watcher.serve()

    def _is_needed(self) -> bool:
        """Also to clear up, where both were switched off while Deskhand was not running."""
        ground = self.door.ground
        settings = ground.settings.last_good().meetings
        left = "SELECT 1 FROM meeting_watch UNION ALL SELECT 1 FROM meeting_events LIMIT 1"
        return bool(self._watcher or settings.poll or settings.webhook or ground.journal.database.one(left))

    async def _look(self, run: Run, _: Data) -> str:
        await self.watcher.look(run)
        return ""
