"""The versions of one file: what each changed, how it differs from now, and the way back to it."""

import os
from functools import partial
from pathlib import Path, PurePosixPath

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QWidget

from app.base.language import tr
from app.protocol.apps import OpenFile
from app.protocol.forge import Change, Sieve
from app.protocol.projects import Compare, CopyVersion, GetHistory, Project, Restore, Saved
from app.ui.daemon import Daemon
from app.ui.errand import Doing, Loading
from app.ui.projects.dialog import Dialog, Differences
from app.ui.projects.words import outcome, who, who_and_when
from app.ui.widgets import Choice, button, column, reword, row, shortened, styled, tip
from app.ui.words import when

AT_A_TIME = 100
LIST_WIDTH = 230
WAYS = {
    tr("What this change did"): tr("Red lines (-) were taken out, and green lines (+) put in."),
    tr("From this version to now"): tr(
        "Red lines (-) are only in this version, and green lines (+) only in the newest."
    ),
}


def open_file(doing: Doing, project: Project, path: str, reveal: bool = False) -> None:
    """In the person's folder, where they can work on it. Without one that has it, they get a copy to read."""
    in_folders = (Path(folder.path, path) for folder in project.folders)
    if found := next(filter(os.path.lexists, in_folders), None):
        doing.do(OpenFile(path=str(found), reveal=reveal), tr("Opening it"))
    else:
        open_copy(doing, CopyVersion(project=project.id, path=path), reveal)


def open_copy(doing: Doing, request: CopyVersion, reveal: bool = False) -> None:
    def fetched(copy: str) -> None:
        words = tr("This is a copy to read. What you change in it is not saved to the project.")
        doing.do(OpenFile(path=copy, reveal=reveal), tr("Opening it"), lambda _: words)

    doing.do(request, tr("Fetching it"), fetched)


class VersionList(QListWidget):
    def __init__(self) -> None:
        super().__init__()
        self.changes: list[Change] = []
        styled(self, "", tr("Versions")).setFixedWidth(LIST_WIDTH)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    @property
    def chosen(self) -> Change | None:
        return self.changes[self.currentRow()] if self.currentItem() else None

    def fill(self, changes: list[Change], choose: int | None) -> None:
        numbers = [each.number for each in changes]
        self.clear()
        self.changes = changes
        for each in changes:
            self.addItem(f"{shortened(each.message, 100) or tr('Saved')}\n{who(each)}\n{when(each.time)}")
            self.item(self.count() - 1).setToolTip(tip(f"{shortened(each.message, 400)} · {who_and_when(each)}"))
        self.setCurrentRow(numbers.index(choose) if choose in numbers else 0)


class FileVersions(Dialog):
    def __init__(self, daemon: Daemon, project: Project, path: str, parent: QWidget, number: int | None = None) -> None:
        super().__init__(daemon, tr("History of {name}", name=PurePosixPath(path).name), parent)
        self._project, self._path = project, path
        self._limit = AT_A_TIME
        self._listing, self._comparing = Loading(daemon), Loading(daemon)
        self._list, self._differences = VersionList(), Differences()
        self._list.currentRowChanged.connect(self._compare)
        self._earlier = button(tr("Show earlier versions"), lambda: self._load(self._number, more=True), "link")
        self._way = styled(Choice(), "", tr("What to compare"))
        self._way.addItems(list(WAYS))
        self._way.currentIndexChanged.connect(self._compare)
        self._open = button(tr("Open this version"), self._open_version)
        self._restore = button("", self._restore_version)
        self._earlier.hide()
        body = row(column(self._list, self._earlier), column(self._way, self._differences), spacing=12)
        body.setStretch(1, 1)
        foot = row(self._restore, self._open, None, button(tr("Close"), self.reject))
        self.fill_window()
        self.present(path, body, self._listing, self._comparing, self.doing, foot)
        self._compare()
        self._load(number)

    @property
    def _number(self) -> int | None:
        return self._list.chosen.number if self._list.chosen else None

    @property
    def _deleted(self) -> bool:
        chosen = self._list.chosen
        return bool(chosen and any(file.path == self._path and not file.after for file in chosen.files))

    def _load(self, choose: int | None, more: bool = False) -> None:
        def show(changes: list[Change]) -> None:
            earlier = len(changes) == self._limit
            if earlier and choose and changes[-1].number > choose:
                return self._load(choose, more=True)
            self._earlier.setVisible(earlier)
            return self._list.fill(changes, choose)

        self._limit *= 2 if more else 1
        request = GetHistory(project=self._project.id, sieve=Sieve(path=self._path, limit=self._limit))
        self._listing.load(request, tr("Reading its history"), show)

    def _compare(self) -> None:
        number, way = self._number, self._way.currentText()
        self._differences.clear()
        self._open.setVisible(bool(number) and not self._deleted)
        offered = number and self._project.role != "reader" and (self._deleted or self._list.currentRow() > 0)
        reword(
            self._restore,
            "" if not offered else tr("Bring the file back") if self._deleted else tr("Restore this version"),
        )
        if number:
            old, new = (number, None) if self._way.currentIndex() else (number - 1, number)
            request = Compare(project=self._project.id, path=self._path, old=old, new=new)
            self._comparing.drop()
            self._comparing.load(request, tr("Comparing"), partial(self._differences.compare, legend=WAYS[way]))

    def _open_version(self) -> None:
        open_copy(self.doing, CopyVersion(project=self._project.id, path=self._path, number=self._number))

    def _restore_version(self) -> None:
        def restored(saved: Saved) -> str:
            self._load(None)
            return outcome(saved, tr("Restored"), tr("The file is that way already."))

        if number := self._number:
            request = Restore(project=self._project.id, number=number - self._deleted, paths=[self._path])
            self.doing.do(request, tr("Restoring"), restored)
