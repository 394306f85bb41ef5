"""`[value]`: the estimates behind the report. The company's policy has the same section. Nothing has a default."""

from typing import Annotated, Literal

from pydantic import Field

from app.base.sections import Section
from app.base.sections.models import Currency

Work = Literal["answer", "action", "plan", "summary", "minutes", "follow_up", "scheduled", "agent", "team"]
MOST_MINUTES = 10_000
MOST_MONEY = 10**9
Minutes = Annotated[float, Field(ge=0, le=MOST_MINUTES, allow_inf_nan=False)]
Money = Annotated[float, Field(ge=0, le=MOST_MONEY, allow_inf_nan=False)]


class Value(Section):
    currency: Currency = "USD"
    """Of the sums here, and of the report."""
    hour: Money | None = None
    """What an hour of a person's work costs."""
    upkeep: Money | None = None
    connectors: Money | None = None
    """Each for one person and one month."""
    connector_call: Money | None = None
    rates: dict[Currency, Annotated[Money, Field(gt=0)]] = {}
    """What one unit of another currency is worth in `currency`."""
    minutes: dict[Work, Minutes] = {}
    """How long one use of each sort takes by hand."""
