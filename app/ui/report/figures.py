"""A table of figures that is as tall as its rows, so that only the page scrolls."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTreeWidget, QTreeWidgetItem

from app.ui.widgets import styled, tip
from app.value.telling import Table

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
NARROWEST_NAME = 130


class Figures(QTreeWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._table: Table = []
        styled(self, "", name).setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)

    def show_table(self, table: Table) -> None:
        """A screen reader gets each row whole, with the names of its columns."""
        self.setVisible(len(table) > 1)
        if table == self._table:
            return
        self._table, (names, *rows) = table, table
        self.clear()
        self.setColumnCount(len(names))
        self.setHeaderLabels([name.replace(" (", "\n(") for name in names])
        self.addTopLevelItems(items := [QTreeWidgetItem(cells) for cells in rows])
        for item in (self.headerItem(), *items):
            for at in range(1, len(names)):
                item.setTextAlignment(at, RIGHT)
        for item, cells in zip(items, rows, strict=True):
            spoken = "; ".join(f"{name} {cell}" for name, cell in zip(names, cells, strict=True) if cell)
            item.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, spoken)
            item.setToolTip(0, tip(cells[0]))
        self._spread()
        self.updateGeometry()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._spread()

    def _spread(self) -> None:
        """Each column gets what it needs, and an equal share of the rest. Long names give way to the figures."""
        needs = [max(self.sizeHintForColumn(at), self.header().sectionSizeHint(at)) for at in range(self.columnCount())]
        needs[0] = min(needs[0], max(self.viewport().width() - sum(needs[1:]), NARROWEST_NAME))
        spare = max(self.viewport().width() - sum(needs), 0) // len(needs)
        for at, need in enumerate(needs):
            self.setColumnWidth(at, need + spare)

    def sizeHint(self) -> QSize:
        rows = self.topLevelItemCount() * max(self.sizeHintForRow(0), 0)
        edges = 2 * self.frameWidth() + self.horizontalScrollBar().sizeHint().height()
        return QSize(320, self.header().sizeHint().height() + rows + edges)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.sizeHint().height())
