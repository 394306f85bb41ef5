"""What the company's policy holds, shown at the controls themselves."""

from collections.abc import Callable

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from app.base.language import tr
from app.base.phrases import sentences
from app.protocol.events import Changed, Event
from app.protocol.policy import GetPolicy, PolicyView
from app.ui.daemon import Daemon
from app.ui.widgets import label, picture, row, styled, tip

SET = tr("Set by your company.")


class PolicyFollower(QObject):
    """Tells of the policy now, and of each change."""

    def __init__(self, daemon: Daemon, parent: QWidget, then: Callable[[PolicyView], object]) -> None:
        super().__init__(parent)
        self._daemon, self._then = daemon, then
        self._view = PolicyView()
        daemon.connected.connect(self._fetch)
        daemon.happened.connect(self._on_event)
        self._fetch()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what == "settings":
            self._fetch()

    def _fetch(self) -> None:
        self._daemon.fetch(GetPolicy(), self._take, lambda _: None)  # the banner tells of what is wrong

    def _take(self, view: PolicyView) -> None:
        before, self._view = self._view, view
        if view != before:
            self._then(view)


class Lock(QFrame):
    def __init__(self, words: str = "") -> None:
        super().__init__()
        mark, self._words = picture("lock"), label(role="small", selectable=True)
        line = row(mark, self._words, spacing=6)
        line.setStretch(1, 1)
        styled(self, "", tr("Set by your company")).setLayout(line)
        self.say(words)

    def say(self, words: str, alone: bool = False) -> None:
        """`alone` is for words that name the company themselves."""
        self._words.setText(words if alone else sentences(SET, words))
        self.setAccessibleDescription(words)


class Locked(Lock):
    """On show while the policy has that key of `PolicyView.locks`, and the controls are then switched off."""

    def __init__(self, daemon: Daemon, key: str, *controls: QWidget, off_by: str = "") -> None:
        """With `off_by`, another key switches them off."""
        super().__init__()
        self._key, self._off_by, self._controls = key, off_by or key, controls
        self.hide()
        PolicyFollower(daemon, self, self._follow)

    def _follow(self, view: PolicyView) -> None:
        self.say(view.locks.get(self._key, ""))
        self.setVisible(self._key in view.locks)
        for control in self._controls:
            control.setEnabled(self._off_by not in view.locks)


def lock_icon(daemon: Daemon, key: str, control: QToolButton) -> None:
    """For a button without room for words. It is greyed, and its tip says why."""
    usual = ""

    def follow(view: PolicyView) -> None:
        nonlocal usual
        if (locked := key in view.locks) == control.isEnabled():
            words = tip(sentences(SET, view.locks[key])) if locked else usual
            usual = control.toolTip()
            control.setToolTip(words)
            control.setAccessibleDescription(SET * locked)
            control.setEnabled(not locked)

    PolicyFollower(daemon, control, follow)
