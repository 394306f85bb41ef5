"""The tabs of a page, each with the number of things that wait in it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QSizePolicy, QTabBar, QWidget

from app.base.language import tr
from app.ui.widgets import styled

MOST_COUNTED = 99


class TabBar(QTabBar):
    def __init__(self, name: str, tabs: list[str], view: QWidget) -> None:
        """While the `view` is on show, Ctrl+Tab goes to the next one."""
        super().__init__()
        self._names = tabs
        styled(self, "", name).setDrawBase(False)
        self.setExpanding(False)
        self.setUsesScrollButtons(False)
        self.setElideMode(Qt.TextElideMode.ElideRight)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for each in tabs:
            self.addTab(tr(each))
        for keys, step in (("Ctrl+Tab", 1), ("Ctrl+Shift+Tab", -1)):
            QShortcut(QKeySequence(keys), view, partial(self._step, step))

    def note(self, tab: str, count: int) -> None:
        number = count if count <= MOST_COUNTED else f"{MOST_COUNTED}+"
        self.setTabText(self._names.index(tab), f"{tr(tab)} ({number})" if count else tr(tab))

    def _step(self, step: int) -> None:
        if self.isVisible():
            places = [at for at in range(self.count()) if self.isTabVisible(at) or at == self.currentIndex()]
            self.setCurrentIndex(places[(places.index(self.currentIndex()) + step) % len(places)])
            self.setFocus()
