"""Step 1 of a follow-up."""

from app.agent.run import Run
from app.protocol.meetings import Meeting
from app.protocol.minutes import Record
from app.workflows.meetings import files
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.tencent.record import fetch


async def record_of(ground: Ground, run: Run, meeting: Meeting) -> Record:
    return await (fetch if meeting.occurrence else files.read)(ground, run, meeting)
