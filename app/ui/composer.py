"""Where the person writes, attaches and sends."""

import math
import re
from pathlib import Path

from PySide6.QtCore import QMimeData, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent
from PySide6.QtWidgets import QFileDialog, QFrame, QMenu, QPlainTextEdit, QPushButton, QToolButton, QWidget

from app.base.language import tr, tr_as
from app.base.phrases import in_a_row
from app.protocol.conversations import Attachment, Mode
from app.ui import drops
from app.ui.meetings.desk import may_be_meeting
from app.ui.theme import icon
from app.ui.widgets import Choice, button, clear, column, frame, icon_button, row, shortened, styled, tip

MOST_LINES = 8
MOST_CHIPS = 3
LONGEST_PASTE = 20_000
"""A longer paste becomes an attachment."""
PLACEHOLDER = tr("Ask anything, or drop a file")
WHILE_IT_WORKS = tr("Add something while it works")
UNSPACED = re.compile(r"[\s\u3000-\u9fff\uff00-\uffef]")
"""What needs no space beside it."""
MODES = {
    "chat": (tr_as("mode", "Chat"), tr("It works step by step")),
    "plan": (tr("Plan"), tr("It drafts steps, which you edit and approve")),
    "team": (tr("Team"), tr("A planner, workers and a reviewer share the job")),
}


class Input(QPlainTextEdit):
    entered = Signal()
    attached = Signal(list)
    image_pasted = Signal(bytes)

    def __init__(self) -> None:
        super().__init__()
        self._composing = False
        styled(self, "bare", tr("Message")).setTabChangesFocus(True)
        self.setPlaceholderText(PLACEHOLDER)
        self.setAcceptDrops(False)  # the window takes them
        self.document().documentLayout().documentSizeChanged.connect(self._fit)
        self._fit()

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        self._composing = bool(event.preeditString())
        super().inputMethodEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif self._composing:
            event.accept()  # it belongs to the input method
        elif event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.insertPlainText("\n")
        else:
            self.entered.emit()

    def canInsertFromMimeData(self, source: QMimeData) -> bool:
        return source.hasText() or source.hasImage() or drops.carries_files(source)

    def insertFromMimeData(self, source: QMimeData) -> None:
        if drops.carries_files(source):
            self.attached.emit(drops.files(source))
        elif source.hasImage() and not source.text().strip():  # spreadsheets offer a picture beside the text
            self.image_pasted.emit(drops.png(source))
        elif len(source.text()) > LONGEST_PASTE:
            self.attached.emit([Attachment(kind="text", name=tr("Pasted text"), text=source.text())])
        else:
            self.insertPlainText(source.text())

    def _fit(self) -> None:
        lines = int(self.document().size().height())
        bar = Qt.ScrollBarPolicy.ScrollBarAsNeeded if lines > MOST_LINES else Qt.ScrollBarPolicy.ScrollBarAlwaysOff
        self.setVerticalScrollBarPolicy(bar)
        line = self.fontMetrics().lineSpacing() + 1
        self.setFixedHeight(math.ceil(min(max(lines, 1), MOST_LINES) * line + 2 * self.document().documentMargin()) + 2)


class Composer(QFrame):
    submitted = Signal()
    stopped = Signal()
    capture_wanted = Signal()
    dictation_wanted = Signal()
    meeting_wanted = Signal()

    def __init__(self, models: QWidget) -> None:
        super().__init__()
        self.attachments: list[Attachment] = []
        self._offer = ""
        self.recording = False
        self.dictated = False
        """Whether some of the message was spoken."""
        self.input = Input()
        self.input.textChanged.connect(self._on_edit)
        self.input.entered.connect(self.submitted)
        self.input.attached.connect(self.attach)

        menu = QMenu(self)
        menu.addAction(tr("Attach files…"), self.pick_files)
        menu.addAction(tr("Attach a folder…"), self._pick_folder)
        attach = icon_button("attach", tr("Attach (Ctrl+O)"), None)
        attach.setMenu(menu)
        attach.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        capture = icon_button("capture", tr("Capture the screen"), self.capture_wanted.emit)
        self._microphone = icon_button("microphone", tr("Dictate"), self.dictation_wanted.emit)
        self.tools = {"screenshot": capture, "dictate": self._microphone}
        """The buttons that a company's policy can switch off."""
        self._strips = column(spacing=0)
        self._stop = icon_button("stop", tr("Stop"), self.stopped.emit, "primary")
        self._send = icon_button("send", tr("Send"), self.submitted.emit, "primary")
        self._chips = row(spacing=6)
        self._shelf = frame(self._chips)
        self._mode = styled(Choice(), "bare", tr("Mode"))
        self._mode.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for at, (mode, (words, about)) in enumerate(MODES.items()):
            self._mode.addItem(words, mode)
            self._mode.setItemData(at, about, Qt.ItemDataRole.ToolTipRole)
        buttons = row(attach, capture, self._mode, models, None, self._microphone, self._stop, self._send, spacing=2)
        lines = column(self._strips, self._shelf, self.input, buttons, spacing=2, margins=(10, 8, 8, 8))
        styled(self, "composer").setLayout(lines)
        self.setFocusProxy(self.input)
        self.set_busy(False)
        self._show_chips()

    @property
    def in_use(self) -> bool:
        return bool(self.input.toPlainText().strip() or self.attachments)

    @property
    def mode(self) -> Mode:
        mode: Mode = self._mode.currentData()
        return mode

    def set_busy(self, busy: bool, listening: bool = False) -> None:
        self._hint = WHILE_IT_WORKS if listening else PLACEHOLDER
        self._show_hint()
        self._stop.setVisible(busy)
        self._send.setVisible(not busy)

    def set_dictation_keys(self, keys: str) -> None:
        self._microphone.setToolTip(tip(tr("Dictate (hold {keys})", keys=keys)))

    def set_recording(self, recording: bool) -> None:
        self.recording = recording
        self._microphone.setIcon(icon("recording" if recording else "microphone"))
        self._microphone.setAccessibleName(tr("Finish dictating") if recording else tr("Dictate"))

    def add_strip(self, strip: QWidget) -> None:
        self._strips.addWidget(strip)

    def add_dictated(self, text: str) -> None:
        """At the cursor, as if typed."""
        cursor, document = self.input.textCursor(), self.input.document()
        before, after = document.characterAt(cursor.selectionStart() - 1), document.characterAt(cursor.selectionEnd())
        if cursor.selectionStart() and not (UNSPACED.match(before) or UNSPACED.match(text)):
            text = f" {text}"
        if after.isalnum() and not (UNSPACED.match(after) or UNSPACED.match(text[-1])):
            text += " "
        self.input.insertPlainText(text)
        self.input.ensureCursorVisible()
        self.dictated = True

    def attach(self, attachments: list[Attachment]) -> None:
        self.attachments += [each for each in attachments if each not in self.attachments]
        self._show_chips()
        self.input.setFocus()

    def offer(self, selection: str) -> None:
        """Text that is selected in another application goes nowhere until the person takes it."""
        taken = any(each.text == selection for each in self.attachments)
        self._offer = selection if selection.strip() and not taken else ""
        self._show_chips()

    def take(self) -> tuple[str, list[Attachment]]:
        taken = self.input.toPlainText().strip(), self.attachments
        self.input.clear()
        self.attachments, self._offer = [], ""
        self._show_chips()
        return taken

    def put_back(self, text: str, attachments: list[Attachment]) -> None:
        """What could not be sent is not lost."""
        self.input.setPlainText("\n".join(filter(None, [text, self.input.toPlainText()])))
        self.input.moveCursor(self.input.textCursor().MoveOperation.End)
        self.attach(attachments)

    def pick_files(self) -> None:
        names, _ = QFileDialog.getOpenFileNames(self, tr("Attach files"), str(Path.home()))
        self.attach([Attachment.of(Path(name)) for name in names])

    def take_offer(self) -> None:
        if selection := self._offer:
            self._offer = ""
            self.attach([Attachment(kind="text", name=tr("Selected text"), text=selection)])

    def _on_edit(self) -> None:
        self.dictated &= not self.input.document().isEmpty()

    def _pick_folder(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, tr("Attach a folder"), str(Path.home())):
            self.attach([Attachment.of(Path(name))])

    def remove(self, attachments: list[Attachment]) -> None:
        self.attachments = [each for each in self.attachments if each not in attachments]
        self.attach([])

    def _show_chips(self) -> None:
        clear(self._chips)
        chips = [self._chip(each.name, [each]) for each in self.attachments[:MOST_CHIPS]]
        if more := self.attachments[MOST_CHIPS:]:
            chips.append(self._chip(tr("{count} more", count=len(more)), more))
        if may_be_meeting(self.attachments) and not self._offer:  # both would not fit
            chips.append(button(tr("Follow up as a meeting"), self.meeting_wanted.emit, "offer", "meeting"))
        if self._offer:
            chips.append(
                button(tr("Add “{offer}”   Alt+A", offer=shortened(self._offer, 40)), self.take_offer, "offer", "text")
            )
            chips[-1].setAccessibleName(tr("Add the selected text"))
        for chip in chips:
            self._chips.addWidget(chip)
        self._chips.addStretch()
        self._shelf.setVisible(bool(chips))
        self._show_hint()

    def _show_hint(self) -> None:
        readable = any(each.kind != "folder" for each in self.attachments)
        hint = tr("Ask about it, or press Enter for a summary") if readable else tr("Ask about this folder")
        self.input.setPlaceholderText(hint if self.attachments else self._hint)
        if self.isVisible():
            self.input.viewport().update()  # Qt leaves the old words standing

    def _chip(self, name: str, attachments: list[Attachment]) -> QPushButton:
        chip = button(f"{shortened(name, 22)}  ×", lambda: self.remove(attachments), "chip", attachments[0].kind)
        chip.setAccessibleName(tr("Remove {name}", name=name))
        chip.setToolTip(tip(in_a_row(each.path or shortened(each.text, 300) for each in attachments[:10])))
        return chip
