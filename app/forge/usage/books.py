"""The parts of usage, put together on one database."""

from datetime import date

from app.base.clock import Clock, local_now
from app.base.sections.value import Value
from app.forge.schema import migrate
from app.forge.storage import Sql
from app.forge.usage.budgets import Budgets
from app.forge.usage.days import Days
from app.forge.usage.people import Reporter
from app.forge.usage.settings import Reporting
from app.forge.usage.summing import company_report
from app.forge.usage.tables import STEPS
from app.forge.usage.wire import Counts, Receipt
from app.protocol.reporting import CompanyReport


class Books:
    def __init__(self, sql: Sql, settings: Reporting, estimates: Value, clock: Clock = local_now) -> None:
        migrate(sql, "usage", STEPS)
        self.settings = settings
        self.budgets, self.days = Budgets(sql, clock), Days(sql, clock, settings.keep_days)
        self._estimates = estimates

    def take(self, who: Reporter, counts: Counts) -> Receipt:
        taken, number = self.days.take(who, counts)
        return Receipt(taken=taken, number=number, standing=self.budgets.standing(who))

    def report(self, since: date | None, until: date | None) -> CompanyReport:
        return company_report(self.budgets, self._estimates, self.settings.smallest, since, until)
