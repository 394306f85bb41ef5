"""The pages behind the rail, and the ways from one to another."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QDialog, QStackedWidget, QWidget

from app.base.language import tr_later
from app.protocol.conversations import Attachment
from app.ui.chat import ChatPage
from app.ui.daemon import Daemon
from app.ui.hotkeys import GlobalKeys
from app.ui.meetings.desk import Desk
from app.ui.roster import Roster
from app.ui.team.lookout import Lookout

if TYPE_CHECKING:
    from app.ui.meetings.page import MeetingsPage
    from app.ui.projects.page import ProjectsPage
    from app.ui.schedules import SchedulesPage
    from app.ui.team.page import TeamPage

PAGES = {  # name: icon, keys
    tr_later("Chat"): ("chat", "Ctrl+1"),
    tr_later("Conversations"): ("history", "Ctrl+K"),
    tr_later("Meetings"): ("meeting", "Ctrl+8"),
    tr_later("Projects"): ("project", "Ctrl+P"),
    tr_later("Team"): ("team", "Ctrl+T"),
    tr_later("Memory"): ("memory", "Ctrl+M"),
    tr_later("Tasks"): ("tasks", "Ctrl+2"),
    tr_later("Schedules"): ("schedule", "Ctrl+3"),
    tr_later("Activity"): ("activity", "Ctrl+4"),
    tr_later("Report"): ("report", "Ctrl+9"),
    tr_later("Accounts"): ("mail", "Ctrl+7"),
    tr_later("Connectors"): ("connector", "Ctrl+5"),
    tr_later("Models"): ("model", "Ctrl+6"),
    tr_later("Folders"): ("folder", "Ctrl+G"),
    tr_later("Settings"): ("settings", "Ctrl+,"),
}


class Pages(QStackedWidget):
    turned = Signal(str)

    def __init__(self, daemon: Daemon, keys: GlobalKeys, roster: Roster, desk: Desk, lookout: Lookout) -> None:
        super().__init__()
        self._daemon, self._keys, self._roster, self._desk = daemon, keys, roster, desk
        self._lookout = lookout
        self.chat = ChatPage(daemon, roster, desk)
        self.current = "Chat"
        self._pages: dict[str, QWidget] = {"Chat": self.chat}
        self._left: list[QWidget] = []
        """Pages that are never shown again. They are kept, since a reply to one may be on its way."""
        self.addWidget(self.chat)
        roster.wanted.connect(self._open_project)
        roster.source_wanted.connect(self.open_conversation)
        desk.item_wanted.connect(self._open_item)
        desk.connectors_wanted.connect(partial(self.go_to, "Connectors"))

    def go_to(self, name: str) -> None:
        if name not in self._pages:
            self._pages[name] = self._build(name)
            self.addWidget(self._pages[name])
        self.current = name
        self.setCurrentWidget(self._pages[name])
        self._pages[name].setFocus()
        self.turned.emit(name)

    def new_conversation(self, project: str | None = None) -> None:
        self.open_conversation(None)
        self.chat.writing.project_choice.choose(project)

    def open_conversation(self, conversation: str | None) -> None:
        if conversation != self.chat.conversation:
            self.chat.open(conversation)
        self.go_to("Chat")

    def follow_up(self, file: Attachment) -> None:
        self.go_to("Meetings")
        cast("MeetingsPage", self._pages["Meetings"]).start(file)

    def review_directives(self) -> None:
        self.go_to("Team")
        cast("TeamPage", self._pages["Team"]).review()

    def start_over(self) -> None:
        """Nothing of the last person stays, not even a search or a half-written message."""
        for name in self._pages.keys() - {"Chat", "Settings"}:
            page = self._pages.pop(name)
            for dialog in page.findChildren(QDialog):
                dialog.reject()
            self.removeWidget(page)
            page.setParent(None)
            self._left.append(page)
        self._roster.start_over()
        self._desk.start_over()
        self.chat.start_over()
        self.go_to(self.current)

    def _open_project(self, project: str) -> None:
        self.go_to("Projects")
        cast("ProjectsPage", self._pages["Projects"]).open(project)

    def _open_item(self, item: str) -> None:
        self.go_to("Team")
        cast("TeamPage", self._pages["Team"]).open(item)

    def _schedule_in(self, project: str) -> None:
        self.go_to("Schedules")
        cast("SchedulesPage", self._pages["Schedules"]).edit(None, project)

    def _build(self, name: str) -> QWidget:
        """Pages are loaded when they are first opened, which keeps the start short."""
        if name == "Conversations":
            from app.ui.conversations import ConversationsPage

            page = ConversationsPage(self._daemon, self._roster)
            page.chosen.connect(self.open_conversation)
            return page
        if name in ("Tasks", "Schedules"):
            from app.ui.schedules import SchedulesPage
            from app.ui.tasks import TasksPage

            daemon, wishes = self._daemon, self.chat.transcript.wishes
            browsing = TasksPage(daemon, self._desk, wishes) if name == "Tasks" else SchedulesPage(daemon, self._roster)
            browsing.conversation_wanted.connect(self.open_conversation)
            if isinstance(browsing, TasksPage):
                browsing.review_wanted.connect(self.review_directives)
            return browsing
        if name == "Meetings":
            from app.ui.meetings.page import MeetingsPage

            meetings = MeetingsPage(self._desk)
            meetings.conversation_wanted.connect(self.open_conversation)
            meetings.started.connect(self.chat.writing.starter.present)
            meetings.started.connect(lambda: self.go_to("Chat"))
            return meetings
        if name == "Projects":
            from app.ui.projects.page import ProjectsPage

            projects = ProjectsPage(self._daemon, self._roster)
            projects.chat_wanted.connect(self.new_conversation)
            projects.schedule_wanted.connect(self._schedule_in)
            return projects
        if name == "Team":
            from app.ui.team.page import TeamPage

            team = TeamPage(self._daemon, self._roster, self._lookout)
            team.conversation_wanted.connect(self.open_conversation)
            team.page_wanted.connect(self.go_to)
            return team
        if name == "Memory":
            from app.ui.projects.memory import OwnMemoryPage

            return OwnMemoryPage(self._daemon, self._roster)
        if name == "Activity":
            from app.ui.activity import ActivityPage

            return ActivityPage(self._daemon)
        if name == "Report":
            from app.ui.report.page import ReportPage

            return ReportPage(self._daemon)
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
