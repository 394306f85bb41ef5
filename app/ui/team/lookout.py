"""All that the window holds of the team at rest: how many things wait there for the person."""

from PySide6.QtCore import QObject, QTimer, Signal

from app.base.language import tr_count
from app.base.phrases import in_a_row
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.glance import GlanceAtTeam, TeamGlance
from app.protocol.tasks import WAYS_REVIEW
from app.ui.daemon import Daemon
from app.ui.page import GATHER_MILLISECONDS


class Lookout(QObject):
    changed = Signal()

    def __init__(self, daemon: Daemon, parent: QObject) -> None:
        super().__init__(parent)
        self._daemon = daemon
        self.glance = TeamGlance()
        self._soon = QTimer(self, singleShot=True, interval=GATHER_MILLISECONDS)
        self._soon.timeout.connect(self._refresh)
        daemon.connected.connect(self._refresh)
        daemon.happened.connect(self._on_event)

    @property
    def words(self) -> str:
        glance = self.glance
        counts = [
            glance.agents and tr_count("{count} agent asks", "{count} agents ask", glance.agents),
            glance.proposals and tr_count("{count} proposal", "{count} proposals", glance.proposals),
            glance.stalls and tr_count("{count} stalled item", "{count} stalled items", glance.stalls),
            glance.reviews and tr_count("{count} change to review", "{count} changes to review", glance.reviews),
        ]
        return in_a_row(each for each in counts if each)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, TaskChanged):
            outdated = bool(event.task.staff or event.task.kind == WAYS_REVIEW) and not event.task.progress
        else:
            outdated = isinstance(event, Changed) and event.what in ("team", "settings", "account")
        if outdated and not self._soon.isActive():
            self._soon.start()

    def _refresh(self) -> None:
        self._daemon.fetch(GlanceAtTeam(), self._follow)

    def _follow(self, glance: TeamGlance) -> None:
        if glance != self.glance:
            self.glance = glance
            self.changed.emit()
