"""The page that says what Deskhand has been worth."""

from pathlib import Path

from app.base.language import tr, tr_count
from app.base.problem import Problem
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.report import GetReport, Report
from app.protocol.tasks import ENDED
from app.ui.daemon import Daemon
from app.ui.errand import Errand, Loading
from app.ui.page import Page
from app.ui.report.estimates import EstimatesCard
from app.ui.report.ranges import Range
from app.ui.report.view import ReportView
from app.ui.spreadsheet import choose_spreadsheet
from app.ui.widgets import Folding, Scroll, button, card, column, label, row, tag
from app.value import telling, words
from app.value.sheet import export

BEGIN = tr(
    "Ask something or drop a file, and this page shows the time that it saved, how good the work was, how often you"
    " came back and what it cost. It keeps counts only, none of your words."
)


class ReportPage(Page):
    gather_milliseconds = 500

    def __init__(self, daemon: Daemon) -> None:
        super().__init__(daemon)
        self._report: Report | None = None
        self._range, self._loading, self._said = Range(), Loading(daemon), Errand(daemon)
        self._range.changed.connect(self.refresh)
        self._state = button(tr("Estimates…"), self._open_estimates)
        self._export = button(tr("Export…"), self._choose_file)
        self._days, self._wanted = label(role="muted"), label()
        self._estimates = EstimatesCard(daemon)
        self._estimates.closed.connect(self._close_estimates)
        state = button(tr("State your estimates"), self._open_estimates, "primary")
        self._invitation = card(self._wanted, row(state, None), role="bubble")
        self._empty = card(label(tr("Nothing was counted in these days."), "strong"), label(BEGIN, "muted"))
        self._view = ReportView()
        controls = row(self._range.choice, self._state, self._export)
        heading = Folding(row(tag(tr("Report"), "title"), None), controls, needs=460, stretch=0)
        parts = heading, self._range.other, self._days, self._loading, self._said, self._estimates, self._invitation
        self.setLayout(column(Scroll(column(*parts, self._empty, self._view, None, spacing=10))))
        self.setFocusProxy(self._range.choice)
        for widget in (self._estimates, self._invitation, self._empty, self._view):
            widget.hide()
        self._export.setEnabled(False)

    def refresh(self) -> None:
        since, until = self._range.days()
        self._loading.load(GetReport(since=since, until=until), tr("Adding up"), self.show_report)

    def outdated_by(self, event: Event) -> bool:
        ended = isinstance(event, TaskChanged) and event.task.state in ENDED
        return ended or (isinstance(event, Changed) and event.what in ("usage", "settings"))

    def show_report(self, report: Report) -> None:
        self._report, empty, days = report, telling.is_empty(report), words.days(report.since, report.until)
        self._days.setText(tr_count("{days}: {count} use", "{days}: {count} uses", report.uses, days=days))
        self._said.tell("")
        self._view.show_report(report)
        self._view.setVisible(not empty)
        self._empty.setVisible(empty)
        self._export.setEnabled(not empty)
        self._invite()

    def export(self, path: str) -> None:
        assert self._report
        try:
            export(self._report, Path(path))
            self._said.tell(tr("The report is saved as {path}.", path=path))
        except Problem as problem:
            self._said.tell(str(problem), "error")

    def _invite(self) -> None:
        report, wanted = self._report, ""
        if report and report.uses and report.efficiency.saved is None:
            wanted = tr("Say how long this work takes you by hand, and the report shows the time that you saved.")
        elif report and report.returns.unconverted and report.returns.worth is not None:
            wanted = tr("Models were paid in another currency. Give its rate, and the report shows the net return.")
        self._wanted.setText(wanted)
        self._invitation.setVisible(bool(wanted) and self._estimates.isHidden())

    def _open_estimates(self) -> None:
        self._estimates.show()
        self._estimates.open(self._report)
        self._invite()

    def _close_estimates(self) -> None:
        self._state.setFocus()
        self._estimates.hide()
        self._invite()
        self.refresh()

    def _choose_file(self) -> None:
        choose_spreadsheet(self, tr("Export the report"), tr("Deskhand report"), self.export)
