"""Step 1 for a meeting at Tencent Meeting: its record."""

from app.agent.run import Run
from app.base.problem import Problem
from app.protocol.meetings import Meeting
from app.protocol.minutes import Record
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.tools import connectors_of


async def fetch(ground: Ground, run: Run, meeting: Meeting) -> Record:
    """Parks the task until the transcript is there."""
    if not connectors_of(ground.settings.read(), "tencent-meeting"):
        raise Problem("Tencent Meeting is not connected. Add it on the Connectors page.")
    raise Problem("Tencent Meeting has no transcript of this meeting.")
