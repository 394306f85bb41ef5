"""Shows model output as Markdown. It loads no image, and opens no link by itself."""

import math
from typing import Any

from PySide6.QtCore import QEvent, QPoint, QRegularExpression, Qt, QUrl
from PySide6.QtGui import (
    QCursor,
    QDesktopServices,
    QGuiApplication,
    QImage,
    QTextBlock,
    QTextBlockFormat,
    QTextCharFormat,
    QTextCursor,
    QTextDocument,
    QTextFormat,
    QTextTable,
    QWheelEvent,
)
from PySide6.QtWidgets import QMenu, QSizePolicy, QTextBrowser, QWidget

from app.base.language import tr
from app.ui.widgets import shortened

DIALECT = QTextDocument.MarkdownFeature.MarkdownDialectGitHub | QTextDocument.MarkdownFeature.MarkdownNoHTML
OPENED_SCHEMES = ("http", "https", "mailto")
PLACE = r"\[(?:(?:page|slide|sheet|minute|工作表) [^\]]+|第 [^\]]+ (?:页|张|分钟))\]"
CITATION = rf"{PLACE}|\((?:Source: |来源：).+\)$"
LINE_HEIGHT_PERCENT = 112


class Markdown(QTextBrowser):
    """As tall as its text, so the conversation scrolls as one."""

    _text = ""

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self.setAccessibleName(tr("Deskhand's answer"))
        self.setOpenLinks(False)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document().setDocumentMargin(0)
        self.document().setIndentWidth(22)
        self.document().setUndoRedoEnabled(False)
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self.anchorClicked.connect(lambda url: offer_link(url, self, QCursor.pos()))
        self.show_text(text)

    def show_text(self, text: str) -> None:
        self._text = text
        document = self.document()
        document.setMarkdown(text, DIALECT)
        cursor = QTextCursor(document)
        cursor.beginEditBlock()
        block = document.lastBlock()
        while block.isValid():
            self._dress(block)
            block = block.previous()
        self._dress_tables()
        self._mute_citations()
        cursor.endEditBlock()
        self._fit()

    def loadResource(self, type: int, name: QUrl | str) -> Any:
        """Anything empty would make Qt read the file itself."""
        nothing = QImage(1, 1, QImage.Format.Format_ARGB32)
        nothing.fill(Qt.GlobalColor.transparent)
        return nothing

    def wheelEvent(self, event: QWheelEvent) -> None:
        if event.angleDelta().x():
            super().wheelEvent(event)
        else:
            event.ignore()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange and self._text:
            self.show_text(self._text)
        super().changeEvent(event)

    def _fit(self) -> None:
        size = self.document().size()
        bar = self.horizontalScrollBar().sizeHint().height() if size.width() > self.viewport().width() + 1 else 0
        self.setFixedHeight(math.ceil(size.height()) + bar + 2)

    def _dress(self, block: QTextBlock) -> None:
        cursor, form = QTextCursor(block), block.blockFormat()
        if form.hasProperty(QTextFormat.Property.BlockCodeLanguage):
            form.setBackground(self.palette().alternateBase())
            form.setNonBreakableLines(False)
            if not block.previous().blockFormat().hasProperty(QTextFormat.Property.BlockCodeLanguage):
                form.setTopMargin(8)
        else:
            form.setLineHeight(LINE_HEIGHT_PERCENT, QTextBlockFormat.LineHeightTypes.ProportionalHeight.value)
            if block.textList():
                form.setTopMargin(2)
                form.setBottomMargin(2)
        cursor.setBlockFormat(form)
        for span in reversed(block.textFormats()):
            cursor.setPosition(block.position() + span.start)
            cursor.setPosition(block.position() + span.start + span.length, QTextCursor.MoveMode.KeepAnchor)
            look = QTextCharFormat(span.format)
            if look.isImageFormat():
                cursor.insertText(tr("[image not loaded]"), QTextCharFormat())
            elif form.headingLevel():
                look.setProperty(QTextFormat.Property.FontSizeAdjustment, 1 if form.headingLevel() < 3 else 0)
                cursor.setCharFormat(look)
            elif look.fontFixedPitch():
                look.setFontPointSize(self.font().pointSizeF() * 0.92)
                cursor.setCharFormat(look)

    def _dress_tables(self) -> None:
        for table in self.document().rootFrame().childFrames():
            if isinstance(table, QTextTable):
                form = table.format()
                form.setBorderCollapse(True)
                form.setBorder(1)
                form.setBorderBrush(self.palette().mid())
                form.setBorderStyle(form.BorderStyle.BorderStyle_Solid)
                form.setCellPadding(5)
                form.setTopMargin(8)
                form.setBottomMargin(8)
                table.setFormat(form)

    def _mute_citations(self) -> None:
        look, pattern = QTextCharFormat(), QRegularExpression(CITATION)
        look.setForeground(self.palette().placeholderText())
        cursor = QTextCursor(self.document())
        while not (cursor := self.document().find(pattern, cursor)).isNull():
            cursor.mergeCharFormat(look)


def offer_link(url: QUrl, parent: QWidget, at: QPoint) -> None:
    """A link's words can lie, so a click first shows where it leads."""
    address = url.toString(QUrl.ComponentFormattingOption.FullyEncoded)
    menu = QMenu(parent)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    if url.scheme() in OPENED_SCHEMES and not url.userInfo():
        menu.addAction(
            tr("Open {name}", name=shortened(address, 100).replace("&", "&&")), lambda: QDesktopServices.openUrl(url)
        )
    menu.addAction(tr("Copy the address"), lambda: QGuiApplication.clipboard().setText(address))
    menu.popup(at)
