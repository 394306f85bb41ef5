"""The window: a slim rail, the page that it chooses, and a banner for trouble. It is only a view."""

import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QDialog, QStackedWidget, QSystemTrayIcon, QWidget

from app.base.problem import Problem
from app.desktop import windows
from app.protocol.conversations import Attachment
from app.protocol.views import Watch
from app.ui import drops
from app.ui.banner import Banner
from app.ui.chat import ChatPage
from app.ui.daemon import Daemon
from app.ui.elsewhere import Elsewhere
from app.ui.hotkeys import GlobalKeys
from app.ui.meetings.desk import Desk, may_be_meeting
from app.ui.rail import Rail
from app.ui.roster import Roster
from app.ui.who import Who
from app.ui.widgets import column, label, row
from app.ui.words import counted

if TYPE_CHECKING:
    from app.ui.meetings.page import MeetingsPage
    from app.ui.projects.page import ProjectsPage
    from app.ui.schedules import SchedulesPage

PAGES = {  # name: icon, keys
    "Chat": ("chat", "Ctrl+1"),
    "Conversations": ("history", "Ctrl+K"),
    "Meetings": ("meeting", "Ctrl+8"),
    "Projects": ("project", "Ctrl+P"),
    "Memory": ("memory", "Ctrl+M"),
    "Tasks": ("tasks", "Ctrl+2"),
    "Schedules": ("schedule", "Ctrl+3"),
    "Activity": ("activity", "Ctrl+4"),
    "Accounts": ("mail", "Ctrl+7"),
    "Connectors": ("connector", "Ctrl+5"),
    "Models": ("model", "Ctrl+6"),
    "Folders": ("folder", "Ctrl+G"),
    "Settings": ("settings", "Ctrl+,"),
}
CLICK_SECONDS = 0.4
SUMMONING_SECONDS = 3


class Window(QWidget):
    def __init__(self, daemon: Daemon, keys: GlobalKeys) -> None:
        super().__init__()
        self._daemon = daemon
        self._keys = keys
        self._activation_changed = 0.0
        self.setObjectName("window")
        self.setWindowTitle("Deskhand")
        self.setAcceptDrops(True)
        self.setMinimumSize(660, 480)
        self.resize(860, 680)

        self.roster = Roster(daemon, self)
        self.roster.changed.connect(self._note_what_waits)
        self.roster.wanted.connect(self._open_project)
        self.roster.source_wanted.connect(self.open_conversation)
        self._desk = Desk(daemon, self.roster, self)
        self._desk.changed.connect(self._note_what_waits)
        self._desk.connectors_wanted.connect(partial(self.go_to, "Connectors"))
        self.chat = ChatPage(daemon, self.roster, self._desk)
        self._elsewhere = Elsewhere(daemon, self.chat.transcript.wishes, self)
        self._elsewhere.pasted.connect(self._put_away)
        self._summoned = 0.0
        self._dragged: list[Attachment] = []
        """The file that is being dragged over it, if that is a single one."""
        self.banner = Banner(daemon)
        self.who = Who(daemon)
        self.who.details_wanted.connect(partial(self.go_to, "Settings"))
        self.who.replaced.connect(self._start_over)
        self._pages: dict[str, QWidget] = {"Chat": self.chat}
        self._left: list[QWidget] = []
        """Pages that are never shown again. They are kept, since a reply to one may be on its way."""
        self._stack = QStackedWidget()
        self._stack.addWidget(self.chat)
        self._rail = Rail(PAGES, self.new_conversation)
        self._rail.chosen.connect(self.go_to)
        self.setLayout(row(self._rail, column(self.banner, self.who, self._stack, spacing=0), spacing=0))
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

    def go_to(self, name: str) -> None:
        if name not in self._pages:
            self._pages[name] = self._build(name)
            self._stack.addWidget(self._pages[name])
        self._rail.mark(name)
        self._stack.setCurrentWidget(self._pages[name])
        self._pages[name].setFocus()
        self._tell_what_is_watched()

    def new_conversation(self, project: str | None = None) -> None:
        self.open_conversation(None)
        self.chat.project_choice.choose(project)

    def open_conversation(self, conversation: str | None) -> None:
        if conversation != self.chat.conversation:
            self.chat.open(conversation)
        self.go_to("Chat")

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
        self._hint.setGeometry(self._stack.x() + 12, 12, self._stack.width() - 24, box.y() - 24)
        self._hint.show()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self._hint.hide()

    def dropEvent(self, event: QDropEvent) -> None:
        self._hint.hide()
        drops.accept(event)
        files, attach = drops.files(event.mimeData()), self._attaches(event)
        if self._takes_meeting(files):
            self.summon("Meetings")
            cast("MeetingsPage", self._pages["Meetings"]).start(files[0])
        else:
            self.summon()
            self.chat.drop(files, attach)

    def _takes_meeting(self, files: list[Attachment]) -> bool:
        """What is dropped on the Meetings page is a meeting, whatever it looks like."""
        return self._rail.current == "Meetings" and [each.kind for each in files] == ["file"]

    def _drop_words(self, event: QDropEvent) -> str:
        if self._takes_meeting(self._dragged):
            return "Drop to follow up this meeting"
        if self._attaches(event):
            return "Drop to attach"
        return "Drop for a summary" + ", or a meeting's follow-up" * bool(may_be_meeting(self._dragged))

    def _start_over(self) -> None:
        """Nothing of the last person stays, not even a search or a half-written message."""
        for name in self._pages.keys() - {"Chat", "Settings"}:
            page = self._pages.pop(name)
            for dialog in page.findChildren(QDialog):
                dialog.reject()
            self._stack.removeWidget(page)
            page.setParent(None)
            self._left.append(page)
        self.roster.start_over()
        self._desk.start_over()
        self.chat.start_over()
        self.go_to(self._rail.current)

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
        looking = self.isActiveWindow() and self._stack.currentWidget() is self.chat
        self._daemon.fetch(Watch(conversation=self.chat.conversation if looking else None))

    def _open_project(self, project: str) -> None:
        self.go_to("Projects")
        cast("ProjectsPage", self._pages["Projects"]).open(project)

    def _schedule_in(self, project: str) -> None:
        self.go_to("Schedules")
        cast("SchedulesPage", self._pages["Schedules"]).edit(None, project)

    def _note_what_waits(self) -> None:
        self._rail.note("Meetings", counted(len(self._desk.waiting), "meeting waits", "meetings wait"))
        self._rail.note("Projects", self.roster.waiting(*self.roster.projects.values()))
        self._rail.note("Memory", counted(self.roster.proposals.get("", 0), "suggestion"))

    def _build(self, name: str) -> QWidget:
        """Pages are loaded when they are first opened, which keeps the start short."""
        if name == "Conversations":
            from app.ui.conversations import ConversationsPage

            page = ConversationsPage(self._daemon, self.roster)
            page.chosen.connect(self.open_conversation)
            return page
        if name in ("Tasks", "Schedules"):
            from app.ui.schedules import SchedulesPage
            from app.ui.tasks import TasksPage

            daemon = self._daemon
            browsing = TasksPage(daemon, self._desk, self.chat.transcript.wishes) if name == "Tasks" else SchedulesPage(daemon, self.roster)
            browsing.conversation_wanted.connect(self.open_conversation)
            return browsing
        if name == "Meetings":
            from app.ui.meetings.page import MeetingsPage

            meetings = MeetingsPage(self._desk)
            meetings.conversation_wanted.connect(self.open_conversation)
            meetings.started.connect(self.chat.starter.present)
            meetings.started.connect(lambda: self.go_to("Chat"))
            return meetings
        if name == "Projects":
            from app.ui.projects.page import ProjectsPage

            projects = ProjectsPage(self._daemon, self.roster)
            projects.chat_wanted.connect(self.new_conversation)
            projects.schedule_wanted.connect(self._schedule_in)
            return projects
        if name == "Memory":
            from app.ui.projects.memory import OwnMemoryPage

            return OwnMemoryPage(self._daemon, self.roster)
        if name == "Activity":
            from app.ui.activity import ActivityPage

            return ActivityPage(self._daemon)
        if name == "Connectors":
            from app.ui.connectors import ConnectorsPage

            return ConnectorsPage(self._daemon)
        if name == "Accounts":
            from app.ui.accounts import AccountsPage

            return AccountsPage(self._daemon)
        if name == "Models":
            from app.ui.models import ModelsPage

            return ModelsPage(self._daemon)
        if name == "Folders":
            from app.ui.grants import GrantsPage

            return GrantsPage(self._daemon)
        from app.ui.settings import SettingsPage

        return SettingsPage(self._daemon, self._keys)
