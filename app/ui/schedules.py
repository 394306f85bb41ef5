"""The page of schedules: when each runs next, what it may do, and its history."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from app.base.language import tr
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.grants import WITH_THE_SCHEDULE, Grant, RevokeGrant
from app.protocol.schedules import ListSchedules, PauseSchedule, RemoveSchedule, RunSchedule, Schedule
from app.protocol.tasks import ENDED, ListTasks, Task
from app.ui.browser import Browser
from app.ui.daemon import Daemon
from app.ui.elsewhere import plain
from app.ui.locks import Locked
from app.ui.login import LoginSwitch
from app.ui.page import Page
from app.ui.question import card_for
from app.ui.roster import Roster
from app.ui.schedule_form import ScheduleForm
from app.ui.widgets import Folding, button, column, confirm, frame, label, row, shortened, styled, wrappable
from app.ui.words import PICTURES, STATES, captioned, dotted, when

AT_A_TIME = 30
MOST_RUNS = 30
EMPTY = tr(
    "Nothing is scheduled yet. Make a schedule here, or say it in the chat: “Every weekday at 8, summarise "
    "what is new in this folder.”"
)


class SchedulesPage(Page):
    conversation_wanted = Signal(str)

    def __init__(self, daemon: Daemon, roster: Roster) -> None:
        super().__init__(daemon)
        self._roster = roster
        roster.changed.connect(lambda: self.refresh_soon() if self.isVisible() else None)
        self._schedules: dict[str, Schedule] = {}
        self._saved: str | None = None
        self._search = styled(QLineEdit(), "", tr("Search schedules"))
        self._search.setPlaceholderText(tr("Search"))
        self._search.textChanged.connect(self.refresh)
        new = button(tr("New schedule"), partial(self.edit, None), "primary")
        self._browser = Browser(
            tr("Schedules"), AT_A_TIME, [new, Locked(daemon, "add_schedule", new), LoginSwitch(daemon), self._search]
        )
        self._browser.chosen.connect(self._fetch_runs)
        self._browser.more_wanted.connect(self.refresh)
        self._form: ScheduleForm | None = None
        self._stack = QStackedWidget()
        self._stack.addWidget(self._browser)
        self.setLayout(column(self._stack))
        self.setFocusProxy(new)

    def refresh(self) -> None:
        self.daemon.fetch(ListSchedules(search=self._search.text(), limit=self._browser.limit), self._show)

    def outdated_by(self, event: Event) -> bool:
        if isinstance(event, TaskChanged):
            return bool(event.task.schedule) and not event.task.progress
        return isinstance(event, Changed) and event.what in ("schedules", "grants")

    def _show(self, schedules: list[Schedule]) -> None:
        self._schedules = {each.id: each for each in schedules}
        self._search.setVisible(len(schedules) > 8 or bool(self._search.text()))
        rows = {each.id: f"{each.name}\n{dotted(_brief(each), self._place(each))}" for each in schedules}
        saved, self._saved = self._saved, None if self._saved in rows else self._saved
        self._browser.fill(
            rows, tr("Nothing matches.") if self._search.text() else EMPTY, saved if saved in rows else None
        )

    def _place(self, schedule: Schedule) -> str:
        return tr("In {project}", project=self._roster.name(schedule.project)) if schedule.project else ""

    def _fetch_runs(self) -> None:
        if id := self._browser.current:
            self.daemon.fetch(ListTasks(schedule=id, children=False, limit=MOST_RUNS), partial(self._show_details, id))

    def _show_details(self, id: str, runs: list[Task]) -> None:
        if id != self._browser.current:
            return
        schedule = self._schedules[id]
        states = [(run.id, run.state, run.question) for run in runs]
        if self._browser.shows((schedule.model_dump(exclude={"last"}), schedule.status, states, self._place(schedule))):
            return
        self._browser.add(
            label(schedule.name, "strong", selectable=True),
            label(schedule.text, selectable=True) if schedule.text != schedule.name else None,
            label(
                tr("{when}. Each run gets the new files.", when=schedule.words)
                if schedule.new_files
                else schedule.words,
                "muted",
            ),
            label(self._place(schedule), "muted") if schedule.project else None,
            label(wrappable(schedule.status), "error" if schedule.paused or schedule.trouble else "", selectable=True),
            self._actions(schedule, busy=any(run.state not in ENDED for run in runs)),
            card_for(self.daemon, runs[0]) if runs else None,
            label(tr("It may"), "strong") if schedule.grants else None,
            *map(self._grant, schedule.grants),
            label(tr("History"), "strong"),
            *(map(self._run, runs) if runs else [label(tr("It has not run yet."), "muted")]),
        )

    def _actions(self, schedule: Schedule, busy: bool) -> QWidget:
        call, id = self.daemon.call, schedule.id
        starts = [
            button(tr("Run now"), partial(call, RunSchedule(id=id))),
            button(tr("Trial"), partial(call, RunSchedule(id=id, trial=True))),
        ]
        starts[1].setToolTip(tr("A run that changes nothing, and asks for what the real ones need"))
        for start in starts:
            start.setEnabled(not busy)
        pause = button(
            tr("Resume") if schedule.paused else tr("Pause"),
            partial(call, PauseSchedule(id=id, paused=not schedule.paused)),
        )
        question = tr("Remove “{name}”?\n\nIts earlier runs stay, under Conversations.", name=schedule.name)
        remove = button(
            tr("Remove"), partial(confirm, self, question, tr("Remove"), partial(call, RemoveSchedule(id=id)))
        )
        changes = row(button(tr("Edit"), partial(self.edit, schedule)), remove, None, spacing=6)
        return Folding(row(*starts, pause, spacing=6), changes, needs=420, stretch=1)

    def _grant(self, grant: Grant) -> QWidget:
        words = captioned(grant.what, grant.target) if grant.target else grant.what
        line = row(label(wrappable(shortened(words, 300)), "muted"))
        line.setStretch(0, 1)
        if grant.source != WITH_THE_SCHEDULE:
            revoke = button(tr("Revoke"), partial(self.daemon.call, RevokeGrant(id=grant.id)))
            revoke.setAccessibleName(tr("Revoke {words}", words=words))
            line.addWidget(revoke)
        return frame(line)

    def _run(self, run: Task) -> QWidget:
        facts = [
            when(run.created),
            tr("Trial") * (run.reach == "trial"),
            STATES[run.state],
            shortened(run.error or plain((run.answer or "")[:400]), 70),
        ]
        open_it = partial(self.conversation_wanted.emit, run.conversation)
        return button(dotted(*facts), open_it, "step", PICTURES.get(run.state, "step"), elided=True)

    def edit(self, schedule: Schedule | None, project: str | None = None) -> None:
        if self._form is None:
            self._form = ScheduleForm(self.daemon, self._roster)
            self._form.closed.connect(self._close_form)
            self._stack.addWidget(self._form)
        self._stack.setCurrentWidget(self._form)
        self._form.edit(schedule, project)

    def _close_form(self, saved: str) -> None:
        self._saved = saved or None
        self._stack.setCurrentWidget(self._browser)
        self._browser.setFocus()
        self.refresh()


def _brief(schedule: Schedule) -> str:
    if schedule.last and schedule.last.state not in ENDED:
        return STATES[schedule.last.state]
    if schedule.paused:
        return tr("Paused")
    if schedule.trouble:
        return tr("Cannot read the mail") if schedule.when.kind == "mail" else tr("Cannot read its folder")
    watching = schedule.when.kind in ("file", "mail")
    return tr("Next: {time}", time=when(schedule.next)) if schedule.next else tr("Watching") if watching else tr("Over")
