"""Puts the tray, the window, the hotkeys and the capture together."""

import os
import sys
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QApplication

from app.base.language import tr
from app.base.paths import Paths
from app.protocol import launch
from app.protocol.conversations import Attachment
from app.protocol.events import Changed, Event, Summoned
from app.protocol.tasks import WAYS_REVIEW
from app.protocol.views import GetPreferences, Preferences
from app.ui.daemon import Daemon
from app.ui.hotkeys import GlobalKeys
from app.ui.succession import Succession
from app.ui.theme import Theme
from app.ui.tray import Tray
from app.ui.window import Window

if TYPE_CHECKING:
    from app.ui.drop_target import DropTarget
    from app.ui.region import RegionPicker

FADE_MILLISECONDS = 250
"""How long a window or menu may take to leave the screen before it is captured."""


class Shell(QObject):
    def __init__(self, application: QApplication, paths: Paths) -> None:
        super().__init__()
        self._application = application
        self._paths = paths
        self._theme = Theme(application)
        self._daemon = Daemon(paths)
        self._keys = GlobalKeys(self._daemon)
        self._picker: RegionPicker | None = None
        self._target: DropTarget | None = None
        self._hidden_for_capture = False
        self.window = Window(self._daemon, self._keys)
        self.tray = Tray(self._daemon)
        self.succession = Succession(self._daemon, self.window, self.close)

        self._keys.pressed.connect(self._on_key)
        self._keys.held.connect(self._dictate)
        self._keys.released.connect(self.window.chat.voice.release)
        self._keys.escaped.connect(self.window.chat.voice.stop)
        self._keys.selected.connect(self._offer)
        self._keys.failed.connect(self.window.banner.tell)
        self.tray.open_wanted.connect(self._open)
        self.tray.toggle_wanted.connect(lambda: self.window.hide() if self.window.in_front else self._open())
        self.tray.capture_wanted.connect(self._capture_behind)
        self.tray.settings_wanted.connect(lambda: self.window.summon("Settings"))
        self.tray.quit_wanted.connect(self._quit)
        self.window.chat.composer.capture_wanted.connect(self._capture_behind)
        self._daemon.connected.connect(self._fetch_preferences)
        self._daemon.happened.connect(self._on_event)
        if sys.platform == "darwin":
            from app.ui.finder import Finder

            finder = Finder(application, self)
            finder.opened.connect(self._summarise)
            finder.woken.connect(self._open)
        self._daemon.open()

    def close(self) -> None:
        self.window.chat.voice.stop()
        self._keys.close()
        self._daemon.close()

    def _on_key(self, action: str) -> None:
        if action == "show":
            self._open(to_write=True)
        elif action == "dictate":
            self._dictate()
        else:
            self._capture()

    def _dictate(self, pressed_at: float | None = None) -> None:
        self.window.summon()
        self.window.chat.voice.dictate(pressed_at)

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what == "settings":
            self._fetch_preferences()
        elif isinstance(event, Summoned) and event.summon.image:
            self._read(event.summon.image)
        elif isinstance(event, Summoned) and event.summon.files:
            self._summarise([Attachment.of(Path(each)) for each in event.summon.files])
        elif isinstance(event, Summoned) and event.summon.action and event.summon.shown_by != os.getpid():
            self._keys.summon(event.summon.action)

    def _fetch_preferences(self) -> None:
        self._daemon.fetch(GetPreferences(), self._follow)

    def _follow(self, preferences: Preferences) -> None:
        self._theme.choose(preferences.theme)
        self._keys.follow(preferences.hotkeys)
        self.window.chat.set_preferences(preferences)
        self.tray.target.setChecked(preferences.drop_target)
        if preferences.drop_target and not self._target:
            from app.ui.drop_target import DropTarget

            self._target = DropTarget()
            self._target.dropped.connect(self._summarise)
            self._target.clicked.connect(self._open)
        if self._target:
            self._target.setVisible(preferences.drop_target)

    def _open(self, to_write: bool = False) -> None:
        """Opens on the question that waits, unless the person was in the middle of something.

        Whoever comes `to_write` gets the message box, and so no question that has no conversation.
        """
        chat, waiting = self.window.chat, self.tray.waiting
        at_work = chat.conversation and chat.conversation in (
            task.conversation for task in self.tray.unfinished.values()
        )
        if at_work or chat.composer.in_use or not waiting or (to_write and not waiting.conversation):
            self.window.summon()
        elif waiting.conversation:
            chat.open(waiting.conversation)
            self.window.summon()
        else:
            self.window.summon("Team" if waiting.kind == WAYS_REVIEW else "Tasks")
            if waiting.kind == WAYS_REVIEW:
                self.window.pages.review_directives()

    def _offer(self, selection: str) -> None:
        own = self._application.clipboard().ownsSelection()
        self.window.chat.composer.offer("" if own else selection)

    def _summarise(self, attachments: list[Attachment]) -> None:
        self.window.new_conversation()
        self.window.summon()
        self.window.chat.writing.drop(attachments, attach=False)

    def _capture_behind(self) -> None:
        self._hidden_for_capture = self.window.isVisible()
        self.window.hide()
        QTimer.singleShot(FADE_MILLISECONDS, self._capture)

    def _capture(self) -> None:
        if self._picker is None:
            from app.ui.region import RegionPicker

            self._picker = RegionPicker(self)
            self._picker.picked.connect(self._read)
            self._picker.cancelled.connect(self._come_back)
            self._picker.failed.connect(self.window.banner.tell)
            self._picker.failed.connect(lambda: self.window.summon())
        self._picker.start()

    def _come_back(self) -> None:
        if self._hidden_for_capture:
            self.window.summon()
        self._hidden_for_capture = False

    def _read(self, image: bytes) -> None:
        """A capture from within the window adds to its conversation, and any other begins a new one."""
        if not self._hidden_for_capture:
            self.window.new_conversation()
        self._hidden_for_capture = False
        self.window.summon()
        self.window.chat.captured.read(image, tr("Captured text"))

    def _quit(self) -> None:
        """Work that is under way goes on, and the daemon with it."""
        if not any(task.state != "waiting" for task in self.tray.unfinished.values()):
            launch.supervision(self._paths).stop.touch()
        self._application.exit()
