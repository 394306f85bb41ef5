"""Which meetings have their run."""

from typing import TYPE_CHECKING

from app.agent.run import Run
from app.protocol.meetings import Meeting
from app.protocol.minutes import Record
from app.protocol.tasks import Task
from app.workflows.meetings.ground import Ground

if TYPE_CHECKING:
    from app.workflows.meetings.door import Door


async def start(door: "Door", meeting: Meeting) -> Task:
    """Every trigger comes through here."""
    title = meeting.occurrence.subject if meeting.occurrence else "".join(each.name for each in meeting.attachments)
    return await door.ground.intake.submit(door.follow_up, meeting, f"Follow up: {title or 'meeting'}")


def claim(ground: Ground, run: Run, record: Record) -> Task | None:
    """The earlier run of the same meeting, if it has one."""
    return None
