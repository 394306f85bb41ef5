"""The record of a meeting that was dropped as a file."""

import asyncio
import re
from pathlib import Path

from app.agent.run import Run
from app.base.language import tr
from app.base.problem import Problem
from app.base.zones import zone_named
from app.documents import transcripts
from app.documents.formats import RECORDING_SUFFIXES
from app.documents.transcripts.recognising import EXPORT_NAME, SAMPLE, is_transcript
from app.protocol.meetings import Meeting
from app.protocol.minutes import Record
from app.workflows.meetings.ground import Ground

TEXT_SUFFIXES = frozenset({".vtt", ".srt", ".txt", ".md"})
WORD_SUFFIXES = frozenset({".docx", ".doc", ".odt", ".rtf"})
MOST_BYTES = 4 * transcripts.MOST_CHARACTERS
"""No encoding takes more."""
CALLED_TRANSCRIPT = re.compile("transcript|转写|轉寫|逐字稿|纪要文本|文字记录", re.IGNORECASE)
SHORTEST_SECONDS = 180
"""A shorter recording is a voice note."""
GLANCE_SECONDS = 20


async def read(ground: Ground, run: Run, meeting: Meeting) -> Record:
    if len(meeting.attachments) != 1:
        raise Problem(tr("Choose one transcript or recording."))
    attachment, zone = meeting.attachments[0], zone_named(meeting.zone)
    path = Path(attachment.path)
    if run.recorded("record") is None and path.suffix.lower() in TEXT_SUFFIXES and _size(path) > MOST_BYTES:
        raise transcripts.too_long(attachment.name)
    if problem := await ground.agent.read(run, "record/file", attachment):
        raise Problem(problem)

    async def parsed() -> Record:
        document = ground.agent.document(run, attachment)
        if document is None:
            raise Problem(tr("{name} holds no text.", name=attachment.name))
        return await asyncio.to_thread(
            transcripts.parse, document, zone, path.parent.name, meeting.held, meeting.participants
        )

    return await run.step("record", Record, parsed)


async def is_meeting(ground: Ground, path: Path | str) -> bool:
    """A file that cannot be read is none: its summary will say what is wrong with it."""
    path = Path(path)
    suffix = path.suffix.lower()
    text = suffix in TEXT_SUFFIXES | WORD_SUFFIXES or (suffix == ".pdf" and CALLED_TRANSCRIPT.search(path.name))
    if suffix not in RECORDING_SUFFIXES and not (text and 0 < _size(path) <= MOST_BYTES):
        return False
    try:
        async with asyncio.timeout(GLANCE_SECONDS):
            seen = await ground.reader.glance(path, SAMPLE)
    except (Problem, TimeoutError):
        return False
    if isinstance(seen, str):
        return await asyncio.to_thread(is_transcript, seen, path.name)
    return seen >= SHORTEST_SECONDS or bool(EXPORT_NAME.search(path.name))


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except (OSError, ValueError):
        return 0
