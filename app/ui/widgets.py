"""The plain parts that every page is made of. Text given to them stays text, whatever markup it holds."""

import html
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QComboBox,
    QFileDialog,
    QFrame,
    QHBoxLayout,
    QLabel,
    QLayout,
    QMessageBox,
    QPlainTextEdit,
    QPushButton,
    QScrollArea,
    QSizePolicy,
    QStyle,
    QStyleOptionButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from app.base.language import tr
from app.base.phrases import clipped
from app.ui.theme import icon

Widget = TypeVar("Widget", bound=QWidget)
Box = TypeVar("Box", bound=QBoxLayout)
Item = QWidget | QLayout | None
"""None stands for a stretch."""

COLUMN_WIDTH = 720


def styled(widget: Widget, role: str, name: str = "") -> Widget:
    """`role` picks its look in the style sheet, and `name` is what a screen reader says."""
    widget.setProperty("role", role)
    if name:
        widget.setAccessibleName(name)
    return widget


def restyle(widget: QWidget, role: str) -> None:
    """For one that is on show."""
    if widget.property("role") != role:
        styled(widget, role).style().polish(widget)


def label(text: str = "", role: str = "", selectable: bool = False) -> QLabel:
    widget = styled(QLabel(), role)
    widget.setTextFormat(Qt.TextFormat.PlainText)
    widget.setText(text)
    widget.setWordWrap(True)
    widget.setMinimumWidth(1)  # a long path must not widen the column
    if selectable:
        widget.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return widget


def tag(text: str, role: str = "muted") -> QLabel:
    """A word or two at the end of a row, which keep their width."""
    widget = label(text, role)
    widget.setWordWrap(False)
    widget.setMinimumWidth(0)
    return widget


def say(widget: QLabel, text: str) -> None:
    """For a label that takes no room while it has nothing to say."""
    widget.setText(text)
    widget.setVisible(bool(text))


def button(
    text: str, action: Callable[[], object] | None, role: str = "", picture: str = "", elided: bool = False
) -> QPushButton:
    widget = styled((_Elided if elided else QPushButton)(text.replace("&", "&&")), role, text)
    widget.setAutoDefault(True)  # Enter presses it while it has the focus
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    if picture:
        widget.setIcon(icon(picture))
    if action:
        widget.clicked.connect(lambda: action())
    return widget


class _Elided(QPushButton):
    """It takes the whole line, and ends in an ellipsis where that is too short."""

    def __init__(self, text: str) -> None:
        super().__init__(text)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        look, metrics = QStyleOptionButton(), self.fontMetrics()
        self.initStyleOption(look)
        if (lack := self.sizeHint().width() - self.width()) > 0:
            room = metrics.size(Qt.TextFlag.TextShowMnemonic, look.text).width() - lack
            look.text = metrics.elidedText(look.text, Qt.TextElideMode.ElideRight, room, Qt.TextFlag.TextShowMnemonic)
        with QPainter(self) as painter:
            self.style().drawControl(QStyle.ControlElement.CE_PushButton, look, painter, self)


def reword(widget: QPushButton, text: str) -> None:
    """For a button whose words change, and that takes no room without any."""
    widget.setText(text.replace("&", "&&"))
    widget.setAccessibleName(text)
    widget.setVisible(bool(text))


def icon_button(
    picture: str, name: str, action: Callable[[], object] | None, role: str = "", size: int = 20
) -> QToolButton:
    widget = styled(QToolButton(), role, name)
    widget.setIcon(icon(picture))
    widget.setIconSize(QSize(size, size))
    widget.setToolTip(name)
    widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    widget.setCursor(Qt.CursorShape.PointingHandCursor)
    if action:
        widget.clicked.connect(lambda: action())
    return widget


def picture(name: str) -> QLabel:
    widget = QLabel()
    widget.setPixmap(icon(name).pixmap(16, 16))
    return widget


def viewer(name: str = "") -> QPlainTextEdit:
    """For text that is only read."""
    box = styled(QPlainTextEdit(), "preview", name)
    box.setReadOnly(True)
    box.setTabChangesFocus(True)
    return box


def scroller_of(widget: QWidget) -> QScrollArea | None:
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    return area if isinstance(area, QScrollArea) else None


def confirm(parent: QWidget, question: str, yes: str, action: Callable[[], object], no: str = "") -> None:
    """For what cannot be taken back."""
    box = QMessageBox(parent)
    box.setWindowTitle(yes)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setText(question)
    box.addButton(yes, QMessageBox.ButtonRole.DestructiveRole).clicked.connect(lambda: action())
    box.setDefaultButton(box.addButton(no or tr("Keep"), QMessageBox.ButtonRole.RejectRole))
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()


def choose_folder(parent: QWidget, title: str) -> QFileDialog:
    dialog = QFileDialog(parent, title, str(Path.home()))
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.setOption(QFileDialog.Option.ShowDirsOnly)
    dialog.open()
    return dialog


def wrappable(text: str) -> str:
    """A zero-width space after each slash lets a long path wrap, so that all of it shows."""
    return text.replace("/", "/\u200b").replace("\\", "\\\u200b")


def tip(text: str) -> str:
    """Qt reads a tool tip as HTML if it looks like it."""
    return f"<qt>{html.escape(text)}</qt>"


def shortened(text: str, length: int) -> str:
    text = " ".join(text[: length * 4].split())
    return clipped(text, length)


def row(*items: Item, spacing: int = 8, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> QHBoxLayout:
    return _filled(QHBoxLayout(), items, spacing, margins)


def column(*items: Item, spacing: int = 8, margins: tuple[int, int, int, int] = (0, 0, 0, 0)) -> QVBoxLayout:
    return _filled(QVBoxLayout(), items, spacing, margins)


def _filled(box: Box, items: tuple[Item, ...], spacing: int, margins: tuple[int, int, int, int]) -> Box:
    box.setSpacing(spacing)
    box.setContentsMargins(*margins)
    for item in items:
        if item is None:
            box.addStretch()
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def frame(layout: QLayout, role: str = "") -> QFrame:
    widget = styled(QFrame(), role)
    widget.setLayout(layout)
    return widget


def card(*items: Item, role: str = "card") -> QFrame:
    return frame(column(*items, margins=(16, 14, 16, 14)), role)


def centred(layout: QLayout, top: int = 0, bottom: int = 0) -> QWidget:
    """The one calm column."""
    inner = frame(layout)
    inner.setMaximumWidth(COLUMN_WIDTH)
    outer = row(None, inner, None, spacing=0, margins=(24, top, 24, bottom))
    outer.setStretch(1, 1000)
    page = frame(outer)
    page.setObjectName("page")
    return page


class Folding(QFrame):
    """A row whose parts stand under one another where it has less than the width that it `needs`."""

    def __init__(self, *items: Item, needs: int, stretch: int | None = None, spacing: int = 6) -> None:
        super().__init__()
        self._needs, self._line = needs, row(*items, spacing=spacing)
        if stretch is not None:
            self._line.setStretch(stretch, 1)
        self.setLayout(self._line)
        self.setMinimumWidth(1)

    def resizeEvent(self, event: QResizeEvent) -> None:
        way = QBoxLayout.Direction
        self._line.setDirection(way.TopToBottom if self.width() < self._needs else way.LeftToRight)


class Choice(QComboBox):
    def wheelEvent(self, event: QWheelEvent) -> None:
        """Scrolling the page must not change a choice, such as where the person's documents are sent."""
        event.ignore()


class Scroll(QScrollArea):
    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setWidget(centred(layout, 16, 16))


class Line(QLabel):
    """One line that ends in an ellipsis where it does not fit."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        styled(self, role).setTextFormat(Qt.TextFormat.PlainText)
        self.setText(text)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def paintEvent(self, event: QPaintEvent) -> None:
        shown = self.fontMetrics().elidedText(self.text(), Qt.TextElideMode.ElideMiddle, self.width())
        with QPainter(self) as painter:
            painter.drawText(self.rect(), self.alignment(), shown)


def clear(layout: QLayout) -> None:
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()
