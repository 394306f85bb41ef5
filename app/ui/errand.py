"""A request to the daemon as the person sees it: its progress, then what came of it or what went wrong."""

from collections.abc import Callable
from functools import partial
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QFrame, QWidget
from shiboken6 import isValid

from app.base.language import tr
from app.protocol.wire import Request, Result
from app.ui.daemon import Daemon
from app.ui.turn import Progress
from app.ui.widgets import button, column, label, restyle, row, say, scroller_of, shortened, styled, wrappable

UNNOTICED_MILLISECONDS = 250
LAYOUT_MILLISECONDS = 50
LONGEST_WORDS = 600


class Errand(QFrame):
    """It takes no room while it has nothing to say."""

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._progress = Progress()
        self._words = label(selectable=True)
        self._again = button(tr("Try again"), None)
        line = row(self._words, self._again)
        line.setStretch(0, 1)
        self._stop = styled(button(tr("Stop"), None), "link", tr("Stop waiting"))
        self._stoppable = False
        waiting = row(self._progress, self._stop)
        waiting.setStretch(0, 1)
        self.setLayout(column(waiting, line, spacing=0))
        self._slow = QTimer(self, singleShot=True, interval=UNNOTICED_MILLISECONDS)
        self._slow.timeout.connect(self._show_progress)
        self.tell("")

    @property
    def _in_view(self) -> bool:
        return isValid(self) and (view := self.parentWidget()) is not None and view.isVisible()

    def tell(self, words: str, role: str = "muted") -> None:
        self._slow.stop()
        self._progress.hide()
        self._stop.hide()
        self._again.hide()
        restyle(self._words, role)
        say(self._words, wrappable(shortened(words, LONGEST_WORDS)))
        self.setVisible(bool(words))

    def wait(self, words: str) -> None:
        self.tell("")
        self._progress.show_words(words)
        self._slow.start()

    def _show_progress(self) -> None:
        self._progress.show()
        self._stop.setVisible(self._stoppable)
        self.show()


class Loading(Errand):
    """For what a view shows. Only the reply to the newest request lands."""

    def __init__(self, daemon: Daemon) -> None:
        super().__init__(daemon)
        self._under_way: Request[Any] | None = None
        self._shown: Request[Any] | None = None
        self._repeat: Callable[[], None] = lambda: None
        self._outdated = False
        self._again.clicked.connect(lambda: self._repeat())
        self._stoppable = True
        self._stop.clicked.connect(self._give_up)
        self._cut_off = False
        daemon.lost.connect(self._lose)
        daemon.connected.connect(self._catch_up)

    def load(self, request: Request[Result], words: str, then: Callable[[Result], object], quiet: bool = False) -> None:
        """What is only brought up to date shows no progress, and is asked for once at a time however often."""

        def ended(show: Callable[[], object]) -> None:
            if isValid(self) and request is self._under_way:
                self._under_way = None
                show()
                if self._outdated:
                    self._repeat()

        def landed(result: Result) -> None:
            self._shown = request
            self.tell("")
            then(result)

        self._repeat = lambda: self.load(request, words, then, quiet)
        self._outdated = request == self._under_way
        self._cut_off = not self._daemon.present
        if not (self._cut_off or self._outdated):
            self._under_way = request
            if request != self._shown and not quiet:
                self.wait(words)
            self._daemon.fetch(
                request, lambda result: ended(lambda: landed(result)), lambda why: ended(lambda: self._fail(why))
            )

    def drop(self) -> None:
        """Whatever is on its way does not land."""
        self._under_way = self._shown = None
        self._cut_off = False
        self.tell("")

    def _give_up(self) -> None:
        self.drop()
        self.tell(tr("Stopped."))
        self._again.show()

    def _lose(self) -> None:
        self._cut_off, self._under_way = self._cut_off or self._under_way is not None, None
        self.tell("")

    def _catch_up(self) -> None:
        if self._cut_off and self._in_view:
            self._repeat()

    def _fail(self, problem: str) -> None:
        self._shown = None
        self.tell(problem, "error")
        self._again.show()


class Doing(Errand):
    """For what the person asks for. A second click on the same thing does not do it twice."""

    def __init__(self, daemon: Daemon) -> None:
        super().__init__(daemon)
        self._under_way: list[Request[Any]] = []

    def do(
        self,
        request: Request[Result],
        words: str,
        then: Callable[[Result], str | None] = lambda _: None,
        otherwise: Callable[[], object] = lambda: None,
    ) -> None:
        """`then` may give the words that say what came of it."""

        def done(result: Result) -> None:
            self._under_way.remove(request)
            if isValid(self):
                self.tell("")
                if said := then(result):
                    self.tell(said)
                    self.reveal(self)

        def failed(problem: str) -> None:
            self._under_way.remove(request)
            if self._in_view:
                self.tell(problem, "error")
                self.reveal(self)
            else:  # the person has gone on to something else
                self._daemon.failed.emit(problem)
            if isValid(self):
                otherwise()

        if request not in self._under_way:
            self._under_way.append(request)
            self.wait(words)
            self._daemon.call(request, done, failed)

    def reveal(self, part: QWidget) -> None:
        """In a small window, its words may stand below the edge."""
        if area := scroller_of(self):
            QTimer.singleShot(LAYOUT_MILLISECONDS, self, partial(area.ensureWidgetVisible, part, 0, 48))

    def forget(self) -> None:
        """What came of the last one is old news once the person has looked away."""
        if not self._under_way:
            self.tell("")
