"""Work that starts by itself: at a time, at an interval, by cron, or when a file or mail arrives."""

from datetime import datetime
from typing import Literal
from zoneinfo import ZoneInfo

from app.base.language import tr
from app.base.phrases import time_in_words
from app.protocol.grants import Grant
from app.protocol.messages import Marks
from app.protocol.tasks import Task
from app.protocol.wire import Data, Request

ON_A_FILE = "when a file lands"
ON_MAIL = "when mail arrives"


def without_quotes(text: str) -> str:
    return " ".join(text.translate(dict.fromkeys(map(ord, '"“”'))).split())


def on_mail(sender: str, about: str) -> str:
    """The words for it."""
    named = {"from": sender, "about": about}
    bare = {word: without_quotes(text) for word, text in named.items()}
    return " ".join([ON_MAIL, *(f"{word} “{text}”" for word, text in bare.items() if text)])


class When(Data):
    kind: Literal["once", "interval", "cron", "file", "mail"]
    zone: str
    """An IANA name, such as Europe/Berlin."""
    at: datetime | None = None
    """The one time, or the time from which intervals are counted."""
    seconds: int = 0
    cron: str = ""
    sender: str = ""
    about: str = ""
    """Words that new mail must hold: `sender` in its sender's name or address, and these in its subject or text."""

    @property
    def local(self) -> datetime | None:
        return self.at.astimezone(ZoneInfo(self.zone)) if self.at else None

    @property
    def phrase(self) -> str:
        """Words that give it again."""
        at = self.at.isoformat() if self.at else ""
        events = {"file": ON_A_FILE, "mail": on_mail(self.sender, self.about)}
        return {"once": at, "interval": f"every {self.seconds} seconds", "cron": self.cron, **events}[self.kind]


class NewMail(Data):
    """A mail as a run is given it."""

    key: str
    """The same for the same mail, also after it has been moved."""
    subject: str
    text: str


class Timing(Data):
    """When, as the person says it."""

    when: str
    """Plain words such as "every weekday at 8", a cron expression or an ISO time."""
    zone: str | None = None
    """Unset, it is this computer's."""


class Job(Data):
    """What each run is given."""

    text: str
    name: str = ""
    folder: str | None = None
    """Granted to its runs. It is also the one that is watched."""
    new_files: bool = False
    """Each run gets the files that are new in the folder, and with none it calls no model."""
    allow: list[str] = []
    model: str | None = None
    project: str | None = None
    """Its runs work and save there. It is given as in `protocol.projects.Named`, and kept as the id."""
    marks: Marks = Marks()
    recipe: str | None = None
    """The kind of task that its runs are, in place of a chat about the text. Editing keeps it and its project."""


class Preview(Data):
    kind: Literal["once", "interval", "cron", "file", "mail"]
    words: str
    times: list[datetime]
    zone: str


class Schedule(Job):
    id: str
    when: When
    words: str
    """When it runs, for the person."""
    next: datetime | None = None
    paused: str | None = None
    """Why it is paused."""
    trouble: str | None = None
    """Why its folder or the mail cannot be watched just now."""
    last: Task | None = None
    grants: list[Grant] = []

    @property
    def status(self) -> str:
        if self.last and self.last.state == "waiting":
            return tr("A run is waiting for your answer.")
        if self.paused:
            return tr("Paused. {paused}", paused=self.paused)
        if self.last and self.last.state in ("queued", "running"):
            return tr("It is running now.")
        if self.next:
            return tr("Next run: {time}", time=time_in_words(self.next))
        watching = {"file": tr("It is watching its folder."), "mail": tr("It is watching your inbox.")}
        return self.trouble or watching.get(self.when.kind, tr("It has no more runs."))


class PreviewSchedule(Request[Preview], Timing):
    method = "schedule.preview"
    after: datetime | None = None
    count: int = 5


class AddSchedule(Request[Schedule]):
    """Gives the existing one if there is one like it."""

    method = "schedule.add"
    timing: Timing
    job: Job
    trial: bool = True


class EditSchedule(Request[Schedule]):
    method = "schedule.edit"
    id: str
    timing: Timing | None = None
    job: Job | None = None


class GetSchedule(Request[Schedule]):
    method = "schedule.get"
    id: str


class ListSchedules(Request[list[Schedule]]):
    """Those that need the person first, and then by their next run."""

    method = "schedule.list"
    search: str = ""
    limit: int = -1


class PauseSchedule(Request[Schedule]):
    method = "schedule.pause"
    id: str
    paused: bool = True


class RunSchedule(Request[Task]):
    method = "schedule.run"
    id: str
    trial: bool = False


class RemoveSchedule(Request[None]):
    method = "schedule.remove"
    id: str
