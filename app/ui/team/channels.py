"""Choosing the Slack channels that are read, and how often."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QListWidget, QListWidgetItem

from app.base.language import tr
from app.protocol.signals import ChooseSources, GetSources, Sources
from app.ui.team.fields import Pick, line, titled
from app.ui.team.reader import Reader
from app.ui.team.team import Team
from app.ui.team.views import Sheet
from app.ui.team.words import channel
from app.ui.widgets import card, frame, label, row, say, styled, wrappable
from app.ui.words import dotted, when

ABOUT = tr("Their history is read with its threads, each message once. If a channel is missing, join it in Slack.")
WHEN = {
    "": tr("Only when I ask"),
    "every weekday at 8": tr("Every weekday at 8"),
    "every Monday at 8": tr("Every Monday at 8"),
}
OTHER_TIMES = tr("Other times can then be set on the Schedules page.")
LOCAL = tr("Only a model on this computer reads the messages, and what is learnt stays here until you release it.")
FOR_GOOD = tr(
    "With Local only, what is learnt stays on this computer until you release it. The schedule then stays so."
)
ID = Qt.ItemDataRole.UserRole


class ChannelsSheet(Sheet):
    def __init__(self, team: Team) -> None:
        super().__init__(team, tr("Channels to learn from"))
        self._sources: Sources | None = None
        self.first = self._search = line(tr("Search channels"), tr("Search"))
        self._search.textChanged.connect(self._filter)
        self._list = styled(QListWidget(), "ticks", tr("Channels"))
        self._list.setFixedHeight(200)
        self._when, self._problem = Pick(tr("When they are read")), label(role="error", selectable=True)
        timing = titled(tr("When they are read"), row(self._when, None), about=OTHER_TIMES)
        self._reader = Reader(team.daemon, tr("Model"), tr("Local only"), LOCAL)
        self._scheduled = frame(titled(tr("Model"), self._reader, about=FOR_GOOD))
        self._when.currentIndexChanged.connect(lambda: self._scheduled.setHidden(self._when.value == ""))
        self.lay_out(
            card(label(ABOUT, "muted"), self._problem, self._search, self._list, timing, self._scheduled),
            foot=self.answers(tr("Save"), self._submit),
        )
        self._problem.hide()
        self._scheduled.hide()

    @property
    def begun(self) -> bool:
        if not (old := self._sources):
            return False
        before = {each.id for each in old.channels if each.chosen}, old.model, old.local_only, 0
        return (set(self._chosen), self._reader.model, self._reader.local_only, self._when.currentIndex()) != before

    @property
    def _items(self) -> list[QListWidgetItem]:
        return [self._list.item(at) for at in range(self._list.count())]

    @property
    def _chosen(self) -> list[str]:
        return [each.data(ID) for each in self._items if each.checkState() == Qt.CheckState.Checked]

    def refresh(self) -> None:
        self.loading.load(GetSources(), tr("Asking Slack for its channels"), self._show)

    def _show(self, sources: Sources) -> None:
        """Channels are only added to the list, so that the ticks and the person's place in it stay."""
        say(self._problem, wrappable(sources.problem))
        if not self._sources:
            self._when.offer({None: sources.when, **WHEN} if sources.when else WHEN, None)
            self._reader.choose(sources.model, sources.local_only)
        self._sources, listed = sources, {each.data(ID) for each in self._items}
        for listing in sorted(sources.channels, key=lambda each: (not each.chosen, each.name.casefold())):
            if listing.id not in listed:
                read = tr("Read until: {read_until}", read_until=when(listing.read_until)) if listing.read_until else ""
                item = QListWidgetItem(dotted(channel(listing.name), read), self._list)
                item.setData(ID, listing.id)
                item.setCheckState(Qt.CheckState.Checked if listing.chosen else Qt.CheckState.Unchecked)
        self._filter()

    def _filter(self) -> None:
        words = self._search.text().strip().casefold()
        for each in self._items:
            each.setHidden(words not in each.text().partition(" · ")[0].casefold())

    def _submit(self) -> None:
        if self._sources:
            request = ChooseSources(channels=self._chosen, when=self._when.value)
            if request.channels and request.when != "":
                request.model, request.local_only = self._reader.model or "", self._reader.local_only
            self.doing.do(request, tr("Saving"), lambda _: self.finish(tr("The channels are saved.")))
