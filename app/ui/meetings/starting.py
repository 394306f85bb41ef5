"""Starting a follow-up from the window, and saying so where the meeting has had one."""

from collections.abc import Callable
from datetime import UTC, datetime

from PySide6.QtCore import SignalInstance
from PySide6.QtWidgets import QFrame

from app.base.language import tr
from app.protocol.meetings import FollowUp, IsMeeting
from app.protocol.tasks import Task
from app.ui.errand import Doing
from app.ui.meetings.desk import Desk
from app.ui.widgets import button, column, frame, icon_button, label, row
from app.ui.words import when


class Starter(QFrame):
    """It stands above the message box, and takes no room while it has nothing to say."""

    def __init__(self, desk: Desk, left: SignalInstance) -> None:
        """`left` comes when the person turns to another conversation, from which no late reply takes them back."""
        super().__init__()
        self._desk = desk
        self._visit = object()
        self._repeated = FollowUp()
        self._doing, self._words = Doing(desk.daemon), label()
        self._summary = button(tr("Summarise it"), self._summarise, "link")
        again = button(tr("Do it again"), lambda: self.start(self._repeated.model_copy(update={"again": True})), "link")
        dismiss = icon_button("close", tr("Dismiss"), self._forget, size=14)
        line = row(self._words, again, self._summary, dismiss, spacing=4, margins=(14, 6, 6, 6))
        line.setStretch(0, 1)
        self._note = frame(line, "bubble")
        self._note.hide()
        self.setLayout(column(self._note, self._doing, spacing=4))
        left.connect(self._leave)

    def recognise(self, request: FollowUp, summarise: Callable[[], object]) -> None:
        """A file of which that cannot be told is no meeting, and its summary says what is wrong."""
        (file,), visit = request.attachments, self._visit

        def known(meeting: bool) -> None:
            self._doing.tell("")
            self._start(request, visit, lambda: None) if meeting else summarise()

        self._forget()
        self._doing.wait(tr("Looking at {name}", name=file.name))
        self._desk.daemon.call(IsMeeting(path=file.path), known, lambda _: known(False))

    def start(self, request: FollowUp, otherwise: Callable[[], object] = lambda: None) -> None:
        self._start(request, self._visit, otherwise)

    def present(self, request: FollowUp, task: Task, asked: datetime) -> None:
        """A task that is older than the request is the run that the meeting had already."""
        self._desk.conversation_wanted.emit(task.conversation)
        if task.created < asked and not request.again:
            self._repeated = request
            self._words.setText(
                tr("This meeting already has a follow-up ({created}). Here it is.", created=when(task.created))
            )
            self._summary.setVisible(bool(request.attachments))
            self._note.show()

    def _start(self, request: FollowUp, visit: object, otherwise: Callable[[], object]) -> None:
        def started(task: Task) -> None:
            if visit is self._visit:
                self.present(request, task, asked)

        asked = datetime.now(UTC)
        self._doing.do(request, tr("Starting the follow-up"), started, otherwise)

    def _leave(self) -> None:
        self._visit = object()
        self._forget()

    def _forget(self) -> None:
        self._note.hide()
        self._doing.forget()

    def _summarise(self) -> None:
        self._forget()
        self._desk.summary_wanted.emit(self._repeated.attachments[0])
