"""The review card's controls, which read like text until they are pointed at."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData, QSize, Qt, Signal
from PySide6.QtGui import (
    QFocusEvent,
    QInputMethodEvent,
    QKeyEvent,
    QResizeEvent,
    QTextCursor,
)
from PySide6.QtWidgets import (
    QCompleter,
    QPushButton,
    QSizePolicy,
)

from app.base.language import tr
from app.ui.growing import Growing
from app.ui.theme import icon
from app.ui.widgets import Choice, styled

ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
NOBODY = tr("No owner")
OWNER_WIDTHS = 130, 280


class Text(Growing):
    """One paragraph, as tall as it needs to be."""

    edited = Signal(str)
    left = Signal(int)
    """For the text above (-1) or below (1)."""

    def __init__(self, text: str, name: str, placeholder: str, role: str = "inline") -> None:
        super().__init__(text, name, placeholder, role)
        self._composing = False
        self.textChanged.connect(self._on_edit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            if not self._composing:
                self.left.emit(1)
        elif event.key() == Qt.Key.Key_Up and not self.textCursor().movePosition(QTextCursor.MoveOperation.Up):
            self.left.emit(-1)
        elif event.key() == Qt.Key.Key_Down and not self.textCursor().movePosition(QTextCursor.MoveOperation.Down):
            self.left.emit(1)
        else:
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def insertFromMimeData(self, source: QMimeData) -> None:
        self.insertPlainText(" ".join(source.text().splitlines()))

    def _on_edit(self) -> None:
        self.edited.emit(" ".join(self.toPlainText().split()))


class Owner(Choice):
    """A participant, any name, or nobody."""

    named = Signal(str)

    def __init__(self, participants: list[str], name: str) -> None:
        super().__init__()
        styled(self, "inline", name).setEditable(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.setInsertPolicy(Choice.InsertPolicy.NoInsert)
        self.addItems([NOBODY, *participants])
        self.setCurrentIndex(-1)
        self.setMaxVisibleItems(12)
        line, completer = self.lineEdit(), self.completer()
        assert line and completer
        self._line = line
        line.setPlaceholderText(NOBODY)
        line.setAccessibleName(tr("{name}, to type", name=name))
        line.setAcceptDrops(False)
        completer.setCompletionMode(QCompleter.CompletionMode.PopupCompletion)  # or "Al" would become "Alice"
        completer.setFilterMode(Qt.MatchFlag.MatchContains)
        self.editTextChanged.connect(self._on_edit)
        self.activated.connect(self._on_choice)

    def show_name(self, name: str) -> None:
        if name != self._name:
            self.blockSignals(True)
            self.setCurrentIndex(self.findText(name))
            self.setEditText(name)
            self._line.setCursorPosition(0)
            self.blockSignals(False)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        """Most names take the same width, so that the dates stand in a column."""
        least, most = OWNER_WIDTHS
        width = max(least, min(most, self.fontMetrics().horizontalAdvance(self._name) + 50))
        return QSize(width, super().sizeHint().height())

    def minimumSizeHint(self) -> QSize:
        return QSize(OWNER_WIDTHS[0], self.sizeHint().height())

    def focusInEvent(self, event: QFocusEvent) -> None:
        """Only now, since a list for each of many actions would weigh."""
        if (completer := self.completer()) and (popup := completer.popup()):
            styled(popup, "popup", tr("Participants of that name"))
        super().focusInEvent(event)

    def showPopup(self) -> None:
        self.view().setMinimumWidth(min(self.view().sizeHintForColumn(0) + 30, 400))
        super().showPopup()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):  # these move on elsewhere, and must reassign nothing
            self.showPopup()
        else:
            super().keyPressEvent(event)

    @property
    def _name(self) -> str:
        name = " ".join(self.currentText().split())
        return "" if name == NOBODY else name

    def _on_edit(self) -> None:
        self.named.emit(self._name)

    def _on_choice(self, at: int) -> None:
        if not at:
            self.clearEditText()


class Elided(QPushButton):
    """A link whose words give way in a narrow row."""

    def __init__(self, words: str, name: str, picture: str, action: Callable[[], object]) -> None:
        super().__init__()
        self._words = " ".join(words.split())
        styled(self, "document", name).setIcon(icon(picture))
        self.setAutoDefault(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.clicked.connect(lambda: action())

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().horizontalAdvance(self._words) + 28, self.fontMetrics().height() + 4)

    def minimumSizeHint(self) -> QSize:
        return QSize(60, self.sizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        shown = self.fontMetrics().elidedText(self._words, Qt.TextElideMode.ElideMiddle, self.width() - 24)
        self.setText(shown.replace("&", "&&"))


def narrow(choice: Choice) -> Choice:
    """As wide as its longest entry where there is room, and never a reason for the card to widen."""
    choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToContents)
    choice.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
    choice.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    choice.setMinimumWidth(120)
    return choice
