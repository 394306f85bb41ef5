"""The socket methods of the report."""

from dataclasses import dataclass

from app.agent.calls import Calls
from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Problem
from app.base.settings import SettingsFile
from app.protocol import report as wire
from app.protocol.tasks import Effect
from app.usage.estimates import check, holding, to_store
from app.usage.ledger import Ledger
from app.usage.tallies import usage
from app.value.calendar import checked_range
from app.value.report import report


@dataclass(frozen=True)
class ReportMethods:
    ledger: Ledger
    settings: SettingsFile
    calls: Calls

    async def get(self, request: wire.GetReport) -> wire.Report:
        journal = self.ledger.journal
        since, until = checked_range(request.since, request.until, journal.clock().date())
        own = usage(journal.database, journal.owner(), since, until)
        return report([own] if own else [], self._estimates().stated, since, until)

    async def estimates(self, request: wire.GetEstimates) -> wire.Estimates:
        return self._estimates()

    async def state(self, request: wire.StateEstimates) -> wire.Estimates:
        now = self._estimates()
        with self.calls.own_command("state_estimates", Effect.CONFIGURE, change=request.changes):
            for key, given in request.changes.items():
                check(key, given)
                if key in now.locked:
                    words = tr("Your company's policy sets {key}.", key=f"value.{key}")
                    raise Problem(sentences(words, self.settings.policy().whom_to_ask))
            changes = to_store(request.changes, self.settings.own().value, now)
            self.settings.change({("value", *key.split(".")): given for key, given in changes.items()})
        return self._estimates()

    async def rating(self, request: wire.GetRating) -> wire.Rating:
        use = self.ledger.use(self.ledger.journal.get(request.id).id)
        return wire.Rating(outcome=use["outcome"], verdict=use["verdict"]) if use else wire.Rating()

    async def rate(self, request: wire.RateTask) -> wire.Rating:
        task, asked = self.ledger.journal.get(request.id), wire.GetRating(id=request.id)
        if not (await self.rating(asked)).outcome or task.state != "done":
            raise Problem(tr("Only work that is done, and that the report counts, can be marked."))
        self.ledger.rate(task.id, request.verdict)
        return await self.rating(asked)

    def _estimates(self) -> wire.Estimates:
        journal = self.ledger.journal
        spent_in = journal.database.all(
            "SELECT DISTINCT currency FROM spending WHERE owner = ? AND cost > 0 ORDER BY 1", journal.owner()
        )
        return holding(self.settings.own().value, self.settings.policy().value, [each for (each,) in spent_in])
