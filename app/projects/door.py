"""What a daemon at rest holds of syncing. It opens the room only for a person who has a synced folder."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING

from app.projects.ground import Ground
from app.protocol.events import Changed, Event

if TYPE_CHECKING:
    from app.projects.room import Room

START_SECONDS = 1
"""The window comes first."""


class SyncDoor:
    def __init__(self, ground: Ground, room: Callable[[], "Room"]) -> None:
        self._ground = ground
        self._room = room

    def hear(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what == "account" and self._has("projects"):
            self._room().folders.follow_owner()

    async def serve(self) -> None:
        await asyncio.sleep(START_SECONDS)
        if self._has("project_folders"):
            self._room().folders.start()
        await asyncio.Event().wait()

    def _has(self, table: str) -> bool:
        return bool(self._ground.database.one(f"SELECT 1 FROM {table}"))
