"""One look at Tencent Meeting, for a poll and for events alike: which of the person's recorded meetings are over.

It begins with the person's own list of recordings. So a meeting that was not recorded starts nothing, and nothing is
ever asked about a meeting that only an event has named.
"""

from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from app.agent.run import Run
from app.base.database import StorageProblem, new_id
from app.base.language import tr
from app.base.problem import Problem
from app.workflows.meetings import ledger
from app.workflows.meetings.door import Door
from app.workflows.meetings.ledger import Ledger, mark
from app.workflows.meetings.tencent import people, transcript
from app.workflows.meetings.tencent.envelope import Hint
from app.workflows.meetings.tencent.fields import Row, moment, text
from app.workflows.meetings.tencent.service import Closed, Deleted, Missing, NoToken, Service, Unanswered, Unfit
from app.workflows.meetings.tencent.sittings import (
    LONGEST_WINDOW,
    NEAR,
    Recording,
    Sitting,
    Span,
    ended_meetings,
    nearest,
    recordings_in,
    sittings_of,
)
from app.workflows.meetings.tencent.store import Store

WHY = tr("Deskhand looks for your meetings that have ended.")
DAY = timedelta(days=1)
"""A recording is listed by its start, so a look reaches back by the length of a meeting and more."""
LISTED_WITHIN = timedelta(minutes=30)
"""For so long an event is kept, in case its recording is listed late."""
PARTICIPANTS_WITHIN = timedelta(minutes=10)
WORTH_SAYING = timedelta(minutes=2)
WENT_ON = tr("“{}” was rejoined after its follow-up had read it. To include the later part, follow it up again.")


@dataclass
class Look:
    door: Door
    run: Run
    concerned: bool = False
    """Whether it met a recording that is new to it."""
    again_at: datetime | None = None
    """When a meeting that it has left for now counts as over."""
    _ended: list[Row] | None = None
    _problems: list[Problem] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._ground = self.door.ground
        self._settings = self._ground.settings.read().meetings
        self._store, self._ledger = Store(self._ground.journal), Ledger(self._ground.journal)
        self._now = self._ground.journal.clock()
        self._rejoining = timedelta(minutes=self._settings.rejoin_minutes)

    async def take(self) -> None:
        watch, hints = self._store.watch(), self._store.hints()
        marks = [hint.time for hint in hints[:1]] + ([watch.looked or watch.since] if watch.since else [])
        if not marks:
            return
        began = max(min(self._now, *marks) - DAY, self._now - LONGEST_WINDOW + 2 * DAY)
        window = Span(began, self._now + DAY)
        # After a kill it begins afresh under new names: it only reads, and the ledger knows what it has started.
        service = await Service.reach(self._ground, self.run, new_id(), WHY, optional=True)
        recordings = await self._recordings(service, window, hints, watch.since and (watch.looked or watch.since))
        for meeting in dict.fromkeys(each.meeting for each in sorted(recordings, key=lambda each: each.span.began)):
            own, hashed = [each for each in recordings if each.meeting == meeting], mark("meeting", meeting)
            told = [hint for hint in hints if hint.meeting == hashed]
            try:
                late = [each for each in own if await self._came_late(service, each)]
                if late or any(self._is_new(each, told) and not each.running for each in own):
                    await self._consider(service, window, own, told, late)
            except (StorageProblem, NoToken):
                raise
            except Problem as problem:  # one meeting does not hold up the others
                self._problems.append(problem)
        if self._problems:
            raise self._problems[0]
        with self._ground.journal.database.transaction():
            self._store.forget(self._now - LISTED_WITHIN - self._rejoining)
            if self._store.watch().since == watch.since:
                self._store.note(looked=self._now, told="")

    async def _recordings(
        self, service: Service, window: Span, hints: list[Hint], looked: datetime | None
    ) -> list[Recording]:
        """The server is documented to list the recordings of one meeting. That it lists them all is less certain."""
        with suppress(Unfit):
            if not service.requires("recordings", "meeting_id") and (found := await recordings_in(service, window)):
                return found
        named, found = {hint.meeting for hint in hints}, []
        lately = [
            text(row, "meeting_id")
            for row in await self._meetings(service, window)
            if mark("meeting", text(row, "meeting_id")) in named
            or (looked and (moment(row, "end_time") or looked) > looked - NEAR)
        ]
        for meeting in filter(None, dict.fromkeys(lately)):
            with suppress(Closed, Deleted):
                found += await recordings_in(service, window, meeting)
        return found

    async def _meetings(self, service: Service, window: Span) -> list[Row]:
        if self._ended is None:  # under a new name, since it may have failed for another meeting
            self._ended = await ended_meetings(service, Span(window.began - DAY, window.ended), f"{new_id()}.")
        return self._ended

    async def _came_late(self, service: Service, recording: Recording) -> bool:
        """Whether the transcript that its run gave up on is there now."""
        with suppress(Missing, Deleted, Closed, Unanswered, Unfit):
            awaited = recording.ready and self._ledger.gave_up(recording.id)
            return awaited and bool(await transcript.read(service, recording))
        return False

    def _is_new(self, recording: Recording, told: list[Hint]) -> bool:
        if self._ledger.holders([mark("another's", recording.id)]) or self._is_taken(recording):
            return False
        return bool(told) or (self._polls_since is not None and not self._ledger.holders([mark("old", recording.id)]))

    def _is_taken(self, recording: Recording) -> bool:
        its = mark("part", recording.file) if recording.file else mark("recording", recording.id)
        return bool(self._ledger.holders([its]))

    @property
    def _polls_since(self) -> datetime | None:
        """It may be switched off in the middle of a look."""
        return self._store.watch().since

    async def _consider(
        self, service: Service, window: Span, recordings: list[Recording], told: list[Hint], late: list[Recording]
    ) -> None:
        meeting, self.concerned = recordings[0].meeting, True
        ended, details = await self._meetings(service, window), await people.details_of(service, meeting)
        sittings = sittings_of(meeting, details, ended, recordings)
        for sitting in sittings:
            if any(each in late and self._ledger.gave_up(each.id) for each in sitting.recordings):
                ledger.start_unasked(self.door, sitting, details)
                continue
            about = [hint for hint in told if _is_about(hint, sitting, sittings)]
            if not any(self._is_new(each, about) for each in sitting.recordings) or sitting.goes_on(details, self._now):
                continue
            if self._has_run(sitting, details):
                continue
            if not about and sitting.ended(self._now) < (self._polls_since or self._now):
                self._pass("old", sitting)
            elif (over := self._over_at(sitting, details, about)) > self._now:
                self.again_at = min(over, self.again_at or over)
            else:
                await self._start_if_own(service, sitting, details)

    async def _start_if_own(self, service: Service, sitting: Sitting, details: Row) -> None:
        own = await people.organised(service, sitting.recordings[0].id, sitting, details, self._settings.userid)
        if own is None and self._now - sitting.ended(self._now) > PARTICIPANTS_WITHIN:
            own = True
        if own is False:
            self._pass("another's", sitting)
        elif own and (self._polls_since or self._store.has_hints()) and not self._has_run(sitting, details):
            ledger.start_unasked(self.door, sitting, details)

    def _over_at(self, sitting: Sitting, details: Row, about: list[Hint]) -> datetime:
        """People come back to a meeting that has emptied early. Without an event, any early end may be that."""
        if ends := [hint for hint in about if hint.kind != "recorded"]:
            return ends[-1].time + self._rejoining if ends[-1].kind == "emptied" else self._now
        last = max(each.span.ended for each in sitting.recordings)
        planned = max(sitting.span.ended, moment(details, "end_time") or last)
        return last + self._rejoining if planned > self._now else self._now

    def _has_run(self, sitting: Sitting, details: Row) -> bool:
        """Whatever has become of that run. It gets the recordings that are new, so that they start no second one."""
        if not (runs := self._ledger.holders(mark("recording", each.id) for each in sitting.recordings)):
            return False
        task, new = self._ledger.task(runs[-1]), [each for each in sitting.recordings if not self._is_taken(each)]
        if task and self._ledger.has_read(task.id):
            if not all(each.ready for each in new):
                return True
            read = [each.span for each in sitting.recordings if each not in new]
            if any(each.span.beyond(read) > WORTH_SAYING for each in new):
                self._ground.notify(tr("A meeting went on"), WENT_ON.format(sitting.occurrence(details).subject))
        elif task and task.state in ("queued", "running", "waiting"):
            return True  # it has yet to read them, and then takes them itself
        self._ledger.add(runs[-1], ledger.marks_of(sitting, details))
        return True

    def _pass(self, why: str, sitting: Sitting) -> None:
        self._ledger.add("", [mark(why, each.id) for each in sitting.recordings])


def _is_about(hint: Hint, sitting: Sitting, sittings: list[Sitting]) -> bool:
    if hint.file:
        return any(mark("part", each.file) == hint.file for each in sitting.recordings)
    # An end belongs to a sitting that began before it, though the next in that room may begin in the same second.
    return sitting is nearest([each for each in sittings if each.whole.began < hint.time], hint.time)
