"""A change as a card: who, when and why, its files, and the ways to take it back."""

from functools import partial

from PySide6.QtWidgets import QFrame, QWidget

from app.base.language import tr, tr_count
from app.protocol.forge import Change, FileChange
from app.protocol.projects import Restore, TakeBack
from app.ui.projects.tab import Tab
from app.ui.projects.versions import FileVersions
from app.ui.projects.words import files, outcome, verb, who, who_and_when
from app.ui.rows import Row
from app.ui.widgets import button, column, confirm, label, reword, row, shortened, styled, tip
from app.ui.words import captioned, when

FILES_AT_FIRST = 4
FILES_AT_A_TIME = 100
TAKING_BACK = tr("What was changed since stays. History keeps both, so you can take this back in turn.")
RESTORING = tr(
    "Every file becomes what it was then, for every member, and files that were added since are taken out. "
    "History keeps them all, so you can take this back."
)


def cards(tab: Tab, changes: list[Change]) -> dict[int, Row]:
    return {each.number: (tab.writes, partial(ChangeCard, tab, each)) for each in changes}


class ChangeCard(QFrame):
    def __init__(self, tab: Tab, change: Change) -> None:
        super().__init__()
        self._tab, self._change = tab, change
        self._title = shortened(change.message, 80) or files(len(change.files))
        self._files = column(spacing=0)
        self._more = button("", partial(self._show_files, FILES_AT_A_TIME), "link")
        foot = row(self._more, None, spacing=6)
        if tab.writes:
            for words, action in (
                (tr("Take back"), self._take_back),
                (tr("Restore the project to here"), self._restore),
            ):
                foot.addWidget(styled(button(words, action), "link", captioned(words, self._title)))
        head = label(shortened(change.message, 400) or self._title, "strong", selectable=True)
        lines = column(
            head, label(who_and_when(change), "small"), self._files, foot, spacing=2, margins=(14, 10, 10, 8)
        )
        styled(self, "card", tr("{title}, by {person}", title=self._title, person=who(change))).setLayout(lines)
        self._show_files(FILES_AT_FIRST)

    def _show_files(self, count: int) -> None:
        for file in self._change.files[self._files.count() :][:count]:
            self._files.addWidget(self._file(file))
        left = len(self._change.files) - self._files.count()
        reword(self._more, tr_count("And {count} more file", "And {count} more files", left) if left else "")

    def _file(self, file: FileChange) -> QWidget:
        tab = self._tab
        compare = partial(FileVersions, tab.daemon, tab.project, file.path, tab, self._change.number)
        line = button(f"{verb(file)} {file.path}", compare, "step", "file", elided=True)
        line.setToolTip(tip(tr("See what changed in {path}", path=file.path)))

        return line

    def _take_back(self) -> None:
        request = TakeBack(project=self._tab.project.id, number=self._change.number)
        question = (
            tr("Take back “{title}” by {person}?", title=self._title, person=who(self._change)) + f"\n\n{TAKING_BACK}"
        )
        self._ask(question, tr("Take it back"), request, tr("Taking it back"), tr("Taken back"))

    def _restore(self) -> None:
        request = Restore(project=self._tab.project.id, number=self._change.number)
        question = tr(
            "Restore the project to just after “{title}” ({time})?\n\n{restoring}",
            title=self._title,
            time=when(self._change.time),
            restoring=RESTORING,
        )
        self._ask(question, tr("Restore the project"), request, tr("Restoring"), tr("Restored"))

    def _ask(self, question: str, yes: str, request: TakeBack | Restore, doing: str, done: str) -> None:
        words = partial(outcome, done=done, nothing=tr("The files are that way already, so nothing changed."))
        confirm(self._tab, question, yes, partial(self._tab.doing.do, request, doing, words), tr("Cancel"))
