"""A table of figures that is as tall as its rows, so that only the page scrolls."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHeaderView, QSizePolicy, QTreeWidget, QTreeWidgetItem

from app.ui.widgets import shortened, styled, tip
from app.value.telling import Table

RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
LONGEST_NAME = 32


class Figures(QTreeWidget):
    def __init__(self, name: str) -> None:
        super().__init__()
        self._table: Table = []
        styled(self, "", name).setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)

    def show_table(self, table: Table) -> None:
        """A screen reader gets each row whole, with the names of its columns."""
        self.setVisible(len(table) > 1)
        if table == self._table:
            return
        self._table, (names, *rows) = table, table
        self.clear()
        self.setColumnCount(len(names))
        self.setHeaderLabels(names)
        self.addTopLevelItems(
            items := [QTreeWidgetItem([shortened(name, LONGEST_NAME), *cells]) for name, *cells in rows]
        )
        for item in (self.headerItem(), *items):
            for at in range(1, len(names)):
                item.setTextAlignment(at, RIGHT)
        for item, cells in zip(items, rows, strict=True):
            spoken = "; ".join(f"{name} {cell}" for name, cell in zip(names, cells, strict=True) if cell)
            item.setData(0, Qt.ItemDataRole.AccessibleDescriptionRole, spoken)
            item.setToolTip(0, tip(cells[0]))
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        rows = self.topLevelItemCount() * max(self.sizeHintForRow(0), 0)
        edges = 2 * self.frameWidth() + self.horizontalScrollBar().sizeHint().height()
        return QSize(320, self.header().sizeHint().height() + rows + edges)

    def minimumSizeHint(self) -> QSize:
        return QSize(1, self.sizeHint().height())
