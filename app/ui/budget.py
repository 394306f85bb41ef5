"""What the models have cost this month, and the budgets."""

from datetime import datetime

from PySide6.QtWidgets import QFormLayout, QFrame

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.models import GetSpending, ModelList, SetBudget, Spent
from app.ui.amounts import Amount
from app.ui.daemon import Daemon
from app.ui.locks import Locked
from app.ui.widgets import Choice, button, card, clear, column, label, row, say, styled
from app.ui.words import captioned

SPANS = {"task": tr("For a task"), "day": tr("For a day"), "month": tr("For a month")}
ABOUT = tr(
    "Near a limit, a cheaper model answers. At the limit, a task waits for you. Each currency has its own budget."
)


class Costs(QFrame):
    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._budgets: dict[str, dict[str, float | None]] | None = None
        self._spent = column(spacing=6)
        self._currency = styled(Choice(), "", tr("Currency of the budget"))
        self._currency.activated.connect(self._show_budget)
        self._limits = {span: Amount(words, tr("No limit")) for span, words in SPANS.items()}
        form = QFormLayout()
        form.addRow(tr("Currency"), self._currency)
        for span, field in self._limits.items():
            form.addRow(SPANS[span], field)
            field.returnPressed.connect(self._save)
        for widget in (self._currency, *self._limits.values()):
            widget.setMaximumWidth(160)
        self._problem, self._saved = label(role="error", selectable=True), label(role="muted")
        self._problem.hide()
        save = row(button(tr("Save the budget"), self._save), self._saved, None)
        budget = card(
            label(tr("Budget"), "strong"), label(ABOUT, "muted"), Locked(daemon, "budgets"), form, self._problem, save
        )
        self.setLayout(column(card(label(tr("This month"), "strong"), self._spent), budget, spacing=12))

    def show_models(self, models: ModelList) -> None:
        self._daemon.fetch(GetSpending(since=datetime.now().astimezone().date().replace(day=1)), self._show_spent)
        priced = [each.price["currency"] for each in models.providers if each.price and each.price["output"]]
        chosen = self._currency.currentText()
        self._currency.clear()
        self._currency.addItems(list(dict.fromkeys([*models.budgets, *priced])) or ["USD"])
        self._currency.setCurrentText(chosen)
        if models.budgets != self._budgets or chosen != self._currency.currentText():  # else what is being typed stays
            self._budgets = models.budgets
            self._show_budget()

    def _show_budget(self) -> None:
        for span, field in self._limits.items():
            field.show_amount((self._budgets or {}).get(self._currency.currentText(), {}).get(span))

    def _show_spent(self, spent: list[Spent]) -> None:
        clear(self._spent)
        for each in spent:
            self._spent.addWidget(label(captioned(each.name or each.model, each.amount)))
            self._spent.addWidget(label(each.tokens, "small"))
        if not spent:
            self._spent.addWidget(label(tr("No model was called yet."), "muted"))

    def _save(self) -> None:
        self._report("", "")
        try:
            limits = {span: field.amount() for span, field in self._limits.items()}
        except Problem as problem:
            self._report("", str(problem))
            return
        request = SetBudget(currency=self._currency.currentText(), limits=limits)
        self._daemon.call(request, lambda _: self._report(tr("Saved."), ""), lambda why: self._report("", why))

    def _report(self, saved: str, problem: str) -> None:
        self._saved.setText(saved)
        say(self._problem, problem)
