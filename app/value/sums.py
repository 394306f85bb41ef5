"""Tallies added up, and the four things that follow from them."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from operator import add, attrgetter

from app.base.sections.value import Value
from app.protocol.report import Adoption, Efficiency, Figures, Quality, Return, Sort, Tally

OUTCOMES = tuple(Quality.model_fields)
STARTERS = ("by_person", "by_schedule", "by_watcher", "by_agent")
CALLS = ("model_calls", "unpriced_calls", "connector_calls")
NUMBERS = (*OUTCOMES, *STARTERS, *CALLS, "seconds", "waited")
_numbers = attrgetter(*NUMBERS)


@dataclass
class Sum:
    """Of tallies of one sort."""

    numbers: tuple[float, ...] = (0,) * len(NUMBERS)
    costs: dict[str, float] = field(default_factory=dict)

    def add(self, tally: Tally) -> None:
        self._add(_numbers(tally), tally.costs)

    @classmethod
    def of(cls, parts: Iterable["Sum"]) -> "Sum":
        whole = cls()
        for part in parts:
            whole._add(part.numbers, part.costs)
        return whole

    def __getitem__(self, name: str) -> float:
        return self.numbers[NUMBERS.index(name)]

    def counts(self, *names: str) -> dict[str, int]:
        return {name: int(self[name]) for name in names}

    @property
    def uses(self) -> int:
        return sum(self.counts(*OUTCOMES).values())

    def _add(self, numbers: tuple[float, ...], costs: Mapping[str, float]) -> None:
        self.numbers = tuple(map(add, self.numbers, numbers))
        for currency, cost in costs.items():
            self.costs[currency] = self.costs.get(currency, 0) + cost


def figures(sorts: Mapping[Sort, Sum], days: Counter[str], months: float | None, value: Value) -> Figures:
    """`days` are each person's active ones. `months` are summed over the people, and None leaves monthly costs out."""
    whole, efficiency = Sum.of(sorts.values()), _efficiency(sorts, value)
    return Figures(
        uses=whole.uses,
        efficiency=efficiency,
        quality=Quality(**whole.counts(*OUTCOMES)),
        adoption=Adoption(people=len(days), active_days=days.total(), **whole.counts(*STARTERS)),
        returns=_return(whole, efficiency.saved, months, value),
    )


def _efficiency(sorts: Mapping[Sort, Sum], value: Value) -> Efficiency:
    whole = Sum.of(sorts.values())
    stated = [(sorts[sort], minutes) for sort, minutes in value.minutes.items() if sort in sorts]
    unestimated = whole.uses - sum(each.uses for each, _ in stated)
    by_hand = sum((each["accepted"] + each["corrected"]) * minutes * 60 for each, minutes in stated)
    known = unestimated < whole.uses if whole.uses else bool(value.minutes)
    return Efficiency(
        taken=whole["seconds"],
        waited=whole["waited"],
        by_hand=by_hand if known else None,
        saved=by_hand - sum(each["seconds"] for each, _ in stated) if known else None,
        unestimated=unestimated,
    )


def _return(whole: Sum, saved: float | None, months: float | None, value: Value) -> Return:
    rates = value.rates | {value.currency: 1}
    models = sum(cost * rates[currency] for currency, cost in whole.costs.items() if currency in rates)
    unconverted = {currency: cost for currency, cost in sorted(whole.costs.items()) if cost and currency not in rates}
    parts = _times(value.connectors, months), _times(value.connector_call, whole["connector_calls"])
    connectors = None if parts == (None, None) else sum(part or 0 for part in parts)
    upkeep, worth = _times(value.upkeep, months), _times(value.hour, saved and saved / 3600)
    cost = models + (connectors or 0) + (upkeep or 0)
    return Return(
        worth=worth,
        models=models,
        connectors=connectors,
        upkeep=upkeep,
        cost=cost,
        unconverted=unconverted,
        net=None if worth is None or unconverted else worth - cost,
        **whole.counts(*CALLS),
    )


def _times(price: float | None, quantity: float | None) -> float | None:
    return None if price is None or quantity is None else price * quantity
