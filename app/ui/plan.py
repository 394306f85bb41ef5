"""A plan on its card, where the person rewords, adds, removes and reorders steps."""

import re
from functools import partial
from itertools import count

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QLineEdit, QPlainTextEdit

from app.base.language import tr
from app.base.phrases import in_a_row
from app.base.problem import Problem
from app.protocol.plans import PlanStep, renumbered
from app.ui.widgets import button, column, icon_button, label, row, styled


class StepRow(QFrame):
    def __init__(self, number: int, step: PlanStep) -> None:
        super().__init__()
        self.number = number
        self.text = styled(QPlainTextEdit(step.text), "", tr("Step {number}", number=number))
        self.text.setTabChangesFocus(True)
        self.text.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.after = styled(QLineEdit(), "", tr("Step {number} comes after", number=number))
        self.after.setPlaceholderText(tr("at once"))
        self.after.setToolTip(tr("The steps that must end first"))
        self.after.setFixedWidth(110)
        self.come_after(step.after)
        self.remove = icon_button("close", tr("Remove step {number}", number=number), None, size=16)
        place = label(f"{number}.", "muted")
        place.setFixedWidth(24)
        line = row(place, self.text, self.after, self.remove, spacing=6)
        for widget in (self.after, self.remove):
            line.setAlignment(widget, Qt.AlignmentFlag.AlignVCenter)
        self.setLayout(line)
        self._fit()

    @property
    def earlier(self) -> list[int]:
        return [int(each) for each in re.findall(r"\d{1,4}", self.after.text())]

    def come_after(self, numbers: list[int]) -> None:
        self.after.setText(tr("after {steps}", steps=in_a_row(map(str, numbers))) if numbers else "")

    def _fit(self) -> None:
        lines = max(1, int(self.text.document().size().height()))
        self.text.setFixedHeight(lines * (self.text.fontMetrics().lineSpacing() + 1) + 22)


class PlanEditor(QFrame):
    def __init__(self, plan: list[PlanStep]) -> None:
        super().__init__()
        self._rows: list[StepRow] = []
        self._numbers = count(1)
        self._lines = column(spacing=4)
        self.setLayout(column(self._lines, row(button(tr("Add a step"), self._add_last, "offer"), None), spacing=6))
        for step in plan:
            self._add(step)

    def plan(self) -> list[PlanStep]:
        for each in self._rows:
            if not re.fullmatch(r"(?i)(after|at once|and|立即|[\d\s,;.，、；。在第步和与之后])*", each.after.text()):
                raise Problem(tr("Give the numbers of the steps that step {number} comes after.", number=each.number))
        return renumbered([(each.number, each.text.toPlainText(), each.earlier) for each in self._rows])

    def _add(self, step: PlanStep) -> None:
        line = StepRow(next(self._numbers), step)
        line.remove.clicked.connect(partial(self._remove, line))
        self._rows.append(line)
        self._lines.addWidget(line)

    def _add_last(self) -> None:
        self._add(PlanStep(text="", after=[each.number for each in self._rows[-1:]]))
        self._rows[-1].text.setFocus()

    def _remove(self, line: StepRow, *_: object) -> None:
        """What came after it now comes after what it needed."""
        self._rows.remove(line)
        for other in self._rows:
            if line.number in other.earlier:
                other.come_after(sorted({*other.earlier, *line.earlier} - {line.number}))
        line.hide()
        line.deleteLater()
