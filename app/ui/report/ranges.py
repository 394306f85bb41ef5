"""Choosing the days that a report takes."""

from datetime import date, datetime
from functools import partial

from PySide6.QtCore import QObject, Signal

from app.base.language import tr
from app.ui.meetings.days import Day
from app.ui.widgets import Choice, frame, row, styled, tag
from app.value.calendar import DAY, named

RANGES = {
    "7": tr("Last 7 days"),
    "30": tr("Last 30 days"),
    "90": tr("Last 90 days"),
    "365": tr("Last 365 days"),
    "month": tr("This month"),
    "last month": tr("Last month"),
    "last quarter": tr("Last quarter"),
    "other": tr("Other days…"),
}


class Range(QObject):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.choice = styled(Choice(), "", tr("Period"))
        for key, text in RANGES.items():
            self.choice.addItem(text, key)
        self.choice.setCurrentIndex(self.choice.findData("30"))
        self.choice.currentIndexChanged.connect(self._chosen)
        self._other = list(self.days())
        self._ends = [Day(name, "", lambda: None) for name in (tr("First day"), tr("Last day"))]
        for at, end in enumerate(self._ends):
            end.clearable = False
            end.chosen.connect(partial(self._move, at))
        self.other = frame(row(*(it for end in self._ends for it in (tag(end.accessibleName()), end)), None))
        self.other.hide()

    def days(self) -> tuple[date, date]:
        key, today = self.choice.currentData(), datetime.now().astimezone().date()
        if key == "other":
            return self._other[0], self._other[1]
        if key.isdigit():
            return today - (int(key) - 1) * DAY, today
        if key == "last quarter":
            year, quarter = divmod(today.year * 4 + (today.month - 1) // 3 - 1, 4)
            return named(f"{year}-Q{quarter + 1}")
        last = today if key == "month" else today.replace(day=1) - DAY
        return last.replace(day=1), last

    def _chosen(self) -> None:
        self._other = list(self.days())
        for end, day in zip(self._ends, self._other, strict=True):
            end.show_day(day)
        self.other.setVisible(self.choice.currentData() == "other")
        self.changed.emit()

    def _move(self, at: int, day: date) -> None:
        """The other end gives way."""
        first, last = self._other
        self._other = [day, max(day, last)] if at == 0 else [min(day, first), day]
        self._chosen()
