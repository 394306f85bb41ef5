"""The switch for starting at login."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox

from app.base.language import tr
from app.protocol.views import StartAtLogin
from app.ui.daemon import Daemon


class LoginSwitch(QCheckBox):
    def __init__(self, daemon: Daemon) -> None:
        super().__init__(tr("Start Deskhand at login"))
        self._daemon = daemon
        self.setAccessibleName(self.text())
        self.setToolTip(tr("Schedules run, and unfinished tasks go on, only while Deskhand is running."))
        self.clicked.connect(lambda on: daemon.call(StartAtLogin(on=on), self.setChecked, self._failed))

    def showEvent(self, event: QShowEvent) -> None:
        self._daemon.fetch(StartAtLogin(), self.setChecked)

    def _failed(self, problem: str) -> None:
        self.setChecked(not self.isChecked())
        self._daemon.failed.emit(problem)
