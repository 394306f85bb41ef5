"""How each kind of message looks."""

from PySide6.QtCore import QTimer
from PySide6.QtGui import QGuiApplication, QPixmap
from PySide6.QtWidgets import QFrame, QLabel, QPlainTextEdit, QSizePolicy, QWidget

from app.base.language import tr
from app.base.phrases import clipped
from app.protocol.conversations import Attachment, Entry
from app.protocol.messages import Picture
from app.ui.file_card import FileCard
from app.ui.markdown import Markdown
from app.ui.widgets import (
    button,
    column,
    frame,
    icon_button,
    label,
    picture,
    row,
    shortened,
    styled,
    tip,
    viewer,
    wrappable,
)
from app.ui.wishes import Wishes
from app.ui.words import dotted

MOST_ATTACHMENTS = 6
LONGEST_BUBBLE = 4000
BUBBLE_WIDTH = 520
PREVIEW_LINES = 12
PREVIEW_WIDTH = 560
ENDINGS = {"denied": tr(" (not allowed)"), "unknown": tr(" (outcome unknown)"), "skipped": tr(" (left out)")}


def widget_for(entry: Entry, wishes: Wishes) -> QWidget | None:
    if entry.message.role == "user":
        said = entry.message.text or entry.attachments or entry.message.pictures  # of a polled meeting, nothing is
        return _bubble(entry) if said else None
    if entry.message.role in ("tool", "system"):
        return StepLine(entry, wishes)
    return Reply(entry, wishes) if entry.message.text.strip() else None


def preview(text: str, name: str) -> QPlainTextEdit:
    """A few lines of outside text, with the rest a scroll away."""
    box = viewer(name)
    box.setPlainText(text)
    box.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
    lines = min(
        PREVIEW_LINES,
        sum(
            1 + box.fontMetrics().horizontalAdvance(line[:1000]) // PREVIEW_WIDTH
            for line in text.splitlines()[:PREVIEW_LINES]
        ),
    )
    box.setFixedHeight(max(lines, 1) * (box.fontMetrics().lineSpacing() + 1) + 26)
    return box


def thumbnail(shown: Picture) -> QLabel:
    widget, image = styled(QLabel(), "", tr("Picture")), QPixmap()
    image.loadFromData(shown.thumbnail)
    widget.setPixmap(image)
    return widget


def _bubble(entry: Entry) -> QWidget:
    lines = column(spacing=4, margins=(14, 9, 14, 9))
    for shown in entry.message.pictures[:MOST_ATTACHMENTS]:
        lines.addWidget(thumbnail(shown))
    for attachment in entry.attachments[:MOST_ATTACHMENTS]:
        lines.addWidget(_attachment(attachment))
    if (more := len(entry.attachments) - MOST_ATTACHMENTS) > 0:
        lines.addWidget(label(tr("and {more} more", more=more), "muted"))
    if text := entry.message.text:
        words = label(clipped(text, LONGEST_BUBBLE), selectable=True)
        widest = max(map(words.fontMetrics().horizontalAdvance, words.text().splitlines() or [""]))
        words.setMinimumWidth(min(widest + 4, BUBBLE_WIDTH))
        lines.addWidget(words)
    bubble = frame(lines, "bubble")
    bubble.setMaximumWidth(BUBBLE_WIDTH + 28)
    line = row(None, bubble, margins=(0, 10, 0, 4))
    line.setStretch(0, 1)
    return frame(line)


def _attachment(attachment: Attachment) -> QWidget:
    name = label(shortened(attachment.name, 60), "strong")
    name.setWordWrap(False)
    name.setToolTip(tip(attachment.path or shortened(attachment.text, 600)))
    return frame(row(picture(attachment.kind), name, None, spacing=6))


class StepLine(QFrame):
    """A tool call or a remark, folded into one line. What went wrong is said without a click."""

    def __init__(self, entry: Entry, wishes: Wishes) -> None:
        super().__init__()
        self._entry = entry
        self._details: QWidget | None = None
        ending = "" if entry.refused else ENDINGS.get(entry.outcome or "", "")
        line = button(shortened(entry.title, 90) + ending, self._toggle, "step", entry.outcome or "text", elided=True)
        self._lines = column(line, spacing=2)
        self.setLayout(self._lines)
        for shown in entry.message.pictures:
            self._lines.addWidget(thumbnail(shown))
        for made in entry.files[:MOST_ATTACHMENTS]:
            self._lines.addWidget(FileCard(made, wishes))
        if entry.refused:
            self._lines.addWidget(label(tr("You do not have access to this."), "error"))
        elif entry.forbidden or entry.outcome == "failed" or (entry.outcome == "denied" and not entry.message.call_id):
            self._lines.addWidget(label(wrappable(shortened(entry.message.text, 600)), "error", selectable=True))

    def _toggle(self) -> None:
        if self._details is None:
            self._details = preview(self._entry.message.text, tr("Result of: {title}", title=self._entry.title))
            self._lines.addWidget(self._details)
        else:
            self._details.setVisible(self._details.isHidden())


class Reply(QFrame):
    def __init__(self, entry: Entry, wishes: Wishes) -> None:
        super().__init__()
        self._text = entry.message.text
        lines = column(Markdown(self._text.strip()), spacing=0)
        self.setLayout(lines)
        if not entry.message.calls:
            self._note = dotted(entry.message.model, entry.message.why, tr("cut short") * entry.message.cut)
            self._caption = label(self._note, "small")
            mark = icon_button("mark", tr("Say how good it was"), lambda: wishes.mark.emit(entry.task, mark), size=15)
            caption = row(
                icon_button("copy", tr("Copy the answer"), self._copy, size=15),
                icon_button("paste", tr("Paste it where I was typing"), lambda: wishes.paste.emit(self._text), size=15),
                icon_button("speak", tr("Read it aloud"), lambda: wishes.speak.emit(self._text), size=15),
                mark,
                self._caption,
                spacing=2,
            )
            caption.setStretch(4, 1)
            lines.addLayout(caption)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._text)
        self._caption.setText(tr("Copied"))
        QTimer.singleShot(1500, self, lambda: self._caption.setText(self._note))
