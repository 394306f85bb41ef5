"""The two questions that can follow a review: whom a name means, and whether something has arrived."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFrame, QWidget

from app.base.language import tr
from app.protocol.forms import Form
from app.protocol.tasks import Answer, AnswerQuestion, Question
from app.ui.errand import Doing
from app.ui.meetings.fields import narrow
from app.ui.widgets import Choice, Folding, Line, button, column, label, shortened, styled, wrappable

if TYPE_CHECKING:
    from app.ui.meetings.desk import Desk

OURS = "Deskhand"
"""In place of a connector, whose own questions keep the ordinary card and its caution."""


class Asking(QFrame):
    def __init__(
        self, desk: "Desk", question: Question, parts: list[QWidget], answers: dict[str, Callable[[], Answer]]
    ) -> None:
        super().__init__()
        self.question, self._desk = question, desk
        self._doing = Doing(desk.daemon)
        buttons = [
            button(words, partial(self._send, answer), "" if at else "primary")
            for at, (words, answer) in enumerate(answers.items())
        ]
        foot = Folding(*buttons, None, needs=400, spacing=8)
        lines = column(*parts, self._doing, foot, spacing=8, margins=(16, 14, 16, 14))
        styled(self, "question", tr("Deskhand needs your answer")).setLayout(lines)
        self.setAccessibleDescription(question.reason)
        self.setFocusProxy(self.findChild(Choice) or buttons[0])

    def enter(self) -> None:
        self.setFocus()

    def _send(self, answer: Callable[[], Answer]) -> None:
        self._desk.answered.emit()
        self._doing.do(AnswerQuestion(id=self.question.id, answer=answer()), tr("Sending your answer"))


def asking(desk: "Desk", question: Question) -> Asking | None:
    if (form := question.form) and form.connector == OURS:
        return _who(desk, question, form)
    return _arrived(desk, question) if question.kind == "unknown" else None


def _who(desk: "Desk", question: Question, form: Form) -> Asking:
    parts: list[QWidget] = [label(tr("Who is meant?"), "strong"), label(wrappable(question.reason))]
    choices = {}
    for field in form.fields:
        choices[field.name] = choice = narrow(styled(Choice(), "", field.title))
        for id, words in field.options.items():
            choice.addItem(shortened(words, 100), id)
        choice.setCurrentIndex(choice.findData(field.default))
        parts += [label(wrappable(field.title), "muted"), choice]

    def answer() -> Answer:
        return Answer(choice="once", values={name: each.currentData() for name, each in choices.items()})

    return Asking(desk, question, parts, {tr("Create the tasks"): answer})


def _arrived(desk: "Desk", question: Question) -> Asking:
    """The first button, which Enter presses, makes no second one."""
    parts: list[QWidget] = [label(tr("Has it arrived?"), "strong")]
    for call in question.calls:
        parts += [label(wrappable(call.preview), selectable=True), Line(" ".join(call.title.split()), "small")]
    answers = {
        tr("Do not send it again"): lambda: Answer(choice="no"),
        tr("It is not there: send it again"): lambda: Answer(choice="once"),
    }
    return Asking(desk, question, parts, answers)
