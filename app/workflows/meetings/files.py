"""The record of a meeting that was dropped as a file."""

import asyncio
from pathlib import Path

from app.agent.run import Run
from app.base.problem import Problem
from app.documents.transcripts import parse
from app.protocol.meetings import Meeting
from app.protocol.minutes import Participant, Record
from app.workflows.meetings.ground import Ground


async def read(ground: Ground, run: Run, meeting: Meeting) -> Record:
    if len(meeting.attachments) != 1:
        raise Problem("Choose one transcript or recording.")
    attachment = meeting.attachments[0]
    if problem := await ground.agent.read(run, "record/file", attachment):
        raise Problem(problem)

    async def parsed() -> Record:
        document = ground.agent.document(run, attachment)
        if document is None:
            raise Problem(f"{attachment.name} holds no text.")
        record = await asyncio.to_thread(parse, document)
        known = {each.name for each in record.participants}
        record.participants += [Participant(name=name) for name in meeting.participants if name not in known]
        record.held = meeting.held or record.held
        return record

    return await run.step("record", Record, parsed)


async def is_meeting(ground: Ground, path: Path | str) -> bool:
    try:
        document = await ground.reader.read(Path(path), ocr=False)
    except Problem:
        return False
    return len((await asyncio.to_thread(parse, document)).participants) > 1
