"""What the tabs of a project share."""

from PySide6.QtGui import QHideEvent

from app.protocol.events import Changed, Event
from app.protocol.projects import Project
from app.ui.daemon import Daemon
from app.ui.errand import Doing, Loading
from app.ui.page import Page
from app.ui.widgets import Item, column


class Tab(Page):
    """It belongs to one project for good, so no reply can land in another's."""

    def __init__(self, daemon: Daemon, project: Project) -> None:
        super().__init__(daemon)
        self.project = project
        self.loading, self.doing = Loading(daemon), Doing(daemon)

    @property
    def writes(self) -> bool:
        return self.project.role != "reader" and not self.project.gone

    def follow(self, project: Project) -> None:
        self.project = project
        if self.isVisible():
            self.refresh_soon()

    def lay_out(self, *items: Item) -> None:
        self.setLayout(column(*items, self.loading, self.doing))

    def outdated_by(self, event: Event) -> bool:
        return isinstance(event, Changed) and event.what == "projects"

    def hideEvent(self, event: QHideEvent) -> None:
        self.doing.forget()
