"""Choosing a date."""

from collections.abc import Callable
from datetime import date
from typing import cast

from PySide6.QtCore import QDate, QPoint, Qt, Signal
from PySide6.QtGui import (
    QKeyEvent,
    QTextCharFormat,
)
from PySide6.QtWidgets import (
    QCalendarWidget,
    QFrame,
    QPushButton,
    QSizePolicy,
    QToolButton,
    QWidget,
)

from app.base.language import tr
from app.ui.meetings.words import day
from app.ui.theme import icon
from app.ui.widgets import button, column, restyle, row, styled

YEARS = 1990, 2199


class Day(QPushButton):
    """A date, which a calendar changes and `Delete` clears."""

    chosen = Signal(object)
    """A `date`, or None."""

    def __init__(self, name: str, unset: str, near: Callable[[], date | None]) -> None:
        """`near` is where the calendar opens while there is no date."""
        super().__init__()
        self._value: date | None = None
        self._unset, self._near = unset, near
        self.clearable = True
        styled(self, "inline", name).setIcon(icon("schedule"))
        self.setAutoDefault(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._open)

    def show_day(self, value: date | None) -> None:
        self._value = value
        self.setText(day(value) if value else self._unset)
        self.setAccessibleDescription(self.text())
        restyle(self, "inline" if value else "unset")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.clearable and event.key() in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            self.chosen.emit(None)
        else:
            super().keyPressEvent(event)

    def _open(self) -> None:
        popup = Calendar(self, self._value or self._near() or date.today(), self.clearable)  # noqa: DTZ011 - the person's
        popup.chosen.connect(self.chosen)
        popup.adjustSize()
        free, at = self.screen().availableGeometry(), self.mapToGlobal(QPoint(0, self.height() + 2))
        if at.y() + popup.height() > free.bottom():
            at.setY(at.y() - popup.height() - self.height() - 4)
        popup.move(max(free.left(), min(at.x(), free.right() - popup.width())), max(free.top(), at.y()))
        popup.show()
        popup.setFocus()


class Calendar(QFrame):
    chosen = Signal(object)

    def __init__(self, parent: QWidget, start: date, clearable: bool) -> None:
        super().__init__(parent, Qt.WindowType.Popup)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        days = styled(QCalendarWidget(), "", tr("Calendar"))
        days.setVerticalHeaderFormat(QCalendarWidget.VerticalHeaderFormat.NoVerticalHeader)
        muted = QTextCharFormat()
        muted.setForeground(self.palette().placeholderText())
        for weekend in (Qt.DayOfWeek.Saturday, Qt.DayOfWeek.Sunday):
            days.setWeekdayTextFormat(weekend, muted)
        for name, picture, words in (("prev", "back", tr("Month before")), ("next", "forward", tr("Next month"))):
            if arrow := days.findChild(QToolButton, f"qt_calendar_{name}month"):
                styled(arrow, "", words).setIcon(icon(picture))
        days.setDateRange(QDate(YEARS[0], 1, 1), QDate(YEARS[1], 12, 31))
        days.setSelectedDate(QDate(start.year, start.month, start.day))
        days.clicked.connect(self._pick)
        days.activated.connect(self._pick)
        lines = column(days, spacing=4, margins=(8, 8, 8, 8))
        if clearable:
            lines.addLayout(row(button(tr("No date"), lambda: self._end(None), "link"), None))
        styled(self, "popup", tr("Choose a date")).setLayout(lines)
        self.setFocusProxy(days)

    def _pick(self, chosen: QDate) -> None:
        self._end(cast(date, chosen.toPython()))

    def _end(self, chosen: date | None) -> None:
        self.close()
        self.chosen.emit(chosen)
