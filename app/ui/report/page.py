"""The page that says what Deskhand has been worth."""

from collections.abc import Sequence
from pathlib import Path

from app.base.language import tr, tr_count
from app.base.problem import Problem
from app.protocol.events import Changed, Event, TaskChanged
from app.protocol.report import GetReport, Report
from app.protocol.reporting import CompanyReport, DepartmentBudget, Disclose, GetCompanyReport
from app.protocol.tasks import ENDED
from app.ui.daemon import Daemon
from app.ui.errand import Errand, Loading
from app.ui.page import Page
from app.ui.report.estimates import EstimatesCard
from app.ui.report.ranges import Range
from app.ui.report.scope import Scope
from app.ui.report.view import ReportView
from app.ui.reporting import SentCard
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
        self._scope = Scope()
        self._range.changed.connect(self._turn)
        self._scope.activated.connect(self._turn)
        self._state = button(tr("Estimates…"), self._open_estimates)
        self._export = button(tr("Export…"), self._choose_file)
        self._days, self._wanted = label(role="muted"), label()
        self._estimates = EstimatesCard(daemon)
        self._estimates.closed.connect(self._close_estimates)
        state = button(tr("State your estimates"), self._open_estimates, "primary")
        self._invitation = card(self._wanted, row(state, None), role="bubble")
        self._begin = label(BEGIN, "muted")
        self._empty = card(label(tr("Nothing was counted in these days."), "strong"), self._begin)
        self._view = ReportView()
        controls = row(self._range.choice, self._state, self._export)
        heading = Folding(row(tag(tr("Report"), "title"), self._scope, None), controls, needs=620, stretch=0)
        parts = heading, self._range.other, self._days, self._loading, self._said, self._estimates, self._invitation
        self.setLayout(column(Scroll(column(*parts, self._empty, self._view, SentCard(daemon), None, spacing=10))))
        self.setFocusProxy(self._range.choice)
        for widget in (self._estimates, self._invitation, self._empty, self._view):
            widget.hide()
        self._export.setEnabled(False)

    def refresh(self) -> None:
        since, until = self._range.days()
        self.daemon.fetch(Disclose(), self._scope.follow, lambda _: None)  # the card at the foot says what is wrong
        if self._scope.own:
            self._loading.load(GetReport(since=since, until=until), tr("Adding up"), self.show_report)
        else:
            self._loading.load(GetCompanyReport(since=since, until=until), tr("Adding up"), self._show_company)

    def outdated_by(self, event: Event) -> bool:
        """The company's report is not fetched anew for each task of one person."""
        what = event.what if isinstance(event, Changed) else None
        ended = isinstance(event, TaskChanged) and event.task.state in ENDED
        return what == "settings" or (self._scope.own and (ended or what in ("usage", "reporting")))

    def show_report(self, report: Report, budgets: Sequence[DepartmentBudget] = ()) -> None:
        self._report, empty, days = report, telling.is_empty(report), words.days(report.since, report.until)
        self._days.setText(tr_count("{days}: {count} use", "{days}: {count} uses", report.uses, days=days))
        self._said.tell("")
        self._view.show_report(report, budgets)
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

    def _turn(self) -> None:
        """No figures stay under a heading that is not theirs, should the new ones fail to come."""
        self._report = None
        self._days.clear()
        self._export.setEnabled(False)
        for widget in (self._invitation, self._empty, self._view):
            widget.hide()
        self._state.setVisible(self._scope.own)
        self._begin.setVisible(self._scope.own)
        if not self._scope.own:
            self._estimates.hide()
        self.refresh()

    def _show_company(self, company: CompanyReport) -> None:
        self._scope.offer(list(company.report.departments))
        name = self._scope.department
        budgets = [each for each in company.budgets if name in (None, each.department)]
        self.show_report(company.report if name is None else company.report.departments[name], budgets)

    def _invite(self) -> None:
        report, wanted = self._report if self._scope.own else None, ""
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
