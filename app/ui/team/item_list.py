"""Items under their statuses. Filling it anew keeps the person's place, and what they have folded."""

from collections.abc import Mapping

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from app.base.language import tr
from app.protocol.items import CLOSED, Column, Item, Status, status_words
from app.ui.meetings.fields import ENTER
from app.ui.team.words import day_or_time, named
from app.ui.theme import STRONG, icon
from app.ui.widgets import shortened, styled, tip
from app.ui.words import dotted

MOST = 1000
"""Of one status. Beyond that, searching is quicker than scrolling."""
KEY = Qt.ItemDataRole.UserRole

Key = tuple[str, str]
"""What a row is: a `status`, an `item` with its id, or `more` of a status."""


class ItemList(QTreeWidget):
    chosen = Signal(str)
    more_wanted = Signal(str)
    """Of this status."""

    def __init__(self) -> None:
        super().__init__()
        self._folded: set[str] = set(CLOSED)
        self._search = ""
        self._facts: object = None
        styled(self, "board", tr("Items")).setHeaderLabels([tr("Item"), tr("Title"), tr("Assignee"), tr("Changed")])
        self.setHeaderHidden(True)
        self.setIndentation(14)
        self.setExpandsOnDoubleClick(False)
        self.setVerticalScrollMode(QTreeWidget.ScrollMode.ScrollPerPixel)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.itemClicked.connect(self._take)

    def go_to_first(self) -> None:
        if (group := self.topLevelItem(0)) and (first := group.child(0)):
            self.setCurrentItem(first)
            self.setFocus()

    def fill(self, columns: list[Column], wanted: Mapping[Status, int], search: str) -> None:
        """What a search has found is all unfolded."""
        if self._facts == (facts := (columns, dict(wanted), search)):
            return
        for group in filter(None, map(self.topLevelItem, range(0 if self._search else self.topLevelItemCount()))):
            (self._folded.discard if group.isExpanded() else self._folded.add)(group.data(0, KEY)[1])
        place = self.verticalScrollBar().value() if search == self._search else 0
        self._facts, self._search, current = facts, search, self.currentItem()
        key, number = tuple(current.data(0, KEY)) if current else ("", ""), self.currentIndex().row()
        self.clear()
        rows: dict[Key, QTreeWidgetItem] = {}
        for each in columns:
            rows |= self._group(each, each.items[: wanted[each.status]])
        if key[0] == "more" and (status := rows.get(("status", key[1]))):
            self._stand_on(status.child(min(number, status.childCount() - 1)))  # the first of those that it brought
        else:
            self._stand_on(rows.get(key))
        self.doItemsLayout()
        self.verticalScrollBar().setValue(place)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER and (current := self.currentItem()):
            self._take(current)
        else:
            super().keyPressEvent(event)

    def _take(self, row: QTreeWidgetItem) -> None:
        kind, name = row.data(0, KEY)
        if kind == "status":
            row.setExpanded(not row.isExpanded())
        else:
            (self.chosen if kind == "item" else self.more_wanted).emit(name)

    def _stand_on(self, row: QTreeWidgetItem | None) -> None:
        if row:
            group = row.parent()
            self.setCurrentItem(group if group and not group.isExpanded() else row)

    def _group(self, column: Column, items: list[Item]) -> dict[Key, QTreeWidgetItem]:
        group, font = QTreeWidgetItem(self, [f"{status_words(column.status)} ({column.total:,})"]), self.font()
        font.setWeight(STRONG)
        group.setFont(0, font)
        group.setFirstColumnSpanned(True)
        rows: dict[Key, QTreeWidgetItem] = {("item", each.id): _row(group, each) for each in items}
        rows["status", column.status] = group
        if (left := column.total - len(items)) > 0:
            words = (
                tr("Show more of the other {left:,}", left=left)
                if len(items) < MOST
                else tr("Search to find the other {left:,}", left=left)
            )
            more = rows["more", column.status] = QTreeWidgetItem(group, [words])
            more.setIcon(0, icon("more"))
            more.setFirstColumnSpanned(True)
        for key, each in rows.items():
            each.setData(0, KEY, key)
        group.setExpanded(bool(self._search) or column.status not in self._folded)
        return rows


def _row(group: QTreeWidgetItem, item: Item) -> QTreeWidgetItem:
    title, assignee = shortened(item.title, 300), named(item.assignee)
    made = QTreeWidgetItem(group, [item.label, title, shortened(assignee, 18), day_or_time(item.updated)])
    made.setToolTip(1, tip(title))
    made.setData(0, Qt.ItemDataRole.AccessibleTextRole, dotted(item.label, title, assignee))
    return made
