"""What the tabs share, and the sheets that lie over them: an item, or a form."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QHideEvent, QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QLayout, QPushButton, QWidget

from app.base.language import tr
from app.protocol.events import Changed, Event
from app.ui.errand import Doing, Loading
from app.ui.page import Page
from app.ui.rows import Cards, scrolling
from app.ui.team.team import Team
from app.ui.widgets import Item, Line, button, column, icon_button, row

ASKING_MILLISECONDS = 10_000


class View(Page):
    gather_milliseconds = 400
    follows_tracker = False
    """Paperclip tells of no change, so such a view asks it again for as long as it is on show."""

    def __init__(self, team: Team) -> None:
        super().__init__(team.daemon)
        self.team = team
        self.loading, self.doing = Loading(team.daemon), Doing(team.daemon)
        self._again = QTimer(self, interval=ASKING_MILLISECONDS)
        self._again.timeout.connect(self._ask_again)

    def outdated_by(self, event: Event) -> bool:
        return isinstance(event, Changed) and event.what in ("team", "settings")

    def showEvent(self, event: QShowEvent) -> None:
        if self.follows_tracker and not self.team.own:
            self._again.start()
        super().showEvent(event)

    def hideEvent(self, event: QHideEvent) -> None:
        self._again.stop()
        self.doing.forget()

    def _ask_again(self) -> None:
        if not self.window().isMinimized():
            self.refresh()


class Tab(View):
    def __init__(self, team: Team) -> None:
        super().__init__(team)
        self.cards = Cards()

    def empty(self) -> None:
        self.cards.fill({})

    def follow_tracker(self) -> None:
        """Another one is in use, and nothing of the last stays on show while it is asked."""
        self.loading.drop()
        self._again.stop()
        self.empty()
        if self.isVisible():
            self.showEvent(QShowEvent())

    def lay_out(self, about: QWidget, actions: list[QPushButton], *items: Item) -> None:
        """The first two stay in view above the rest."""
        head = row(about, *actions, spacing=6)
        head.setStretch(0, 1)
        self.setLayout(column(head, self.doing, self.loading, scrolling(*items)))


class Sheet(View):
    left = Signal()
    """The person has gone back. What they had begun is there when they return."""
    closed = Signal(str)
    """It is finished with, and this may say what came of it."""

    def __init__(self, team: Team, title: str) -> None:
        super().__init__(team)
        self.title = Line(title, "title")
        self.back = icon_button("back", tr("Back to the team"), self.left.emit)
        self.first: QWidget = self.back
        """It gets the keyboard."""
        QShortcut(QKeySequence("Alt+Left"), self, self.left.emit)

    @property
    def begun(self) -> bool:
        """Whether it holds something of the person's that is not saved."""
        return False

    def lay_out(self, *items: Item, above: Sequence[Item] = (), foot: QLayout | None = None) -> None:
        """Only the `items` scroll. Without a `foot`, `doing` is the sheet's to place, beside its buttons."""
        head = row(self.back, self.title, spacing=6)
        head.setStretch(1, 1)
        self.scroller = scrolling(*items)
        below: list[Item] = [self.doing, foot] if foot else []
        lines = column(head, *above, self.loading, self.scroller, *below)
        lines.setStretchFactor(self.scroller, 1)
        self.setLayout(lines)
        self.setFocusProxy(self.first)

    def answers(self, verb: str, submit: Callable[[], object], *others: QWidget) -> QLayout:
        """The foot of a form. Ctrl+Enter presses its first button."""
        self.on_ctrl_enter(submit)
        return row(button(verb, submit, "primary"), button(tr("Cancel"), self.finish), None, *others)

    def on_ctrl_enter(self, action: Callable[[], object]) -> None:
        for keys in ("Ctrl+Return", "Ctrl+Enter"):  # the second is on the number pad
            QShortcut(QKeySequence(keys), self, action)

    def finish(self, words: str = "") -> None:
        self.closed.emit(words)

    def refuse(self, why: str, field: QWidget) -> None:
        self.doing.tell(why, "error")
        self.scroller.ensureWidgetVisible(field)
        field.setFocus()
