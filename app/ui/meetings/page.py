"""The Meetings page: beginning a follow-up, those that there are, and following up by itself."""

from datetime import UTC, date, datetime
from functools import partial, reduce
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QLineEdit, QWidget

from app.base.language import spellings, tr
from app.protocol.conversations import Attachment
from app.protocol.events import Changed, ConversationDeleted, Event, TaskChanged
from app.protocol.meeting_triggers import GetWatching, Watching
from app.protocol.meetings import FOLLOW_UP, RETRY, Followed, FollowUp, ListMeetings, Occurrence
from app.protocol.tasks import ENDED, Task
from app.ui.errand import Doing, Loading
from app.ui.meetings.days import Day
from app.ui.meetings.desk import SUFFIXES, Desk
from app.ui.meetings.watching import WatchCard
from app.ui.meetings.words import achieved, actions, day, decisions, lacking
from app.ui.page import Page
from app.ui.project_choice import ProjectChoice
from app.ui.rows import Rows, scrolling
from app.ui.widgets import Line, button, centred, column, frame, label, picture, row, shortened, styled
from app.ui.words import PICTURES, STATES, dotted, when

AT_A_TIME = 30
OPEN = tr("Open")
OPENINGS = [each.removesuffix("{name}") for each in spellings("Follow up: {name}")]
BEGIN = tr(
    "When a meeting has ended, drop its transcript or recording here. You review the decisions and actions on "
    "one card. Then each action becomes a task, your group gets one notice, and the minutes are saved as a "
    "document.\n\nExports of Teams, Zoom and Tencent Meeting all work, without any account."
)
FILES = tr(
    "Transcripts and recordings ({patterns});;All files (*)",
    patterns=" ".join(f"*{each}" for each in [*SUFFIXES, ".pdf"]),
)


class MeetingsPage(Page):
    conversation_wanted = Signal(str)
    started = Signal(object, object, object)
    """The request, the task that it gave, and when it was made."""
    gather_milliseconds = 400

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk.daemon)
        self._desk, self._limit = desk, AT_A_TIME
        self._begin, self._rows = label(BEGIN, "muted"), Rows()
        self._listing, self._asking, self._doing = Loading(self.daemon), Loading(self.daemon), Doing(self.daemon)
        self._file = button(tr("Choose a file…"), self._pick, "primary")
        self._code = styled(QLineEdit(), "", tr("Tencent Meeting code"))
        self._code.setPlaceholderText(tr("or a Tencent Meeting code"))
        self._code.returnPressed.connect(self._start_by_code)
        self._held: date | None = None
        self._day = Day(tr("Day of that meeting"), tr("The latest"), lambda: None)
        self._day.setToolTip(tr("Which day of a recurring meeting"))
        self._day.chosen.connect(self._choose_day)
        self._day.show_day(None)
        self._by_code = frame(row(self._code, self._day, button(tr("Follow up"), self._start_by_code), spacing=4))
        ways = row(self._file, self._by_code, None, spacing=12)
        ways.setStretch(1, 1)
        self._project = ProjectChoice(desk.roster, tr("Project of this meeting"), tr("your name, as “Chat”"))
        self._watch = WatchCard(self.daemon)
        self._watch.connect_wanted.connect(desk.connectors_wanted)
        self._watch.moved.connect(self._show_watching)
        self._more = button(tr("Show earlier meetings"), self._show_more, "link")
        top = label(tr("Meetings"), "title"), self._begin, ways, self._project, self._doing, self._watch, self._asking
        self.setLayout(column(centred(column(scrolling(*top, self._rows, self._listing, self._more)), 12, 12)))
        self.setFocusProxy(self._file)
        for widget in (self._begin, self._by_code, self._more):
            widget.hide()
        desk.changed.connect(lambda: self.refresh_soon() if self.isVisible() else None)

    def refresh(self) -> None:
        self._project.choose(self._project.project)
        self._listing.load(ListMeetings(limit=self._limit), tr("Looking for your meetings"), self._show)
        self._asking.load(GetWatching(), "", self._show_watching, quiet=True)

    def outdated_by(self, event: Event) -> bool:
        if isinstance(event, TaskChanged):
            return event.task.kind in (FOLLOW_UP, RETRY)
        changed = isinstance(event, Changed) and event.what in ("meetings", "settings", "connectors", "tasks")
        return changed or isinstance(event, ConversationDeleted)

    def start(self, file: Attachment) -> None:
        self._start(FollowUp(attachments=[file]))

    def _pick(self) -> None:
        dialog = QFileDialog(self, tr("Choose a transcript or a recording"), str(Path.home()), FILES)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.start(Attachment.of(Path(name))))
        dialog.open()

    def _choose_day(self, held: date | None) -> None:
        self._held = held
        self._day.show_day(held)

    def _start_by_code(self) -> None:
        if code := self._code.text().strip():
            self._start(FollowUp(occurrence=Occurrence(code=code), held=self._held))
        else:
            self._doing.tell(
                tr("Write the meeting's code first, as it stands in the invitation: 123-456-789."), "error"
            )
            self._code.setFocus()

    def _start(self, request: FollowUp) -> None:
        def started(task: Task) -> None:
            if request.occurrence:
                self._code.clear()
                self._choose_day(None)
            if self.isVisible():
                self.started.emit(request, task, asked)

        request.project, asked = self._project.project, datetime.now(UTC)
        self._doing.do(request, tr("Starting the follow-up"), started)

    def _show_watching(self, watching: Watching) -> None:
        self._watch.follow(watching)
        self._by_code.setVisible(bool(watching.connector))

    def _show_more(self) -> None:
        self._limit += AT_A_TIME
        self.refresh()

    def _show(self, meetings: list[Followed]) -> None:
        self._begin.setVisible(not meetings)
        self._more.setVisible(len(meetings) >= self._limit)
        asking = set(self._desk.waiting.values())
        facts = {each.task.id: (each, _facts(each, each.task.conversation in asking)) for each in meetings}
        first = sorted(facts.items(), key=lambda each: each[1][1].verb == OPEN)
        self._rows.fill({id: (shown, partial(self._card, each, shown)) for id, (each, shown) in first})

    def _card(self, meeting: Followed, facts: "Facts") -> QWidget:
        lines = column(Line(facts.title, "strong"), Line(facts.about, "small"), spacing=0)
        if facts.trouble:
            lines.addWidget(label(facts.trouble, "error" if facts.look == "failed" else "muted"))
        go = button(facts.verb, partial(self.conversation_wanted.emit, meeting.task.conversation))
        styled(go, "" if facts.verb == OPEN else "primary", f"{facts.verb} {facts.title}")
        go.setAccessibleDescription(dotted(facts.about, facts.trouble))
        line = row(picture(facts.look), lines, go, spacing=10, margins=(14, 10, 10, 10))
        line.setStretch(1, 1)
        return frame(line, "card")


class Facts(NamedTuple):
    title: str
    look: str
    about: str
    trouble: str
    verb: str


def _facts(meeting: Followed, asks: bool) -> Facts:
    """`asks` holds also where it is a retry that waits for the person."""
    task, outcome = meeting.task, meeting.outcome
    review = task.question and task.question.review
    known = outcome or review
    title = known.title if known else reduce(str.removeprefix, OPENINGS, task.title)
    held = day(known.held) if known and known.held else when(task.created)
    if review:
        found = decisions(len(review.decisions)), actions(len(review.actions))
        return Facts(title, "unknown", dotted(held, tr("Waits for your review"), *found), "", tr("Review"))
    if task.state == "waiting" or asks:
        return Facts(title, "unknown", dotted(held, STATES["waiting"]), "", tr("Answer"))
    if task.state not in ENDED:
        awaited = tr("Waiting to try again") if outcome else tr("Waiting for the transcript")
        waits = awaited if task.wake_at else STATES[task.state]
        return Facts(title, "step", dotted(held, task.progress or waits), "", OPEN)
    if outcome:
        trouble = lacking(outcome)
        return Facts(title, "failed" if trouble else "allowed", dotted(held, achieved(outcome)), trouble, OPEN)
    if task.state == "done":
        return Facts(title, "skipped", dotted(held, tr("It had been followed up already")), "", OPEN)
    trouble = shortened(task.error or "", 200)
    state = tr("Not followed up") if task.state == "cancelled" else STATES[task.state]
    return Facts(title, PICTURES[task.state], dotted(held, state), trouble, OPEN)
