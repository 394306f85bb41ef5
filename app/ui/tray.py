"""The tray icon: idle, working or waiting, and its menu."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QSystemTrayIcon

from app.base.language import tr
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.tasks import ENDED, ListTasks, Task
from app.protocol.views import ChangeSetting
from app.ui.daemon import Daemon
from app.ui.theme import icon

WORDS = {"idle": "Deskhand", "working": tr("Deskhand is working"), "waiting": tr("Deskhand needs your answer")}


class Tray(QSystemTrayIcon):
    open_wanted = Signal()
    toggle_wanted = Signal()
    capture_wanted = Signal()
    settings_wanted = Signal()
    quit_wanted = Signal()

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self.unfinished: dict[str, Task] = {}
        self._state = ""
        self._menu = QMenu()
        self._menu.addAction(tr("Open Deskhand"), self.open_wanted.emit)
        self._menu.addAction(tr("Capture the screen"), self.capture_wanted.emit)
        self.target = self._menu.addAction(tr("Floating drop target"))
        self.target.setCheckable(True)
        self.target.triggered.connect(lambda shown: daemon.call(ChangeSetting(key="window.drop_target", value=shown)))
        self._menu.addAction(tr("Settings"), self.settings_wanted.emit)
        self._menu.addSeparator()
        self._menu.addAction(tr("Quit"), self.quit_wanted.emit)
        self.setContextMenu(self._menu)
        self.activated.connect(lambda why: self.toggle_wanted.emit() if why == self.ActivationReason.Trigger else None)
        self._daemon = daemon
        daemon.connected.connect(self._catch_up)
        daemon.absent.connect(lambda: self._set([]))
        daemon.happened.connect(self._on_event)
        self._set([])

    @property
    def waiting(self) -> Task | None:
        """One with a conversation, if there is any."""
        waiting = [task for task in self.unfinished.values() if task.state == "waiting"]
        return min(waiting, key=lambda task: not task.conversation, default=None)

    def _catch_up(self) -> None:
        self._daemon.fetch(ListTasks(unfinished=True), self._set)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, TaskChanged):
            self._set([*self.unfinished.values(), event.task])
        elif isinstance(event, Changed) and event.what == "account":
            self._catch_up()

    def _set(self, tasks: list[Task]) -> None:
        self.unfinished = {
            id: task for id, task in {task.id: task for task in tasks}.items() if task.state not in ENDED
        }
        state = "waiting" if self.waiting else "working" if self.unfinished else "idle"
        if state != self._state:
            self._state = state
            self.setIcon(icon(state))
            self.setToolTip(WORDS[state])
