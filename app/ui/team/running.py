"""The latest run of a recipe: its progress and Stop, its question, or how it ended."""

from PySide6.QtWidgets import QFrame

from app.base.language import tr
from app.protocol.tasks import ENDED, CancelTask, Task
from app.ui.question import card_for
from app.ui.rows import Row, Rows
from app.ui.team.team import Team
from app.ui.turn import Progress
from app.ui.widgets import button, column, label, restyle, row, say, shortened, wrappable
from app.ui.words import STATES, when

MOST_LINES = 8


class Running(QFrame):
    def __init__(self, team: Team) -> None:
        super().__init__()
        self._team = team
        self.task: Task | None = None
        self._progress, self._question, self._ending = Progress(), Rows(), label(selectable=True)
        self._stop = button(tr("Stop"), self._cancel, "link")
        working = row(self._progress, self._stop)
        working.setStretch(0, 1)
        self.setLayout(column(working, self._question, self._ending, spacing=2))
        self.hide()

    def follow(self, task: Task | None) -> None:
        self.task = task
        if not task:
            self.hide()
            return
        self._progress.follow(task)
        self._stop.setVisible(task.state in ("queued", "running"))
        rows: dict[str, Row] = {}
        if task.question:
            rows["question"] = task.question, lambda: card_for(self._team.daemon, task) or label(STATES["waiting"])
        self._question.fill(rows)
        self._question.setVisible(bool(rows))
        said = [each for each in (task.error or task.answer or STATES[task.state]).splitlines() if each.strip()]
        words = "\n".join(shortened(each, 400) for each in said[:MOST_LINES])
        restyle(self._ending, "error" if task.state == "failed" else "small")
        say(
            self._ending,
            wrappable(tr("Last run, {created}: {words}", created=when(task.created), words=words))
            * (task.state in ENDED),
        )
        self.show()

    def _cancel(self) -> None:
        if self.task:
            self._team.daemon.call(CancelTask(id=self.task.id))
