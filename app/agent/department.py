"""A budget that many desktops share, as a call to a model meets it. It holds beside the person's own."""

from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager
from dataclasses import dataclass

from app.agent.purse import FEWEST_TOKENS, longest_reply, worst_cost
from app.agent.run import Run
from app.base.clock import Clock
from app.models.profile import Profile, cost
from app.models.spending import Bill

PROMPT_MARGIN = 2
"""A prompt's tokens are an estimate, so twice as many are set aside."""


@dataclass(frozen=True)
class Wanted:
    model: str
    currency: str | None = None
    """None, where the price is unknown."""
    least: float = 0
    most: float = 0
    """What the call could cost with the shortest reply that is of use, and with the longest."""


@dataclass(frozen=True)
class Charge:
    amount: float | None
    """What the call may cost. None is no limit."""
    settle: Callable[[float], None]
    """Takes what it did cost."""


@dataclass
class Covered:
    tokens: int | None
    """The limit of the reply."""
    bill: Bill | None = None
    """Set it when the call begins."""


@dataclass(frozen=True)
class Department:
    cover: Callable[[Run, Wanted], Awaitable[Charge | None]]
    """Raises `Overdrawn`, or gives None where nothing is counted."""
    clock: Clock

    @asynccontextmanager
    async def covering(self, run: Run, profile: Profile, tokens: int, wanted: int | None) -> AsyncIterator[Covered]:
        price, now, covered = profile.price, self.clock(), Covered(wanted)
        if price is None:
            await self.cover(run, Wanted(profile.name))
        if price is None or not (price.input or price.output):
            yield covered
            return
        longest = longest_reply(profile, wanted)
        replies = 0, min(longest, FEWEST_TOKENS), longest
        reading, least, most = (worst_cost(price, PROMPT_MARGIN * tokens, reply, now) for reply in replies)
        charge = await self.cover(run, Wanted(profile.name, price.currency, least, most))
        try:
            if charge and charge.amount is not None:
                part = 1 if charge.amount >= most or most == reading else (charge.amount - reading) / (most - reading)
                covered.tokens = max(replies[1], int(longest * part))
            yield covered
        finally:
            if charge:
                usage = covered.bill and covered.bill.usage
                charge.settle(cost(price, usage, now) if usage else 0)
