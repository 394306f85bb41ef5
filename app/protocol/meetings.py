"""Making minutes of a meeting, and following it up."""

from datetime import date, datetime
from typing import Literal

from app.protocol.conversations import Made, Submission
from app.protocol.minutes import Decision, Minutes
from app.protocol.review import Item, Place
from app.protocol.tasks import FOLLOW_UP as FOLLOW_UP
from app.protocol.tasks import MINUTES as MINUTES
from app.protocol.tasks import RETRY as RETRY
from app.protocol.tasks import Task
from app.protocol.wire import Data, Request


class Occurrence(Data):
    """One sitting of a meeting at Tencent Meeting, as far as its trigger knows it."""

    meeting: str = ""
    code: str = ""
    """The number that people dial, where the meeting's id is not known."""
    sub_meeting: str = ""
    subject: str = ""
    began: datetime | None = None
    ended: datetime | None = None
    record_files: list[str] = []


class Meeting(Submission):
    """Its one attachment is a transcript or a recording, unless it is an `occurrence`."""

    occurrence: Occurrence | None = None
    held: date | None = None
    zone: str | None = None
    """Unset, it is this computer's."""
    participants: list[str] = []
    """Besides the speakers. A recording names none."""
    tasks_to: str | None = None
    notice_to: str | None = None
    again: bool = False
    """Also where this meeting has been followed up before."""


class Delivery(Data):
    """What came of one task, or of the notice."""

    state: Literal["made", "failed", "unknown", "not asked", "pending"]
    words: str = ""
    url: str = ""
    item: str = ""
    """Of a task in Deskhand's own tracker: its label."""


class Assigned(Item):
    task: Delivery


class Outcome(Data):
    """Of a follow-up, with its retries."""

    title: str
    held: date | None = None
    decisions: list[Decision] = []
    actions: list[Assigned] = []
    tasks_to: Place | None = None
    notice_to: Place | None = None
    notice: Delivery
    notice_text: str
    """To paste, where it did not go out."""
    minutes: Made | None = None
    notes: list[str] = []


class Followed(Data):
    task: Task
    outcome: Outcome | None = None


class Again(Submission):
    """What a retry is to make."""

    follow_up: str
    actions: list[int]
    notice: bool


class MakeMinutes(Request[Task], Meeting):
    method = "meeting.minutes"


class GetMinutes(Request[Minutes]):
    """Of a task of the kind `minutes` that is done."""

    method = "meeting.get_minutes"
    id: str


class FollowUp(Request[Task], Meeting):
    """For a meeting that has its run already, it gives that."""

    method = "meeting.follow_up"


class FollowUpAgain(Request[Task]):
    """A new run, in a new conversation, for the meeting of the follow-up with this id."""

    method = "meeting.follow_up_again"
    id: str


class GetEarlier(Request[Task | None]):
    """The run to which this follow-up gave way, once its transcript showed that both are of one meeting."""

    method = "meeting.earlier"
    id: str


class IsMeeting(Request[bool]):
    """Whether a dropped file is the transcript or the recording of a meeting."""

    method = "meeting.recognise"
    path: str


class CountDues(Request[list[date | None]]):
    """For the card, when the organiser gives the meeting's date."""

    method = "meeting.dues"
    held: date
    words: list[str]


class GetOutcome(Request[Outcome | None]):
    """By the id of a follow-up or of one of its retries."""

    method = "meeting.outcome"
    id: str


class RetryFailed(Request[Task]):
    """Makes the tasks that failed, or else sends the notice that failed. The click is the approval."""

    method = "meeting.retry"
    id: str
    notice: bool = False
    actions: list[int] = []
    """Their numbers. Unset, all that failed."""


class ListMeetings(Request[list[Followed]]):
    """Newest first."""

    method = "meeting.list"
    limit: int = 100
