"""The card on which the person states the time by hand and the costs."""

import unicodedata
from typing import get_args

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QGridLayout, QLineEdit

from app.base.language import tr, tr_count
from app.base.problem import Problem
from app.base.sections.value import Work
from app.protocol.report import Estimates, GetEstimates, Report, StateEstimates
from app.ui.amounts import Amount
from app.ui.daemon import Daemon
from app.ui.errand import Doing
from app.ui.locks import Lock
from app.ui.widgets import button, clear, column, label, row, styled
from app.value import words

ABOUT = tr(
    "How many minutes would one of each take you without Deskhand? Take off the time that you spend checking its"
    " result. Each message in a chat is one use. Work that you leave empty saves nothing in the report."
)
FIELD_WIDTH = 110


class EstimatesCard(QFrame):
    closed = Signal()

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._doing = Doing(daemon)
        self._stated: dict[str, float | None] = {}
        self._fields: dict[str, Amount] = {}
        self._estimates: Estimates | None = None
        self._times, self._costs, self._rates = (_grid() for _ in range(3))
        self._currency = QLineEdit()
        self._save = button(tr("Save the estimates"), self._store, "primary")
        cancel = button(tr("Cancel"), self.closed.emit)
        times = label(tr("Time by hand, in minutes"), "strong"), label(ABOUT, "muted"), self._times
        costs = label(tr("Costs"), "strong"), self._costs, self._rates
        actions = row(self._save, cancel, None)
        styled(self, "card").setLayout(column(*times, *costs, self._doing, actions, margins=(16, 14, 16, 14)))

    def open(self, report: Report | None) -> None:
        """The work that the person does most stands first."""
        uses: dict[str, int] = {sort: each.uses for sort, each in report.sorts.items()} if report else {}
        self._save.setEnabled(self._estimates is not None)
        self._doing.do(GetEstimates(), tr("Loading…"), lambda estimates: self._fill(estimates, uses))

    def _fill(self, estimates: Estimates, uses: dict[str, int]) -> None:
        self._estimates, value = estimates, estimates.stated
        self._fields.clear()
        self._stated.clear()
        clear(self._times)
        clear(self._costs)
        for at, sort in enumerate(sorted(get_args(Work), key=lambda sort: -uses.get(sort, 0))):
            used = tr_count("{count} use", "{count} uses", uses[sort]) if uses.get(sort) else ""
            self._add(self._times, at, f"minutes.{sort}", words.SORTS[sort], value.minutes.get(sort), used)
        self._currency = styled(QLineEdit(value.currency), "", tr("Currency"))
        self._currency.textEdited.connect(self._fill_rates)
        self._place(self._costs, 0, "currency", self._currency, "")
        for at, (key, name) in enumerate(words.COSTS.items(), 1):
            self._add(self._costs, at, key, name, getattr(value, key))
        self._fill_rates()
        self._save.setEnabled(True)
        next((each for each in self._fields.values() if each.isEnabled()), self._save).setFocus()

    def _fill_rates(self) -> None:
        """A rate holds for one currency, so another begins without any."""
        assert self._estimates
        value, own = self._estimates.stated, self._typed_currency()
        rates = value.rates if own == value.currency else {}
        self._fields = {key: field for key, field in self._fields.items() if not key.startswith("rates.")}
        clear(self._rates)
        for at, other in enumerate(sorted({*self._estimates.spent_in, *rates} - {own}) if len(own) == 3 else ()):
            self._add(self._rates, at, f"rates.{other}", words.rate(other, own), rates.get(other))

    def _add(self, grid: QGridLayout, at: int, key: str, name: str, amount: float | None, note: str = "") -> None:
        self._fields[key] = field = Amount(name, tr("minutes") if key.startswith("minutes.") else tr("Not stated"))
        field.show_amount(amount)
        self._stated[key] = field.amount()  # as it is shown, so that an untouched field changes nothing
        self._place(grid, at, key, field, note)

    def _place(self, grid: QGridLayout, at: int, key: str, field: QLineEdit, note: str) -> None:
        locked = bool(self._estimates and key in self._estimates.locked)
        field.setEnabled(not locked)
        field.setFixedWidth(FIELD_WIDTH)
        field.setAccessibleDescription(note)
        field.returnPressed.connect(self._store)
        for place, widget in enumerate(
            (label(field.accessibleName()), field, Lock() if locked else label(note, "small"))
        ):
            grid.addWidget(widget, at, place)
            widget.show()

    def _typed_currency(self) -> str:
        return unicodedata.normalize("NFKC", self._currency.text()).strip().upper()

    def _store(self) -> None:
        assert self._estimates
        changes: dict[str, float | str | None] = {}
        for key, field in self._fields.items():
            try:
                if (amount := field.amount()) != self._stated[key]:
                    changes[key] = amount
            except Problem as problem:
                self._doing.tell(str(problem), "error")
                field.setFocus()
                return
        if (currency := self._typed_currency()) != self._estimates.stated.currency:
            changes["currency"] = currency
        if changes:
            self._doing.do(StateEstimates(changes=changes), tr("Saving…"), self._saved)
        else:
            self.closed.emit()

    def _saved(self, _: Estimates) -> None:
        self.closed.emit()


def _grid() -> QGridLayout:
    grid = QGridLayout()
    grid.setVerticalSpacing(4)
    grid.setColumnStretch(0, 3)
    grid.setColumnStretch(2, 2)
    return grid
