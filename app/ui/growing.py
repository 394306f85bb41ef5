"""A box of plain text that is as tall as its text, so that only the page scrolls."""

import math

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent, QWheelEvent
from PySide6.QtWidgets import QPlainTextEdit, QSizePolicy

from app.ui.widgets import scroller_of, styled


class Growing(QPlainTextEdit):
    def __init__(
        self, text: str, name: str, placeholder: str = "", role: str = "", lines: int = 1, most: int = 0
    ) -> None:
        """`lines` is how many it has room for at least. Beyond the `most`, if any, it scrolls after all."""
        super().__init__()
        self._least, self._most = lines, most
        styled(self, role, name).setTabChangesFocus(True)
        self.setPlainText(text)
        self.setPlaceholderText(placeholder)
        self.setAcceptDrops(False)  # the window takes them
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        if not most:
            self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(2)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.textChanged.connect(self._fit)
        self.cursorPositionChanged.connect(self._follow_cursor)

    def wheelEvent(self, event: QWheelEvent) -> None:
        if self._most:
            super().wheelEvent(event)
        else:
            event.ignore()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _follow_cursor(self) -> None:
        """It may be taller than the page that it stands on."""
        if self.hasFocus() and (page := scroller_of(self)) and (content := page.widget()):
            place = self.viewport().mapTo(content, self.cursorRect().center())
            page.ensureVisible(0, place.y(), 0, self.fontMetrics().height())

    def _fit(self) -> None:
        """By the lines as they are laid out, since Chinese ones are taller than the font says."""
        document, margins = self.document(), self.contentsMargins()
        blocks = map(document.findBlockByNumber, range(document.blockCount()))
        height = sum(self.blockBoundingRect(block).height() for block in blocks)
        line = self.fontMetrics().height()
        height = max(min(height, self._most * line or height), self._least * line)
        self.setFixedHeight(math.ceil(height + document.documentMargin()) + margins.top() + margins.bottom() + 1)
