"""Which recordings belong to one occurrence of a meeting. A series, a personal room and a reused link have one id."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.meetings import Occurrence
from app.workflows.meetings.tencent.fields import Row, moment, rows, seconds, text
from app.workflows.meetings.tencent.service import Missing, Service

NEAR = timedelta(hours=2)
"""The service may give the planned times of a meeting, which its recordings miss by up to this."""
BREAK = timedelta(minutes=30)
"""A meeting that is rejoined within it goes on."""
LONGEST_WINDOW = timedelta(days=30)
RECURRING, PERSONAL_ROOM = ("1", "周期性会议"), ("5", "个人会议号", "个人会议号会议")
RECORDING, TRANSCODING = ("1", "录制中"), ("2", "转码中")


@dataclass(frozen=True)
class Span:
    began: datetime
    ended: datetime

    def gap(self, other: "Span") -> timedelta:
        """Less than nothing by as much as they overlap."""
        return max(self.began, other.began) - min(self.ended, other.ended)

    def beyond(self, others: list["Span"]) -> timedelta:
        """How much of it lies in none of them."""
        left, reached = timedelta(), self.began
        for other in sorted(others, key=lambda each: each.began):
            left += max(timedelta(), min(other.began, self.ended) - reached)
            reached = max(reached, other.ended)
        return left + max(timedelta(), self.ended - reached)


@dataclass(frozen=True)
class Recording:
    """One file, or a recording that has none yet."""

    meeting: str
    code: str
    subject: str
    id: str
    file: str
    span: Span
    state: str
    access: str

    @property
    def running(self) -> bool:
        return self.state in RECORDING

    @property
    def ready(self) -> bool:
        return bool(self.file) and self.state not in (*RECORDING, *TRANSCODING)


@dataclass
class Sitting:
    meeting: str
    span: Span
    row: Row
    """In the list of ended meetings. One that is not listed there is known by its recordings alone."""
    recordings: list[Recording] = field(default_factory=list)

    @property
    def sub_meeting(self) -> str:
        return "" if (id := text(self.row, "sub_meeting_id")) == "0" else id

    @property
    def whole(self) -> Span:
        spans = [self.span, *(each.span for each in self.recordings)]
        return Span(min(each.began for each in spans), max(each.ended for each in spans))

    def ended(self, now: datetime) -> datetime:
        """A listed end that is still to come is the planned one."""
        ends = [each.span.ended for each in self.recordings] or [min(now, self.span.ended)]
        return max(*ends, self.span.ended if self.span.ended <= now else ends[0])

    def recurs(self, details: Row) -> bool:
        kind = text(details, "meeting_type") or text(self.row, "meeting_type")
        return bool(self.sub_meeting) or kind in (*RECURRING, *PERSONAL_ROOM)

    def goes_on(self, details: Row, now: datetime) -> bool:
        if any(each.running for each in self.recordings):
            return True
        if text(details, "status") not in ("MEETING_STATE_STARTED", "进行中"):
            return False
        # What is under way in a personal room that has been left is the next meeting.
        return not self.row or (not is_personal(details, [self.row]) and now - self.ended(now) < NEAR)

    def occurrence(self, details: Row) -> Occurrence:
        recorded = next(({"subject": it.subject, "meeting_code": it.code} for it in self.recordings), {})
        known = {name: value for each in (recorded, details, self.row) for name, value in each.items() if value}
        return Occurrence(
            meeting=self.meeting,
            code=text(known, "meeting_code"),
            sub_meeting=self.sub_meeting,
            subject=text(known, "subject")[:200],
            began=self.span.began,
            ended=self.whole.ended,
            record_files=[each.file for each in self.recordings if each.file],
        )


def is_personal(details: Row, listed: list[Row]) -> bool:
    return any(text(each, "meeting_type") in PERSONAL_ROOM for each in (details, *listed))


def sittings_of(meeting: str, details: Row, ended: list[Row], recordings: list[Recording]) -> list[Sitting]:
    """Oldest first."""
    listed = [row for row in ended if text(row, "meeting_id") == meeting]
    personal = is_personal(details, listed)
    found: list[Sitting] = []
    for sitting in sorted(filter(None, (_listed(meeting, row) for row in listed)), key=lambda each: each.span.began):
        if found and _continues(found[-1], sitting, personal):
            found[-1].span = Span(found[-1].span.began, max(found[-1].span.ended, sitting.span.ended))
        else:
            found.append(sitting)
    for recording in sorted((it for it in recordings if it.meeting == meeting), key=lambda each: each.span.began):
        home = _home(found, recording, personal)
        if home is None:
            found.append(home := Sitting(meeting, recording.span, {}))
        home.recordings.append(recording)
    return sorted(found, key=lambda each: each.span.began)


def nearest(sittings: list[Sitting], time: datetime) -> Sitting | None:
    """Of two that meet at that time, the later."""
    then = Span(time, time)
    near = [each for each in reversed(sittings) if each.whole.gap(then) <= NEAR]
    return min(near, key=lambda each: (each.span.began != time, each.whole.gap(then)), default=None)


async def ended_meetings(service: Service, window: Span, name: str = "meetings") -> list[Row]:
    members = "meeting_info_list", "meetings"
    if not service.offers("meetings"):
        return []
    try:
        return await service.pages(name, "meetings", members, start_time=window.began, end_time=window.ended)
    except Missing:
        return []


async def recordings_in(service: Service, window: Span, meeting: str = "") -> list[Recording]:
    members = "record_meetings", "records", "meeting_record_list"
    wanted: Row = {"meeting_id": meeting, "start_time": window.began, "end_time": window.ended}
    try:
        listed = await service.pages(f"recordings{meeting}.", "recordings", members, **wanted)
    except Missing:
        return []
    files = [{**row, **file} for row in listed for file in rows(row, "record_files") or [{}]]
    # What was uploaded belongs to no meeting.
    found = [_recording(file, of) for file in files if (of := text(file, "meeting_id") or meeting) not in ("", "0")]
    return list({(each.id, each.file): each for each in found}.values())


def _recording(row: Row, meeting: str) -> Recording:
    began, file = moment(row, "record_start_time", "media_start_time", "start_time"), text(row, "record_file_id")
    if not began or not (id := text(row, "meeting_record_id", "record_id") or file):
        raise Problem(tr("Tencent Meeting lists its recordings in a form that Deskhand does not know."))
    ended = moment(row, "record_end_time", "end_time") or began + timedelta(seconds=seconds(row, "duration") or 0)
    about = meeting, text(row, "meeting_code"), text(row, "subject")
    return Recording(
        *about, id, file, Span(began, max(began, ended)), text(row, "state"), text(row, "permission_status")
    )


def _listed(meeting: str, row: Row) -> Sitting | None:
    began = moment(row, "start_time")
    return Sitting(meeting, Span(began, max(began, moment(row, "end_time") or began)), row) if began else None


def _continues(before: Sitting, after: Sitting, personal: bool) -> bool:
    if personal:  # one person's meetings follow each other without a break
        return before.span.began == after.span.began
    if before.sub_meeting and after.sub_meeting and before.sub_meeting != after.sub_meeting:
        return False
    return before.span.gap(after.span) <= (NEAR if before.sub_meeting else BREAK)


def _home(sittings: list[Sitting], recording: Recording, personal: bool) -> Sitting | None:
    def reach(sitting: Sitting) -> timedelta:
        if personal:
            return timedelta()
        return NEAR if sitting.row and (sitting.sub_meeting or not sitting.recordings) else BREAK

    within = [each for each in sittings if each.whole.gap(recording.span) <= reach(each)]
    if personal:  # a room is listed with its real times, and the end of one sitting can be the start of the next
        within = [each for each in within if not each.row or recording.span.began < each.span.ended]
    return min(within, key=lambda each: each.whole.gap(recording.span), default=None)
