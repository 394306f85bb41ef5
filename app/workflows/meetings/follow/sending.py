"""Makes one thing at a service, once: what steps 4 and 5 share."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from typing import Any

from app.agent.approvals import SAID_NO
from app.agent.calls import OWN_COMMAND, Cover
from app.agent.failures import for_the_person, words_for
from app.agent.gate import NOT_SIGNED_IN
from app.agent.run import Run
from app.agent.tools import Check, Result
from app.base import retry
from app.base.language import tr, tr_later
from app.base.problem import Problem
from app.protocol.meetings import Delivery
from app.workflows.meetings.follow.outcome import CAME, MAYBE
from app.workflows.meetings.follow.places import address_of, version_of
from app.workflows.meetings.follow.plan import Offer, Plan
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.tools import Caller
from app.workflows.posts import CLOCKS_DIFFER

ON_THE_CARD = tr_later("approved on the review card")
LONGEST_WAIT = 300
"""A service that asks for more is not waited for, and the person can retry later."""
PLAINLY = {SAID_NO: tr("You said no to it."), NOT_SIGNED_IN: tr("It needs a token, and none was given.")}


@dataclass(frozen=True)
class Parcel:
    """A task or the notice, ready to go."""

    marker: str
    place: Offer
    tool: str
    arguments: dict[str, Any]
    why: str
    doing: str
    look: Callable[[str], Awaitable[Check]]
    worth_repeating: Callable[[Result], bool]
    """Of a failure after which it is sure that nothing was made."""
    optional: bool = False
    failures_are_sure: bool = True
    """Somebody else's server may report a timeout of its own as an error, so a retry looks first."""


@dataclass(frozen=True)
class Sending:
    ground: Ground
    run: Run
    plan: Plan

    @property
    def caller(self) -> Caller:
        return Caller(self.ground.agent, self.run)

    @property
    def is_retry(self) -> bool:
        return self.run.id != self.plan.id

    @property
    def since(self) -> str:
        return (self.plan.time - CLOCKS_DIFFER).isoformat(timespec="seconds")

    async def send(self, step: str, parcel: Parcel) -> Result:
        """The gate asks before it repeats what may have happened, in this task or in an earlier one."""
        run, tries = self.run, count(1)
        earlier = self.ground.calls.came_of(parcel.marker, apart_from=run.id)
        unsure = earlier == "unknown" or (self.is_retry and not (earlier or parcel.failures_are_sure))
        # Once this run has a call of its own for it, the gate settles that on record.
        looks = unsure and (earlier or not self.ground.calls.came_of(parcel.marker))
        found = await parcel.look(f"{step}/look{len(run.answered())}") if looks else Check(earlier == "allowed")
        if found.happened:
            return Result(text=found.words)
        known = found.words if earlier else ""
        cover = Cover(OWN_COMMAND if self.is_retry else ON_THE_CARD, await self._version(parcel), known=known)
        results = []

        async def attempt() -> Result:
            how = {
                "cover": cover,
                "makes": parcel.marker,
                "look": parcel.look,
                "optional": parcel.optional,
                "doing": parcel.doing,
            }
            result = await self.caller.call(
                f"{step}/try{next(tries)}", parcel.tool, parcel.arguments, parcel.why, **how
            )
            results.append(result)
            if result.outcome == "failed" and parcel.worth_repeating(result) and (result.after or 0) <= LONGEST_WAIT:
                raise retry.Passing(result.text, result.after)
            return result

        async def wait(failures: int, seconds: float, _: retry.Passing) -> None:
            run.sleep(f"{step}/wait{failures}", seconds)

        try:
            return await retry.retried(attempt, wait)
        except retry.Passing:
            return results[-1]

    def noted(self, marker: str) -> bool:
        return self.run.recorded(f"{CAME}/{marker}") is not None

    def note(self, marker: str, delivery: Delivery) -> None:
        self.run.value(f"{CAME}/{marker}", delivery.model_dump_json)

    async def _version(self, parcel: Parcel) -> str:
        """Of a place that could not be asked at the time of the card, the organiser approved the address."""
        place, version = parcel.place, parcel.place.version
        if not version and place.address == address_of(self.ground.settings.last_good(), place.connector):
            step = f"version/{parcel.tool}"
            try:
                version = await self.run.step(step, str, partial(version_of, self.ground, self.run, step, parcel.tool))
            except Problem as problem:
                words_for(problem)  # the call meets it too, on record
        return version


def delivery_of(result: Result, url: str = "") -> Delivery:
    if result.outcome == "allowed":
        return Delivery(state="made", url=url)
    if result.outcome == "unknown":
        return Delivery(state="unknown", words=MAYBE)
    return Delivery(state="failed", words=PLAINLY.get(result.text) or for_the_person(result))
