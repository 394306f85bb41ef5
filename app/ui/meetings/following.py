"""What stands under a follow-up in its conversation: what came of it, and the other things to do with its file."""

from datetime import datetime
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QFrame

from app.base.language import tr
from app.protocol.conversations import Attachment
from app.protocol.events import Event, TaskChanged
from app.protocol.meetings import RETRY, FollowUpAgain, GetEarlier, GetOutcome, Outcome, RetryFailed
from app.protocol.tasks import ENDED, CancelTask, Task
from app.ui.errand import Doing, Loading
from app.ui.file_card import FileCard
from app.ui.meetings.outcome import NoticePart, Retrying, TasksPart
from app.ui.page import GATHER_MILLISECONDS
from app.ui.rows import Row, Rows
from app.ui.widgets import button, card, column, label, reword, row, wrappable
from app.ui.wishes import Wishes

if TYPE_CHECKING:
    from app.ui.meetings.desk import Desk


class Following(QFrame):
    conversation_wanted = Signal(str)
    told = Signal()
    """The outcome is on show, so the task's closing message would say it twice."""

    def __init__(self, desk: "Desk", wishes: Wishes, task: Task, file: Attachment | None) -> None:
        super().__init__()
        self._desk, self._wishes, self._task, self._file = desk, wishes, task, file
        self.outcome: Outcome | None = None
        self._known = False
        self._retrying = False
        self._tried = {False: "", True: ""}
        """When the tasks, and the notice, were last tried again from here."""
        self._rows, self._loading, self._doing = Rows(), Loading(desk.daemon), Doing(desk.daemon)
        self._summary = button("", self._summarise, "step", "text")
        self._again = button("", self._follow_up_again, "step", "meeting")
        self._earlier: Task | None = None
        self._open = button("", lambda: self._go_to(self._earlier), "primary")
        self._asking = Loading(desk.daemon)
        others = row(self._open, self._again, self._summary, None, spacing=14)
        self.setLayout(column(self._rows, self._loading, self._asking, self._doing, others, spacing=6))
        self._soon = QTimer(self, singleShot=True, interval=GATHER_MILLISECONDS)
        self._soon.timeout.connect(self._fetch)
        desk.daemon.happened.connect(self._on_event)
        desk.daemon.connected.connect(self._catch_up)
        self._show_ways()
        self._fetch()

    def follow(self, task: Task) -> None:
        moved, self._task = task.state != self._task.state, task
        if moved or self.outcome:
            self._fetch_soon()
        self._show_ways()

    def _on_event(self, event: Event) -> None:
        task = event.task if isinstance(event, TaskChanged) else None
        if task and task.kind == RETRY and task.conversation == self._task.conversation:
            self._retrying = task.state not in ENDED
            self._fetch_soon()

    def _catch_up(self) -> None:
        self._retrying = False  # its end may have been missed, and the daemon refuses a second one anyway
        self._fetch()

    def _fetch_soon(self) -> None:
        if not self._soon.isActive():
            self._soon.start()

    def _fetch(self) -> None:
        self._loading.load(GetOutcome(id=self._task.id), "", self._show, quiet=True)

    def _show(self, outcome: Outcome | None) -> None:
        self.outcome, self._known = outcome, True
        self._show_ways()
        if not outcome:
            if self._task.state in ENDED:
                self._asking.load(GetEarlier(id=self._task.id), "", self._show_earlier, quiet=True)
            return
        do = self._retry if self._task.state in ENDED and not self._retrying else None
        tasks, notice = (
            Retrying(do, time and (tr("Trying again…") if self._retrying else tr("Tried again at {time}.", time=time)))
            for time in self._tried.values()
        )
        rows: dict[str, Row] = {}
        if outcome.tasks_to and outcome.actions:
            rows["tasks"] = (
                (outcome.actions, tasks),
                lambda: card(TasksPart(outcome, tasks, self._desk.item_wanted.emit)),
            )
        rows["notice"] = (outcome.notice, outcome.notice_text, notice), lambda: card(NoticePart(outcome, notice))
        if made := outcome.minutes and outcome.minutes.model_copy(update={"preview": ""}):
            rows["minutes"] = made, partial(FileCard, made, self._wishes)
        if notes := wrappable("\n".join(outcome.notes)):
            rows["notes"] = notes, partial(label, notes, "small", selectable=True)
        self._rows.fill(rows)
        self.told.emit()

    def _show_ways(self) -> None:
        state, file = self._task.state, self._file
        self._rows.setVisible(bool(self.outcome))
        unsent = self._known and not self.outcome and state != "cancelled"
        reword(self._summary, tr("Summarise instead") if file and unsent else "")
        reword(
            self._again, tr("Follow up again") if state == "done" or (state == "cancelled" and not self.outcome) else ""
        )
        reword(self._open, tr("Open that follow-up") if self._earlier else "")

    def _show_earlier(self, earlier: Task | None) -> None:
        self._earlier = earlier
        self._show_ways()

    def _follow_up_again(self) -> None:
        self._doing.do(FollowUpAgain(id=self._task.id), tr("Starting the follow-up"), self._go_to)

    def _go_to(self, task: Task | None) -> None:
        if task and self.isVisible():
            self.conversation_wanted.emit(task.conversation)

    def _retry(self, numbers: list[int], notice: bool) -> None:
        def begun(_: Task) -> None:
            self._tried = dict.fromkeys(self._tried, "") | {notice: f"{datetime.now().astimezone():%H:%M}"}
            self._fetch_soon()

        self._doing.do(RetryFailed(id=self._task.id, actions=numbers, notice=notice), tr("Trying again"), begun)

    def _summarise(self) -> None:
        if self._task.state not in ENDED:
            self._desk.daemon.call(CancelTask(id=self._task.id))
        self._desk.summary_wanted.emit(self._file)
