"""A unified diff, for people who have never seen one."""

import re

from PySide6.QtGui import QColor, QSyntaxHighlighter, QTextCharFormat

from app.base.language import tr
from app.ui.theme import STRONG

ADDED, REMOVED = QColor(46, 160, 100, 50), QColor(220, 70, 60, 50)


def readable(diff: str) -> str:
    diff = re.sub(r"(?m)^([-+ ])", r"\1  ", diff)
    diff = re.sub(r"\A@@ -\S+ \+[01]\b\S* @@\n", "", diff)
    return re.sub(r"(?m)^@@ -\S+ \+(\d+)\S* @@", lambda found: tr("From line {number}:", number=found[1]), diff)


class DiffColours(QSyntaxHighlighter):
    def highlightBlock(self, text: str) -> None:
        if colour := {"+": ADDED, "-": REMOVED}.get(text[:1]):
            look = QTextCharFormat()
            look.setBackground(colour)
            self.setFormat(0, self.currentBlock().length(), look)


class HeadedChanges(DiffColours):
    """For `protocol.difference`, in which a line without a sign is a heading."""

    def highlightBlock(self, text: str) -> None:
        super().highlightBlock(text)
        if not (text.startswith(("+", "-")) or self.currentBlock().previous().text()):
            look = QTextCharFormat()
            look.setFontWeight(STRONG)
            self.setFormat(0, self.currentBlock().length(), look)
