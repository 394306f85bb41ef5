"""Which meetings have their run, so that each occurrence gets one, whatever starts it and however often.

A run is known by marks, which are hashes:

    file        the bytes that were dropped, and the day that the person gave
    recording   the id of a recording, and `part` that of one of its files
    sitting     a meeting with the id or the time of one occurrence
    meeting     a meeting's id or code, and `recurs` the same where that has many occurrences
    awaits      a meeting's id, for the events that say its transcript is ready
    approved    a run's tasks or its notice, so that a later run knows of them when that one is deleted
    old         a recording from before polling was on. It has no run, nor has one that is `another's`

What the marks cannot tell, such as that a file is the export of a meeting that was polled, the transcript does.
"""

import asyncio
import hashlib
import os
from collections.abc import Iterable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from app.agent.calls import MAY_HAVE_HAPPENED, digest
from app.agent.conversations import title_of
from app.agent.journal import Journal, Origin
from app.agent.run import Declined, Run
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.meetings import FOLLOW_UP, RETRY, Meeting, Occurrence
from app.protocol.messages import Marks
from app.protocol.minutes import Record
from app.protocol.tasks import Task
from app.workflows.meetings import likeness
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.tencent.fields import Row, code_of
from app.workflows.meetings.tencent.sittings import Sitting

if TYPE_CHECKING:
    from app.workflows.meetings.door import Door

FETCHED = "record/fetched"
"""The step that holds a record from Tencent Meeting."""
CLAIM = "record/claim"
"""The one that holds the id of the earlier run, if there is one."""
LATELY = timedelta(hours=12)
HASHED_BYTES = 4 * 2**20


async def start(door: "Door", meeting: Meeting) -> Task:
    """For the person. Where the meeting is known to have its run, it gives that."""
    ground, ledger, wanted = door.ground, Ledger(door.ground.journal), meeting.occurrence
    marks = _exactly(wanted) if wanted else await asyncio.to_thread(_dropped, ground, meeting)
    earlier = ledger.standing(ledger.holders(marks))
    if not meeting.again and (earlier := earlier or ledger.lately(meeting)):
        return earlier
    names = [wanted.subject or tr("meeting {code}", code=wanted.code or wanted.meeting)] if wanted else []
    names = names or [Path(each.name).stem if each.kind == "file" else each.name for each in meeting.attachments]
    task = await ground.intake.submit(door.follow_up, meeting, _title(", ".join(names)))
    ledger.add(task.id, [*marks, *_named("meeting", wanted or Occurrence())])
    return ground.journal.replaced(earlier.id, task) if earlier else task


def start_unasked(door: "Door", sitting: Sitting, details: Row) -> Task:
    """For a poll or an event, which has seen that no run holds any of its recordings but one that gave up."""
    ledger, found = Ledger(door.ground.journal), sitting.occurrence(details)
    before = ledger.holders(mark("recording", each.id) for each in sitting.recordings)
    origin = Origin(key=mark(FOLLOW_UP, ledger.owner, sitting.recordings[0].id, *before))
    request, marks = Meeting(occurrence=found), marks_of(sitting, details)
    return door.ground.intake.start(
        *(door.follow_up, request, _title(found.subject), Marks(outside_text=True), origin),
        lambda task: ledger.add(task, marks),
    )


def claim(ground: Ground, run: Run, record: Record) -> Task | None:
    """After step 1: the earlier run of the same meeting. A run that nobody asked for just ends then, in silence."""
    ledger = Ledger(ground.journal)
    if not (earlier := run.value(CLAIM, lambda: ledger.claim(run, record))):
        return None
    if ledger.is_unasked(run):
        raise Declined(tr("“{title}” has been followed up already.", title=record.title))
    return ledger.task(earlier)


def entitle(ground: Ground, run: Run, subject: str) -> None:
    """A run that was asked for by a code is called by the meeting's subject once that is known."""
    task, title = ground.journal.get(run.id), title_of(_title(subject))
    if subject and task.kind == FOLLOW_UP and task.conversation and task.title != title:
        if ground.intake.conversations.get(task.conversation).title == task.title:
            ground.intake.conversations.rename(task.conversation, title)
        ground.journal.database.run("UPDATE tasks SET title = ? WHERE id = ?", title, run.id)


def mark(kind: str, *parts: object) -> str:
    return f"{kind} {digest(*parts)[:32]}"


class Ledger:
    def __init__(self, journal: Journal) -> None:
        self._journal = journal
        self._database = journal.database
        self.owner = journal.owner()

    def add(self, task: str, marks: Iterable[str]) -> None:
        with self._database.transaction():
            for each in marks:
                sql = "INSERT OR IGNORE INTO meeting_marks (owner, mark, task) VALUES (?, ?, ?)"
                self._database.run(sql, self.owner, each, task)

    def holders(self, marks: Iterable[str]) -> list[str]:
        """The ids of their runs, the first to come first. Some may be deleted."""
        sql = "SELECT rowid, task FROM meeting_marks WHERE owner = ? AND mark = ?"
        rows = sorted(tuple(row) for each in marks for row in self._database.all(sql, self.owner, each))
        return list(dict.fromkeys(task for _, task in rows))

    def task(self, id: str) -> Task | None:
        return next(iter(self._journal.select("id = ?", id)), None)

    def earlier(self, id: str) -> Task | None:
        row = self._database.one("SELECT result FROM steps WHERE task = ? AND name = ?", id, CLAIM)
        return self.task(row["result"]) if row else None

    def standing(self, ids: Iterable[str]) -> Task | None:
        """The last of these runs that a new try must give way to: any but one that broke off with nothing sent."""
        sent = (
            "SELECT 1 FROM tasks JOIN steps ON steps.task = tasks.id"
            " WHERE (root = ? OR (kind = ? AND conversation = ?))"
            f" AND targets IS NOT NULL AND NOT undoable AND {MAY_HAVE_HAPPENED}"
        )
        for task in filter(None, map(self.task, reversed(list(ids)))):
            if task.state not in ("failed", "cancelled") or self._database.one(sent, task.id, RETRY, task.conversation):
                return task
        return None

    def successor(self, id: str) -> Task | None:
        """The run that has taken the place of one that broke off with nothing sent, which then must not be retried."""
        return None if self.standing([id]) else self.standing(self._sharing(id, "file", "recording"))

    def lately(self, meeting: Meeting) -> Task | None:
        """For a meeting that is named without its occurrence. Of several, `claim` finds out which is meant."""
        if not (wanted := meeting.occurrence) or meeting.held or _exactly(wanted):
            return None
        recurs = self.holders(_named("recurs", wanted))
        task = None if recurs else self.standing(self.holders(_named("meeting", wanted)))
        return task if task and self._journal.clock() - task.created < LATELY else None

    def note(self, run: Run, sitting: Sitting, details: Row) -> None:
        """Minutes alone do not stand in for a follow-up, but they wait for the same event."""
        self.add(run.id, marks_of(sitting, details) if run.kind == FOLLOW_UP else [mark("awaits", sitting.meeting)])

    def is_unasked(self, run: Run) -> bool:
        return bool(self._database.one("SELECT 1 FROM tasks WHERE id = ? AND key IS NOT NULL", run.id))

    def has_read(self, id: str) -> bool:
        return bool(self._database.one("SELECT 1 FROM meeting_texts WHERE task = ?", id))

    def gave_up(self, recording: str) -> bool:
        """Whether its only run is one that nobody asked for, and that failed for want of the record."""
        runs = self.holders([mark("recording", recording)])
        failed = "id = ? AND key IS NOT NULL AND state = 'failed'"
        return len(runs) == 1 and bool(self._journal.select(failed, runs[0])) and not self.has_read(runs[0])

    def news(self, run: Run) -> int:
        return int(self._database.all("SELECT total(news) FROM meeting_marks WHERE task = ?", run.id)[0][0])

    def hurry(self, meeting: str) -> None:
        """The runs that wait for a transcript of this meeting try at once."""
        told = self._database.all(
            "UPDATE meeting_marks SET news = news + 1 WHERE owner = ? AND mark = ? AND EXISTS (SELECT 1 FROM tasks"
            " WHERE id = meeting_marks.task AND state IN ('queued', 'running')"
            " AND NOT EXISTS (SELECT 1 FROM steps WHERE steps.task = tasks.id AND name = ?)) RETURNING task",
            *(self.owner, mark("awaits", meeting), FETCHED),
        )
        for (task,) in told:
            self._database.run("UPDATE tasks SET wake_at = NULL WHERE id = ?", task)

    def claim(self, run: Run, record: Record) -> str:
        meeting = Meeting.model_validate_json(self._journal.input(run.id))
        held, fetched = str(record.held) if record.held else None, bool(meeting.occurrence)
        sample = likeness.sample_of(record)
        if not meeting.again and (earlier := self._earlier(run, held, fetched, sample)):
            self._database.run("UPDATE OR REPLACE meeting_marks SET task = ? WHERE task = ?", earlier, run.id)
            return earlier
        self._database.run(
            "INSERT INTO meeting_texts VALUES (?, ?, ?, ?, ?)", run.id, self.owner, held, fetched, sample
        )
        return ""

    def others(self, id: str, later: bool = False) -> list[str]:
        """The other runs of its meeting that got past step 1, as after `again`. Some may be deleted."""
        if not (own := self._database.one("SELECT rowid, held, fetched, sample FROM meeting_texts WHERE task = ?", id)):
            return []
        same = set(self._same(id, *own[1:])) - {id}
        runs = self._database.all("SELECT task FROM meeting_texts WHERE rowid > ? ORDER BY rowid", own[0] * later)
        return [each for (each,) in runs if each in same]

    def _sharing(self, id: str, *kinds: str) -> list[str]:
        own = self._database.all("SELECT mark FROM meeting_marks WHERE task = ?", id)
        return self.holders(each for (each,) in own if each.split()[0] in kinds)

    def _same(self, id: str, held: str | None, fetched: bool, sample: bytes) -> list[str]:
        """Only a run that has claimed its meeting counts, so that of two the first to get here goes on."""
        texts = self._database.all(
            "SELECT task, fetched, sample FROM meeting_texts WHERE owner = ? AND coalesce(held = ?, TRUE)"
            " ORDER BY rowid",
            *(self.owner, held),
        )
        same = [each for each in self._sharing(id, "recording") if self.has_read(each)]
        # Two sittings at the service are two, however alike their words.
        return same + [it for it, was, theirs in texts if not (fetched and was) and likeness.lies_in(sample, theirs)]

    def _earlier(self, run: Run, held: str | None, fetched: bool, sample: bytes) -> str:
        same = self._same(run.id, held, fetched, sample)
        if earlier := self.standing(same):
            return earlier.id
        # What the person has stopped or deleted, only they take up again.
        stopped = [id for id in same if (task := self.task(id)) is None or task.state == "cancelled"]
        return stopped[0] if stopped and self.is_unasked(run) else ""


def _title(name: str) -> str:
    return tr("Follow up: {name}", name=name or tr("a meeting"))


def _named(kind: str, wanted: Occurrence, *more: object) -> list[str]:
    return [mark(kind, name, *more) for name in (wanted.meeting, code_of(wanted.code)) if name]


def _exactly(wanted: Occurrence) -> list[str]:
    which = wanted.sub_meeting or (wanted.began and int(wanted.began.timestamp()))
    sittings = _named("sitting", wanted, which) if which else []
    return [*sittings, *(mark("part", file) for file in wanted.record_files)]


def marks_of(sitting: Sitting, details: Row) -> list[str]:
    found = sitting.occurrence(details)
    marks = [*_exactly(found), *_named("meeting", found), mark("awaits", found.meeting)]
    marks += _named("recurs", found) if sitting.recurs(details) else []
    return [*marks, *(mark("recording", each.id) for each in sitting.recordings)]


def _dropped(ground: Ground, meeting: Meeting) -> list[str]:
    """Of a long recording, its two ends and its size. A file that cannot be read is left to step 1, which says why."""
    content = hashlib.sha256()
    with suppress(Problem, OSError, ValueError):
        (attachment,) = meeting.attachments
        if attachment.kind == "text":
            return [mark("file", attachment.text, meeting.held)]
        if (path := ground.guard.resolve(attachment.path)).is_file():
            with path.open("rb") as file:
                content.update(file.read(HASHED_BYTES))
                file.seek(max(0, (size := file.seek(0, os.SEEK_END)) - HASHED_BYTES))
                content.update(file.read(HASHED_BYTES))
            return [mark("file", content.hexdigest(), size, meeting.held)]
    return []
