"""The card on which the person answers a task: an approval, a cut-off call, a plan, a sign-in, a server's question."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePath

from PySide6.QtCore import Signal
from PySide6.QtGui import QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QFrame, QWidget

from app.base.language import tr, tr_as
from app.base.phrases import sentences
from app.base.problem import Problem
from app.protocol.tasks import Answer, AnswerQuestion, CallCard, Choice, Effect, Question, Task
from app.ui.daemon import Daemon
from app.ui.diff import DiffColours, HeadedChanges, readable
from app.ui.entries import PREVIEW_LINES, preview
from app.ui.plan import PlanEditor
from app.ui.theme import STRONG
from app.ui.widgets import Folding, button, choose_folder, column, label, say, styled, wrappable

WORDS: dict[str, dict[Choice, str]] = {
    "approval": {
        "once": tr("Allow once"),
        "task": tr("For this task"),
        "schedule": tr("For this schedule"),
        "always": tr("Always"),
        "no": tr_as("refusal", "No"),
    },
    "unknown": {"once": tr("Run it again"), "no": tr("Go on without it")},
    "folder": {"once": tr("Choose a folder…"), "no": tr_as("refusal", "No")},
    "limit": {"once": tr("Go on"), "no": tr("Stop here")},
    "budget": {"once": tr("Go on"), "no": tr("Stop here")},
    "plan": {"once": tr("Run this plan"), "no": tr_as("refusal", "No")},
    "rollback": {"once": tr("Undo it"), "no": tr("Keep the changes")},
    "signin": {"once": tr("Sign in"), "no": tr("Go on without it")},
    "token": {"once": tr("Enter it"), "no": tr("Go on without it")},
    "form": {"once": tr("Send"), "no": tr("Decline")},
    "ways": {"once": tr("Apply"), "no": tr("Decline")},
    "page": {"once": tr("Open the page"), "no": tr("Decline")},
}
MOST_PLACES = 4
TALL_LINES = 24
SPACING = 8


class QuestionCard(QFrame):
    answered = Signal(object)
    edit_wanted = Signal()
    """Of a change to the team's directives."""

    def __init__(self, question: Question, named: bool = False) -> None:
        """`named` is whether one of the team's agents asks."""
        super().__init__()
        self.question = question
        lines = column(spacing=6, margins=(16, 14, 16, 14))
        self._plan = PlanEditor(question.plan) if question.plan else None
        self._problem = label(role="error")
        self._form = None
        if question.form:
            from app.ui.form import FormEditor

            self._form = FormEditor(question.form)
            lines.addWidget(label(tr("{connector} asks", connector=question.form.connector), "strong"))
        if question.kind not in ("approval", "unknown"):
            for part in filter(None, [label(wrappable(question.reason)), self._plan, self._form, self._problem]):
                lines.addWidget(part)
            self._problem.hide()
            if question.difference:
                lines.addLayout(column(*_listed(readable(question.difference), tr("What changes"), HeadedChanges)))
        else:
            for call in question.calls:
                for widget in _describe(call):
                    lines.addWidget(widget)
            lines.addWidget(
                label(wrappable(sentences(*dict.fromkeys(call.reason for call in question.calls))), "muted")
            )
        wants_token, wants_page = question.lack and question.lack.kind == "token", question.form and question.form.url
        words = WORDS["token" if wants_token else "page" if wants_page else question.kind]
        if question.credit and question.credit.department:
            words = {**words, "once": tr("Try again")}
        if question.kind == "approval" and all(call.effect is Effect.CONFIGURE for call in question.calls):
            words = {"once": tr("Set it up"), "no": tr_as("refusal", "No")}
        if question.kind == "approval" and all(call.for_the_task for call in question.calls):
            words = {**words, "once": tr("Allow")}
        if question.kind == "approval" and named:
            words = {**words, "always": tr("Always, for this agent")}
        buttons = [
            button(words[choice], partial(self._choose, choice), "" if at else "primary")
            for at, choice in enumerate(question.choices)
        ]
        if question.kind == "ways":
            buttons.insert(1, button(tr("Edit first…"), self.edit_wanted.emit))
        for each in buttons:
            each.ensurePolished()
        lines.addSpacing(6)
        lines.addWidget(
            Folding(*buttons, None, needs=sum(each.sizeHint().width() + SPACING for each in buttons), spacing=SPACING)
        )
        styled(self, "question", tr("Deskhand needs your answer")).setLayout(lines)
        self.setAccessibleDescription(question.reason)
        self.setFocusProxy(buttons[0])

    def enter(self) -> None:
        self.setFocus()

    def _choose(self, choice: Choice) -> None:
        if self.question.kind != "folder" or choice == "no":
            try:
                plan = self._plan.plan() if self._plan and choice != "no" else None
                values = self._form.accept() if self._form and choice != "no" else {}
                self.answered.emit(Answer(choice=choice, plan=plan, values=values))
            except Problem as problem:
                say(self._problem, str(problem))
            return
        dialog = choose_folder(self, tr("Choose a folder"))
        dialog.fileSelected.connect(lambda folder: self.answered.emit(Answer(choice=choice, folder=folder)))


def card_for(daemon: Daemon, task: Task) -> QuestionCard | None:
    """For answering outside the chat. A meeting's review has a card of its own, from `meetings.desk`."""
    if not (question := task.question) or question.review:
        return None
    card = QuestionCard(question, bool(task.staff))
    card.answered.connect(lambda answer: send_answer(daemon, card, question, answer))
    return card


def send_answer(
    daemon: Daemon,
    parent: QWidget,
    question: Question,
    answer: Answer,
    otherwise: Callable[[str], object] | None = None,
) -> None:
    if question.lack and answer.choice != "no":
        from app.ui.signin import supply

        supply(daemon, question.lack, parent)
    else:
        daemon.call(AnswerQuestion(id=question.id, answer=answer), otherwise=otherwise)


def _describe(call: CallCard) -> list[QWidget]:
    widgets: list[QWidget] = [label(call.title, "strong")]
    places, kinds = call.places, {each.kind for each in call.targets}
    on_files = kinds <= {"file", "folder", "project", "destination"} and bool(kinds & {"file", "folder"})
    if on_files:  # such as in a synced folder, whose project gets them
        further = [each.name for each in call.targets if each.kind not in ("file", "folder")]
        widgets += [label(wrappable(name), "small") for name in further]
        places = [name for name in places if name not in further]
    if len(places) <= MOST_PLACES or not on_files:
        widgets += [label(wrappable(name), "small") for name in places]
    else:
        folders = list(dict.fromkeys(str(PurePath(each).parent) for each in places))
        if len(folders) <= MOST_PLACES and all(PurePath(each).name in call.preview for each in places):
            widgets += [label(wrappable(tr("In {folder}", folder=each)), "small") for each in folders]
        else:
            widgets += _listed("\n".join(places), tr("Files of: {title}", title=call.title), None, MOST_PLACES)
    if call.diff and call.preview:
        widgets += _listed(readable(call.preview), tr("Preview of: {title}", title=call.title), DiffColours)
    elif call.preview:
        widgets += _listed(call.preview, tr("Preview of: {title}", title=call.title), Headings if on_files else None)
    return widgets


def _listed(text: str, name: str, look: type[QSyntaxHighlighter] | None, most: int = PREVIEW_LINES) -> list[QWidget]:
    """A box that says so where it shows only the beginning, and can be made taller."""
    box, lines = preview(text, name), len(text.splitlines())
    if look:
        look(box.document())
    if lines <= most:
        return [box]

    def show(count: int) -> None:
        box.setFixedHeight(box.height() + (count - shown[0]) * (box.fontMetrics().lineSpacing() + 1))
        shown[0] = count
        more.setText(tr("Show more of the {lines:,} lines", lines=lines) if count == most else tr("Show less"))
        more.setAccessibleName(more.text())

    shown = [min(lines, PREVIEW_LINES)]
    more = button("", lambda: show(min(lines, TALL_LINES) if shown[0] == most else most), "step")
    show(most)
    return [box, more]


class Headings(QSyntaxHighlighter):
    """In a list of files, a line with indented ones under it says where they go."""

    def highlightBlock(self, text: str) -> None:
        if not text.startswith(" ") and self.currentBlock().next().text().startswith("    "):
            look = QTextCharFormat()
            look.setFontWeight(STRONG)
            self.setFormat(0, self.currentBlock().length(), look)
