"""The Team page: five tabs, and over them the item or the form that is open."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QStackedWidget, QWidget
from shiboken6 import isValid

from app.base.language import tr, tr_later
from app.ui.daemon import Daemon
from app.ui.page import Page
from app.ui.roster import Roster
from app.ui.tab_bar import TabBar
from app.ui.team.agents import AgentsTab
from app.ui.team.board import BoardTab
from app.ui.team.directives import DirectivesTab
from app.ui.team.item import ItemSheet
from app.ui.team.lookout import Lookout
from app.ui.team.proposals import ProposalsTab
from app.ui.team.stalls import StallsTab
from app.ui.team.team import Team
from app.ui.team.tracker import TrackerSheet
from app.ui.team.views import Sheet, Tab
from app.ui.widgets import button, centred, column, frame, reword, row, tag


class TeamPage(Page):
    conversation_wanted = Signal(str)
    page_wanted = Signal(str)

    def __init__(self, daemon: Daemon, roster: Roster, lookout: Lookout) -> None:
        super().__init__(daemon)
        self._team = team = Team(daemon, roster, lookout, self)
        self._lookout, self._paperclip = lookout, lookout.glance.paperclip
        self._directives = DirectivesTab(team)
        self._tabs: dict[str, Tab] = {
            tr_later("Board"): BoardTab(team),
            tr_later("Agents"): AgentsTab(team),
            tr_later("Proposals"): ProposalsTab(team),
            tr_later("Stalls"): StallsTab(team),
            tr_later("Directives"): self._directives,
        }
        self._sheets: dict[str, Sheet] = {}
        self._came_from: QWidget | None = None
        self._shelf, self._stack = QStackedWidget(), QStackedWidget()
        self._bar = TabBar(tr("Parts of the team"), list(self._tabs), self)
        self._bar.currentChanged.connect(self._shelf.setCurrentIndex)
        self._tracker = button("", lambda: self._present("tracker", partial(TrackerSheet, team)), "link")
        self._tracker.setToolTip(tr("Choose the tracker"))
        head = row(tag(tr("Team"), "title"), None, self._tracker)
        self._front = frame(column(head, self._bar, self._shelf, spacing=10))
        self._stack.addWidget(self._front)
        self.setLayout(column(centred(column(self._stack), 12, 12)))
        for tab in self._tabs.values():
            self._shelf.addWidget(tab)
        team.sheet_wanted.connect(self._present)
        team.item_wanted.connect(self.open)
        team.conversation_wanted.connect(self.conversation_wanted)
        team.page_wanted.connect(self.page_wanted)
        lookout.changed.connect(self._follow)
        self._follow()

    def open(self, item: str) -> None:
        self._present(f"item {item}", partial(ItemSheet, self._team, item))

    def review(self) -> None:
        """Opens the change to the directives that waits."""
        self._leave()
        self._bar.setCurrentIndex(self._shelf.indexOf(self._directives))
        self._directives.review()

    def focusInEvent(self, event: QFocusEvent) -> None:
        shown = self._stack.currentWidget()
        (shown if isinstance(shown, Sheet) else self._bar).setFocus()

    def _follow(self) -> None:
        glance = self._lookout.glance
        waiting = {"Agents": glance.agents, "Proposals": glance.proposals, "Stalls": glance.stalls}
        for name, count in {**waiting, "Directives": glance.reviews}.items():
            self._bar.note(name, count)
        reword(self._tracker, tr("Tracker: Deskhand's own") if self._team.own else tr("Tracker: Paperclip"))
        if glance.paperclip != self._paperclip:
            self._paperclip = glance.paperclip
            for name in self._sheets.keys() - {"tracker"}:
                self._close(name, "")  # they are about the other tracker's items and agents
            for tab in self._tabs.values():
                tab.follow_tracker()

    def _present(self, name: str, make: Callable[[], Sheet]) -> None:
        if name not in self._sheets:
            sheet = self._sheets[name] = make()
            sheet.left.connect(self._leave)
            sheet.closed.connect(partial(self._close, name))
            self._stack.addWidget(sheet)
        if self._stack.currentWidget() is self._front:
            self._came_from = self._front.focusWidget()
        self._stack.setCurrentWidget(self._sheets[name])
        self._sheets[name].setFocus()

    def _leave(self) -> None:
        self._turn_back()
        for name in [name for name, sheet in self._sheets.items() if not sheet.begun]:
            self._close(name, "")

    def _close(self, name: str, words: str) -> None:
        if not (sheet := self._sheets.pop(name, None)):
            return
        if sheet is self._stack.currentWidget():
            self._turn_back()
        self._stack.removeWidget(sheet)
        sheet.deleteLater()
        if words:
            list(self._tabs.values())[self._bar.currentIndex()].doing.tell(words)

    def _turn_back(self) -> None:
        self._stack.setCurrentWidget(self._front)
        place = self._came_from
        if self.isVisible():
            (place if place and isValid(place) and place.isVisible() else self._bar).setFocus()
