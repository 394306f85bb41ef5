"""The global hotkeys, as signals. Binding may wait on a dialog of the desktop, so it happens in a thread."""

import threading
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from app.base.phrases import sentences
from app.base.problem import Problem
from app.desktop import clipboard
from app.protocol.views import ChangeSetting, ReportHotkeys
from app.ui.daemon import Daemon

if TYPE_CHECKING:
    from app.desktop.hotkeys import Hotkeys


class GlobalKeys(QObject):
    pressed = Signal(str)
    selected = Signal(str)
    """The text that was selected elsewhere when the window was called."""
    held = Signal(float)
    released = Signal(float)
    """Both are of the key for dictation, and carry the time, which a busy window would get wrong."""
    escaped = Signal()
    changed = Signal()
    failed = Signal(str)
    _finished = Signal(object)

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._keys: dict[str, str] = {}
        self._hotkeys: Hotkeys | None = None
        self.problems: dict[str, str] = {}
        """Why each hotkey of the settings does not work, or "" where it does."""
        self.refusal = ""
        """Why the last change was not made."""
        self._finished.connect(lambda then: then())
        daemon.connected.connect(self._report)

    def follow(self, keys: dict[str, str]) -> None:
        """Holds the keys that the settings name."""

        def bound(problems: dict[str, str]) -> None:
            self.problems = {name: problems.get(name, "") for name in keys}
            self._report()
            if problems:
                self.failed.emit(sentences(*dict.fromkeys(problems.values())))

        if keys != self._keys:
            self._keys = keys
            self._bind(keys, bound)

    def change(self, name: str, keys: str) -> None:
        """Saves the new keys only if they can be had."""

        def bound(problems: dict[str, str]) -> None:
            self.refusal = problems.get(name, "")
            if not self.refusal:
                self._daemon.call(ChangeSetting(key=f"hotkeys.{name}", value=keys))
            self.changed.emit()

        if keys != self._keys.get(name):
            self._bind({name: keys}, bound)

    def summon(self, action: str) -> None:
        """What a press does. It may be called on any thread."""
        if action == "show":
            threading.Thread(target=self._show_with_selection, daemon=True).start()
        else:
            self.pressed.emit(action)

    def close(self) -> None:
        if self._hotkeys:
            self._hotkeys.close()

    def _press(self, name: str) -> None:
        if name == "dictate":
            self.held.emit(time.monotonic())
        else:
            self.summon(name)

    def _release(self, name: str) -> None:
        if name == "dictate":
            self.released.emit(time.monotonic())

    def _escape(self, name: str) -> None:
        if name == "dictate":
            self.escaped.emit()

    def _show_with_selection(self) -> None:
        if not clipboard.SELECTION_NEEDS_FOCUS:
            self.pressed.emit("show")
        try:
            selection = clipboard.selection()
        except Problem:
            selection = ""
        if clipboard.SELECTION_NEEDS_FOCUS:
            self.pressed.emit("show")
        self.selected.emit(selection)

    def _bind(self, keys: dict[str, str], then: Callable[[dict[str, str]], None]) -> None:
        from app.desktop.hotkeys import open_hotkeys

        hotkeys = self._hotkeys = self._hotkeys or open_hotkeys(self._press, self._release, self._escape)

        def work() -> None:
            problems = {name: str(problem) for name, problem in hotkeys.bind_all(keys).items()}
            self._finished.emit(lambda: then(problems))

        threading.Thread(target=work, daemon=True).start()

    def _report(self) -> None:
        self._daemon.fetch(ReportHotkeys(problems=self.problems))
        self.changed.emit()
