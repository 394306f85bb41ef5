"""macOS does not start a running app again. It sends it the files that were opened with it, or only wakes it."""

from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QFileOpenEvent
from PySide6.QtWidgets import QApplication

from app.protocol.conversations import Attachment

GATHER_MILLISECONDS = 200
"""Each file of one selection comes by itself."""


class Finder(QObject):
    opened = Signal(list)
    woken = Signal()

    def __init__(self, application: QApplication, parent: QObject) -> None:
        super().__init__(parent)
        self._files: list[Path] = []
        self._timer = QTimer(self, singleShot=True, interval=GATHER_MILLISECONDS)
        self._timer.timeout.connect(self._pass_on)
        application.installEventFilter(self)
        application.applicationStateChanged.connect(self._on_state)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not (isinstance(event, QFileOpenEvent) and event.file()):
            return False
        self._files.append(Path(event.file()))
        self._timer.start()
        return True

    def _on_state(self, state: Qt.ApplicationState) -> None:
        if state == Qt.ApplicationState.ApplicationActive:
            self._timer.start()

    def _pass_on(self) -> None:
        files, self._files = self._files, []
        if files:
            self.opened.emit([Attachment.of(each) for each in files])
        elif not (QApplication.activeWindow() or QApplication.activePopupWidget()):  # else one of those woke it
            self.woken.emit()
