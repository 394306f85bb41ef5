"""The real window in this process, on the real daemon. Controls are found by the names that a screen reader says."""

import os
from unittest.mock import patch

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QLabel, QMessageBox, QPlainTextEdit, QTabBar, QTextEdit, QWidget

from app.ui.daemon import Daemon
from app.ui.hotkeys import GlobalKeys
from app.ui.theme import Theme
from app.ui.tray import Tray
from app.ui.window import Window

PATIENCE = 30_000


class Seat:
    def __init__(self, qtbot, paths):
        self.qtbot = qtbot
        self.daemon = Daemon(paths)
        self.window = Window(self.daemon, GlobalKeys(self.daemon))
        self.tray = Tray(self.daemon)
        qtbot.addWidget(self.window)
        with qtbot.waitSignal(self.daemon.connected, timeout=PATIENCE):
            self.daemon.open()
        self.window.summon()

    def until(self, condition):
        self.qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE)
        return condition()

    def shown(self, kind=QWidget):
        return [widget for widget in self.window.findChildren(kind) if widget.isVisible()]

    def named(self, name):
        return [widget for widget in self.shown() if widget.accessibleName() == name]

    def control(self, name):
        return self.until(lambda: self.named(name))[-1]

    def click(self, name):
        self.qtbot.mouseClick(self.control(name), Qt.LeftButton)

    def press(self, name):
        """Not by its place, which one that has just appeared does not have yet."""
        self.until(lambda: self.control(name).isEnabled())
        self.control(name).click()

    def turn_to(self, tab):
        def found():
            bars = self.shown(QTabBar)
            return [(bar, at) for bar in bars for at in range(bar.count()) if bar.tabText(at).startswith(tab)]

        bar, at = self.until(found)[0]
        bar.setCurrentIndex(at)

    def fill(self, name, text):
        self.qtbot.keyClicks(self.control(name), text)

    def choose(self, name, words):
        box = self.control(name)
        box.setCurrentIndex(self.until(lambda: box.findText(words, Qt.MatchStartsWith) + 1) - 1)
        box.activated.emit(box.currentIndex())

    def agree(self, words):
        box = self.until(lambda: self.shown(QMessageBox))[-1]
        next(each for each in box.buttons() if each.text() == words).click()

    def send(self, text):
        self.fill("Message", text)
        self.qtbot.keyClick(self.control("Message"), Qt.Key_Return)

    @property
    def text(self):
        boxes = self.shown(QTextEdit) + self.shown(QPlainTextEdit)
        return "\n".join([*(each.text() for each in self.shown(QLabel)), *(each.toPlainText() for each in boxes)])

    def see(self, phrase):
        def check():
            assert phrase in self.text

        self.qtbot.waitUntil(check, timeout=PATIENCE)


@pytest.fixture
def opened(monkeypatch):
    """The pages that the window sends to a browser."""
    urls = []
    monkeypatch.setattr(QDesktopServices, "openUrl", lambda url: urls.append(url.toEncoded().data().decode()))
    return urls


@pytest.fixture
def theme(qapp):
    yield Theme(qapp)
    qapp.setStyleSheet("")
    for widget in qapp.allWidgets():  # or the next style sheet is not told of its end, and Qt crashes
        widget.setAttribute(Qt.WA_StyleSheet, False)


@pytest.fixture
def sit_down(qtbot, deskhand):
    """Opens the window, for a test that first changes the installation."""
    seats = []

    def sit_down():
        deskhand.start()
        seats.append(Seat(qtbot, deskhand.paths))
        return seats[-1]

    with patch.dict(os.environ, deskhand.environment):
        yield sit_down
    for seat in seats:
        seat.daemon.blockSignals(True)
        seat.daemon.close()


@pytest.fixture
def seat(sit_down):
    return sit_down()
