"""A report drawn: one person's, a department's or a company's."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QGridLayout, QWidget

from app.base.language import tr
from app.protocol.report import Report
from app.protocol.reporting import DepartmentBudget
from app.ui.report import charts
from app.ui.report.bars import Bars, Chart
from app.ui.report.figures import Figures
from app.ui.widgets import Folding, Item, card, clear, column, label, row, say, styled, tag
from app.ui.words import captioned
from app.value import telling

TILES_NEED = 600


class Section(QFrame):
    """One of the four things, with the `tile` that sums it up."""

    def __init__(
        self, tell: Callable[[Report], telling.Part], draw: Callable[[Report], Chart], name: str, *more: QWidget
    ) -> None:
        super().__init__()
        self._tell, self._draw = tell, draw
        self._title, self._notes, self._bars = label(role="strong"), label(role="small"), Bars(name)
        self._facts = QGridLayout()
        self._facts.setVerticalSpacing(4)
        self._facts.setColumnStretch(0, 1)
        self._facts.setContentsMargins(6, 0, 6, 0)
        parts: list[Item] = [self._title, self._bars, self._facts, *more, self._notes]
        styled(self, "card").setLayout(column(*parts, spacing=10, margins=(16, 14, 16, 14)))
        self._figure, self._caption = label(role="title"), label(role="small")
        self.tile = styled(QFrame(), "card")
        self.tile.setLayout(column(self._figure, self._caption, None, spacing=2, margins=(14, 12, 8, 10)))

    def show_report(self, report: Report) -> None:
        part, chart = self._tell(report), self._draw(report)
        self._title.setText(part.title)
        self._figure.setText(part.figure)
        self._caption.setText(part.caption)
        self.setAccessibleName(part.title)
        self.tile.setAccessibleName(captioned(part.caption, part.figure))
        self._bars.show_chart(chart)
        self._bars.setVisible(any(chart.extent()))
        clear(self._facts)
        for at, (name, figure) in enumerate(part.facts):
            self._facts.addWidget(label(name, "muted"), at, 0)
            self._facts.addWidget(
                styled(tag(figure, ""), "", captioned(name, figure)), at, 1, Qt.AlignmentFlag.AlignRight
            )
        say(self._notes, "\n".join(part.notes))


class ReportView(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._sorts, self._cohorts = Figures(tr("By sort of work")), Figures(tr("Weekly retention"))
        self._budgets = Figures(tr("Budget of this month"))
        self._weeks, self._departments = Bars(tr("Activity by week")), Figures(tr("By department"))
        self._sections = [
            Section(telling.efficiency, charts.efficiency, tr("Time taken against time by hand"), self._sorts),
            Section(telling.quality, charts.quality, tr("What became of the work")),
            Section(telling.adoption, charts.adoption, tr("Who started the work"), self._weeks, self._cohorts),
            Section(telling.returns, charts.returns, tr("Worth against costs")),
        ]
        pairs = [row(*(each.tile for each in self._sections[at : at + 2]), spacing=10) for at in (0, 2)]
        tiles = Folding(*pairs, needs=TILES_NEED, spacing=10)
        self._by_department = card(label(tr("By department"), "strong"), self._departments, self._budgets)
        self.setLayout(column(tiles, self._by_department, *self._sections, spacing=10))

    def show_report(self, report: Report, budgets: Sequence[DepartmentBudget] = ()) -> None:
        for section in self._sections:
            section.show_report(report)
        self._sorts.show_table(telling.by_sort(report))
        self._weeks.show_chart(charts.weeks(report))
        self._weeks.setVisible(len(report.retention.weeks) > 1 and report.adoption.people > 0)
        self._cohorts.show_table(telling.by_cohort(report))
        self._departments.show_table(telling.by_department(report))
        self._budgets.show_table(telling.budgets(budgets))
        self._by_department.setVisible(bool(report.departments or budgets))
