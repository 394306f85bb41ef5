"""The person's projects and what waits in them, for every page that names one."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from app.base.language import tr, tr_count
from app.base.phrases import in_a_row
from app.protocol.events import Changed, Event
from app.protocol.glance import Glance, TakeGlance
from app.ui.daemon import Daemon
from app.ui.page import GATHER_MILLISECONDS

if TYPE_CHECKING:
    from app.protocol.projects import Project

GONE = tr("a project that you are no longer in")


class Roster(QObject):
    """It asks for the projects only once it knows of some, so it costs a person without any next to nothing."""

    changed = Signal()
    wanted = Signal(str)
    """The id of a project that the person wants to see."""
    source_wanted = Signal(str)
    """That of the conversation which a suggestion comes from."""

    def __init__(self, daemon: Daemon, parent: QObject) -> None:
        super().__init__(parent)
        self._daemon = daemon
        self.projects: dict[str, Project] = {}
        self.proposals: dict[str, int] = {}
        self._soon = QTimer(self, singleShot=True, interval=GATHER_MILLISECONDS)
        self._soon.timeout.connect(self._refresh)
        daemon.connected.connect(self._refresh)
        daemon.happened.connect(self._on_event)

    def name(self, id: str) -> str:
        return self.projects[id].name if id in self.projects else GONE

    def waiting(self, *projects: "Project") -> str:
        clashes, news = sum(each.clashes for each in projects), sum(each.news for each in projects)
        proposals = sum(self.proposals.get(each.id, 0) for each in projects)
        stopped = sum(folder.state == "stopped" for each in projects for folder in each.folders)
        counts = [
            clashes and tr_count("{count} clash", "{count} clashes", clashes),
            news and tr_count("{count} new change", "{count} new changes", news),
            proposals and tr_count("{count} suggestion", "{count} suggestions", proposals),
            stopped and tr_count("{count} stopped folder", "{count} stopped folders", stopped),
        ]
        return in_a_row(each for each in counts if each)

    def start_over(self) -> None:
        self._follow(Glance())
        self._refresh()

    def take(self, projects: "list[Project]") -> None:
        found = {each.id: each for each in sorted(projects, key=lambda each: each.name.casefold())}
        if found != self.projects:
            self.projects = found
            self.changed.emit()

    def add(self, project: "Project") -> None:
        self.take([*(self.projects | {project.id: project}).values()])

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what in ("projects", "memory") and not self._soon.isActive():
            self._soon.start()

    def _refresh(self) -> None:
        self._daemon.fetch(TakeGlance(), self._follow)

    def _follow(self, glance: Glance) -> None:
        if glance.proposals != self.proposals:
            self.proposals = glance.proposals
            self.changed.emit()
        if glance.projects:
            from app.protocol.projects import ListProjects

            self._daemon.fetch(ListProjects(), self.take)
        else:
            self.take([])
