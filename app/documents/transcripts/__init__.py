"""From the text of a transcript or a recording to who said what."""

import re
from collections.abc import Iterable
from datetime import UTC, date, tzinfo

from app.base.language import tr
from app.base.problem import Problem
from app.documents.transcripts import cues, heading, lines, names, pages
from app.documents.transcripts.turns import Script, Turn
from app.protocol.documents import Document
from app.protocol.minutes import Participant, Record

MOST_CHARACTERS = 3_000_000
"""Twice what eight hours take as captions."""
PICTURE = re.compile(r"^\[Picture: [^\]]{0,300}\]")
"""As the reader describes the portrait that Teams puts before each name."""


def parse(
    document: Document, zone: tzinfo = UTC, folder: str = "", held: date | None = None, present: Iterable[str] = ()
) -> Record:
    """`zone` is the meeting's. `held` is its day and `present` are participants, if the person has said so.

    `folder` is the name of the file's own, where Zoom keeps the title and the date.
    """
    if sum(len(section.text) for section in document.sections) > MOST_CHARACTERS:
        raise too_long(document.name)
    minutes = [(int(each.label) * 60.0, each.text) for each in document.sections if each.kind == "minute"]
    script = Script("notes", []) if minutes else script_of("\n".join(each.text for each in document.sections))
    head = heading.read(script, document.name, folder, zone)
    listed = [*head.attendees, *present]
    full = names.in_full({turn.speaker for turn in script.turns if turn.speaker}, listed)
    for turn in script.turns:
        turn.speaker = full.get(turn.speaker or "", turn.speaker)
    turns = [*map(Turn, head.rest), *lines.unrolled([turn for turn in script.turns if turn.text])]
    said = lines.sentences(minutes) if minutes else lines.joined(turns)
    if not said:
        raise Problem(
            tr("Nothing is said in {name}. Export the transcript again when the meeting has ended.", name=document.name)
        )
    speakers = [Participant(name=name) for name in dict.fromkeys(turn.speaker for turn in script.turns) if name]
    date_notes = [] if held else head.notes
    return Record(
        title=head.title,
        held=held or head.held,
        participants=_with_listeners(speakers, listed),
        lines=said,
        notes=[*document.notes, *date_notes],
        date_notes=date_notes,
    )


def script_of(text: str) -> Script:
    rows = [PICTURE.sub("", row.strip()).strip() for row in text.removeprefix("\ufeff").splitlines()]
    script = cues.read(rows) or pages.read(rows)
    for turn in script.turns:
        if turn.speaker and turn.speaker.casefold() in names.NOBODY:
            turn.speaker = None
    return script


def _with_listeners(participants: list[Participant], others: Iterable[str]) -> list[Participant]:
    """Somebody who is there under another form of the name, such as "Baker, Tom (Guest)", is not added again."""
    known = {names.person(each.name) for each in participants}
    new: dict[frozenset[str], str] = {}
    for name in filter(None, map(names.tidy, others)):
        new.setdefault(names.person(name), name)
    return [*participants, *(Participant(name=name) for person, name in new.items() if person not in known)]


def too_long(name: str) -> Problem:
    return Problem(
        tr(
            "{name} is too long for one meeting: the limit is {most_characters:,} characters. Split it.",
            name=name,
            most_characters=MOST_CHARACTERS,
        )
    )
