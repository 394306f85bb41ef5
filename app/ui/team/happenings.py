"""An item's comments and runs, in the order of their times."""

from datetime import datetime
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from app.base.language import tr, tr_later
from app.protocol.items import Attempt, Comment, ItemInFull
from app.ui.rows import Row, Rows
from app.ui.team.fields import passage
from app.ui.team.team import Team
from app.ui.widgets import Line, button, column, frame, label, picture, row, shortened, styled, wrappable
from app.ui.words import PICTURES, captioned, dotted, when

AT_A_TIME = 30
RUNS = {
    "queued": tr_later("{agent} is about to start"),
    "running": tr_later("{agent} is working"),
    "waiting": tr_later("{agent} needs your answer"),
    "done": tr_later("{agent} ended a run"),
    "failed": tr_later("{agent} failed"),
    "cancelled": tr_later("{agent} was stopped"),
}
CAUSES = {
    "assigned": tr("After the assignment"),
    "comment": tr("After a comment"),
    "tracker": tr("Started by the tracker"),
}
AUTHORS = {"agent": tr("Agent"), "deskhand": tr("Automatic"), "tracker": tr("By the tracker")}


class Happenings(QFrame):
    def __init__(self, team: Team) -> None:
        super().__init__()
        self._team = team
        self._full: ItemInFull | None = None
        self._left_out: int | None = None
        """How many of the earliest. New ones push none of those on show away."""
        self._scroller: QScrollArea | None = None
        self._earlier, self._rows = button(tr("Show earlier ones"), self._show_earlier, "link"), Rows()
        self._empty = label(tr("No comments or runs yet."), "muted")
        self.setLayout(column(self._empty, self._earlier, self._rows))
        self._earlier.hide()
        self._empty.hide()

    def follow(self, full: ItemInFull) -> None:
        self._full = full
        timed: list[tuple[datetime, str, Row]] = [
            (each.time, f"comment {each.id}", (each, partial(_comment, each))) for each in full.comments
        ]
        timed += [(each.created, f"run {each.id}", (each, partial(self._run, each))) for each in full.attempts]
        timed.sort(key=lambda each: each[0])
        if self._left_out is None:
            self._left_out = max(0, len(timed) - AT_A_TIME)
        self._rows.fill({key: made for _, key, made in timed[self._left_out :]})
        self._earlier.setVisible(bool(self._left_out))
        self._empty.setHidden(bool(timed))
        if scroller := self._scroller:
            self._scroller, bar = None, scroller.verticalScrollBar()
            QTimer.singleShot(50, self, lambda: bar.setValue(bar.maximum()))  # once the new one has its height

    def show_end_in(self, scroller: QScrollArea) -> None:
        """After the next `follow`."""
        self._scroller = scroller

    def _show_earlier(self) -> None:
        if self._full and self._left_out:
            self._left_out = max(0, self._left_out - AT_A_TIME)
            self.follow(self._full)

    def _run(self, run: Attempt) -> QWidget:
        words = tr(RUNS[run.state], agent=shortened(run.agent, 60))
        lines = column(
            Line(dotted(words, when(run.ended or run.started or run.created), CAUSES[run.cause]), "muted"), spacing=0
        )
        if run.error:
            lines.addWidget(
                label(
                    wrappable(shortened(run.error, 400)), "error" if run.state == "failed" else "small", selectable=True
                )
            )
        line = row(picture(PICTURES.get(run.state, "step")), lines, margins=(14, 0, 4, 0))
        line.setStretch(1, 1)
        if run.conversation:
            verb, look = (tr("Answer"), "primary") if run.state == "waiting" else (tr("See its steps"), "link")
            go = button(verb, partial(self._team.conversation_wanted.emit, run.conversation))
            line.addWidget(styled(go, look, captioned(verb, words)))
        return frame(line)


def _comment(comment: Comment) -> QWidget:
    head = Line(dotted(shortened(comment.author, 60), AUTHORS.get(comment.by), when(comment.time)), "small")
    text = passage(comment.text.strip(), tr("Comment by {author}", author=shortened(comment.author, 60)))
    return frame(column(head, text, spacing=2, margins=(14, 8, 14, 8)), "card")
