"""What the pages behind the rail share."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from app.protocol.events import Event
from app.ui.daemon import Daemon


class Page(QWidget):
    """Fetches what it shows when it comes into view, after a reconnection, and when an event outdates it."""

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self.daemon = daemon
        daemon.connected.connect(lambda: self.refresh() if self.isVisible() else None)
        daemon.happened.connect(lambda event: self.refresh() if self.isVisible() and self.outdated_by(event) else None)

    def refresh(self) -> None:
        """Fetches and shows."""

    def outdated_by(self, event: Event) -> bool:
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()
