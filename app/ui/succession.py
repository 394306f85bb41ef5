"""The tray follows an upgrade of the package when nobody would notice, and ends with its removal."""

import os
import tempfile
from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit, QPlainTextEdit, QWidget

from app.base import installed
from app.protocol.conversations import Attachment
from app.protocol.wire import Data
from app.ui.daemon import STOPPED, Daemon
from app.ui.meetings.desk import Desk
from app.ui.window import Window

AWAY_MILLISECONDS = 3000
"""The window also hides for a moment to paste or to capture."""
RESUME = "--resume="


class Place(Data):
    """Where the person was. Later versions read it, so members may be added but not changed."""

    shown: bool = False
    conversation: str | None = None
    text: str = ""
    attachments: list[Attachment] = []


class Succession(QObject):
    """It looks only when the daemon comes or goes or the window hides, so it needs no timer at rest."""

    def __init__(self, daemon: Daemon, window: Window, close: Callable[[], None]) -> None:
        super().__init__(window)
        self._daemon, self._window, self._close = daemon, window, close
        daemon.connected.connect(self._look)
        daemon.lost.connect(self._end_if_removed)
        daemon.absent.connect(self._on_absent)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Hide and installed.replaced():
            QTimer.singleShot(AWAY_MILLISECONDS, self, self._look)
        return False

    def resume(self, arguments: list[str]) -> None:
        """Takes up what the version before this one has left."""
        for handle in (int(each.removeprefix(RESUME)) for each in arguments if each.startswith(RESUME)):
            with os.fdopen(handle, "rb") as file:
                place = Place.model_validate_json(file.read())
            self._window.open_conversation(place.conversation)
            self._window.chat.composer.put_back(place.text, place.attachments)
            if place.shown:
                self._window.summon()

    def _end_if_removed(self) -> None:
        if installed.removed():
            QApplication.exit()

    def _on_absent(self, why: str) -> None:
        self._end_if_removed()
        if why == STOPPED:
            self._look()
        elif installed.replaced():  # the new daemon speaks another protocol, so this window is of no more use
            self._hand_over()

    def _look(self) -> None:
        if installed.replaced() and not self._in_use():
            self._hand_over()

    def _in_use(self) -> bool:
        """Whether something is on the screen, or holds edits that a `Place` does not carry."""
        chat, desk = self._window.chat, self._window.findChild(Desk)
        shown = self._shown() or bool(QApplication.activeWindow() or QApplication.activePopupWidget())
        typed = any(_typed(each) for each in QApplication.allWidgets() if each is not chat.composer.input)
        return shown or typed or not chat.captured.isHidden() or chat.composer.recording or bool(desk and desk.waiting)

    def _shown(self) -> bool:
        return self._window.isVisible() and not self._window.isMinimized()

    def _hand_over(self) -> None:
        chat = self._window.chat
        text, attachments = chat.composer.take()
        place = Place(
            shown=self._shown(),
            conversation=chat.conversation,
            text=text,
            attachments=[*attachments, *chat.captured.take()],
        )
        with tempfile.TemporaryFile() as file:  # it has no name, and no other account can read it as it can arguments
            file.write(place.model_dump_json().encode())
            file.seek(0)
            os.set_inheritable(file.fileno(), True)
            self._close()
            installed.hand_over("app.ui.main", "--hidden", f"{RESUME}{file.fileno()}")


def _typed(widget: QWidget) -> bool:
    if isinstance(widget, QLineEdit):
        return widget.isModified() and bool(widget.text())
    if isinstance(widget, QPlainTextEdit) and not widget.isReadOnly():
        return widget.document().isModified() and not widget.document().isEmpty()
    return False
