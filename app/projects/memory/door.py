"""What a daemon at rest holds of memory."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from app.agent.briefing import Briefing
from app.agent.journal import Kind
from app.agent.run import Run
from app.agent.tools import Tool
from app.projects.ground import Ground
from app.protocol.events import Event

if TYPE_CHECKING:
    from app.projects.room import Room


class MemoryDoor:
    def __init__(self, ground: Ground, room: Callable[[], "Room"]) -> None:
        self._ground = ground
        self._room = room

    def hear(self, event: Event) -> None: ...

    def ended(self, run: Run) -> None: ...

    def kinds(self) -> list[Kind[Any]]:
        return []

    def tools(self) -> list[Tool]:
        return []

    async def brief(self, run: Run, request: str, room: int) -> Briefing:
        return Briefing()
