"""Fields for numbers, which people type with a decimal point or a decimal comma."""

import re
import unicodedata

from PySide6.QtWidgets import QLineEdit

from app.base.language import tr
from app.base.problem import Problem
from app.ui.widgets import styled

AMOUNT = re.compile(r"\d+(?:[.,]\d+)?|[.,]\d+")
EITHER = re.compile(r"[1-9]\d{0,2}[.,]\d{3}")


class Amount(QLineEdit):
    def __init__(self, name: str, placeholder: str) -> None:
        super().__init__()
        styled(self, "", name).setPlaceholderText(placeholder)

    def show_amount(self, amount: float | None) -> None:
        text = "" if amount is None else f"{amount:f}".rstrip("0").rstrip(".")
        self.setText(f"{text}0" if EITHER.fullmatch(text) else text)

    def amount(self) -> float | None:
        text = "".join(unicodedata.normalize("NFKC", self.text()).replace("。", ".").split())  # as Chinese is typed
        if EITHER.fullmatch(text):
            whole, small = re.sub(r"[.,]", "", text), f"{text}0"
            raise Problem(
                tr(
                    "{field}: {text} can be read in two ways. Write {whole} or {small}.",
                    field=self.accessibleName(),
                    text=text,
                    whole=whole,
                    small=small,
                )
            )
        if text and not AMOUNT.fullmatch(text):
            raise Problem(tr("{field}: write only a number, such as 20 or 0.5.", field=self.accessibleName()))
        return float(text.replace(",", ".")) if text else None
