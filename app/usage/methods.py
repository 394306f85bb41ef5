"""The socket methods of the report."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, get_args

from pydantic import ValidationError

from app.agent.calls import Calls
from app.base.language import tr
from app.base.phrases import in_a_row, sentences
from app.base.problem import Problem
from app.base.sections.value import MOST_MINUTES, MOST_MONEY, Value, Work
from app.base.settings import SettingsFile
from app.protocol import report as wire
from app.protocol.tasks import Effect
from app.usage.ledger import Ledger
from app.usage.tallies import usage
from app.value.calendar import checked_range
from app.value.report import report

MONEY = ("hour", "upkeep", "connectors", "connector_call")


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
                _check(key, given)
                if key in now.locked:
                    words = tr("Your company's policy sets {key}.", key=f"value.{key}")
                    raise Problem(sentences(words, self.settings.policy().whom_to_ask))
            changes = self._along(request.changes, now) | request.changes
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
        settings, journal = self.settings.read(), self.ledger.journal
        stated, locked = settings.value, [*_keys(settings.policy.value)]
        spent_in = [
            currency
            for (currency,) in journal.database.all(
                "SELECT DISTINCT currency FROM spending WHERE owner = ? AND cost > 0 ORDER BY 1", journal.owner()
            )
        ]
        if any(not key.startswith("minutes.") for key in locked):
            locked = list(dict.fromkeys([*locked, "currency"]))
        elif len(spent_in) == 1 and stated.model_fields_set <= {"minutes"}:
            stated = stated.model_copy(update={"currency": spent_in[0]})
        return wire.Estimates(stated=stated, locked=locked, spent_in=spent_in)

    def _along(self, changes: dict[str, Any], now: wire.Estimates) -> dict[str, Any]:
        """A sum is stored with its currency. What stood in the file for another currency must not pass for this one."""
        if all(key.startswith("minutes.") for key in changes):
            return {}
        own, currency = self.settings.own().value, changes.get("currency") or now.stated.currency
        lapsed = [f"rates.{each}" for each in own.rates] if currency != own.currency else []
        set_aside = MONEY if own.currency != now.stated.currency else ()
        return {"currency": currency} | dict.fromkeys([*lapsed, *set_aside])


def _keys(value: Value) -> Iterator[str]:
    for name, given in value.model_dump(exclude_unset=True).items():
        yield from (f"{name}.{each}" for each in given) if isinstance(given, dict) else [name]


def _check(key: str, given: float | str | None) -> None:
    name, _, part = key.partition(".")
    if name == "minutes" and part not in get_args(Work):
        raise Problem(tr("There is no such sort of work. These exist: {sorts}.", sorts=in_a_row(get_args(Work))))
    if name not in Value.model_fields or bool(part) != (name in ("minutes", "rates")):
        raise Problem(tr("There is no estimate called {key}.", key=key))
    try:
        Value.model_validate({name: {part: 1 if given is None else given} if part else given}, strict=True)
    except ValidationError as error:
        if name == "currency" or error.errors()[0]["loc"][-1] == "[key]":
            raise Problem(tr("Write a currency as three capital letters, such as EUR.")) from None
        if name == "rates":
            raise Problem(tr("A rate must be above 0, and at most {most:,}.", most=MOST_MONEY)) from None
        if name == "minutes":
            raise Problem(tr("A time by hand takes 0 to {most:,} minutes.", most=MOST_MINUTES)) from None
        raise Problem(tr("A cost must be a number from 0 to {most:,}.", most=MOST_MONEY)) from None
