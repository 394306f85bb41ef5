"""All changes of a project, by person and agent, a page at a time."""

from functools import partial

from app.base.language import tr
from app.protocol.forge import Change, Member, Sieve
from app.protocol.projects import GetHistory, ListMembers, Project
from app.ui.daemon import Daemon
from app.ui.projects.changes import cards
from app.ui.projects.tab import Tab
from app.ui.rows import Rows, scrolling
from app.ui.widgets import Choice, button, label, row, say, shortened, styled

AT_A_TIME = 25
AGENTS = {None: tr("By hand or by Deskhand"), "": tr("By hand"), "*": tr("By Deskhand")}
EMPTY = tr("Nothing is saved yet. Put a file in the project's folder, and it shows up here.")


class HistoryTab(Tab):
    def __init__(self, daemon: Daemon, project: Project) -> None:
        super().__init__(daemon, project)
        self._changes: list[Change] = []
        self._pages: list[int] = []
        """For each page that was turned, the number of its last change."""
        self._person, self._agent = styled(Choice(), "", tr("Person")), styled(Choice(), "", tr("Agent"))
        self._person.addItem(tr("Everyone"), "")
        for agent, words in AGENTS.items():
            self._agent.addItem(words, agent)
        for choice in (self._person, self._agent):
            choice.setSizeAdjustPolicy(Choice.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            choice.currentIndexChanged.connect(lambda: self._turn([]))
        self._empty, self._rows = label(role="muted"), Rows()
        self._newer = button(tr("Newer changes"), lambda: self._turn(self._pages[:-1]))
        self._earlier = button(tr("Earlier changes"), lambda: self._turn([*self._pages, self._changes[-1].number]))
        self._scroll = scrolling(self._empty, self._rows, row(self._newer, self._earlier, None))
        self.lay_out(row(self._person, self._agent), self._scroll)
        for each in (self._newer, self._earlier):
            each.hide()

    def refresh(self) -> None:
        self._load(self._pages)
        if self._person.count() == 1:  # the history itself names those who come later, and those who have left
            self.daemon.fetch(ListMembers(project=self.project.id), self._offer_members, lambda _: None)

    def _turn(self, pages: list[int]) -> None:
        self._pages = pages
        self._changes = []
        self._rows.fill({})
        self._newer.hide()
        self._earlier.hide()
        self._load(pages)

    def _load(self, pages: list[int]) -> None:
        sieve = Sieve(person=self._person.currentData(), agent=self._agent.currentData(), limit=AT_A_TIME + 1)
        sieve.before = pages[-1] if pages else None
        request = GetHistory(project=self.project.id, sieve=sieve)
        self.loading.load(request, tr("Reading the history"), partial(self._show, sieve))

    def _show(self, sieve: Sieve, changes: list[Change]) -> None:
        self._changes = changes[:AT_A_TIME]
        for each in changes:
            _offer(self._person, each.person, each.name or each.person)
            _offer(self._agent, each.agent, each.agent)
        self._rows.fill(cards(self, self._changes))
        sieved = sieve.person or sieve.agent is not None
        say(self._empty, "" if changes else tr("No change matches. Choose someone else.") if sieved else EMPTY)
        self._newer.setVisible(bool(self._pages))
        self._earlier.setVisible(len(changes) > AT_A_TIME)

    def _offer_members(self, members: list[Member]) -> None:
        for each in members:
            _offer(self._person, each.login, each.name or each.login)


def _offer(choice: Choice, value: str, words: str) -> None:
    if choice.findData(value) < 0:
        choice.addItem(shortened(words, 60), value)
