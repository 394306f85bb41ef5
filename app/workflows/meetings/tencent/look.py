"""One look at Tencent Meeting, for a poll and for events alike: which of the person's recorded meetings are over.

It begins with the person's own list of recordings. So a quiet poll is one call, a meeting that was not recorded starts
nothing, and nothing is ever asked about a meeting that only an event has named.
"""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from app.agent.run import Run
from app.base.database import StorageProblem, new_id
from app.base.problem import Problem
from app.workflows.meetings import ledger
from app.workflows.meetings.door import Door
from app.workflows.meetings.ledger import Ledger, mark
from app.workflows.meetings.tencent import people
from app.workflows.meetings.tencent.envelope import Hint
from app.workflows.meetings.tencent.fields import Row, moment
from app.workflows.meetings.tencent.service import NoToken, Service
from app.workflows.meetings.tencent.sittings import (
    LONGEST_WINDOW,
    Recording,
    Sitting,
    Span,
    ended_meetings,
    nearest,
    recordings_in,
    sittings_of,
)
from app.workflows.meetings.tencent.store import Store

WHY = "Deskhand looks for your meetings that have ended."
DAY = timedelta(days=1)
"""A recording is listed by its start, so a look reaches back by the length of a meeting and more."""
LISTED_WITHIN = timedelta(minutes=30)
"""For so long an event is kept, in case its recording is listed late."""
WORTH_SAYING = timedelta(minutes=2)
WENT_ON = "“{}” was rejoined after its follow-up had read it. To include the later part, follow it up again."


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
        recordings = await recordings_in(service, window)
        for meeting in dict.fromkeys(each.meeting for each in sorted(recordings, key=lambda each: each.span.began)):
            own, hashed = [each for each in recordings if each.meeting == meeting], mark("meeting", meeting)
            told = [hint for hint in hints if hint.meeting == hashed]
            if any(self._is_new(each, told) and not each.running for each in own):
                try:
                    await self._consider(service, window, own, told)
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

    async def _consider(self, service: Service, window: Span, recordings: list[Recording], told: list[Hint]) -> None:
        meeting, self.concerned = recordings[0].meeting, True
        if self._ended is None:
            wider = Span(window.began - DAY, window.ended)
            self._ended = await ended_meetings(service, wider, f"meetings{meeting}.")
        details = await people.details_of(service, meeting)
        sittings = sittings_of(meeting, details, self._ended, recordings)
        for sitting in sittings:
            about = [hint for hint in told if _is_about(hint, sitting, sittings)]
            if not any(self._is_new(each, about) for each in sitting.recordings) or sitting.goes_on(details, self._now):
                continue
            if self._has_run(sitting, details):
                continue
            if not about and sitting.ended(self._now) < (self._polls_since or self._now):
                self._pass("old", sitting)
            elif (over := self._over_at(sitting, details, about)) > self._now:
                self.again_at = min(over, self.again_at or over)
            elif not await people.organised(service, sitting.recordings[0].id, sitting, details, self._settings.userid):
                self._pass("another's", sitting)
            elif (self._polls_since or self._store.has_hints()) and not self._has_run(sitting, details):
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
                self._ground.notify("A meeting went on", WENT_ON.format(sitting.occurrence(details).subject))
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
