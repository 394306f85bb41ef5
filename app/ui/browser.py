"""A list on the left, and on the right what is chosen in it."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QLayout, QListWidget, QListWidgetItem, QWidget

from app.base.language import tr
from app.ui.widgets import Scroll, clear, column, frame, label, row, say, styled

LIST_WIDTH = 280


class Browser(QWidget):
    chosen = Signal()
    more_wanted = Signal()
    """The person has scrolled to the end, and `limit` has grown."""

    def __init__(
        self, name: str, at_a_time: int, above: Sequence[QWidget | QLayout] = (), below: Sequence[QWidget] = ()
    ) -> None:
        """`above` stands over the list, and `below` stays under the details."""
        super().__init__()
        self.limit = self._at_a_time = at_a_time
        self._ids: list[str] = []
        self._shown: object = None
        self.list = styled(QListWidget(), "", tr("List of {name}", name=name.lower()))
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.setTextElideMode(Qt.TextElideMode.ElideRight)
        self.list.currentRowChanged.connect(self.chosen)
        self.list.verticalScrollBar().valueChanged.connect(self._on_scroll)
        self._empty = label(role="muted")
        left = frame(column(label(name, "title"), *above, self._empty, self.list, spacing=12, margins=(16, 16, 0, 16)))
        left.setFixedWidth(LIST_WIDTH)
        self._details = column(spacing=10)
        self.setLayout(row(left, Scroll(column(self._details, *below, None)), spacing=0))
        self.setFocusProxy(self.list)

    @property
    def current(self) -> str | None:
        return self._ids[self.list.currentRow()] if self.list.currentItem() else None

    def fill(self, rows: Mapping[str, str], empty: str, choose: str | None = None) -> None:
        """`rows` are ids with their words. What was chosen stays chosen."""
        choose = choose or self.current
        self._ids = list(rows)
        self.list.blockSignals(True)
        while self.list.count() > len(rows):
            self.list.takeItem(self.list.count() - 1)
        for at, words in enumerate(rows.values()):
            if at == self.list.count():
                self.list.addItem(QListWidgetItem())
            self.list.item(at).setText(words)
        self.list.setCurrentRow(self._ids.index(choose) if choose in self._ids else 0)
        self.list.blockSignals(False)
        say(self._empty, "" if rows else empty)
        if not rows:
            self.shows(None)
        self.chosen.emit()

    def shows(self, facts: object) -> bool:
        """Whether the details are of these facts already. If not, they are cleared for `add`."""
        if facts == self._shown:
            return True
        self._shown = facts
        if (focus := self.focusWidget()) and focus.hasFocus() and self._holds(focus):
            self.list.setFocus()
        clear(self._details)
        return False

    def add(self, *widgets: QWidget | None) -> None:
        for widget in filter(None, widgets):
            self._details.addWidget(widget)

    def _on_scroll(self, position: int) -> None:
        if position == self.list.verticalScrollBar().maximum() and len(self._ids) == self.limit:
            self.limit += self._at_a_time
            self.more_wanted.emit()

    def _holds(self, widget: QWidget) -> bool:
        details = self._details.parentWidget()
        return bool(details and details.isAncestorOf(widget))
