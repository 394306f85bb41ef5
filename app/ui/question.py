"""The card in the flow on which the person approves calls, settles a cut-off one or names a folder."""

import re
from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal
from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextCharFormat
from PySide6.QtWidgets import QFileDialog, QFrame, QWidget

from app.protocol.tasks import Answer, CallCard, Choice, Question
from app.ui.entries import preview
from app.ui.widgets import button, column, label, row, styled

WORDS: dict[str, dict[Choice, str]] = {
    "approval": {"once": "Allow once", "task": "For this task", "always": "Always", "no": "No"},
    "unknown": {"once": "Run it again", "no": "Go on without it"},
    "folder": {"once": "Choose a folder…", "no": "No"},
}
ADDED, REMOVED = QColor(46, 160, 100, 50), QColor(220, 70, 60, 50)


class QuestionCard(QFrame):
    answered = Signal(object)

    def __init__(self, question: Question) -> None:
        super().__init__()
        self.question = question
        lines = column(spacing=6, margins=(16, 14, 16, 14))
        if question.kind == "folder":
            lines.addWidget(label(question.reason))
        else:
            for call in question.calls:
                for widget in _describe(call):
                    lines.addWidget(widget)
            lines.addWidget(label(" ".join(dict.fromkeys(call.reason for call in question.calls)), "muted"))
        buttons = [
            button(WORDS[question.kind][choice], partial(self._choose, choice), "primary" if choice == "once" else "")
            for choice in question.choices
        ]
        lines.addLayout(row(*buttons, None, margins=(0, 6, 0, 0)))
        styled(self, "question", "Deskhand needs your answer").setLayout(lines)
        self.setAccessibleDescription(question.reason)
        self.setFocusProxy(buttons[0])

    def _choose(self, choice: Choice) -> None:
        if self.question.kind != "folder" or choice == "no":
            self.answered.emit(Answer(choice=choice))
            return
        dialog = QFileDialog(self, "Choose a folder", str(Path.home()))
        dialog.setFileMode(QFileDialog.FileMode.Directory)
        dialog.setOption(QFileDialog.Option.ShowDirsOnly)
        dialog.fileSelected.connect(lambda folder: self.answered.emit(Answer(choice=choice, folder=folder)))
        dialog.open()


def _describe(call: CallCard) -> list[QWidget]:
    widgets: list[QWidget] = [label(call.title, "strong")]
    # A zero-width space after each slash lets a long path wrap, so that all of it shows.
    names = (target.name.replace("/", "/\u200b").replace("\\", "\\\u200b") for target in call.targets if target.name)
    widgets += [label(name, "small") for name in names]
    if call.preview:
        box = preview(_readable(call.preview) if call.diff else call.preview, f"Preview of: {call.title}")
        if call.diff:
            DiffColours(box.document())
        widgets.append(box)
    return widgets


def _readable(diff: str) -> str:
    """For people who have never seen a diff."""
    diff = re.sub(r"(?m)^([-+ ])", r"\1  ", diff)
    return re.sub(r"(?m)^@@ -\S+ \+(\d+)\S* @@", r"From line \1:", diff).removeprefix("From line 1:\n")


class DiffColours(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        if colour := {"+": ADDED, "-": REMOVED}.get(text[:1]):
            look = QTextCharFormat()
            look.setBackground(colour)
            self.setFormat(0, self.currentBlock().length(), look)
