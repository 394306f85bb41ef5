"""Step 2 of a follow-up."""

import asyncio

from app.agent.agent import Agent
from app.agent.run import Run
from app.models.needs import Need
from app.protocol.meetings import Meeting
from app.protocol.minutes import Minutes, Record
from app.workflows.meetings.minutes import speech
from app.workflows.meetings.minutes.findings import Findings
from app.workflows.meetings.minutes.reading import Reading, room_of

STEP = "minutes"


async def extract(agent: Agent, run: Run, meeting: Meeting, record: Record) -> Minutes:
    async def work() -> Minutes:
        route = await agent.route(run, meeting, tools=False, need=None if meeting.stronger else Need(sure=True))
        # This shapes the steps, so a replay must find it as it was.
        room = int(run.value(f"{STEP}/room", lambda: str(room_of(route.model))))
        said, findings = await asyncio.to_thread(speech.sentences, record.lines), Findings(record)
        await Reading(agent, run, route, said, findings).read(STEP, range(len(said)), room)
        return findings.minutes([])

    return await run.step(STEP, Minutes, work)
