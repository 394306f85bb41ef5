"""Setting proposals up: which projects are examined and when, and who decides in Slack."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from app.base.language import tr
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.proposals import ANYTHING, Examine, GetProposing, Proposing
from app.protocol.schedules import EditSchedule, Job, PauseSchedule, RemoveSchedule, RunSchedule, Schedule, Timing
from app.protocol.tasks import ENDED
from app.protocol.wire import Request
from app.ui.rows import Row, Rows
from app.ui.team.approvers import ApproversCard
from app.ui.team.fields import Pick, line, titled
from app.ui.team.reader import Reader
from app.ui.team.running import Running
from app.ui.team.team import Team
from app.ui.team.views import Sheet
from app.ui.team.words import read_by
from app.ui.timing import TimingEditor
from app.ui.widgets import (
    Line,
    button,
    card,
    column,
    confirm,
    frame,
    label,
    reword,
    row,
    say,
    shortened,
    styled,
    wrappable,
)
from app.ui.words import captioned, dotted

EXAMINING = tr("The agent only reads, and only in that project. Its proposals go to the backlog, assigned to nobody.")
NO_PROJECT = tr("You have no project yet. Start one from the folder that is to be examined.")
LOCAL = tr("Local only: a model on this computer reads it, and nothing is posted. The schedule then stays so.")


class ProposingSheet(Sheet):
    def __init__(self, team: Team) -> None:
        super().__init__(team, tr("Set up proposals"))
        self._set_up: Proposing | None = None
        self._changing: Schedule | None = None
        self._rows, self._problem = Rows(spacing=4), label(role="error", selectable=True)
        self._add = button(tr("Examine a project…"), partial(self._edit, None))
        projects = button(tr("Go to Projects"), partial(team.page_wanted.emit, "Projects"))
        self._no_project = frame(column(label(NO_PROJECT), row(projects, None)))
        self._runs: dict[str, Running] = {}
        self._reader = Reader(team.daemon, tr("Model"), tr("Local only"), LOCAL)
        self._project, self._timing = Pick(tr("Project to examine")), TimingEditor()
        self._timing.offer(events=False, zones=False)
        self._as_opened: Timing | None = None
        self._focus = line(
            tr("What to look for"), tr("Anything, or such as “outdated prices and broken links”"), enter=self._examine
        )
        self._form = frame(
            column(
                titled(tr("Project"), row(self._project, None)),
                titled(tr("When"), self._timing),
                titled(tr("What to look for"), self._focus),
                titled(tr("Model"), self._reader, about=LOCAL),
                row(
                    button(tr("Save the schedule"), self._examine, "primary"),
                    button(tr("Cancel"), self._close_form),
                    None,
                ),
            )
        )
        self._approvers = ApproversCard(team)
        self.lay_out(
            self._problem,
            card(
                label(tr("Projects that are examined"), "strong"),
                label(EXAMINING, "muted"),
                self._rows,
                self._no_project,
                self._form,
                row(self._add, None),
                self.doing,
            ),
            self._approvers,
        )
        for widget in (self._problem, self._no_project, self._form):
            widget.hide()
        team.roster.changed.connect(self._show_ways)
        self._show_ways()

    @property
    def begun(self) -> bool:
        return not self._form.isHidden() or self._approvers.begun

    def refresh(self) -> None:
        self.loading.load(GetProposing(), tr("Looking at the set-up"), self._show)

    def outdated_by(self, event: Event) -> bool:
        if isinstance(event, TaskChanged):
            return bool(event.task.schedule)
        return super().outdated_by(event) or (isinstance(event, Changed) and event.what in ("schedules", "connectors"))

    def _show(self, set_up: Proposing) -> None:
        self._set_up = set_up
        say(self._problem, wrappable(set_up.problem))
        rows: dict[str, Row] = {}
        self._runs = {each.id: self._runs.get(each.id) or Running(self.team) for each in set_up.schedules}
        for each in set_up.schedules:
            rows[each.id] = (each.model_dump(exclude={"last"}), each.status), partial(self._row, each)
            rows[f"{each.id} run"] = None, partial(self._runs.__getitem__, each.id)
        self._rows.fill(rows)
        for each in set_up.schedules:
            self._runs[each.id].follow(each.last)
        self._rows.setVisible(bool(set_up.schedules))
        self._approvers.follow(set_up)
        self._show_ways()

    def _show_ways(self) -> None:
        self._no_project.setHidden(any(not each.gone for each in self.team.roster.projects.values()))
        another = self._set_up and self._set_up.schedules
        words = tr("Examine another project…") if another else tr("Examine a project…")
        reword(self._add, words * (bool(self._unexamined) and self._form.isHidden()))

    @property
    def _unexamined(self) -> list[str]:
        """A project has one schedule, which a second would replace."""
        examined = {each.project for each in self._set_up.schedules} if self._set_up else set()
        return [id for id, each in self.team.roster.projects.items() if not each.gone and id not in examined]

    def _row(self, schedule: Schedule) -> QWidget:
        id, name = schedule.id, self.team.roster.name(schedule.project or "")
        remove = partial(self._do, RemoveSchedule(id=id), tr("Removing the schedule"))
        actions = {
            tr("Run now"): partial(self._do, RunSchedule(id=id), tr("Starting")),
            tr("Resume") if schedule.paused else tr("Pause"): partial(
                self._do, PauseSchedule(id=id, paused=not schedule.paused), tr("Switching")
            ),
            tr("Change"): partial(self._edit, schedule),
            tr("Remove"): partial(
                confirm, self, tr("Stop examining {name}?\n\nIts proposals stay.", name=name), tr("Remove"), remove
            ),
        }
        buttons = [styled(button(verb, action), "link", captioned(verb, name)) for verb, action in actions.items()]
        buttons[0].setEnabled(not schedule.last or schedule.last.state in ENDED)
        head = row(Line(shortened(name, 80), "strong"), *buttons, spacing=2)
        head.setStretch(0, 1)
        about = label(
            dotted(schedule.words, read_by(schedule.model, schedule.marks.local_only), schedule.status), "small"
        )
        return frame(column(styled(frame(row()), "rule"), head, about, spacing=4))

    def _do(self, request: Request[Any], words: str) -> None:
        self.doing.do(request, words, lambda _: self.refresh())

    def _edit(self, schedule: Schedule | None) -> None:
        self._changing = schedule
        self.doing.tell("")
        projects = [schedule.project or ""] if schedule else self._unexamined
        self._project.offer({id: shortened(self.team.roster.name(id), 50) for id in projects}, None)
        self._project.setEnabled(not schedule)
        self._timing.show_when(schedule.when if schedule else None)
        self._as_opened = self._timing.timing
        self._focus.setText(schedule.text if schedule and schedule.text != ANYTHING else "")
        self._reader.choose(schedule.model if schedule else None, bool(schedule and schedule.marks.local_only))
        self._form.show()
        (self._focus if schedule else self._project).setFocus()
        self._show_ways()

    def _close_form(self) -> None:
        self._form.hide()
        self._show_ways()
        self._add.setFocus()

    def _examine(self) -> None:
        def saved(_: object) -> str:
            self._close_form()
            self._rows.setFocus()  # the button for another may go, and would hand the keyboard to whatever follows
            self.refresh()
            return tr("The schedule is saved. Run now tries it at once.")

        timing, focus = self._timing.timing, self._focus.text().strip()
        model, local = self._reader.model, self._reader.local_only
        request: Request[Any] = Examine(
            project=self._project.value, when=timing.when, focus=focus, model=model, local_only=local
        )
        if old := self._changing:  # it keeps what was set on the Schedules page, such as its time zone
            job = Job(**{name: getattr(old, name) for name in Job.model_fields})
            job.text, job.marks = focus or ANYTHING, old.marks.model_copy(update={"local_only": local})
            job.model = model
            request = EditSchedule(id=old.id, job=job, timing=None if timing == self._as_opened else timing)
        self.doing.do(request, tr("Saving the schedule"), saved)
