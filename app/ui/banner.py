"""The strip that says aloud what stands in the way: a stopped service, damaged data, a mistake in the settings."""

from PySide6.QtWidgets import QFrame

from app.base.language import tr, tr_as
from app.protocol.events import Changed, Event, Trouble
from app.protocol.health import GetStatus
from app.ui.daemon import Daemon
from app.ui.widgets import button, icon_button, label, row, styled


class Banner(QFrame):
    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._lasting = ""
        """What holds until it is mended. A passing problem covers it until it is dismissed."""
        self._passing = ""
        self._absent = False
        self._words = label(selectable=True)
        self._start = button(tr_as("the background service", "Start"), daemon.start)
        self._retry = button(tr("Try again"), self._check)
        self._dismiss = icon_button("close", tr("Dismiss"), lambda: self.tell(""), size=16)
        line = row(self._words, self._start, self._retry, self._dismiss, margins=(20, 10, 12, 10))
        line.setStretch(0, 1)
        styled(self, "banner", tr("Problem")).setLayout(line)
        self.hide()
        daemon.connected.connect(self._check)
        daemon.absent.connect(lambda why: self._set(why, absent=True))
        daemon.failed.connect(self.tell)
        daemon.happened.connect(self._on_event)

    def tell(self, problem: str) -> None:
        self._passing = problem
        self._show()

    def _check(self) -> None:
        self._daemon.fetch(GetStatus(), lambda status: self._set(status.problem or ""))

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Trouble) or (isinstance(event, Changed) and event.what == "settings"):
            self._check()

    def _set(self, problem: str, absent: bool = False) -> None:
        if self._passing == self._lasting:
            self._passing = ""
        self._lasting, self._absent = problem, absent
        self._show()

    def _show(self) -> None:
        passing = bool(self._passing) and self._passing != self._lasting
        self._words.setText(self._passing if passing else self._lasting)
        self._dismiss.setVisible(passing)
        self._start.setVisible(not passing and self._absent)
        self._retry.setVisible(not passing and not self._absent)
        self.setVisible(bool(self._words.text()))
