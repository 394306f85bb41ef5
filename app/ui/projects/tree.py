"""A project's files as a tree. A folder gets its rows when it is unfolded, which keeps a large project quick."""

import re
from collections import defaultdict

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from app.base.language import tr
from app.protocol.projects import ProjectFile
from app.ui.projects.words import size
from app.ui.theme import icon
from app.ui.widgets import styled

PATH = Qt.ItemDataRole.UserRole
"""A row's path. A folder's ends in a slash."""


class FileTree(QTreeWidget):
    def __init__(self) -> None:
        super().__init__()
        styled(self, "", tr("Files")).setHeaderLabels([tr("Name"), tr("Size")])
        self.setUniformRowHeights(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().resizeSection(1, 90)
        self._icons = {name: icon(name) for name in ("folder", "file", "failed")}
        self._files: dict[str, ProjectFile] = {}
        self._held: dict[str, set[str]] = {}
        """For each folder, the paths right in it."""
        self._rows: dict[str, QTreeWidgetItem] = {}
        self._looks: dict[str, tuple[int, bool]] = {}
        self._unfolded: set[str] = set()
        self.itemExpanded.connect(self._unfold)
        self.itemCollapsed.connect(lambda item: self._unfolded.discard(item.data(0, PATH)))

    @property
    def chosen(self) -> str:
        item = self.currentItem()
        return str(item.data(0, PATH)) if item else ""

    def fill(self, files: list[ProjectFile], flat: bool) -> None:
        """What was unfolded and chosen stays so."""
        held: defaultdict[str, set[str]] = defaultdict(set)
        for file in files:
            path = file.path
            while path and path not in held[folder := "" if flat else path[: path.rfind("/", 0, -1) + 1]]:
                held[folder].add(path)
                path = folder
        self._files = {file.path: file for file in files}
        if held != self._held:
            chosen, position = self.chosen, self.verticalScrollBar().value()
            self._held, self._rows, self._looks = dict(held), {}, {}
            self.clear()
            self.setRootIsDecorated(len(held) > 1)
            self._add(self.invisibleRootItem(), "")
            if item := self._rows.get(chosen) or self.topLevelItem(0):
                self.setCurrentItem(item)
            self.doItemsLayout()
            self.verticalScrollBar().setValue(position)
        for path in self._rows:
            self._dress(path)

    def _unfold(self, item: QTreeWidgetItem) -> None:
        self._unfolded.add(item.data(0, PATH))
        if not item.childCount():
            self._add(item, item.data(0, PATH))

    def _add(self, parent: QTreeWidgetItem, folder: str) -> None:
        paths = sorted(self._held.get(folder, ()), key=_order)
        for path in paths:
            item = self._rows[path] = QTreeWidgetItem([path.removeprefix(folder).removesuffix("/")])
            item.setData(0, PATH, path)
            if path.endswith("/"):
                item.setIcon(0, self._icons["folder"])
                item.setChildIndicatorPolicy(QTreeWidgetItem.ChildIndicatorPolicy.ShowIndicator)
            self._dress(path)
        parent.addChildren([self._rows[path] for path in paths])
        for path in self._unfolded.intersection(paths):
            self._rows[path].setExpanded(True)

    def _dress(self, path: str) -> None:
        if (file := self._files.get(path)) and (look := (file.size, file.parse == "failed")) != self._looks.get(path):
            self._looks[path] = look
            self._rows[path].setIcon(0, self._icons["failed" if file.parse == "failed" else "file"])
            self._rows[path].setText(1, size(file.size))


def _order(path: str) -> tuple[bool, str]:
    """Folders first, and "Week 2" before "Week 10"."""
    return not path.endswith("/"), re.sub(r"\d+", lambda digits: digits[0].zfill(12), path.casefold())
