"""What other people and agents have changed since the person was last here."""

from PySide6.QtCore import QEvent, QTimer

from app.base.language import tr, tr_count
from app.base.phrases import in_a_row, sentences
from app.protocol.forge import Change
from app.protocol.projects import GetNews, MarkSeen, Project
from app.ui.daemon import Daemon
from app.ui.projects.changes import cards
from app.ui.projects.tab import Tab
from app.ui.projects.words import files
from app.ui.rows import Rows, scrolling
from app.ui.widgets import button, label, row, shortened

AT_A_TIME = 25
MOST_GIVEN = 200
LOOK_MILLISECONDS = 1200
"""Someone who only passes through has seen nothing."""
NOTHING = tr("Nothing has changed since you were last here. What other people and Deskhand save shows up on this tab.")


class NewsTab(Tab):
    """What it has shown counts as seen, and yet stays until the person leaves the project."""

    def __init__(self, daemon: Daemon, project: Project) -> None:
        super().__init__(daemon, project)
        self._news: dict[int, Change] = {}
        self._unmarked = 0
        self._most = AT_A_TIME
        self._looking = QTimer(self, singleShot=True, interval=LOOK_MILLISECONDS)
        self._looking.timeout.connect(self._mark)
        self._summary, self._rows = label(role="muted"), Rows()
        self._more = button(tr("Show earlier changes"), self._show_more)
        self.lay_out(scrolling(self._summary, self._rows, row(self._more, None)))
        self._more.hide()

    def refresh(self) -> None:
        self.loading.load(GetNews(project=self.project.id), tr("Looking for what is new"), self._take)

    def leave(self) -> None:
        self.loading.drop()
        self._looking.stop()
        self._news, self._unmarked, self._most = {}, 0, AT_A_TIME
        self._show()
        self._summary.clear()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange:
            self._looking.start()

    def _take(self, news: list[Change]) -> None:
        self._most += sum(each.number not in self._news for each in news) if self._news else 0
        self._news |= {each.number: each for each in news}
        self._unmarked = max((each.number for each in news), default=0)
        self._show()
        if not self._looking.isActive():
            self._looking.start()

    def _mark(self) -> None:
        """A window that lies behind others has shown nothing."""
        if self._unmarked and self.isActiveWindow():
            self.daemon.fetch(MarkSeen(project=self.project.id, number=self._unmarked))
            self._unmarked = 0

    def _show_more(self) -> None:
        self._most += AT_A_TIME
        self._show()

    def _show(self) -> None:
        news = [self._news[number] for number in sorted(self._news, reverse=True)]
        touched = files(len({file.path for each in news for file in each.files}))
        people = in_a_row(dict.fromkeys("Deskhand" if each.agent else each.name or each.person for each in news))
        since = tr_count(
            "Since you were last here: {count} change to {files}, by {people}.",
            "Since you were last here: {count} changes to {files}, by {people}.",
            len(news),
            files=touched,
            people=shortened(people, 150),
        )
        summary = sentences(since, tr("History has any before those.") * (len(news) >= MOST_GIVEN))
        self._summary.setText(summary if news else NOTHING)
        self._rows.fill(cards(self, news[: self._most]))
        self._more.setVisible(len(news) > self._most)
