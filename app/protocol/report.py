"""Tallies of use, and the report that is made of them. `docs/report.md` says how each figure is counted."""

from datetime import date
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from app.base.sections.models import Currency
from app.base.sections.value import Value, Work
from app.protocol.wire import Data, Request

Sort = Work | Literal["background"]
"""Housekeeping is `background`: it has costs, and no uses."""
Verdict = Literal["accepted", "corrected", "failed"]
Count = Annotated[int, Field(ge=0, le=10**9)]
Quantity = Annotated[float, Field(ge=0, le=10**12, allow_inf_nan=False)]

LONGEST_RANGE = 3660
USUAL_RANGE = 30


class Tally(Data):
    """One person's counts and costs for one of their days and one sort of work. It can hold no free text."""

    model_config = ConfigDict(extra="forbid")

    day: date
    sort: Sort
    accepted: Count = 0
    corrected: Count = 0
    undone: Count = 0
    failed: Count = 0
    stopped: Count = 0
    """Each use is in one of these five, and in one of the next four."""
    by_person: Count = 0
    by_schedule: Count = 0
    by_watcher: Count = 0
    by_agent: Count = 0
    seconds: Quantity = 0
    """For which Deskhand worked."""
    waited: Quantity = 0
    """Seconds for which it waited for the person's answers."""
    model_calls: Count = 0
    unpriced_calls: Count = 0
    """Those of the model calls whose price is unknown."""
    connector_calls: Count = 0
    costs: Annotated[dict[Currency, Quantity], Field(max_length=20)] = Field(default_factory=dict)
    """Of models."""

    @model_validator(mode="after")
    def _adds_up(self) -> Self:
        uses = self.accepted + self.corrected + self.undone + self.failed + self.stopped
        if uses != self.by_person + self.by_schedule + self.by_watcher + self.by_agent:
            raise ValueError("the outcomes and the starters must count the same uses")
        if self.unpriced_calls > self.model_calls or (uses and self.sort == "background"):
            raise ValueError("the counts contradict each other")
        return self


class Efficiency(Data):
    """`by_hand` and `saved` are estimates, and None where no use has a stated time by hand. All are seconds."""

    taken: float
    waited: float
    by_hand: float | None
    """Of the accepted and the corrected work."""
    saved: float | None
    """`by_hand`, less the time taken by every use of the sorts that have an estimate. It can be below zero."""
    unestimated: int
    """Uses of the sorts that have none."""


class Quality(Data):
    accepted: int
    corrected: int
    undone: int
    failed: int
    stopped: int


class Adoption(Data):
    """A person is active on a day on which they start a use themselves."""

    people: int
    active_days: int
    """Summed over the people."""
    by_person: int
    by_schedule: int
    by_watcher: int
    by_agent: int


class Return(Data):
    """Sums are in the report's currency, and None where what they rest on is not stated."""

    worth: float | None
    """Of the time saved, so an estimate."""
    models: float
    connectors: float | None
    upkeep: float | None
    cost: float
    """Those three together."""
    unconverted: dict[str, float]
    """Costs of models in currencies that have no rate. They are in no sum, and `net` is then None."""
    net: float | None
    model_calls: int
    unpriced_calls: int
    connector_calls: int


class Figures(Data):
    """The four things, of whatever share of the work."""

    uses: int
    efficiency: Efficiency
    quality: Quality
    adoption: Adoption
    returns: Return


class Period(Figures):
    since: date
    until: date


class Cohort(Data):
    """The people who were first active in one week."""

    week: date
    """Its Monday."""
    active: list[int]
    """How many of them were in that week, and in each that follows."""


class Week(Data):
    week: date
    people: int
    active_days: int
    returned: int
    """Those of the people who were active in the week before too."""


class Retention(Data):
    share: float | None
    """Of the people active in a week, those active in the next. A last week that is not over does not count."""
    weeks: list[Week]
    cohorts: list[Cohort]


class Report(Period):
    """`until` is the last day that counts."""

    estimates: Value
    """What its estimated figures rest on, with its currency."""
    enrolled: int
    """The people who had begun by the last day, active or not."""
    retention: Retention
    sorts: dict[Sort, Figures]
    """Monthly costs belong to no sort, and are in none of these."""
    step: Literal["day", "week", "month"]
    periods: list[Period]
    departments: dict[str, "Report"] = {}
    """Only in a team's server's report."""


class Estimates(Data):
    stated: Value
    """The company's, and the person's own where that says nothing."""
    locked: list[str]
    """The keys that the company states, such as `hour` and `minutes.summary`."""
    spent_in: list[str]
    """The currencies in which models have cost something."""


class Rating(Data):
    outcome: Verdict | Literal["undone", "stopped"] | None = None
    """As the report counts a task. None, where it does not."""
    verdict: Verdict | None = None
    """What the person has said."""


class GetReport(Request[Report]):
    """The person's own. Unset, it ends today and takes `USUAL_RANGE` days."""

    method = "report.get"
    since: date | None = None
    until: date | None = None


class GetEstimates(Request[Estimates]):
    method = "report.estimates"


class StateEstimates(Request[Estimates]):
    """By key, as in `Estimates.locked`. None takes one back."""

    method = "report.state"
    changes: dict[str, float | str | None]


class GetRating(Request[Rating]):
    method = "report.rating"
    id: str


class RateTask(Request[Rating]):
    """What the person says of a task's result. None takes it back."""

    method = "report.rate"
    id: str
    verdict: Verdict | None
