"""Step 1 for a meeting at Tencent Meeting: its record. It is asked for in tries, between which the task sleeps."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from datetime import datetime, time, timedelta, tzinfo
from functools import partial
from itertools import count

from app.agent.journal import stamp
from app.agent.run import Declined, Diverged, Run
from app.base.database import StorageProblem
from app.base.language import tr, tr_as
from app.base.phrases import sentences
from app.base.problem import Problem
from app.base.sections.meetings import MeetingSettings
from app.base.zones import zone_named
from app.protocol.meetings import Meeting, Occurrence
from app.protocol.minutes import Line, Material, Record
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.ledger import FETCHED, Ledger, entitle
from app.workflows.meetings.tencent import people
from app.workflows.meetings.tencent.fields import Row, code_of, from_base64, rows, text
from app.workflows.meetings.tencent.service import DOING, Closed, Missing, Service, Unanswered
from app.workflows.meetings.tencent.sittings import (
    LONGEST_WINDOW,
    Sitting,
    Span,
    ended_meetings,
    nearest,
    recordings_in,
    sittings_of,
)
from app.workflows.meetings.tencent.transcript import DELETED, Heard, hear, length

WHY = tr("It gets the record of a meeting.")
FIRST_WAIT = 15
DAY = timedelta(days=1)
SHORT = timedelta(minutes=2)
SHORT_WAIT = timedelta(minutes=10)
"""A recording so short may hold no speech, so the others do not wait long for its transcript."""
LONGEST_MEETING = timedelta(hours=24)
WAITING = tr("Deskhand asks Tencent Meeting again from time to time, and goes on when the transcript is there.")
BY_HAND = tr("If you have a transcript or a recording of it, drop that file on Deskhand.")


class NotYet(Exception):
    """Its text says what the task waits for."""


class Nothing(Problem):
    """The meeting has no transcript and will get none, which is no news to whoever did not ask."""


async def fetch(ground: Ground, run: Run, meeting: Meeting) -> Record:
    """Parks the task until the transcript is there."""
    try:
        return await run.step(FETCHED, Record, partial(_patiently, ground, run, meeting))
    except Nothing as nothing:
        if Ledger(ground.journal).is_unasked(run):
            raise Declined(str(nothing)) from None  # so it ends without a notification
        raise


async def _patiently(ground: Ground, run: Run, meeting: Meeting) -> Record:
    settings, ledger, waited = ground.settings.read().meetings, Ledger(ground.journal), 0.0
    for number in count(1):
        step = f"record/try{number}"
        if after := run.recorded(f"{step}/over"):
            waited = float(after)
            continue
        news = run.value(f"{step}/news", lambda: str(ledger.news(run)))
        if not run.recorded(f"{step}/awaits"):
            now = datetime.fromisoformat(run.value(f"{step}/time", lambda: stamp(ground.journal.clock())))
            try:
                return await Try(ground, run, meeting, settings, step, now, timedelta(seconds=waited)).record()
            except NotYet as not_yet:
                run.value(f"{step}/awaits", partial(str, not_yet))
            except Unanswered:
                # Only the waits count, or a computer that wakes up without a network would give up at once.
                if waited >= settings.transcript_minutes * 60 or not (number > 1 or ledger.is_unasked(run)):
                    raise
                run.value(f"{step}/awaits", lambda: tr("Waiting for Tencent Meeting to answer"))
        if news == str(ledger.news(run)):
            seconds = min(FIRST_WAIT * 2 ** min(number - 1, 10), settings.poll_seconds)
            ground.agent.remark(run, "record/waiting", run.recorded(f"{step}/awaits") or "", WAITING)
            run.sleep(f"{step}/sleep", seconds)
            waited += seconds
        run.value(f"{step}/over", partial(str, waited))
    raise AssertionError("counting has no end")


@dataclass(frozen=True)
class Try:
    ground: Ground
    run: Run
    meeting: Meeting
    settings: MeetingSettings
    step: str
    now: datetime
    waited: timedelta

    async def record(self) -> Record:
        self.run.progress(DOING)
        service = await Service.reach(self.ground, self.run, self.step, WHY)
        sitting, details = await self._sitting(service)
        found, zone = sitting.occurrence(details), self._zone(details)
        self.run.value("record/sitting", found.model_dump_json)
        Ledger(self.ground.journal).note(self.run, sitting, details)
        entitle(self.ground, self.run, found.subject)
        title, day = found.subject or tr("Meeting"), sitting.span.began.astimezone(zone).date()
        heard = await self._heard(service, sitting, details, tr("“{title}” on {day}", title=title, day=day))
        reasons = {**heard.lost, **dict.fromkeys(heard.awaited, "has no transcript")}
        notes = [
            f"The recording from {each.span.began.astimezone(zone):%H:%M} ({length(each.span)}) {why}, and is left out."
            for each, why in reasons.items()
        ]
        present: list[Row] = []
        with _done_without(notes, "Only those who spoke are known as participants."):
            present = await people.attendance(service, "participants", sitting, details)
        material: list[Material] = []
        with _done_without(notes, "The link to the recording could not be had."):
            material = await _material(service, heard)
        return Record(
            title=title,
            held=self.meeting.held or day,
            series=sitting.meeting if sitting.recurs(details) else "",
            participants=people.participants_of(heard.lines, present, self.meeting.participants),
            lines=[Line(seconds=each.seconds, speaker=each.speaker, text=each.text) for each in heard.lines],
            material=material,
            notes=notes,
        )

    async def _sitting(self, service: Service) -> tuple[Sitting, Row]:
        """Once a try has found it, the later ones keep to it."""
        pinned = self.run.recorded("record/sitting")
        wanted = self.meeting.occurrence or Occurrence()
        known = Occurrence.model_validate_json(
            self.run.value(f"{self.step}/for", lambda: pinned or wanted.model_dump_json())
        )
        day = self.meeting.held
        around = known.began or known.ended or (datetime.combine(day, time(12), self._zone({})) if day else None)
        window = Span(self.now - LONGEST_WINDOW + DAY, self.now + DAY)
        window = Span(around.astimezone() - 2 * DAY, around.astimezone() + 2 * DAY) if around else window
        ended = await ended_meetings(service, window)
        id = known.meeting or await _by_code(service, known.code, ended)
        details = await people.details_of(service, id)
        sittings = sittings_of(id, details, ended, await recordings_in(service, window, id))
        if sitting := self._meant(sittings, known, self._zone(details)):
            return sitting, details
        if text(details, "status") == "MEETING_STATE_STARTED" and not around and self.waited < LONGEST_MEETING:
            raise NotYet(tr("Waiting for the meeting to end"))
        when = (
            tr("on {date}", date=around.astimezone(self._zone(details)).date()) if around else tr("in the last 29 days")
        )
        name = f"“{subject}”" if (subject := text(details, "subject") or known.subject) else known.code or id
        raise Nothing(
            tr(
                "Tencent Meeting has no meeting {name} of yours that took place {when}. {by_hand}",
                name=name,
                when=when,
                by_hand=BY_HAND,
            )
        )

    def _meant(self, sittings: list[Sitting], known: Occurrence, zone: tzinfo) -> Sitting | None:
        for sitting in sittings:
            if any(each.file in known.record_files for each in sitting.recordings):
                return sitting
        if known.sub_meeting:
            sittings = [each for each in sittings if each.sub_meeting == known.sub_meeting]
        if around := known.began or known.ended:
            return nearest(sittings, around.astimezone())
        if self.meeting.held:
            sittings = [each for each in sittings if each.span.began.astimezone(zone).date() == self.meeting.held]
        return sittings[-1] if sittings else None

    async def _heard(self, service: Service, sitting: Sitting, details: Row, name: str) -> Heard:
        if sitting.goes_on(details, self.now) and self.waited < LONGEST_MEETING:
            raise NotYet(tr("Waiting for the meeting to end"))
        since = self.now - sitting.ended(self.now)
        if not sitting.recordings:
            if max(since, self.waited) < timedelta(minutes=self.settings.rejoin_minutes):
                raise NotYet(tr("Waiting for the recording"))
            raise Nothing(
                tr(
                    "{name} was not recorded in the cloud, or its recording is deleted or not yours. {by_hand}",
                    name=name,
                    by_hand=BY_HAND,
                )
            )
        patience = timedelta(minutes=self.settings.transcript_minutes)
        # Whatever the times say, an event may be ahead of the transcript.
        early = self.waited < min(patience, SHORT_WAIT) and Ledger(self.ground.journal).is_unasked(self.run)
        try:
            heard = await hear(service, sitting)
        except Unanswered:  # no code is published for a transcript that is still being made
            if since < patience or early:
                raise NotYet(tr("Waiting for the transcript")) from None
            raise
        if not all(each.ready for each in heard.awaited):  # until then it has no end, and the listed one may be planned
            since = max(since - LONGEST_MEETING, self.waited)
        if heard.lines and all(each.ready and each.span.ended - each.span.began < SHORT for each in heard.awaited):
            patience = min(patience, SHORT_WAIT)
        if heard.awaited and (since < patience or (early and not heard.lines)):
            raise NotYet(tr("Waiting for the transcript"))
        if heard.lines:
            return heard
        if heard.awaited:
            raise Problem(
                tr(
                    "Tencent Meeting has made no transcript of {name}. Transcription may be off. {by_hand}",
                    name=name,
                    by_hand=BY_HAND,
                )
            )
        if next(iter(heard.lost.values())) == DELETED:
            raise Nothing(sentences(tr("The recording of {name} was deleted.", name=name), BY_HAND))
        raise Nothing(sentences(tr("The recording of {name} is closed to you.", name=name), BY_HAND))

    def _zone(self, details: Row) -> tzinfo:
        written = text(details, "time_zone")
        for name in filter(None, () if self.meeting.zone else (from_base64(written), written)):
            with suppress(Problem):
                return zone_named(name)
        return zone_named(self.meeting.zone)


async def _by_code(service: Service, typed: str, ended: list[Row]) -> str:
    """The person's own list comes first, since the code of a meeting that is over is given to another."""
    if not (code := code_of(typed)):
        raise Problem(tr("Name the meeting by its code, such as 123-456-789."))
    own = [row for row in ended if code_of(text(row, "meeting_code")) == code]
    with suppress(Missing):
        found = own[0] if own else people.described(await service.call("code", "code", meeting_code=code))
        if id := text(found, "meeting_id"):
            return id
    raise Nothing(tr("Tencent Meeting knows no meeting with the code {code}.", code=code))


async def _material(service: Service, heard: Heard) -> list[Material]:
    """The pages that play the recordings. Addresses for download carry a key and lapse in minutes, so none is kept."""
    pages: list[str] = []
    for id in dict.fromkeys(each.id for each in sorted(heard.read, key=lambda each: each.span.began)):
        reply = await service.call(f"address{id}", "address", meeting_record_id=id)
        for file in rows(reply, "record_files", "record_addresses") or [reply]:
            pages += [page] if (page := text(file, "view_address", "sharing_url")).startswith("https://") else []
    pages = list(dict.fromkeys(pages))
    return [
        Material(
            title=tr("Recording, part {number}", number=number) if pages[1:] else tr_as("of a meeting", "Recording"),
            url=page,
        )
        for number, page in enumerate(pages, 1)
    ]


@contextmanager
def _done_without(notes: list[str], words: str) -> Iterator[None]:
    try:
        yield
    except (StorageProblem, Diverged):
        raise
    except Problem as problem:
        why = "shows this only to the organiser" if isinstance(problem, Closed) else "did not say more"
        notes.append(f"{words} Tencent Meeting {why}.")
