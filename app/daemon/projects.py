"""Registers the room of projects, which is imported when it is first needed."""

from functools import cached_property
from typing import TYPE_CHECKING

from app.agent.kits import Kit
from app.daemon.server import Methods, methods_of
from app.projects.door import SyncDoor
from app.projects.ground import Ground
from app.projects.memory.door import MemoryDoor
from app.projects.work.door import ExplorerMethods, WorkDoor

if TYPE_CHECKING:
    from app.projects.room import Room


class ProjectsWing:
    def __init__(self, ground: Ground) -> None:
        self._ground = ground
        self._room: Room | None = None
        self.sync, self.work = SyncDoor(ground, self.room), WorkDoor(ground, self.room)
        self.memory = MemoryDoor(ground, self.room)
        self.listeners = [self.sync.hear, self.work.hear, self.memory.hear]
        ground.intake.runner.add(*self.work.kinds(), *self.memory.kinds())
        ground.agent.briefers.extend([self.work.brief, self.memory.brief])

    def room(self) -> "Room":
        if self._room is None:
            from app.projects.room import Room

            self._room = Room(self._ground)
        return self._room

    def kits(self) -> list[Kit]:
        return [Kit("projects", self.work.tools, needs=self.work.names), Kit("memory", self.memory.tools)]

    def methods(self, name: str) -> Methods:
        return self._methods if name.startswith(("project.", "memory.", "explorer.")) else {}

    async def serve(self) -> None:
        self.work.sweep()
        await self.sync.serve()

    async def close(self) -> None:
        await self.work.close()
        if self._room:
            await self._room.close()

    @cached_property
    def _methods(self) -> Methods:
        return methods_of(*self.room().methods, ExplorerMethods(self._ground, self.work))
