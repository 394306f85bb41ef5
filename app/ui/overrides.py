"""What a person may say of a model beyond its preset. Only what they change is saved, so the preset stays in charge."""

import re
from typing import Any

from PySide6.QtWidgets import QCheckBox, QFormLayout, QFrame, QLineEdit

from app.base.language import tr, tr_as
from app.base.problem import Problem
from app.protocol.models import Provider
from app.ui.amounts import Amount
from app.ui.widgets import Choice, row, styled

USUAL = tr("As usual")
CHOICES: dict[str, tuple[str, dict[Any, str]]] = {
    "api": (
        tr("Protocol"),
        {"openai-chat": "Chat Completions", "openai-responses": "Responses", "anthropic": "Anthropic"},
    ),
    "level": (
        tr("Strength"),
        {
            "light": tr_as("strength", "Light"),
            "middle": tr_as("strength", "Middle"),
            "strong": tr_as("strength", "Strong"),
        },
    ),
    "tools": (tr("Takes tools"), {True: tr("Yes"), False: tr("No")}),
    "vision": (tr("Sees pictures"), {True: tr("Yes"), False: tr("No")}),
}


class Overrides(QFrame):
    def __init__(self) -> None:
        super().__init__()
        form = QFormLayout(self)
        form.setContentsMargins(0, 0, 0, 0)
        self._choices = {key: styled(Choice(), "", name) for key, (name, _) in CHOICES.items()}
        for key, (name, values) in CHOICES.items():
            self._choices[key].addItem(USUAL, None)
            for value, words in values.items():
                self._choices[key].addItem(words, value)
            form.addRow(name, self._choices[key])
        self._window = styled(QLineEdit(), "", tr("Context window"))
        self._window.setPlaceholderText(tr("In tokens"))
        form.addRow(tr("Context window"), self._window)
        self._prices = {
            "input": Amount(tr("Price of input"), tr("Input")),
            "output": Amount(tr("Price of output"), tr("Output")),
        }
        self._currency = styled(QLineEdit(), "", tr("Currency"))
        form.addRow(tr("A million tokens"), row(*self._prices.values(), self._currency))
        self._local = styled(
            QCheckBox(tr("It runs on this computer, and passes nothing on")), "", tr("Runs on this computer")
        )
        form.addRow(tr("Local"), self._local)
        self._price: dict[str, Any] = {}
        self._shown: dict[str, Any] = {}

    def show_provider(self, provider: Provider | None) -> None:
        for key, choice in self._choices.items():
            choice.setCurrentIndex(choice.findData(getattr(provider, key)) if provider else 0)
        self._window.setText(str(provider.context_window) if provider else "")
        self._price = (provider and provider.price) or {}
        for key, field in self._prices.items():
            field.show_amount(self._price.get(key))
        self._currency.setText(self._price.get("currency", "USD"))
        self._local.setChecked(bool(provider and provider.local))
        self._shown = self._values()

    def changes(self) -> dict[str, Any]:
        return {key: value for key, value in self._values().items() if value != self._shown[key]}

    def _values(self) -> dict[str, Any]:
        window = re.fullmatch(r"(\d*)([km]?)", re.sub(r"[\s']|[.,](?=\d{3}\b)", "", self._window.text().lower()))
        if not window:
            raise Problem(tr("Context window: write a number of tokens, such as 128000 or 128k."))
        prices = {key: field.amount() for key, field in self._prices.items()}
        if list(prices.values()).count(None) == 1:
            raise Problem(tr("Give the price of both input and output, or of neither."))
        price = {**prices, "currency": self._currency.text().strip().upper()}
        return {
            **{key: choice.currentData() for key, choice in self._choices.items()},
            "context_window": int(window[1]) * {"": 1, "k": 10**3, "m": 10**6}[window[2]] if window[1] else None,
            "price": None if None in prices.values() else price,
            "local": self._local.isChecked(),
        }
