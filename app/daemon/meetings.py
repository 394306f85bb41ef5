"""Registers meetings, whose code is imported when it is first needed."""

from functools import cached_property

from app.daemon.server import Methods, methods_of
from app.workflows.meetings.door import Door
from app.workflows.meetings.ground import Ground


class MeetingsWing:
    def __init__(self, ground: Ground) -> None:
        self._door = Door(ground)

    def methods(self, name: str) -> Methods:
        return self._methods if name.startswith("meeting.") else {}

    @cached_property
    def _methods(self) -> Methods:
        from app.workflows.meetings.minutes.kind import MinutesMethods

        return methods_of(MinutesMethods(self._door.ground, self._door.minutes))
