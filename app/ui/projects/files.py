"""A project's files, found by their names or by what they say."""

import unicodedata
from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from app.base.language import tr, tr_count
from app.base.phrases import sentences
from app.protocol.projects import Found, ListFiles, Project, ProjectFile, SearchProject
from app.ui.daemon import Daemon
from app.ui.errand import Loading
from app.ui.projects.tab import Tab
from app.ui.projects.tree import FileTree
from app.ui.projects.versions import FileVersions, open_file
from app.ui.rows import Rows, scrolling
from app.ui.widgets import Line, button, column, frame, label, reword, row, say, shortened, styled, tip

MOST_PASSAGES = 20
PATIENCE_SECONDS = 8
MOST_MATCHES = 500
CALM_MILLISECONDS = 1000
"""The list of a large project is long, and a sync outdates it all the time."""
EMPTY = tr("There are no files yet. Put some in the project's folder, and they show up here.")
PARSES = {
    "waiting": tr("It is not searchable yet."),
    "failed": tr("Deskhand could not read it."),
    "skipped": tr("It is not searched."),
}


class FilesTab(Tab):
    gather_milliseconds = CALM_MILLISECONDS

    def __init__(self, daemon: Daemon, project: Project) -> None:
        super().__init__(daemon, project)
        self._files: dict[str, ProjectFile] = {}
        self._only_failed = False
        self._box = styled(QLineEdit(), "", tr("Search the project"))
        self._box.setPlaceholderText(tr("Type a file's name, or press Enter to search inside the files"))
        self._typing = QTimer(self, singleShot=True, interval=120)
        self._typing.timeout.connect(self._show)
        self._box.textChanged.connect(self._on_typing)
        self._box.returnPressed.connect(self._search)
        self._tree = FileTree()
        self._tree.currentItemChanged.connect(self._describe)
        self._tree.itemActivated.connect(lambda: self._open() if self._tree.chosen in self._files else None)
        self._empty, self._about = label(role="muted"), label(role="muted", selectable=True)
        self._count, self._failed = Line(role="small"), button("", self._toggle_failed, "link")
        self._actions = [
            button(tr("Open"), self._open),
            button(tr("Show in folder"), partial(self._open, reveal=True)),
            button(tr("History"), lambda: FileVersions(daemon, self.project, self._tree.chosen, self)),
        ]
        foot = row(*self._actions, self._count, self._failed, spacing=6)
        foot.setStretch(len(self._actions), 1)
        self._searching, self._passages, self._verdict = Loading(daemon), Rows(), label(role="muted")
        self._stack = QStackedWidget()
        self._stack.addWidget(frame(column(self._empty, self._tree, self._about, foot)))
        self._stack.addWidget(scrolling(self._searching, self._verdict, self._passages))
        self.lay_out(row(self._box, button(tr("Search"), self._search)), self._stack)
        self._failed.hide()
        self._empty.hide()
        self._describe()

    def refresh(self) -> None:
        self.loading.load(ListFiles(project=self.project.id), tr("Listing the files"), self._take)

    def _take(self, files: list[ProjectFile]) -> None:
        self._files = {each.path: each for each in files}
        self._show()

    def _on_typing(self) -> None:
        self._searching.drop()
        self._stack.setCurrentIndex(0)
        self._typing.start()

    def _toggle_failed(self) -> None:
        self._only_failed = not self._only_failed
        self._show()

    def _show(self) -> None:
        failed = [each for each in self._files.values() if each.parse == "failed"]
        self._only_failed &= bool(failed)
        files = failed if self._only_failed else list(self._files.values())
        if words := _folded(self._box.text()).split():
            files = [each for each in files if all(map(_folded(each.path).__contains__, words))]
        self._tree.fill(files[:MOST_MATCHES] if words else files, flat=bool(words) or self._only_failed)
        none = tr("No file has that name. Press Enter to search inside the files.") if self._files else EMPTY
        say(self._empty, "" if files else none)
        waiting = sum(each.parse == "waiting" for each in self._files.values())
        count = tr_count("{count} file", "{count} files", len(files)) if files else ""
        if words and len(files) > MOST_MATCHES:
            count = tr("The first {most} of {files}", most=MOST_MATCHES, files=count)
        self._count.setText(tr("{files}, reading {count:,}", files=count, count=waiting) if waiting else count)
        reword(
            self._failed,
            tr("Show all") if self._only_failed else tr("{count:,} unreadable", count=len(failed)) * bool(failed),
        )
        self._describe()

    def _describe(self) -> None:
        file = self._files.get(self._tree.chosen)
        say(
            self._about,
            shortened(sentences(PARSES[file.parse], file.reason), 300) if file and file.parse in PARSES else "",
        )
        for action in self._actions:
            action.setEnabled(bool(file))
        self._actions[0].setEnabled(bool(file or (self._tree.chosen and self.project.folders)))
        self._actions[1].setVisible(bool(self.project.folders))

    def _open(self, reveal: bool = False) -> None:
        open_file(self.doing, self.project, self._tree.chosen, reveal)

    def _search(self) -> None:
        if query := self._box.text().strip():
            self._passages.fill({})
            self._verdict.hide()
            self._stack.setCurrentIndex(1)
            request = SearchProject(
                project=self.project.id, query=query, limit=MOST_PASSAGES, patience=PATIENCE_SECONDS
            )
            reading = any(each.parse == "waiting" for each in self._files.values())
            self._searching.drop()
            self._searching.load(
                request, tr("Reading the new files first") if reading else tr("Searching"), self._show_found
            )

    def _show_found(self, found: list[Found]) -> None:
        best = tr_count(
            "{count} passage, the best first. Empty the box to see the files again.",
            "{count} passages, the best first. Empty the box to see the files again.",
            len(found),
        )
        say(self._verdict, best if found else tr("No file says that. Try fewer or other words."))
        self._searching.load(ListFiles(project=self.project.id), "", self._note_unread, quiet=True)
        self._passages.fill({at: (each, partial(self._passage, each)) for at, each in enumerate(found)})

    def _note_unread(self, files: list[ProjectFile]) -> None:
        if waiting := sum(each.parse == "waiting" for each in files):
            unread = tr_count(
                "{count} file is still being read: search again in a moment.",
                "{count} files are still being read: search again in a moment.",
                waiting,
            )
            say(self._verdict, sentences(self._verdict.text(), unread))

    def _passage(self, found: Found) -> QWidget:
        place = found.place or tr("page {page}", page=found.page)
        title = button(
            f"{found.path} · {place}",
            lambda: open_file(self.doing, self.project, found.path),
            "link",
            "file",
            elided=True,
        )
        title.setToolTip(tip(tr("Open {name}", name=found.path)))

        excerpt = label(shortened(found.excerpt, 500), selectable=True)
        return frame(column(title, excerpt, spacing=2, margins=(12, 8, 12, 10)), "card")


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()
