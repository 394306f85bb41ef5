"""Skills in the chat: offered while it is empty, completed after a slash, and saved from a finished task."""

import re
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QFrame, QLayout, QListWidget, QListWidgetItem, QPlainTextEdit, QSizePolicy, QWidget

from app.base.language import tr
from app.base.shipped import skill_title
from app.protocol.events import Changed, Event
from app.protocol.skills import ListSkills, SkillList
from app.ui.daemon import Daemon
from app.ui.widgets import button, clear, row, shortened, styled

MOST_OFFERED = 3
MOST_ROWS = 6
LONGEST_CALL = 80
SLASHES = ("/", "／", "、")
"""What that key gives, with a Chinese input method too."""


def write_call(box: QPlainTextEdit, name: str) -> None:
    """What the person has written stays, after the name. Without a name, the slash brings the list."""
    written = box.toPlainText().strip()
    rest = re.sub(r"^[/／、][\w-]*(\s+|$)", "", written)
    box.setPlainText(f"/{name} {rest}" if name or rest else "/")
    cursor = box.textCursor()
    cursor.setPosition(box.document().characterCount() - 1 if name else 1)
    box.setTextCursor(cursor)
    box.setFocus()


class SkillOffers(QFrame):
    chosen = Signal(str)
    """A name, or none for the list of all."""

    def __init__(self, daemon: Daemon) -> None:
        super().__init__()
        self._daemon = daemon
        self._names: list[str] = []
        self._offers: list[QWidget] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._chips = row(spacing=6, margins=(0, 4, 0, 0))
        self._chips.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
        self.setLayout(self._chips)
        daemon.connected.connect(self._fetch)
        daemon.happened.connect(self._on_event)

    def showEvent(self, event: QShowEvent) -> None:
        self._fetch()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _on_event(self, event: Event) -> None:
        if isinstance(event, Changed) and event.what == "skills":
            self._fetch()

    def _fetch(self) -> None:
        self._daemon.fetch(ListSkills(names_only=True), self._show)

    def _show(self, found: SkillList) -> None:
        if (names := [each.name for each in found.skills[:MOST_OFFERED]]) != self._names:
            self._names = names
            clear(self._chips)
            self._offers = [
                button(shortened(skill_title(name), 20), partial(self.chosen.emit, name), "chip", "skill")
                for name in names
            ]
            self._offers.append(button(tr("All skills"), partial(self.chosen.emit, ""), "step"))
            for offer in self._offers:
                self._chips.addWidget(offer)
            self._chips.addStretch()
            self._fit()

    def _fit(self) -> None:
        """The way to all skills always stays."""
        left = self.width()
        for offer in (*self._offers[-1:], *self._offers[:-1]):
            offer.ensurePolished()
            left -= offer.sizeHint().width() + self._chips.spacing()
            offer.setVisible(left >= 0 or offer is self._offers[-1])


class SkillMenu(QListWidget):
    """It lies over the conversation and leaves the keyboard in the message box."""

    folder_wanted = Signal(str)

    def __init__(self, daemon: Daemon, box: QPlainTextEdit, page: QWidget) -> None:
        super().__init__(page)
        self._daemon, self._box, self._page = daemon, box, page
        self._found: SkillList | None = None
        styled(self, "menu", tr("Skills")).setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.hide()
        self.itemClicked.connect(self._take)
        box.textChanged.connect(self._on_text)
        box.cursorPositionChanged.connect(self._on_text)
        page.installEventFilter(self)
        box.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize and self.isVisible():
            QTimer.singleShot(0, self, self._place)  # once the message box has moved
        if watched is not self._box or not self.isVisible() or not isinstance(event, QKeyEvent):
            return False
        keys = Qt.Key
        step = {keys.Key_Down: 1, keys.Key_Up: -1}.get(keys(event.key()))
        if not (step or event.key() in (keys.Key_Escape, keys.Key_Tab, keys.Key_Return, keys.Key_Enter)):
            return False
        event.accept()  # so that Esc does not hide the window
        if event.type() == QEvent.Type.KeyPress:
            if step:
                self.setCurrentRow((self.currentRow() + step) % self.count())
            elif event.key() == keys.Key_Escape:
                self.hide()
            else:
                self._take(self.currentItem())
        return True

    @property
    def _typed(self) -> str | None:
        """What stands between the slash and the cursor, so a name can be put before words that are written."""
        at = self._box.textCursor().position()
        text = self._box.document().firstBlock().text().ljust(at)[:at] if at < LONGEST_CALL else ""
        return text[1:].casefold() if text[:1] in SLASHES and text.split() == [text] else None

    def _on_text(self) -> None:
        if self._typed is None:
            self._found = None
            self.hide()
        elif self._found:
            self._show(self._found)
        else:
            self._daemon.fetch(ListSkills(), self._show)

    def _show(self, found: SkillList) -> None:
        if (typed := self._typed) is None:
            return
        self._found = found
        self.clear()
        for skill in sorted(found.skills, key=lambda each: each.name != typed):
            if typed in skill.name:
                self.addItem(f"/{skill.name}    {shortened(skill.problem or skill.description, 120)}")
                self.item(self.count() - 1).setData(Qt.ItemDataRole.UserRole, skill.name)
        if not typed:
            self.addItem(tr("Open the folder of your own skills…"))
        self.setCurrentRow(0)
        self._place()
        self.setVisible(bool(self.count()))
        self.raise_()

    def _place(self) -> None:
        self.ensurePolished()
        height = min(self.count(), MOST_ROWS) * self.sizeHintForRow(0) + 2 * self.frameWidth()
        composer = self._box.parentWidget()
        assert composer
        corner = composer.mapTo(self._page, QPoint(0, -height - 6))
        self.setGeometry(corner.x(), corner.y(), composer.width(), height)

    def _take(self, item: QListWidgetItem) -> None:
        if name := item.data(Qt.ItemDataRole.UserRole):
            write_call(self._box, name)
        elif self._found:
            folder = self._found.folder
            self._box.textCursor().deletePreviousChar()
            with suppress(OSError):  # opening it then says that it is not there
                Path(folder).mkdir(parents=True, exist_ok=True)
            self.folder_wanted.emit(folder)
