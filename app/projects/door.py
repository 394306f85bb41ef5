"""What a daemon at rest holds of syncing. It opens the room only for a person who has a synced folder."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from app.projects.ground import Ground
from app.protocol.events import Event

if TYPE_CHECKING:
    from app.projects.room import Room


class SyncDoor:
    def __init__(self, ground: Ground, room: Callable[[], "Room"]) -> None:
        self._ground = ground
        self._room = room

    def hear(self, event: Event) -> None: ...

    async def serve(self) -> None:
        await asyncio.Event().wait()
