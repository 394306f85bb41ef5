"""The card on which the organiser reviews a meeting. Its one button approves the tasks and the notice."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QGuiApplication, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QPushButton, QVBoxLayout, QWidget

from app.base.language import tr
from app.protocol.minutes import Decision
from app.protocol.review import Item, Link
from app.protocol.tasks import Answer, AnswerQuestion, Choice, Question, Task
from app.ui.errand import Doing
from app.ui.markdown import offer_link
from app.ui.meetings.destinations import Destinations
from app.ui.meetings.draft import Action, Draft, Point
from app.ui.meetings.fields import Text
from app.ui.meetings.heading import Heading
from app.ui.meetings.points import INDENT, ActionRow, PointRow
from app.ui.meetings.words import actions, decisions
from app.ui.widgets import (
    Folding,
    button,
    clear,
    column,
    frame,
    label,
    reword,
    row,
    say,
    scroller_of,
    styled,
    tag,
    wrappable,
)

if TYPE_CHECKING:
    from app.ui.meetings.desk import Desk


NARROW = 340
BESIDE_THE_BUTTON = 200
INVITATION = tr("Click anything to change it. Nothing is sent before you agree below.")


class ReviewCard(QFrame):
    def __init__(self, desk: "Desk", task: Task, question: Question, draft: Draft) -> None:
        super().__init__()
        self.question = question
        self._desk, self._task, self._draft = desk, task, draft
        self._lines = column(margins=(12, 12, 12, 14))
        styled(self, "question", tr("Review of the meeting")).setLayout(self._lines)
        self.setAccessibleDescription(question.reason)
        draft.recounted.connect(self._recounted)
        self._build()

    def enter(self) -> None:
        """Takes the keyboard to the top, and from within the card to its button."""
        inside = self.isAncestorOf(self.window().focusWidget() or self.window()) and not self._go.hasFocus()
        _visit(self._go if inside else self._heading.title)

    def showEvent(self, event: QShowEvent) -> None:
        if self._revision != self._draft.revision:
            self._build()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._word_the_button()

    def _build(self) -> None:
        clear(self._lines)
        draft = self._draft
        self._revision = draft.revision
        self._decisions: list[PointRow] = []
        self._actions: list[PointRow] = []
        self._heading, destinations = Heading(draft), Destinations(draft)
        self._heading.edited.connect(self._edited)
        self._heading.title.left.connect(partial(self._move, self._heading.title))
        destinations.edited.connect(self._spread)
        destinations.connect_wanted.connect(self._desk.connectors_wanted)
        self._decision_lines, self._action_lines = column(spacing=0), column(spacing=8)
        self._more_decisions = button(tr("Add a decision"), self._add_decision, "link")
        self._more_actions = button(tr("Add an action"), self._add_action, "link")
        self._decision_count, self._action_count = tag("", "strong"), tag("", "strong")
        self._quotes = button(tr("Show all quotes"), self._toggle_quotes, "link")
        self._quotes.setCheckable(True)
        self._doing, self._remark = Doing(self._desk.daemon), label(role="caution")
        self._go = button("", partial(self._answer, "once"), "primary")
        reason = Folding(label(INVITATION, "small"), self._quotes, needs=NARROW, stretch=0, spacing=0)
        reason.setContentsMargins(7, 0, 0, 0)
        notes = [label(wrappable(note), "small", selectable=True) for note in draft.now.notes]
        self._no = button(tr("Send nothing"), partial(self._answer, "no"))
        self._no.setToolTip(tr("The minutes are saved, and you get the notice's text to paste"))
        foot = Folding(self._go, self._no, None, needs=NARROW + 60, spacing=8)
        body = column(
            self._heading,
            reason,
            styled(QFrame(), "rule"),
            _section(self._decision_count, self._decision_lines, self._more_decisions),
            _section(self._action_count, self._action_lines, self._more_actions),
            styled(QFrame(), "rule"),
            column(*notes, destinations, self._remark, self._doing, foot, spacing=10, margins=(7, 2, 4, 0)),
        )
        self._lines.addWidget(frame(body))
        self._quotes.setVisible(any(each.quote for each in [*draft.found.decisions, *draft.found.actions]))
        for decision in draft.decisions:
            self._show_decision(decision)
        for action in draft.actions:
            self._show_action(action)
        self._refresh()

    @property
    def _rows(self) -> list[PointRow]:
        return [*self._decisions, *self._actions]

    def _show_decision(self, decision: Point[Decision]) -> PointRow:
        line = PointRow(
            decision, tr("decision {number}", number=len(self._decisions) + 1), "•", tr("What was decided?")
        )
        return self._place(line, self._decisions, self._decision_lines)

    def _show_action(self, action: Action) -> PointRow:
        line = ActionRow(self._draft, action, len(self._actions) + 1, self._open)
        line.spread.connect(self._spread)
        return self._place(line, self._actions, self._action_lines)

    def _place(self, line: PointRow, rows: list[PointRow], lines: QVBoxLayout) -> PointRow:
        rows.append(line)
        lines.addWidget(line)
        line.refresh()
        line.edited.connect(self._edited)
        line.text.left.connect(partial(self._move, line.text))
        return line

    def _add_decision(self) -> None:
        self._draft.decisions.append(Point(Decision(text="", quote="")))
        self._begin(self._show_decision(self._draft.decisions[-1]))

    def _add_action(self) -> None:
        self._draft.actions.append(Action(Item(text="", quote="")))
        self._begin(self._show_action(self._draft.actions[-1]))

    def _begin(self, line: PointRow) -> None:
        line.show()
        _visit(line.text)
        self._edited()

    def _move(self, start: Text, step: int) -> None:
        """Never as far as a button, which a second Enter would press."""
        texts = [self._heading.title, *(each.text for each in self._rows if not each.point.dropped)]
        _visit(texts[max(0, min(texts.index(start) + step, len(texts) - 1))])

    def _toggle_quotes(self) -> None:
        reword(self._quotes, tr("Hide the quotes") if self._quotes.isChecked() else tr("Show all quotes"))
        for line in self._rows:
            line.show_quote(self._quotes.isChecked())

    def _open(self, link: Link, beside: QWidget) -> None:
        if link.url:
            offer_link(QUrl(link.url), beside, beside.mapToGlobal(beside.rect().bottomLeft()))
        elif project := self._desk.roster.projects.get(self._task.project or ""):
            from app.ui.projects.versions import open_file

            open_file(self._doing, project, link.title)
        else:
            self._desk.daemon.failed.emit(tr("{title} is in a project that you are no longer in.", title=link.title))

    def _recounted(self, problem: str) -> None:
        self._doing.tell(problem and tr("The deadlines could not be counted. {problem}", problem=problem), "error")
        for line in self._actions:
            line.refresh()
        self._refresh()

    def _spread(self) -> None:
        for line in self._actions:
            line.refresh()
        self._edited()

    def _edited(self) -> None:
        self._draft.revision += 1
        self._revision = self._draft.revision
        self._refresh()

    def _refresh(self) -> None:
        draft = self._draft
        self._heading.refresh()
        decided, to_do = sum(each.kept for each in draft.decisions), sum(each.kept for each in draft.actions)
        self._decision_count.setText(decisions(decided) or tr("No decisions"))
        self._action_count.setText(actions(to_do) or tr("No actions"))
        self._more_decisions.setEnabled(draft.has_room(draft.decisions))
        self._more_actions.setEnabled(draft.has_room(draft.actions))
        unsettled = sum(each.kept and each.unsettled for each in draft.actions) if draft.looked_up else 0
        say(
            self._remark, tr("Choose who is meant in {actions} first.", actions=actions(unsettled)) if unsettled else ""
        )
        self._word_the_button()
        self._no.setVisible(bool(draft.tasks_to or draft.notice_to))

    def _word_the_button(self) -> None:
        promise = self._draft.promise()
        cramped = self.fontMetrics().horizontalAdvance(promise) + BESIDE_THE_BUTTON > self.width()
        reword(self._go, self._draft.promise(broken=True) if cramped else promise)
        self._go.setAccessibleName(promise)

    def _answer(self, choice: Choice) -> None:
        QGuiApplication.inputMethod().commit()  # a click takes no focus, so words that are being composed would be lost
        for line in self._rows:
            line.complain()
        obstacles = (line.obstacle for line in self._rows if choice != "no" or line.point.fault)
        if obstacle := next(filter(None, obstacles), None):
            _visit(obstacle)
        elif self._draft.counting:  # the person has yet to see the dates
            self._draft.recount()
        else:
            self._send(Answer(choice=choice, review=self._draft.review()))

    def _send(self, answer: Answer) -> None:
        """It may wait for the daemon to start, and an edit in the meantime would not go with it."""

        def refused() -> None:
            self._draft.answered = False
            self.setEnabled(True)

        self._desk.answered.emit()
        self._draft.answered = True
        self.setEnabled(False)
        self._doing.do(AnswerQuestion(id=self.question.id, answer=answer), tr("Sending your answer"), otherwise=refused)


def _section(count: QWidget, lines: QVBoxLayout, more: QPushButton) -> QVBoxLayout:
    return column(row(count, margins=(7, 2, 0, 0)), lines, row(more, None, margins=(INDENT + 2, 0, 0, 0)), spacing=2)


def _visit(control: QWidget) -> None:
    """Once the layout has settled, so that one that was just added is found where it stands."""
    control.setFocus(Qt.FocusReason.OtherFocusReason)
    if area := scroller_of(control):
        QTimer.singleShot(30, control, partial(area.ensureWidgetVisible, control, 0, 70))
