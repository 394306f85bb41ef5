"""The window: a slim rail, the page that it chooses, and a banner for trouble. It is only a view."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeySequence,
    QResizeEvent,
    QShortcut,
)
from PySide6.QtWidgets import QSystemTrayIcon, QWidget

from app.base.language import tr, tr_count
from app.base.problem import Problem
from app.desktop import windows
from app.protocol.conversations import Attachment
from app.protocol.views import Watch
from app.ui import drops, tabbing
from app.ui.banner import Banner
from app.ui.daemon import Daemon
from app.ui.elsewhere import Elsewhere
from app.ui.hotkeys import GlobalKeys
from app.ui.meetings.desk import Desk, may_be_meeting
from app.ui.pages import PAGES, Pages
from app.ui.rail import Rail
from app.ui.roster import Roster
from app.ui.team.lookout import Lookout
from app.ui.who import Who
from app.ui.widgets import column, label, row

CLICK_SECONDS = 0.4
SUMMONING_SECONDS = 3
WIDE = 1000
"""From this width on, the rail has room for the names of the pages."""


class Window(QWidget):
    def __init__(self, daemon: Daemon, keys: GlobalKeys) -> None:
        super().__init__()
        self._daemon = daemon
        self._activation_changed = 0.0
        self.setObjectName("window")
        self.setWindowTitle("Deskhand")
        self.setAcceptDrops(True)
        self.setMinimumSize(660, 480)
        self.resize(860, 680)

        self.roster = Roster(daemon, self)
        self.roster.changed.connect(self._note_what_waits)
        self._desk = Desk(daemon, self.roster, self)
        self._desk.changed.connect(self._note_what_waits)
        self._lookout = Lookout(daemon, self)
        self._lookout.changed.connect(self._note_what_waits)
        self.pages = Pages(daemon, keys, self.roster, self._desk, self._lookout)
        self.chat, self.go_to = self.pages.chat, self.pages.go_to
        self.new_conversation, self.open_conversation = self.pages.new_conversation, self.pages.open_conversation
        self._elsewhere = Elsewhere(daemon, self.chat.transcript.wishes, self)
        self._elsewhere.pasted.connect(self._put_away)
        self._summoned = 0.0
        self._dragged: list[Attachment] = []
        """The file that is being dragged over it, if that is a single one."""
        self.banner = Banner(daemon)
        self.who = Who(daemon)
        self.who.details_wanted.connect(partial(self.go_to, "Settings"))
        self.who.replaced.connect(self.pages.start_over)
        self._rail = Rail(PAGES, self.new_conversation)
        self._rail.chosen.connect(self.go_to)
        self.pages.turned.connect(self._rail.mark)
        self.pages.turned.connect(self._tell_what_is_watched)
        self.setLayout(row(self._rail, column(self.banner, self.who, self.pages, spacing=0), spacing=0))
        self._hint = label(role="hint")
        self._hint.setParent(self)
        self._hint.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._hint.hide()

        shortcuts: dict[str, Callable[[], object]] = {
            "Esc": self._put_away,
            "Ctrl+N": self.new_conversation,
            "Ctrl+O": self.chat.composer.pick_files,
            "Ctrl+.": self.chat.stop,
            "Ctrl+J": self.chat.focus_card,
            "Ctrl+Shift+Return": lambda: self._elsewhere.paste_last(self.chat.conversation),
            "Alt+A": self.chat.composer.take_offer,
            "PgUp": partial(self.chat.transcript.turn_page, -1),
            "PgDown": partial(self.chat.transcript.turn_page, 1),
        }
        for sequence, action in shortcuts.items():
            QShortcut(QKeySequence(sequence), self if sequence in ("Esc", "Ctrl+N") else self.chat, action)
        self.chat.opened.connect(self._tell_what_is_watched)
        daemon.connected.connect(self._tell_what_is_watched)
        self.go_to("Chat")

    @property
    def in_front(self) -> bool:
        """A click on the tray takes the focus just before it is reported."""
        lately = time.monotonic() - self._activation_changed < CLICK_SECONDS
        return self.isVisible() and not self.isMinimized() and (self.isActiveWindow() or lately)

    def summon(self, page: str = "Chat") -> None:
        if not self.isActiveWindow():
            self._summoned = time.monotonic()
            self._elsewhere.note_window()
        self.go_to(page)
        self.setWindowState(self.windowState() & ~Qt.WindowState.WindowMinimized)
        self.show()
        self.raise_()
        self.activateWindow()
        with suppress(Problem):  # then it is shown, and only lacks the focus
            windows.activate(int(self.winId()))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._rail.spell_out(self.width() >= WIDE)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return tabbing.move_focus(self, forward)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange:
            self._activation_changed = time.monotonic()
            self._tell_what_is_watched()
            if self.isActiveWindow():
                if self._activation_changed - self._summoned > SUMMONING_SECONDS:  # it was clicked instead
                    self._elsewhere.note_window()
                self._summoned = 0.0

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if drops.carries_files(event.mimeData()):
            self._dragged = drops.files(event.mimeData()) if len(event.mimeData().urls()) == 1 else []
            drops.accept(event)

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        drops.accept(event)
        self._hint.setText(self._drop_words(event))
        box = self.chat.composer.mapTo(self, self.chat.composer.rect().topLeft())
        self._hint.setGeometry(self.pages.x() + 12, 12, self.pages.width() - 24, box.y() - 24)
        self._hint.show()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._hint.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self._hint.hide()
        drops.accept(event)
        files, attach = drops.files(event.mimeData()), self._attaches(event)
        if self._takes_meeting(files):
            self.summon("Meetings")
            self.pages.follow_up(files[0])
        else:
            self.summon()
            self.chat.writing.drop(files, attach)

    def _takes_meeting(self, files: list[Attachment]) -> bool:
        """What is dropped on the Meetings page is a meeting, whatever it looks like."""
        return self.pages.current == "Meetings" and [each.kind for each in files] == ["file"]

    def _drop_words(self, event: QDropEvent) -> str:
        if self._takes_meeting(self._dragged):
            return tr("Drop to follow up this meeting")
        if self._attaches(event):
            return tr("Drop to attach")
        return (
            tr("Drop for a summary, or a meeting's follow-up")
            if may_be_meeting(self._dragged)
            else tr("Drop for a summary")
        )

    def _attaches(self, event: QDropEvent) -> bool:
        """A drop on the message box attaches, and so does one in the middle of writing."""
        composer = self.chat.composer
        over = composer.isVisible() and composer.rect().contains(composer.mapFrom(self, event.position().toPoint()))
        return over or composer.in_use

    def _put_away(self) -> None:
        """Without a tray, the task bar is the way back."""
        if QSystemTrayIcon.isSystemTrayAvailable():
            self.hide()
        else:
            self.showMinimized()

    def _tell_what_is_watched(self) -> None:
        looking = self.isActiveWindow() and self.pages.current == "Chat"
        self._daemon.fetch(Watch(conversation=self.chat.conversation if looking else None))

    def _note_what_waits(self) -> None:
        meetings, proposals = len(self._desk.waiting), self.roster.proposals.get("", 0)
        self._rail.note(
            "Meetings", tr_count("{count} meeting waits", "{count} meetings wait", meetings) if meetings else ""
        )
        self._rail.note("Projects", self.roster.waiting(*self.roster.projects.values()))
        self._rail.note("Team", self._lookout.words)
        self._rail.note("Memory", tr_count("{count} suggestion", "{count} suggestions", proposals) if proposals else "")
