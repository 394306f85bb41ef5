"""Step 2 of a follow-up."""

import asyncio

from app.agent.agent import Agent
from app.agent.run import Run
from app.models.needs import Need
from app.protocol.meetings import Meeting
from app.protocol.minutes import Minutes, Record
from app.workflows.asking import Asking
from app.workflows.meetings.minutes import speech
from app.workflows.meetings.minutes.findings import Findings
from app.workflows.meetings.minutes.reading import Reading, room_of
from app.workflows.meetings.minutes.remarks import remarks
from app.workflows.meetings.minutes.sifting import Sifting

STEP = "minutes"


async def extract(agent: Agent, run: Run, meeting: Meeting, record: Record) -> Minutes:
    async def work() -> Minutes:
        route = await agent.route(run, meeting, tools=False, need=None if meeting.stronger else Need(sure=True))
        # These shape the steps, so a replay must find them as they were.
        room = int(run.value(f"{STEP}/room", lambda: str(room_of(route.model))))
        slow = run.value(f"{STEP}/slow", lambda: "yes" * route.model.slow)
        said, findings = await asyncio.to_thread(speech.sentences, record.lines), Findings(record)
        if slow:
            sifting = Sifting(Asking(agent, run, route, STEP), await asyncio.to_thread(remarks, said), findings)
            return findings.minutes(await sifting.sift())
        await Reading(agent, run, route, said, findings).read(STEP, range(len(said)), room)
        return findings.minutes([])

    return await run.step(STEP, Minutes, work)
