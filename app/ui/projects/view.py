"""One project: its name, how its folder stands, and its tabs."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from app.base.language import tr, tr_count, tr_later
from app.protocol.account import Lack
from app.protocol.apps import OpenFile
from app.protocol.projects import Project, Saved, SaveProject
from app.ui.daemon import Daemon
from app.ui.errand import Doing
from app.ui.projects.clashes import ClashesTab
from app.ui.projects.files import FilesTab
from app.ui.projects.history import HistoryTab
from app.ui.projects.members import MembersTab
from app.ui.projects.memory import MemoryView
from app.ui.projects.news import NewsTab
from app.ui.projects.starting import FolderDialog
from app.ui.projects.syncing import SyncingTab
from app.ui.projects.tab import Tab
from app.ui.projects.words import outcome, standing
from app.ui.roster import Roster
from app.ui.signin import supply
from app.ui.tab_bar import TabBar
from app.ui.theme import icon
from app.ui.widgets import (
    Line,
    button,
    column,
    frame,
    icon_button,
    label,
    reword,
    row,
    say,
    shortened,
    styled,
    tip,
    wrappable,
)
from app.ui.words import dotted

NEWS = tr_later("What's new")


class ProjectView(QWidget):
    left = Signal()
    chat_wanted = Signal(str)
    schedule_wanted = Signal(str)

    def __init__(self, daemon: Daemon, roster: Roster, project: Project) -> None:
        super().__init__()
        self._daemon, self._roster, self._project = daemon, roster, project
        self._news = NewsTab(daemon, project)
        self._makers: dict[str, Callable[[Project], QWidget]] = {
            NEWS: lambda _: self._news,
            tr_later("Files"): partial(FilesTab, daemon),
            tr_later("History"): partial(HistoryTab, daemon),
            tr_later("Memory"): partial(MemoryView, daemon, roster),
            tr_later("Members"): partial(MembersTab, daemon),
            tr_later("Syncing"): lambda project: SyncingTab(daemon, project, roster),
            tr_later("Clashes"): partial(ClashesTab, daemon),
        }
        self._tabs: dict[str, QWidget] = {}
        self._bar, self._stack = TabBar(tr("Parts of the project"), list(self._makers), self), QStackedWidget()
        self._bar.currentChanged.connect(self._show_tab)

        self._name, self._doing = Line(role="title"), Doing(daemon)
        back = icon_button("back", tr("All projects"), self.left.emit)
        chat = button(tr("Chat in this project"), lambda: self.chat_wanted.emit(project.id), "primary")
        schedule = button(tr("Schedule in this project"), lambda: self.schedule_wanted.emit(project.id))
        self._work = frame(row(chat, schedule, spacing=6))
        head = row(back, self._name, self._work, spacing=6)
        head.setStretch(1, 1)
        self._standing = button("", partial(self.go_to, "Syncing"), "step", elided=True)
        self._folder = button("", self._open_folder, "link")
        self._save = button(tr("Save now…"), self._ask_for_note, "link")
        self._note = styled(QLineEdit(), "", tr("Note"))
        self._note.setPlaceholderText(tr("What did you change? Others read this in the history"))
        self._note.returnPressed.connect(self._save_now)
        self._saving = frame(
            row(self._note, button(tr("Save"), self._save_now, "primary"), button(tr("Cancel"), self._close_note))
        )
        self._problem, self._clash_words = label(role="error", selectable=True), label()
        clashing = row(self._clash_words, button(tr("Choose"), partial(self.go_to, "Clashes")), margins=(14, 6, 6, 6))
        clashing.setStretch(0, 1)
        self._clashing = frame(clashing, "question")
        self._sign_in = button(tr("Sign in"), lambda: supply(daemon, Lack(kind="login"), self), "link")
        status = row(self._standing, self._sign_in, self._folder, self._save, margins=(8, 0, 0, 0))
        status.setStretch(0, 1)
        parts = (
            head,
            status,
            self._saving,
            self._problem,
            self._doing,
            self._bar,
            self._clashing,
            self._stack,
        )
        self.setLayout(column(*parts, spacing=8))
        self.setFocusProxy(self._bar)
        self._saving.hide()
        QShortcut(QKeySequence("Alt+Left"), self, self.left.emit)
        self._show_tab()

    def follow(self, project: Project) -> None:
        self._project = project
        for tab in self._tabs.values():
            if isinstance(tab, Tab | MemoryView):
                tab.follow(project)
        if project.gone and self._current != "Syncing":
            self.go_to("Syncing")
        self._show()

    def go_to(self, name: str) -> None:
        """Of a project that is gone, only the folders are left."""
        self._bar.setCurrentIndex(list(self._makers).index("Syncing" if self._project.gone else name))
        self._bar.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        if self._roster.projects.get(self._project.id, self._project).news and not event.spontaneous():
            self.go_to(NEWS)

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():
            self._news.leave()
            self._doing.forget()

    @property
    def _current(self) -> str:
        return list(self._makers)[self._bar.currentIndex()]

    def _show_tab(self) -> None:
        if (name := self._current) not in self._tabs:
            self._tabs[name] = self._makers[name](self._project)
            self._stack.addWidget(self._tabs[name])
        self._stack.setCurrentWidget(self._tabs[name])
        self._show()

    def _show(self) -> None:
        project = self._project
        self._name.setText(project.name)
        self._name.setToolTip(tip(project.name))
        picture, words = standing(project)
        reword(self._standing, dotted(words, tr("You are a reader") * (project.role == "reader")))
        self._standing.setIcon(icon(picture))
        reword(self._folder, tr("Open the folder") if project.folders else tr("Add a folder…"))
        self._save.setVisible(bool(project.folders) and project.role != "reader" and not project.gone)
        self._sign_in.setVisible(project.sign_in)
        self._work.setVisible(not project.gone)
        self._bar.setVisible(not project.gone)
        stopped = (each.words for each in project.folders if each.state == "stopped")
        told = self._current == "Syncing" and project.folders
        say(self._problem, "" if told else wrappable(shortened(next(stopped, project.problem), 300)))
        self._clash_words.setText(
            tr_count(
                "{count} file has two versions that clash.",
                "{count} files have two versions that clash.",
                project.clashes,
            )
        )
        self._clashing.setVisible(bool(project.clashes) and self._current == NEWS and project.role != "reader")
        waiting = {NEWS: project.news, "Memory": self._roster.proposals.get(project.id, 0), "Clashes": project.clashes}
        for name, count in waiting.items():
            self._bar.note(name, count)
        self._bar.setTabVisible(self._bar.count() - 1, bool(project.clashes) or self._current == "Clashes")

    def _open_folder(self) -> None:
        if len(folders := self._project.folders) > 1:
            self.go_to("Syncing")
        elif folders:
            self._doing.do(OpenFile(path=folders[0].path), tr("Opening it"))
        else:
            FolderDialog(self._daemon, self._roster, self, self._project)

    def _ask_for_note(self) -> None:
        self._saving.show()
        self._note.setFocus()

    def _close_note(self) -> None:
        self._bar.setFocus()
        self._saving.hide()

    def _save_now(self) -> None:
        def saved(saved: Saved) -> str:
            if self._note.text() == note:
                self._note.clear()
                self._close_note()
            return outcome(
                saved, tr("Saved"), tr("Everything was saved already, so there was no change to put a note on.")
            )

        note = self._note.text()
        self._doing.do(SaveProject(project=self._project.id, message=note.strip()), tr("Saving"), saved)
