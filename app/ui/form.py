"""The fields of a question that a connector's server asks."""

from collections.abc import Callable

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QCheckBox, QFrame, QLineEdit, QWidget

from app.base.language import tr, tr_later
from app.protocol.forms import Field, Form, Value
from app.ui.widgets import Choice, column, frame, label, styled, wrappable

Editor = tuple[QWidget, Callable[[], Value]]

CAUTION = tr_later("Your answer goes to {connector}. Never enter a password here.")


class FormEditor(QFrame):
    def __init__(self, form: Form) -> None:
        super().__init__()
        self._form = form
        self._values: dict[str, Callable[[], Value]] = {}
        lines = column(spacing=4)
        for field in form.fields:
            widget, self._values[field.name] = _editor(field)
            if field.kind != "boolean":
                lines.addWidget(label(field.title + tr(" (optional)") * (not field.required), "muted"))
            lines.addWidget(styled(widget, "", field.title))
            if field.about:
                lines.addWidget(label(field.about, "small"))
        if form.url:
            lines.addWidget(
                label(
                    tr("The page is at {host}", host=QUrl(form.url).host(QUrl.ComponentFormattingOption.EncodeUnicode))
                )
            )
        lines.addWidget(label(wrappable(form.url) or tr(CAUTION, connector=form.connector), "small", selectable=True))
        self.setLayout(lines)

    def accept(self) -> dict[str, Value]:
        if self._form.url:
            QDesktopServices.openUrl(QUrl(self._form.url))
        return self._form.filled({name: value() for name, value in self._values.items()})


def _editor(field: Field) -> Editor:
    if field.kind == "boolean":
        box = _box(field.title, field.default is True)
        return box, box.isChecked
    if field.options and field.kind == "array":
        chosen = field.default if isinstance(field.default, list) else []
        boxes = {value: _box(words, value in chosen) for value, words in field.options.items()}
        return frame(column(*boxes.values(), spacing=4)), lambda: [value for value in boxes if boxes[value].isChecked()]
    if field.options:
        choice = Choice()
        for value, words in {"": "", **field.options}.items():
            choice.addItem(words, value)
        choice.setCurrentIndex(max(0, choice.findData(field.default)))
        return choice, choice.currentData
    default = ", ".join(field.default) if isinstance(field.default, list) else field.default
    line = QLineEdit("" if default is None else str(default))
    return line, line.text


def _box(words: str, checked: bool) -> QCheckBox:
    box = QCheckBox(words.replace("&", "&&"))
    box.setChecked(checked)
    return box
