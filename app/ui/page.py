"""What the pages behind the rail share."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from app.protocol.events import Event
from app.ui.daemon import Daemon

GATHER_MILLISECONDS = 150


class Page(QWidget):
    """Fetches what it shows when it comes into view, after a reconnection, and when an event outdates it."""

    gather_milliseconds = GATHER_MILLISECONDS

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self.daemon = daemon
        daemon.connected.connect(self._catch_up)
        daemon.happened.connect(self._on_event)
        self._soon = QTimer(self, singleShot=True, interval=self.gather_milliseconds)
        self._soon.timeout.connect(self.refresh)

    def refresh(self) -> None:
        """Fetches and shows."""

    def refresh_soon(self) -> None:
        """Once for all that happens within a moment."""
        if not self._soon.isActive():
            self._soon.start()

    def _catch_up(self) -> None:
        if self.isVisible():
            self.refresh()

    def _on_event(self, event: Event) -> None:
        if self.isVisible() and self.outdated_by(event):
            self.refresh_soon()

    def outdated_by(self, event: Event) -> bool:
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
