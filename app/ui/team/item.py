"""One item: its text, status and assignee, what has happened on it, and a comment."""

from collections.abc import Callable
from functools import partial
from uuid import uuid4

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.events import Event, TaskChanged
from app.protocol.items import STATUSES, Board, Change, ChangeItem, GetBoard, GetItem, Item, ItemInFull, status_words
from app.ui.errand import Loading
from app.ui.growing import Growing
from app.ui.rows import Rows
from app.ui.team.fields import Pick, Whom, line, passage, titled
from app.ui.team.happenings import Happenings
from app.ui.team.team import Team
from app.ui.team.views import Sheet
from app.ui.team.words import started
from app.ui.widgets import button, card, column, frame, label, row, say, wrappable
from app.ui.words import dotted, when


class ItemSheet(Sheet):
    follows_tracker = True

    def __init__(self, team: Team, id: str) -> None:
        super().__init__(team, "")
        self._id = id
        self._item: Item | None = None
        self._editing: Item | None = None
        """As it was when its text was opened."""
        self._tried: ChangeItem | None = None
        self._board: Board | None = None
        self._listing = Loading(team.daemon)
        self._heading, self._text = label(role="strong", selectable=True), Rows()
        self._edit = button(tr("Edit the text"), self._begin_editing, "link")
        self._open = button(tr("Open in Paperclip"), self._open_there, "link")
        self._facts, self._hold = label(role="small"), label(role="error", selectable=True)
        self._reading = frame(column(self._heading, self._text, spacing=4, margins=(0, 0, 0, 4)))
        self._title = line(tr("Title"), enter=self._save_text)
        self._description = Growing("", tr("Description"), tr("What whoever does it must know"), lines=4)
        answers = row(button(tr("Save"), self._save_text, "primary"), button(tr("Cancel"), self._end_editing), None)
        self._writing = frame(column(self._title, self._description, answers))
        self._status, self._whom = Pick(tr("Status")), Whom(tr("Assignee"))
        self._status.activated.connect(self._move)
        self._whom.chosen.connect(self._assign)
        choices = row(titled(tr("Status"), self._status), titled(tr("Assignee"), self._whom), spacing=16)
        choices.setStretch(1, 1)
        facts = row(self._facts, self._open, self._edit, spacing=4)
        facts.setStretch(0, 1)
        self._card = card(self._reading, self._writing, choices, self._hold, facts)
        self._happenings = Happenings(team)
        self._comment = Growing("", tr("Comment"), tr("Write a comment"), most=6)
        self._wakes = label(role="small")
        sending = row(self._comment)
        sending.setStretch(0, 1)
        sending.addWidget(button(tr("Send"), self._send), 0, Qt.AlignmentFlag.AlignBottom)
        self.lay_out(self._card, self._listing, self._happenings, foot=column(sending, self._wakes, spacing=2))
        self.on_ctrl_enter(lambda: self._send() if self._comment.hasFocus() else self._save_text())
        for widget in (self._card, self._writing, self._wakes):
            widget.hide()

    @property
    def begun(self) -> bool:
        return bool(self._comment.toPlainText().strip() or self._editing)

    def refresh(self) -> None:
        self.loading.load(GetItem(id=self._id), tr("Opening the item"), self._show)
        if not self._board:
            self._listing.load(GetBoard(most=1), "", self._know, quiet=True)

    def outdated_by(self, event: Event) -> bool:
        return super().outdated_by(event) or (isinstance(event, TaskChanged) and bool(event.task.staff))

    def _know(self, board: Board) -> None:
        self._board = board
        self._show_choices()

    def _show(self, full: ItemInFull) -> None:
        self._item = item = full.item
        self.title.setText(item.label)
        self._heading.setText(item.title)
        text = item.description.strip()
        self._text.fill({"text": (text, partial(passage, text, tr("Text of the item")))} if text else {})
        self._facts.setText(
            dotted(
                tr("Added: {created}", created=when(item.created)), started(item), tr("Local only") * item.local_only
            )
        )
        say(self._hold, wrappable(full.hold))
        self._open.setVisible(QUrl(item.url).scheme() in ("http", "https"))
        open_to_it = ("todo", "in_progress", "in_review", *["blocked"] * self.team.own)
        wakes = item.assignee.kind == "agent" and item.status in open_to_it
        say(self._wakes, tr("A comment asks {name} to go on.", name=item.assignee.name) * wakes)
        self._happenings.follow(full)
        self._show_choices()
        self._card.show()

    def _show_choices(self) -> None:
        if item := self._item:
            self._status.offer({each: status_words(each) for each in STATUSES}, item.status)
            known = self._board.assignees if self._board else []
            self._whom.offer(known, None if self._whom.typing else item.assignee, typed=self.team.own)

    def _change(self, change: Change, words: str, then: Callable[[], object] = lambda: None) -> None:
        def done(item: Item) -> None:
            self._tried = None
            if self._item:
                self._item = self._item.model_copy(update={"status": item.status, "assignee": item.assignee})
            then()
            self.refresh()

        def failed() -> None:
            self._show_choices()
            self.refresh()

        if not self._tried or self._tried.change != change:
            self._tried = ChangeItem(id=self._id, change=change, key=uuid4().hex)
        self.doing.do(self._tried, words, done, failed)

    def _move(self) -> None:
        if self._item and (status := self._status.value) != self._item.status:
            self._change(Change(status=status, expected=(self._item.status,)), tr("Changing the status"))

    def _assign(self) -> None:
        def assigned() -> None:
            self._board = None  # which may have a new person
            self._whom.offer([], assignee, typed=self.team.own)
            if self._item and self._item.status == "backlog" and assignee.kind == "agent":
                self.doing.tell(tr("{name} starts once you move it from Backlog to To do.", name=assignee.name))

        try:
            assignee = self._whom.assignee
        except Problem as problem:
            self.doing.tell(str(problem), "error")
            return
        if self._item and (assignee.kind, assignee.id) != (self._item.assignee.kind, self._item.assignee.id):
            self._change(Change(assignee=assignee), tr("Assigning it"), assigned)

    def _send(self) -> None:
        def sent() -> None:
            if self._comment.toPlainText().strip() == text:
                self._comment.clear()
            self._happenings.show_end_in(self.scroller)

        if text := self._comment.toPlainText().strip():
            self._change(Change(comment=text), tr("Sending the comment"), sent)
        else:
            self.refuse(tr("Write the comment first."), self._comment)

    def _begin_editing(self) -> None:
        if item := self._item:
            self._editing = item
            self._title.setText(item.title)
            self._description.setPlainText(item.description)
            self._turn()
            self._title.setFocus()
            self.scroller.verticalScrollBar().setValue(0)

    def _end_editing(self) -> None:
        self._editing = None
        self._turn()
        self._edit.setFocus()

    def _turn(self) -> None:
        self._writing.setVisible(bool(self._editing))
        for widget in (self._reading, self._edit):
            widget.setHidden(bool(self._editing))

    def _save_text(self) -> None:
        """Only what the person changed is sent, so that it overwrites nothing else."""
        if not (old := self._editing):
            return
        if not (title := self._title.text().strip()):
            self.refuse(tr("An item needs a title."), self._title)
            return
        change = Change(
            title=None if title == old.title else title,
            description=self._description.toPlainText() if self._description.document().isModified() else None,
        )
        if change == Change():
            self._end_editing()
        else:
            self._change(change, tr("Saving the text"), self._end_editing)

    def _open_there(self) -> None:
        if self._item:
            QDesktopServices.openUrl(QUrl(self._item.url))
