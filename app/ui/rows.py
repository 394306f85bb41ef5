"""Rows that outlast a refresh."""

from collections.abc import Callable, Hashable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QWidget

from app.ui import tabbing
from app.ui.widgets import Item, column, frame

Row = tuple[object, Callable[[], QWidget]]
"""The facts that a row shows, and how it is made."""


class Rows(QFrame):
    """A row stays while its facts do, and with it the keyboard and whatever was unfolded in it."""

    def __init__(self, spacing: int = 8) -> None:
        super().__init__()
        self._rows: dict[Hashable, tuple[object, QWidget]] = {}
        self._lines = column(spacing=spacing)
        self.setLayout(self._lines)

    def fill(self, rows: Mapping[str, Row] | Mapping[int, Row]) -> None:
        old, self._rows = self._rows, {}
        for at, (key, (facts, make)) in enumerate(rows.items()):
            self._rows[key] = old.pop(key) if key in old and old[key][0] == facts else (facts, make())
            if self._lines.indexOf(widget := self._rows[key][1]) != at:
                self._lines.removeWidget(widget)
                self._lines.insertWidget(at, widget)
        for name, (_, widget) in old.items():
            if (focus := self.window().focusWidget()) and widget.isAncestorOf(focus):
                self._hand_on(focus, self._rows[name][1] if name in self._rows else None)
            self._lines.removeWidget(widget)
            widget.hide()
            widget.deleteLater()

    def _hand_on(self, focus: QWidget, successor: QWidget | None) -> None:
        self.setFocus()  # and not the next button, which a second Enter would press


class Cards(Rows):
    """The keyboard stays in a row that is made anew: on the same control or else the last, which must be harmless."""

    def _hand_on(self, focus: QWidget, successor: QWidget | None) -> None:
        controls = tabbing.stops(successor) if successor else []
        same = [each for each in controls if each.accessibleName() == focus.accessibleName()]
        (same or controls or [self])[-1].setFocus()


def scrolling(*items: Item) -> QScrollArea:
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    inner = frame(column(*items, None, spacing=10))
    inner.setObjectName("page")
    area.setWidget(inner)
    return area
