"""One task in a conversation: its messages, and below them whatever it is doing or waiting for."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame, QProgressBar, QWidget

from app.base.language import tr
from app.protocol.conversations import Attachment, Entry
from app.protocol.tasks import ENDED, FOLLOW_UP, MINUTES, RETRY, SIGNALS, SIGNALS_EXPORT, Task
from app.ui.entries import StepLine, preview, widget_for
from app.ui.markdown import Markdown
from app.ui.meetings.desk import Desk, may_be_meeting
from app.ui.question import QuestionCard
from app.ui.theme import icon
from app.ui.widgets import Line, button, column, label, row, say, shortened
from app.ui.wishes import Wishes
from app.ui.words import PICTURES, when

if TYPE_CHECKING:
    from app.ui.meetings.asking import Asking
    from app.ui.meetings.following import Following
    from app.ui.meetings.review import ReviewCard

REQUESTS = ("chat", "plan", "team", "summary", MINUTES, FOLLOW_UP, RETRY, SIGNALS, SIGNALS_EXPORT)
REDRAW_MILLISECONDS = 60
CHARACTERS_A_MILLISECOND = 100
"""A longer draft takes longer to lay out, so it is redrawn less often."""


class Progress(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._words = Line(role="muted")
        self._bar = QProgressBar()
        self._bar.setTextVisible(False)
        self._bar.setAccessibleName(tr("Progress"))
        self._bar.setMaximumWidth(240)
        self.setLayout(column(self._words, self._bar, spacing=6, margins=(0, 2, 0, 6)))

    def follow(self, task: Task) -> None:
        queued = (
            tr("It was told to wait. It goes on: {wake_at}", wake_at=when(task.wake_at))
            if task.wake_at
            else tr("Waiting for its turn")
        )
        self.show_words(task.progress or (queued if task.state == "queued" else tr("Working")), task.share)
        self.setVisible(task.state in ("queued", "running"))

    def show_words(self, words: str, share: float | None = None) -> None:
        self._words.setText(f"{words}…" if share is None else f"{words} ({share:.0%})")
        self._bar.setRange(0, 0 if share is None else 1000)
        self._bar.setValue(round((share or 0) * 1000))


class Part(QFrame):
    """A child task, under its title: the steps that it takes, and on a click what it reported."""

    def __init__(self, wishes: Wishes) -> None:
        super().__init__()
        self._wishes = wishes
        self._report = ""
        self._opened: QWidget | None = None
        self._title = button("", self._toggle, "step", elided=True)
        self._steps, self._progress, self._ending = column(spacing=0), Progress(), label(role="error", selectable=True)
        self._lines = column(self._steps, self._progress, self._ending, spacing=2, margins=(22, 0, 0, 0))
        self.setLayout(column(self._title, self._lines, spacing=0))

    def add(self, entry: Entry) -> None:
        if entry.message.role == "tool":
            self._steps.addWidget(StepLine(entry, self._wishes))

    def follow(self, task: Task) -> None:
        self._report = task.answer or ""
        self._title.setText(task.title.replace("&", "&&"))
        self._title.setAccessibleName(task.title)
        self._title.setIcon(icon(PICTURES.get(task.state, "step")))
        self._progress.follow(task)
        say(self._ending, shortened(task.error or "", 400) if task.state == "failed" else "")

    def _toggle(self) -> None:
        if self._opened:
            self._opened.setVisible(self._opened.isHidden())
        elif self._report:
            self._opened = preview(self._report, tr("Report of: {title}", title=self._title.accessibleName()))
            self._lines.addWidget(self._opened)


class Turn(QFrame):
    answered = Signal(object, object)
    """The `Question` and the `Answer`."""
    undo_wanted = Signal()
    retry_wanted = Signal(bool)
    """Whether with a stronger model."""
    opened = Signal()
    """There is a `top`."""

    def __init__(self, wishes: Wishes, desk: Desk) -> None:
        super().__init__()
        self._wishes, self._desk = wishes, desk
        self.card: QuestionCard | ReviewCard | Asking | None = None
        self._entry_ids: set[int] = set()
        self._files: list[Attachment] = []
        self._following: Following | None = None
        self._closing: QWidget | None = None
        self._failures: list[str] = []
        self._draft = ""
        self._streamed: Markdown | None = None
        self._entries = column(spacing=4)
        self._progress = Progress()
        self._ending = label(role="error", selectable=True)
        self._undo = button(tr("Undo its changes"), self.undo_wanted.emit, "step", "undo")
        self._retry = button(tr("Retry"), lambda: self.retry_wanted.emit(False), "", "retry")
        self._stronger = button(tr("Ask a stronger model"), lambda: self.retry_wanted.emit(True), "step", "up")
        self._keep = button(
            tr("Save as a skill"), lambda: wishes.keep.emit(self._task.id if self._task else ""), "step", "skill"
        )
        self._meeting = button(
            tr("Follow up as a meeting"), lambda: desk.follow_up_wanted.emit(self._files[0]), "step", "meeting"
        )
        self._worked = False
        self._task: Task | None = None
        actions = row(self._retry, self._stronger, self._undo, self._keep, self._meeting, None, spacing=14)
        self._lines = column(self._entries, self._progress, self._ending, actions, spacing=6)
        self.setLayout(self._lines)
        for widget in (
            self._progress,
            self._ending,
            self._undo,
            self._retry,
            self._stronger,
            self._keep,
            self._meeting,
        ):
            widget.hide()
        self._redraw = QTimer(self, singleShot=True)
        self._redraw.timeout.connect(self._show_draft)

    @property
    def top(self) -> QWidget | None:
        """A meeting's review and its outcome are read from their beginning, however long they are."""
        if self.card:
            return self.card if self.card.question.review else None
        return self._following if self._following and self._following.outcome else None

    def add(self, entry: Entry) -> None:
        if entry.id in self._entry_ids:
            return
        self._entry_ids.add(entry.id)
        if entry.step == "request":
            self._files = entry.attachments
        if entry.message.role == "assistant":
            self._draft = ""
            self._show_draft()
        elif entry.outcome != "allowed" and entry.message.role == "tool":
            self._failures += entry.message.text.splitlines()
        self._worked |= bool(entry.message.calls)
        if widget := widget_for(entry, self._wishes):
            self._entries.addWidget(widget)
            if entry.step == "outcome":
                self._closing = widget
                self._say_once()

    def add_part(self) -> Part:
        part = Part(self._wishes)
        self._entries.addWidget(part)
        return part

    def write(self, at: int, text: str) -> None:
        self._draft = self._draft[:at] + text
        if not self._redraw.isActive():
            self._redraw.start(REDRAW_MILLISECONDS + len(self._draft) // CHARACTERS_A_MILLISECOND)

    def offer_retry(self, last: bool, stronger: bool) -> None:
        state = self._task.state if last and self._task and self._task.kind in REQUESTS else ""
        run_failed = last and self._task and self._task.staff and self._task.state == "failed"  # an agent's, on an item
        self._retry.setVisible(state == "failed" or bool(run_failed))
        self._keep.setVisible(state == "done" and (self._worked or bool(self.findChild(Part))))
        asked = self._task and self._task.kind not in (FOLLOW_UP, RETRY)  # no model has a part in what was sent
        self._stronger.setVisible(bool(stronger and asked) and state in ("done", "failed"))

    def follow(self, task: Task) -> None:
        self._task = task
        if task.draft != self._draft:
            self.write(0, task.draft)
        self._progress.follow(task)
        if task.state == "queued" and self.findChild(Part):  # its children show the progress
            self._progress.hide()
        sends = task.kind in (FOLLOW_UP, RETRY)  # undo would take back the minutes alone
        self._undo.setVisible(task.undoable and task.state in ENDED and not sends)
        if task.kind == RETRY and task.state == "done":  # what came of it shows in its follow-up's outcome
            self.hide()
        unsaid = [line for line in (task.error or "").splitlines() if line not in self._failures]
        say(self._ending, "\n".join([tr("Stopped."), *unsaid] if task.state == "cancelled" else unsaid))
        if task.kind == FOLLOW_UP:
            self._follow_meeting(task)
        if self.card and self.card.question != task.question:
            self.card.hide()
            self.card.deleteLater()
            self.card = None
        if (question := task.question) and not self.card:
            self.card = self._desk.card(task) or QuestionCard(question, bool(task.staff))
            self._lines.addWidget(self.card)
            if isinstance(self.card, QuestionCard):
                self.card.answered.connect(lambda answer: self.answered.emit(question, answer))
            else:
                self.opened.emit()
        self._meeting.setVisible(task.kind == "summary" and bool(may_be_meeting(self._files)))

    def _follow_meeting(self, task: Task) -> None:
        if not self._following:
            from app.ui.meetings.following import Following

            self._following = Following(self._desk, self._wishes, task, next(iter(self._files), None))
            self._following.conversation_wanted.connect(self._desk.conversation_wanted)
            self._following.told.connect(self._say_once)
            self._following.told.connect(self.opened)
            self._lines.addWidget(self._following)
        self._following.follow(task)

    def _say_once(self) -> None:
        if self._closing and self._following and self._following.outcome:
            self._closing.hide()

    def _show_draft(self) -> None:
        if self._draft.strip():
            if self._streamed is None:
                self._streamed = Markdown()
                self._lines.insertWidget(1, self._streamed)
            self._streamed.show_text(self._draft.strip())
        elif self._streamed:
            self._streamed.hide()
            self._streamed.deleteLater()
            self._streamed = None
