"""The Projects page: the list of the person's projects, or one of them."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent, QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from app.base.language import tr
from app.protocol.projects import ListProjects, Project
from app.ui.daemon import Daemon
from app.ui.errand import Loading
from app.ui.page import Page
from app.ui.projects.starting import FolderDialog, ServerDialog
from app.ui.projects.view import NEWS, ProjectView
from app.ui.projects.words import place, standing
from app.ui.roster import Roster
from app.ui.rows import Rows, scrolling
from app.ui.widgets import Line, button, centred, column, frame, label, picture, row, say, styled

BEGIN = tr(
    "A project is a folder that you, your colleagues and Deskhand work in together. Every change is kept with "
    "who made it, nobody overwrites anybody, and anything can be taken back.\n\nStart one from a new folder "
    "or from one that you have. If someone has added you to theirs, join it."
)


class ProjectsPage(Page):
    chat_wanted = Signal(str)
    schedule_wanted = Signal(str)

    def __init__(self, daemon: Daemon, roster: Roster) -> None:
        super().__init__(daemon)
        self._roster = roster
        self._views: dict[str, ProjectView] = {}
        """Each keeps what the person has typed in it."""
        self._begin, self._rows, self._loading = label(BEGIN, "muted"), Rows(), Loading(daemon)
        self._gone = label(role="muted")
        self._new = button(tr("New project"), lambda: FolderDialog(daemon, roster, self), "primary")
        join = button(tr("Join a team's project"), lambda: ServerDialog(daemon, roster, self))
        parts = label(tr("Projects"), "title"), self._begin, row(self._new, join, None), self._gone, self._rows
        self._list = scrolling(*parts, self._loading)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._list)
        self.setLayout(column(centred(column(self._stack), 12, 12)))
        self._gone.hide()
        roster.changed.connect(lambda: self._show() if self.isVisible() else None)
        if len(roster.projects) == 1 and (only := next(iter(roster.projects.values()))).folders:
            self.open(only.id)

    def refresh(self) -> None:
        self._loading.load(ListProjects(fresh=True), tr("Looking for your projects"), self._roster.take)

    def open(self, id: str) -> None:
        if not (project := self._roster.projects.get(id)):
            return
        if id not in self._views:
            view = self._views[id] = ProjectView(self.daemon, self._roster, project)
            view.left.connect(self._close)
            view.left.connect(self.refresh)
            view.chat_wanted.connect(self.chat_wanted)
            view.schedule_wanted.connect(self.schedule_wanted)
            self._stack.addWidget(view)
        self._gone.hide()
        self._views[id].follow(project)
        self._turn_to(self._views[id])
        self._views[id].go_to(NEWS)

    def showEvent(self, event: QShowEvent) -> None:
        self._show()
        super().showEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self._hand_focus_on()

    def _close(self) -> None:
        self._turn_to(self._list)

    def _turn_to(self, widget: QWidget) -> None:
        self._stack.setCurrentWidget(widget)
        self._hand_focus_on()

    def _hand_focus_on(self) -> None:
        shown = self._stack.currentWidget()
        (shown if isinstance(shown, ProjectView) else self._new).setFocus()

    def _show(self) -> None:
        projects = self._roster.projects
        self._begin.setVisible(not projects)
        facts = {id: (each.name, bool(each.folders), *self._about(each)) for id, each in projects.items()}
        self._rows.fill({id: (facts[id], partial(self._card, each)) for id, each in projects.items()})
        for id, view in self._views.items():
            if id in projects:
                view.follow(projects[id])
            elif view is self._stack.currentWidget():
                self._close()
                say(
                    self._gone,
                    tr("That project was deleted, or you are no longer a member. Your folder and its files stay."),
                )

    def _about(self, project: Project) -> tuple[str, str, str]:
        """An icon, how it stands, and what waits in it."""
        look, words = standing(project)
        kept = tr("Kept {place}", place=place(project.forge))
        return "unknown" if project.clashes else look, f"{words} · {kept}", self._roster.waiting(project)

    def _card(self, project: Project) -> QWidget:
        look, words, waiting = self._about(project)
        lines = column(Line(project.name, "strong"), Line(words, "small"), spacing=0)
        if waiting:
            lines.addWidget(Line(waiting, "news"))
        line = row(picture(look), lines, spacing=10, margins=(14, 10, 10, 10))
        line.setStretch(1, 1)
        if not project.folders:
            join = button(tr("Join"), lambda: FolderDialog(self.daemon, self._roster, self, project))
            line.addWidget(styled(join, "", tr("Join {name}", name=project.name)))
        line.addWidget(
            styled(button(tr("Open"), partial(self.open, project.id)), "", tr("Open {name}", name=project.name))
        )
        return frame(line, "card")
