"""A visitor who finds controls in any language, and notes what is cut off, in English or beyond the keyboard."""

import getpass
import os
import re
from pathlib import Path

from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QLabel,
    QLineEdit,
    QListWidget,
    QPlainTextEdit,
    QSizePolicy,
    QTabBar,
    QToolButton,
    QTreeWidget,
    QTreeWidgetItemIterator,
    QWidget,
)

from app.base.language import CHINESE, spoken, tr
from app.ui.errand import Loading
from app.ui.widgets import Line
from tests.ui import keyboard

NOT_WORDS = re.compile(r"[!-~]*[/@_\\][!-~]*|[\w-]*(\.[A-Za-z]+)+|#\w+|(Ctrl|Alt|Shift)\+[\w+]*", re.ASCII)
"""Paths, addresses, names of files, tools and channels, labels of items, and keys."""
NAMES = re.compile(
    r"Deskhand|Slack|Paperclip|Teams|Zoom|Word|Excel|Webhook|Microsoft|Google|Qwen|Enter|Esc|[Tt]oken|cron|board key|"
    r"(?<![A-Za-z])[A-Z]+(?![A-Za-z])"
)


SHORT = 6
"""So few characters never stand on two lines."""


class Tour:
    def __init__(self, seat, theme):
        self.seat, self._theme = seat, theme
        self.faults = []
        self.own = [getpass.getuser(), "office"]
        """English that is the test's own, or another program's."""

    def press(self, words, **values):
        self.seat.press(tr(words, **values))

    def turn_to(self, tab):
        self.seat.turn_to(tr(tab))

    def look(self, place, *awaited):
        """`awaited` are words that show that the page is filled."""
        for words in awaited:
            self.seat.until(lambda words=words: any(words in each for _, each in self._texts(self._front)))
        self.seat.until(lambda: not any(map(_waits, self._front.findChildren(Loading))))

        window = self.seat.window
        for size in (window.minimumSize(), window.size()):
            window.resize(size)
            cut = _lasting(lambda: (it for it in self._front.findChildren(QWidget) if it.isVisible() and _cut_off(it)))
            self.faults += [f"{place}, {size.width()} wide: cut off: {_own_words(each)[:1]}" for each in cut]
        if spoken() == CHINESE:
            self.faults += [
                f"{place}: English: {text}" for _, text in self._texts(self._front) if _english(text, self.own)
            ]
        if folder := os.environ.get("DESKHAND_TEST_PICTURES"):
            for theme in ("dark", "light"):
                self._theme.choose(theme)
                _settle()
                self._front.grab().save(str(Path(folder, f"{spoken()}-{theme}-{place}.png")))
        self.faults += [f"{place}: {each}" for each in _lasting(lambda: keyboard.faults(self._front))]

    def look_at_dialog(self, place, *awaited):
        dialog = self.seat.until(lambda: self.seat.shown(QDialog))[-1]
        self.look(place, *awaited)
        dialog.reject()

    @property
    def _front(self):
        return [self.seat.window, *self.seat.shown(QDialog)][-1]

    def _texts(self, front):
        for widget in filter(QWidget.isVisible, [front, *front.findChildren(QWidget)]):
            unseen = widget.accessibleName(), widget.accessibleDescription(), widget.toolTip(), widget.windowTitle()
            yield from ((widget, each) for each in (*_own_words(widget), *unseen) if each)


def _lasting(find):
    """A reply may fill the page while it is looked at, so only what is still found at the fourth look counts."""
    for _ in range(4):
        _settle()
        if not (found := list(find())):
            break
    return found


def _settle():
    for _ in range(6):  # each level of layouts takes a round
        QApplication.processEvents()


def _waits(errand):
    return errand._under_way and errand.parentWidget().isVisible()


def _own_words(widget):
    if isinstance(widget, QLabel | QAbstractButton):
        return [widget.text()]
    if isinstance(widget, QLineEdit | QPlainTextEdit):
        return [widget.placeholderText()]
    if isinstance(widget, QComboBox):
        return [widget.currentText(), widget.placeholderText()]
    if isinstance(widget, QTabBar):
        return [widget.tabText(at) for at in range(widget.count())]
    if isinstance(widget, QListWidget):
        return [widget.item(at).text() for at in range(widget.count())]
    if isinstance(widget, QTreeWidget):
        rows = [widget.headerItem(), *(each.value() for each in QTreeWidgetItemIterator(widget))]
        return [row.text(at) for row in rows for at in range(widget.columnCount())]
    return []


def _english(text, own):
    bare = re.sub("|".join([r"</?qt>|&\w+;|\u200b", *map(re.escape, own)]), "", text)
    return re.search(r"[A-Za-z]{3,}", NAMES.sub("", NOT_WORDS.sub("", bare)))


def _cut_off(widget):
    """Those that end in an ellipsis by design are not."""
    gives_way = isinstance(widget, Line) or widget.sizePolicy().horizontalPolicy() == QSizePolicy.Ignored
    if isinstance(widget, QToolButton) or not isinstance(widget, QLabel | QAbstractButton) or not widget.text():
        return False
    if widget.mapTo(widget.window(), widget.rect().topRight()).x() >= widget.window().width():
        return True
    if isinstance(widget, QLabel) and widget.wordWrap():
        broken_word = (
            len(widget.text()) <= SHORT and widget.fontMetrics().horizontalAdvance(widget.text()) > widget.width()
        )
        return broken_word or widget.heightForWidth(widget.width()) > widget.height()
    elided = widget.property("role") == "document"
    return not (gives_way or elided) and widget.sizeHint().width() > widget.width()
