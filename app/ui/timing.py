"""The part of a schedule's form that says when. It puts the choice into the words that the daemon reads."""

import re
from zoneinfo import available_timezones

from PySide6.QtCore import QDate, QSignalBlocker, Qt, QTime, Signal
from PySide6.QtWidgets import QAbstractSpinBox, QDateEdit, QFrame, QLineEdit, QSpinBox, QTimeEdit, QWidget

from app.base.language import tr, tr_later
from app.protocol.schedules import ON_A_FILE, Timing, When, on_mail
from app.ui.widgets import Choice, column, row, styled

DAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
UNITS = {tr_later("minutes"): 60, tr_later("hours"): 3600, tr_later("days"): 86400}
KINDS = {  # as shown: the words for the daemon, with the fields that they need
    tr_later("Every weekday"): "every weekday at {time}",
    tr_later("Every day"): "every day at {time}",
    tr_later("Every week"): "every {day} at {time}",
    tr_later("At an interval"): "every {count} {unit}",
    tr_later("Once"): "{date} {time}",
    tr_later("When a file lands"): ON_A_FILE,
    tr_later("When mail arrives"): "{sender}{about}",
    tr_later("In words, or cron"): "{words}",
}


class TimingEditor(QFrame):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._zoned = True
        self._kind = _choice(tr("How often"), list(KINDS))
        self._day, self._unit = _choice(tr("Day"), list(DAYS)), _choice(tr("Unit"), list(UNITS))
        self._time = styled(QTimeEdit(), "", tr("Time"))
        self._time.setDisplayFormat("HH:mm")
        self._date = styled(QDateEdit(), "", tr("Date"))
        self._date.setDisplayFormat("yyyy-MM-dd")
        self._count = styled(QSpinBox(minimum=1, maximum=9999), "", tr("Interval"))
        self._words = styled(QLineEdit(), "", tr("When, in words or cron"))
        self._words.setPlaceholderText(tr("on the 1st of every month at 9"))
        self._sender, self._about = styled(QLineEdit(), "", tr("Mail from")), styled(QLineEdit(), "", tr("Mail about"))
        self._sender.setPlaceholderText(tr("From anyone"))
        self._about.setPlaceholderText(tr("About anything"))
        self._zone = _choice(tr("Time zone"), [])
        self._zone.addItem(tr("This computer's time zone"), None)
        for name in sorted(available_timezones()):
            self._zone.addItem(name, name)
        self._fields: dict[str, QWidget] = {
            "day": self._day, "date": self._date, "time": self._time, "count": self._count, "unit": self._unit,
            "words": self._words, "sender": self._sender, "about": self._about,
        }  # fmt: skip
        for box in (self._time, self._date, self._count):
            box.setButtonSymbols(QAbstractSpinBox.ButtonSymbols.NoButtons)
            box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        line = row(self._kind, *self._fields.values(), None)
        for field in (self._words, self._sender, self._about):
            line.setStretchFactor(field, 1000)
        self.setLayout(column(line, row(self._zone, None)))
        for signal in (
            *(each.currentIndexChanged for each in (self._kind, self._day, self._unit, self._zone)),
            *(self._time.timeChanged, self._date.dateChanged, self._count.valueChanged),
            *(each.textChanged for each in (self._words, self._sender, self._about)),
        ):
            signal.connect(self._follow)

    @property
    def timing(self) -> Timing:
        words = KINDS[self._kind.currentData()].format(
            time=self._time.time().toString("HH:mm"),
            date=self._date.date().toString("yyyy-MM-dd"),
            day=self._day.currentData(),
            count=self._count.value(),
            unit=self._unit.currentData(),
            words=self._words.text(),
            sender=on_mail(self._sender.text(), self._about.text()),
            about="",
        )
        return Timing(when=words, zone=self._zone.currentData())

    def offer(self, events: bool, zones: bool = True) -> None:
        """`events` are a file that lands and mail that arrives. Without `zones`, only one that is set shows."""
        self._zoned = zones
        with QSignalBlocker(self._kind):
            self._kind.clear()
            _offer(self._kind, [kind for kind in KINDS if events or not kind.startswith("When ")])

    def show_when(self, when: When | None) -> None:
        self._time.setTime(QTime(8, 0))
        self._date.setDate(QDate.currentDate().addDays(1))
        self._count.setValue(30)
        self._unit.setCurrentIndex(0)
        self._words.clear()
        self._sender.setText(when.sender if when else "")
        self._about.setText(when.about if when else "")
        self._zone.setCurrentIndex(max(0, self._zone.findData(when.zone)) if when else 0)
        self._kind.setCurrentText(tr(self._filled_from(when) if when else "Every weekday"))
        self._follow()

    def _filled_from(self, when: When) -> str:
        """Gives the kind that fits."""
        if when.kind == "file":
            return "When a file lands"
        if when.kind == "mail":
            return "When mail arrives"
        if when.kind == "once" and (at := when.local):
            self._date.setDate(QDate(at.year, at.month, at.day))
            self._time.setTime(QTime(at.hour, at.minute))
            return "Once"
        for unit, size in reversed(UNITS.items()):
            if when.kind == "interval" and when.seconds % size == 0 and when.seconds // size <= self._count.maximum():
                self._count.setValue(when.seconds // size)
                self._unit.setCurrentText(tr(unit))
                return "At an interval"
        if found := re.fullmatch(r"(\d+) (\d+) \* \* (\*|1-5|\d)", when.cron):
            self._time.setTime(QTime(int(found[2]), int(found[1])))
            if found[3].isdigit():
                self._day.setCurrentIndex((int(found[3]) - 1) % 7)
            return {"*": "Every day", "1-5": "Every weekday"}.get(found[3], "Every week")
        self._words.setText(when.phrase)
        return "In words, or cron"

    def _follow(self) -> None:
        words = KINDS[self._kind.currentData()]
        for name, field in self._fields.items():
            field.setVisible(f"{{{name}}}" in words)
        zoned = self._zoned or self._zone.currentIndex() > 0
        self._zone.setVisible(zoned and ("{time}" in words or "{words}" in words))
        self.changed.emit()


def _choice(name: str, items: list[str]) -> Choice:
    choice = styled(Choice(), "", name)
    _offer(choice, items)
    return choice


def _offer(choice: Choice, items: list[str]) -> None:
    for each in items:
        choice.addItem(tr(each), each)
