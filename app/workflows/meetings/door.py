"""What a daemon at rest holds of meetings: the kinds of task. Their code is imported when one runs."""

from app.agent.journal import Kind
from app.agent.run import Run
from app.protocol.meetings import FOLLOW_UP, MINUTES, Meeting
from app.workflows.meetings.ground import Ground


class Door:
    def __init__(self, ground: Ground) -> None:
        self.ground = ground
        self.minutes = Kind(MINUTES, 1, Meeting, self._minutes)
        self.follow_up = Kind(FOLLOW_UP, 1, Meeting, self._follow_up)
        ground.intake.runner.add(self.minutes, self.follow_up)

    async def _minutes(self, run: Run, meeting: Meeting) -> str:
        from app.workflows.meetings.minutes.kind import make_minutes

        return await make_minutes(self.ground, run, meeting)

    async def _follow_up(self, run: Run, meeting: Meeting) -> str:
        raise NotImplementedError
