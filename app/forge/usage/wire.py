"""All that a desktop can say of its use. No field takes free text, and a field that is not named here is refused."""

from datetime import UTC, date, datetime, timedelta
from typing import Annotated, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from app.base.sections.models import Currency
from app.protocol.report import Tally
from app.protocol.reporting import Standing
from app.protocol.wire import Data

COUNTS, SHARES, STANDING, REPORT = "/usage/counts", "/usage/shares", "/usage/me", "/usage/report"
MOST_DAYS = 31
"""In one request."""
LONGEST_REQUEST = 2**19
UNIT = 10**6
"""Money is in whole millionths, so that sums are exact."""
MOST_MILLIONTHS = 10**15

Id = Annotated[str, Field(pattern=r"^[0-9a-f]{32}$")]
"""Drawn at random."""
Number = Annotated[int, Field(ge=0, le=2**53, strict=True)]
Millionths = Annotated[int, Field(ge=0, le=MOST_MILLIONTHS, strict=True)]
Month = Annotated[str, Field(pattern=r"^20[0-9]{2}-(0[1-9]|1[0-2])$")]


def month_end(now: datetime) -> datetime:
    """In UTC, so that all replicas and desktops agree."""
    now = now.astimezone(UTC)
    return (datetime(now.year, now.month, 1, tzinfo=UTC) + timedelta(days=31)).replace(day=1)


class Closed(Data):
    model_config = ConfigDict(extra="forbid")

    format: Literal[1] = 1
    number: Number
    """It rises with each request, so that one which was held up on its way cannot undo a later one."""


class Counts(Closed):
    """Whole days, each of which replaces what this desktop said of it before."""

    desktop: Id
    after: Number
    """The last request that the server confirmed. A server that lacks it was restored from a backup."""
    tallies: Annotated[list[Tally], Field(min_length=1, max_length=MOST_DAYS * 20)]

    @property
    def days(self) -> list[date]:
        return sorted({each.day for each in self.tallies})

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if len({(each.day, each.sort) for each in self.tallies}) < len(self.tallies):
            raise ValueError("a day has two tallies of one sort")
        if len(self.days) > MOST_DAYS:
            raise ValueError(f"one request takes {MOST_DAYS} days")
        return self


class Receipt(Data):
    taken: bool
    """If not, one side was restored from a backup, and the desktop sends all its days anew."""
    number: int
    """The newest that the server has."""
    standing: Standing


class Claim(Closed):
    """Of a share: one desktop's part of a budget, in one month and currency. Sums count from the share's beginning."""

    share: Id
    month: Month | None
    """As the server named it, once it has."""
    currency: Currency
    spent: Millionths
    keep: Millionths
    """The desktop may spend up to this without an answer. What it held beyond that goes back."""
    least: Millionths = 0
    most: Millionths = 0
    """What it needs the share to be for its next call, with the shortest reply and with the longest."""

    @model_validator(mode="after")
    def _fits(self) -> Self:
        if self.spent > self.keep or self.least > self.most:
            raise ValueError("the sums contradict each other")
        return self


class Grant(Data):
    allowed: Millionths
    """The share's new size."""
    closed: bool = False
    """Its month is over, the person has moved, or the server knows a later claim. The desktop begins a new one."""
    month: Month
    seconds: float
    """That are left of the month, for a desktop whose clock is wrong."""
    held: bool = False
    """Of a refusal: there would be enough, but other desktops have it set aside."""
    standing: Standing
