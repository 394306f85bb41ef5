"""Where the profile is learnt from: the chosen Slack channels, or an export. It shows how reading them goes."""

from functools import partial

from app.base.language import tr
from app.base.phrases import in_a_row
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.signals import GetSources, ReadSignals, Sources
from app.protocol.tasks import ENDED, Task
from app.ui.team.channels import LOCAL, ChannelsSheet
from app.ui.team.reader import Reader
from app.ui.team.running import Running
from app.ui.team.team import Team
from app.ui.team.views import View
from app.ui.team.words import channel, read_by
from app.ui.widgets import button, card, choose_folder, column, label, reword, row, say, shortened, tag, wrappable
from app.ui.words import dotted

NO_SLACK = tr("Connect Slack and choose channels, or read a Slack export that you have unpacked.")
NO_CHANNEL = tr("Choose the Slack channels in which your team works, or read an unpacked export.")
PRIVACY = tr("Bots are left out. The profile rates no person and keeps no message.")


class SourcesCard(View):
    def __init__(self, team: Team) -> None:
        super().__init__(team)
        self._sources: Sources | None = None
        self._about, self._problem = label(role="muted"), label(role="error", selectable=True)
        self._running = Running(team)
        self._read = button(tr("Read now"), self._start)
        self._choose = button("", self._choose_channels)
        self._export = button(tr("Read an export…"), self._choose_export)
        self._reader = Reader(team.daemon, tr("Model for this reading"), tr("Local only, this time"), LOCAL)
        actions = row(self._read, self._choose, self._export, None, spacing=6)
        reading = row(tag(tr("Read with"), ""), self._reader)
        reading.setStretch(1, 1)
        head = label(tr("Learn from the team's chat"), "strong")
        about = column(head, self._about, label(PRIVACY, "small"), self._problem, spacing=2)
        self.setLayout(column(card(about, reading, actions, self._running, self.loading, self.doing)))
        for widget in (self._about, self._problem, self._read, self._choose):
            widget.hide()

    def refresh(self) -> None:
        self.loading.load(GetSources(), tr("Looking at the channels"), self._show)

    def outdated_by(self, event: Event) -> bool:
        if isinstance(event, TaskChanged):
            if self._running.task and event.task.id == self._running.task.id:
                self._follow(event.task)
            return bool(event.task.schedule) and not event.task.progress
        return super().outdated_by(event) or (isinstance(event, Changed) and event.what in ("connectors", "schedules"))

    def _show(self, sources: Sources) -> None:
        before, self._sources = self._sources or Sources(connector=None), sources
        if (sources.model, sources.local_only) != (before.model, before.local_only):
            self._reader.choose(sources.model, sources.local_only, for_good=False)  # Read now does as the schedule does
        chosen = shortened(in_a_row(channel(each.name) for each in sources.channels if each.chosen), 200)
        reads = dotted(chosen, sources.when or tr("Only when you ask"), read_by(sources.model, sources.local_only))
        say(self._about, NO_SLACK if not sources.connector else reads if chosen else NO_CHANNEL)
        say(self._problem, wrappable(sources.problem))
        self._read.setVisible(bool(sources.connector and chosen))
        reword(self._choose, tr("Choose channels…") if sources.connector else tr("Connect Slack…"))
        self._follow(sources.last)

    def _follow(self, task: Task | None) -> None:
        self._running.follow(task)
        for each in (self._read, self._export):
            if each.hasFocus() and task and task.state not in ENDED:
                self._choose.setFocus()
            each.setEnabled(not task or task.state in ENDED)

    def _choose_channels(self) -> None:
        if self._sources and self._sources.connector:
            self.team.sheet_wanted.emit("channels", partial(ChannelsSheet, self.team))
        else:
            self.team.page_wanted.emit("Connectors")

    def _choose_export(self) -> None:
        choose_folder(self, tr("Choose the folder of an unpacked Slack export")).fileSelected.connect(self._start)

    def _start(self, export: str | None = None) -> None:
        def started(task: Task) -> None:
            self._follow(task)
            self.refresh()

        request = ReadSignals(export=export, model=self._reader.model, local_only=self._reader.local_only)
        self.doing.do(request, tr("Starting to read"), started)
