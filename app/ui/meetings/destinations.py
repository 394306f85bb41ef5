"""Where a review's tasks, notice and minutes will go."""

from functools import partial
from pathlib import PurePath

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFileDialog, QFrame, QGridLayout, QHBoxLayout, QWidget

from app.base.language import tr
from app.base.phrases import sentences
from app.protocol.review import BOARD, Place
from app.ui.meetings.draft import Draft
from app.ui.meetings.fields import narrow
from app.ui.widgets import (
    Choice,
    Folding,
    Line,
    button,
    column,
    frame,
    label,
    row,
    say,
    shortened,
    styled,
    tag,
    tip,
    wrappable,
)

NO_TASKS = tr("Create no tasks")
TO_PASTE = tr("Give me the text to paste")


class Destinations(QFrame):
    edited = Signal()
    connect_wanted = Signal()

    def __init__(self, draft: Draft) -> None:
        super().__init__()
        self._draft = draft
        review = draft.now
        self._senders = {key: label(role="small") for key in ("tasks_to", "notice_to")}
        self._folder = label(role="small")
        self._file = Line()
        change = styled(button(tr("Change…"), self._pick, "link"), "link", tr("Change where the minutes go"))
        document = row(self._file, change)
        document.setStretch(0, 1)
        parts = {
            tr("Tasks"): self._choice("tasks_to", review.task_places, tr("Tasks go to"), NO_TASKS),
            tr("Notice"): self._choice("notice_to", review.notice_places, tr("Notice goes to"), TO_PASTE),
            tr("Minutes"): frame(document),
        }
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(14)
        grid.setVerticalSpacing(4)
        grid.setColumnStretch(1, 1)
        for at, (name, control) in enumerate(parts.items()):
            grid.addWidget(tag(name), at, 0)
            grid.addWidget(control, at, 1)
        grid.addWidget(self._folder, len(parts), 1)
        lines = column(grid, spacing=8)
        if not (review.task_places and review.notice_places):
            lines.addLayout(self._invitation())
        self.setLayout(lines)
        self._show()

    def _invitation(self) -> QHBoxLayout:
        review = self._draft.now
        if review.notice_places:
            words = tr("With WeCom's to-dos, each action becomes a task for its owner.")
        elif review.task_places:
            words = tr("With a Slack channel or a WeCom group, Deskhand posts the notice for you.")
        else:
            words = tr("With WeCom or Slack, Deskhand creates the tasks and posts the notice for you.")
        line = row(
            label(sentences(words, tr("Add it on the Connectors page; this card waits, with your edits.")), "small"),
            button(tr("Connect…"), self.connect_wanted.emit, "link"),
        )
        line.setStretch(0, 1)
        return line

    def _choice(self, key: str, places: list[Place], name: str, nowhere: str) -> QWidget:
        if not places:
            return label(
                tr("None, as nothing is connected for them") if key == "tasks_to" else tr("You get the text to paste")
            )
        choice = narrow(styled(Choice(), "", name))
        for place in places:
            choice.addItem(shortened(place.title, 100), place.id)
        choice.addItem(nowhere)
        ids = [place.id for place in places]
        chosen = getattr(self._draft.now, key)
        choice.setCurrentIndex(ids.index(chosen) if chosen in ids else len(ids))
        choice.activated.connect(lambda: self._set(key, choice.currentData()))
        self._senders[key].setMinimumWidth(90)
        return Folding(choice, self._senders[key], needs=300, stretch=1)

    def _pick(self) -> None:
        dialog = QFileDialog(self, tr("Save the minutes as"), self._draft.now.minutes_to, tr("Word documents (*.docx)"))
        dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)  # a name that is taken gets a number
        dialog.setDefaultSuffix("docx")
        dialog.fileSelected.connect(partial(self._set, "minutes_to"))
        dialog.open()

    def _set(self, key: str, value: str | None) -> None:
        self._draft.set(**{key: value})
        self._show()
        self.edited.emit()

    def _show(self) -> None:
        draft, path = self._draft, PurePath(self._draft.now.minutes_to)
        for remark, place in zip(self._senders.values(), (draft.tasks_to, draft.notice_to), strict=True):
            signed = place and (tr("as {sender}", sender=place.sender) if place.sender else tr("as you"))
            sender = tr("on the Team page") if place and place.id == BOARD else signed
            remark.setText(sender or tr("or choose where"))
        self._file.setText(path.name)
        self._file.setToolTip(tip(str(path)))
        say(self._folder, wrappable(tr("In {folder}", folder=path.parent)) if path.name else "")
