"""What Deskhand remembers of the person or of a project: its pages, and the suggestions that wait for a yes."""

from functools import partial

from PySide6.QtGui import QFocusEvent, QHideEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QStackedWidget, QWidget

from app.base.language import tr
from app.protocol.events import Changed, Event
from app.protocol.glance import TakeGlance
from app.protocol.memory import ListPages, ListProposals, MemoryPage, Proposal, SettleProposal
from app.protocol.projects import Project
from app.protocol.views import ChangeSetting
from app.ui.daemon import Daemon
from app.ui.errand import Doing, Loading
from app.ui.locks import Locked
from app.ui.markdown import Markdown
from app.ui.page import Page
from app.ui.projects.memory_editor import PageEditor
from app.ui.projects.memory_versions import PageVersions, ask_to_erase
from app.ui.projects.words import CHAT, without_ids
from app.ui.roster import Roster
from app.ui.rows import Rows, scrolling
from app.ui.widgets import Line, button, card, centred, column, label, row, say, shortened, styled, tag, wrappable
from app.ui.words import captioned

AT_A_TIME = 15
OWN = tr("What Deskhand has learned about you and your work. It uses these pages in later conversations.")
SHARED = tr("What Deskhand has learned from this project's files and chats. Every member reads the same pages.")
WAITING = tr("Deskhand suggests remembering this. It comes from text that you did not write, so it waits for your yes.")
LEARN = tr("Learn from my work")
EMPTY = tr("Nothing is remembered yet. Pages appear as you work with Deskhand.")


class MemoryView(Page):
    """Without a project, it is the person's own memory."""

    def __init__(self, daemon: Daemon, roster: Roster, project: Project | None = None) -> None:
        super().__init__(daemon)
        self._roster = roster
        self._project = project.id if project else None
        self._writes = not project or project.role != "reader"
        self._pages: list[MemoryPage] = []
        self._most = AT_A_TIME
        self._loading, self._asking, self._doing = Loading(daemon), Loading(daemon), Doing(daemon)
        self._proposals, self._rows = Rows(), Rows()
        self._waiting, self._empty = label(), label(role="muted")
        self._new = button(tr("New page"), partial(self._edit, None))
        self._search = styled(QLineEdit(), "", tr("Search the memory"))
        self._search.setPlaceholderText(tr("Search"))
        self._search.textChanged.connect(self._show)
        self._more = button(tr("Show more pages"), self._show_more)
        changes = button(tr("All changes"), partial(self._show_history, ""))
        self._list = scrolling(
            label(SHARED if project else OWN, "muted"),
            row(self._search, self._new, changes),
            self._waiting,
            self._proposals,
            self._empty,
            self._rows,
            row(self._more, None),
        )
        self._editor = PageEditor(daemon, self._project)
        self._editor.closed.connect(self._close_editor)
        self._stack = QStackedWidget()
        self._stack.addWidget(self._list)
        self._stack.addWidget(self._editor)
        self.setLayout(column(self._stack, self._loading, self._asking, self._doing))
        for each in (self._waiting, self._empty, self._more):
            each.hide()
        self._new.setHidden(not self._writes)

    def follow(self, project: Project) -> None:
        if self._writes != (project.role != "reader"):
            self._writes = not self._writes
            self._new.setVisible(self._writes)
            self.refresh_soon()

    def refresh(self) -> None:
        self._loading.load(ListPages(project=self._project), tr("Reading the memory"), self._take)

    def outdated_by(self, event: Event) -> bool:
        return isinstance(event, Changed) and event.what == "memory"

    def focusInEvent(self, event: QFocusEvent) -> None:
        (self._search if self._stack.currentWidget() is self._list else self._editor.text).setFocus()

    def hideEvent(self, event: QHideEvent) -> None:
        self._doing.forget()

    def _take(self, pages: list[MemoryPage]) -> None:
        self._pages = pages
        self._show()
        self._asking.load(ListProposals(project=self._project), "", self._show_proposals, quiet=True)

    def _show_more(self) -> None:
        self._most += AT_A_TIME
        self._show()

    def _show(self) -> None:
        words = self._search.text().casefold().split()
        pages = [each for each in self._pages if all(word in f"{each.title} {each.text}".casefold() for word in words)]
        self._rows.fill(
            {each.path: ((each.text, self._writes), partial(self._page, each)) for each in pages[: self._most]}
        )
        say(self._empty, "" if pages else tr("No page says that. Try fewer words.") if self._pages else EMPTY)
        self._more.setVisible(len(pages) > self._most)

    def _show_proposals(self, proposals: list[Proposal]) -> None:
        say(self._waiting, WAITING if proposals else "")
        self._proposals.fill({each.id: (self._writes, partial(self._proposal, each)) for each in proposals[:AT_A_TIME]})

    def _proposal(self, proposal: Proposal) -> QWidget:
        source = tr("Source: {source}", source=shortened(without_ids(proposal.source), 300))
        line = row(label(wrappable(source), "small", selectable=True), spacing=6)
        line.setStretch(0, 1)
        if chat := CHAT.search(proposal.source):
            line.addWidget(button(tr("Show the chat"), partial(self._roster.source_wanted.emit, chat[1]), "link"))
        for words, keep in [(tr("Keep"), True)] * self._writes + [(tr("Drop"), False)]:
            settle = partial(self._doing.do, SettleProposal(id=proposal.id, keep=keep), tr("Saving your choice"))
            line.addWidget(styled(button(words, settle), "", captioned(words, shortened(proposal.text, 80))))
        return card(label(proposal.text, selectable=True), line, role="bubble")

    def _page(self, page: MemoryPage) -> QWidget:
        head = row(Line(page.title, "strong"), spacing=2)
        head.setStretch(0, 1)
        actions = {
            tr("Edit"): partial(self._edit, page.path),
            tr("History"): partial(self._show_history, page.path),
            tr("Erase"): partial(self._erase, page),
        }
        for words, action in actions.items():
            if self._writes or words == tr("History"):
                head.addWidget(styled(button(words, action), "link", captioned(words, page.title)))
        text = Markdown(without_ids(page.text).removeprefix(f"# {page.title}\n"))
        return card(head, styled(text, "", tr("Page {title}", title=page.title)))

    def _show_history(self, path: str) -> None:
        PageVersions(self.daemon, self._project, path, self._writes, self)

    def _edit(self, path: str | None) -> None:
        self._doing.forget()
        self._stack.setCurrentWidget(self._editor)
        self._editor.edit(next((each for each in self._pages if each.path == path), None))

    def _close_editor(self) -> None:
        self._stack.setCurrentWidget(self._list)
        self._search.setFocus()
        self.refresh()

    def _erase(self, page: MemoryPage) -> None:
        ask_to_erase(self, self._doing, self._project, page.path, page.title)


class OwnMemoryPage(Page):
    def __init__(self, daemon: Daemon, roster: Roster) -> None:
        super().__init__(daemon)
        self._view, self._learns = MemoryView(daemon, roster), styled(QCheckBox(LEARN), "quiet", LEARN)
        self._learns.setToolTip(tr("In projects too. Otherwise it remembers only what you ask it to."))
        self._learns.clicked.connect(lambda on: daemon.call(ChangeSetting(key="memory.learn", value=on)))
        head = row(tag(tr("Memory"), "title"), None, self._learns)
        lines = column(head, Locked(daemon, "update_memory", self._learns), self._view)
        self.setLayout(column(centred(lines, 12, 12)))
        self.setFocusProxy(self._view)

    def refresh(self) -> None:
        self.daemon.fetch(TakeGlance(), lambda glance: self._learns.setChecked(glance.learns))

    def outdated_by(self, event: Event) -> bool:
        return isinstance(event, Changed) and event.what == "settings"
