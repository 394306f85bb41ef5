"""Earlier versions of a page of memory, or of all pages with those that were removed: reading, reverting, erasing."""

from collections.abc import Callable
from functools import partial
from pathlib import PurePosixPath

from PySide6.QtWidgets import QWidget

from app.base.language import tr
from app.protocol.forge import Change, FileChange
from app.protocol.memory import NOT_ERASED, ErasePage, PageHistory, ReadVersion, RevertPage
from app.ui.daemon import Daemon
from app.ui.errand import Doing, Loading
from app.ui.markdown import Markdown
from app.ui.projects.dialog import Dialog
from app.ui.projects.versions import VersionList
from app.ui.projects.words import without_ids
from app.ui.rows import scrolling
from app.ui.widgets import button, confirm, label, reword, row, say, styled

ERASING = tr("The page and all its earlier versions are erased for good. This cannot be undone.")
ERASING_FOR_ALL = tr(
    "The page and all its earlier versions are erased for good, for every member. This cannot be undone."
)


def ask_to_erase(
    parent: QWidget, doing: Doing, project: str | None, path: str, title: str, then: Callable[[], object] = lambda: None
) -> None:
    def erased(_: None) -> str:
        then()
        return tr("The page is erased.")

    question = "\n\n".join([tr("Erase “{title}”?", title=title), ERASING_FOR_ALL if project else ERASING, NOT_ERASED])
    confirm(
        parent,
        question,
        tr("Erase for good"),
        partial(doing.do, ErasePage(project=project, path=path), tr("Erasing"), erased),
    )


class PageVersions(Dialog):
    def __init__(self, daemon: Daemon, project: str | None, path: str, writes: bool, parent: QWidget) -> None:
        super().__init__(daemon, tr("History"), parent)
        self._project, self._path, self._writes = project, path, writes
        self._listing, self._reading = Loading(daemon), Loading(daemon)
        self._list, self._about = VersionList(), label(role="muted")
        self._text = styled(Markdown(), "", tr("The page as it was"))
        self._list.currentRowChanged.connect(self._read)
        self._revert, self._erase = button("", self._revert_page), button(tr("Erase the page…"), self._erase_page)
        body = row(self._list, scrolling(self._about, self._text), spacing=12)
        foot = row(self._revert, self._erase, None, button(tr("Close"), self.reject))
        self.fill_window()
        heading = tr("History of {name}", name=_name(path)) if path else tr("All changes to the memory")
        self.present(heading, body, self._listing, self._reading, self.doing, foot)
        self._read()
        self._load()

    def _load(self) -> None:
        self._listing.drop()
        self._listing.load(PageHistory(project=self._project, path=self._path), tr("Reading the history"), self._show)

    def _show(self, changes: list[Change]) -> None:
        """A change to several pages gets a row for each."""
        files = [(each, file) for each in changes for file in each.files if self._path in ("", file.path)]
        named = [
            each.model_copy(
                update={"files": [file], "message": f"{_name(file.path)}: " * (not self._path) + each.message}
            )
            for each, file in files
        ]
        self._list.fill(named, None)
        if not files:
            say(self._about, tr("Nothing has been written yet."))

    def _chosen(self) -> tuple[FileChange, int] | None:
        """With the number at which the page is read, which for a removal is the one before."""
        change = self._list.chosen
        return (change.files[0], change.number - (not change.files[0].after)) if change else None

    def _read(self) -> None:
        self._text.show_text("")
        self._reading.drop()
        chosen = self._chosen()
        self._erase.setVisible(bool(chosen) and self._writes)
        if not chosen:
            say(self._about, "")
            return reword(self._revert, "")
        file, number = chosen
        newest = next(each for each in self._list.changes if each.files[0].path == file.path) is self._list.chosen
        words = tr("Bring the page back") if not file.after else "" if newest else tr("Revert to this version")
        reword(self._revert, words * self._writes)
        say(self._about, "" if file.after else tr("{path} was removed. Before that, it said:", path=_name(file.path)))
        request = ReadVersion(project=self._project, path=file.path, number=number)
        return self._reading.load(request, tr("Reading it"), lambda text: self._text.show_text(without_ids(text)))

    def _revert_page(self) -> None:
        def reverted(_: None) -> str:
            self._load()
            return tr("The page is as it was then.")

        if chosen := self._chosen():
            request = RevertPage(project=self._project, path=chosen[0].path, number=chosen[1])
            self.doing.do(request, tr("Reverting"), reverted)

    def _erase_page(self) -> None:
        if chosen := self._chosen():
            path = chosen[0].path
            ask_to_erase(self, self.doing, self._project, path, _name(path), self.accept if self._path else self._load)


def _name(path: str) -> str:
    return PurePosixPath(path).stem
