"""Controls that the Team page's sheets share."""

from collections.abc import Callable, Mapping
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QFrame, QLayout, QLineEdit, QWidget

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.items import Assignee
from app.protocol.wire import Data
from app.ui.entries import preview
from app.ui.growing import Growing
from app.ui.meetings.fields import narrow
from app.ui.team.words import named
from app.ui.widgets import Choice, column, label, row, styled

MOVES = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown, Qt.Key.Key_Home, Qt.Key.Key_End)
LONGEST_TEXT, MOST_LINES = 6000, 60
ANOTHER = "another"


def line(name: str, placeholder: str = "", text: str = "", enter: Callable[[], object] | None = None) -> QLineEdit:
    field = styled(QLineEdit(text), "", name)
    field.setPlaceholderText(placeholder)
    if enter:
        field.returnPressed.connect(enter)
    return field


def titled(title: str, *parts: QWidget | QLayout, about: str = "") -> QLayout:
    return column(label(title, "muted"), *parts, *[label(about, "small")] if about else [], spacing=3)


def edits_over(now: Data, opened: Data, typed: Data) -> dict[str, Any]:
    """The fields as they are `now`, with only what the person has changed since the form was `opened`."""

    def merged(now: Any, opened: Any, typed: Any) -> Any:
        if isinstance(typed, list):
            kept = [each for each in now if each in typed or each not in opened]
            return kept + [each for each in typed if each not in opened and each not in now]
        return now if typed == opened else typed

    return {name: merged(getattr(now, name), getattr(opened, name), value) for name, value in typed}


def passage(text: str, name: str) -> QWidget:
    """Outside text, to read and to copy as it is. A long one scrolls by itself."""
    if len(text) > LONGEST_TEXT or text.count("\n") > MOST_LINES:
        return preview(text, name)
    return reading(text, name)


def reading(text: str, name: str) -> Growing:
    """The keyboard goes through it too, which is how a screen reader gets at it."""
    box = Growing(text, name, role="bare")
    box.document().setDocumentMargin(0)
    box.setTextInteractionFlags(
        Qt.TextInteractionFlag.TextSelectableByMouse | Qt.TextInteractionFlag.TextSelectableByKeyboard
    )
    return box


class Pick(Choice):
    """Keys open its list and choose nothing by themselves, since a choice may set an agent to work."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._rows: dict[Any, str] = {}
        self._late: dict[Any, str] = {}
        narrow(styled(self, "", name))

    def offer(self, rows: Mapping[Any, str], chosen: object) -> None:
        """`rows` are values with their words. A list that is open stays as it is until it is opened again."""
        self._late = dict(rows) if self.view().isVisible() else {}
        if self.view().isVisible():
            return
        if list(rows.items()) != list(self._rows.items()):
            self._rows = dict(rows)
            self.clear()
            self.addItems(list(rows.values()))
        self.setCurrentIndex(list(rows).index(chosen) if chosen in rows else 0)

    @property
    def value(self) -> Any:
        return list(self._rows)[self.currentIndex()] if self._rows else None

    def showPopup(self) -> None:
        if self._late:
            self.offer(self._late | {self.value: self.currentText()} if self._rows else self._late, self.value)
        super().showPopup()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in MOVES or event.text().isalnum():
            self.showPopup()
            if event.text():
                self.view().keyboardSearch(event.text())
        else:
            super().keyPressEvent(event)


class Whom(QFrame):
    """An agent, a person or nobody."""

    chosen = Signal()

    def __init__(self, name: str, nobody: str = tr("Nobody")) -> None:
        super().__init__()
        self._nobody = nobody
        self._known: dict[tuple[str, str], Assignee] = {}
        self._pick = Pick(name)
        self._pick.activated.connect(self._on_choice)
        self._name = line(tr("{name}, by name", name=name), tr("Their name, then Enter"), enter=self.chosen.emit)
        self.setLayout(row(self._pick, self._name, None))
        self._name.hide()
        self.offer([], Assignee(), typed=False)

    @property
    def typing(self) -> bool:
        return bool(self._pick.value == ANOTHER)

    @property
    def assignee(self) -> Assignee:
        if not self.typing:
            return self._known[self._pick.value]
        if name := " ".join(self._name.text().split()):
            return Assignee(kind="person", id=name, name=name)
        self._name.setFocus()
        raise Problem(tr("Write the person's name, or choose someone from the list."))

    def offer(self, assignees: list[Assignee], chosen: Assignee | None, typed: bool) -> None:
        """Without `chosen`, the choice stays. `typed` is whether any name will do for a person."""
        key = (chosen.kind, chosen.id) if chosen else self._pick.value
        present = [chosen] if chosen else [] if self.typing else [self.assignee]
        known: dict[tuple[str, str], Assignee] = {(each.kind, each.id): each for each in [Assignee(), *assignees]}
        known |= {(each.kind, each.id): each for each in present if (each.kind, each.id) not in known}
        self._known |= known
        rows: dict[object, str] = {
            key: named(each) + tr(" (agent)") * (each.kind == "agent") for key, each in known.items()
        }
        self._pick.offer(
            rows | {("nobody", ""): self._nobody} | ({ANOTHER: tr("Another person…")} if typed else {}), key
        )
        if not self.typing and not self._name.isHidden():
            if self._name.hasFocus():
                self._pick.setFocus()
            self._name.hide()
            self._name.clear()

    def _on_choice(self) -> None:
        self._name.setVisible(self.typing)
        if self.typing:
            self._name.setFocus()
        else:
            self.chosen.emit()
