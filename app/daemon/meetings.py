"""Registers meetings, whose code is imported when it is first needed."""

from functools import cached_property

from app.daemon.server import Methods, methods_of
from app.identity.session import Session
from app.protocol.meetings import FOLLOW_UP, RETRY
from app.protocol.tasks import Task
from app.workflows.meetings.door import Door
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.tencent.door import Person, Triggers


class MeetingsWing:
    def __init__(self, ground: Ground, session: Session) -> None:
        self._door = Door(ground)
        self.hear = self._door.hear
        self.triggers = Triggers(self._door, Person(lambda: session.signed_out, lambda: session.vault))

    def methods(self, name: str) -> Methods:
        return self._methods if name.startswith("meeting.") else {}

    def fell_short(self, task: Task) -> bool:
        if task.kind not in (FOLLOW_UP, RETRY):
            return False
        from app.workflows.meetings.follow.outcome import OPEN, Standing

        if not (standing := Standing.of(self._door.ground, task.id)):
            return False
        outcome = standing.outcome()
        return any(each.state in OPEN for each in [outcome.notice, *(it.task for it in outcome.actions)])

    @cached_property
    def _methods(self) -> Methods:
        from app.workflows.meetings.methods import FollowMethods
        from app.workflows.meetings.minutes.kind import MinutesMethods

        door = self._door
        return methods_of(self.triggers.watcher, MinutesMethods(door.ground, door.minutes), FollowMethods(door))
