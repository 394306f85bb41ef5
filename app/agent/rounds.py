"""The calls of one round: side by side where they are independent, in the model's order where not, on one card."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress

from app.agent.approvals import approval
from app.agent.calls import Call, Prepared
from app.agent.gate import Gate
from app.agent.run import Parked, Run
from app.agent.tools import Result
from app.agent.traffic import clash
from app.base.problem import Problem
from app.protocol.tasks import CallCard

MOST_AT_ONCE = 8
OVERTAKEN = "This did not run, because the person wrote again first. Read that, and call it again if it still fits."


async def run_round(
    gate: Gate,
    run: Run,
    calls: Sequence[Call],
    show: Callable[[Call, Result], None],
    overtaken: Callable[[], bool] = bool,
) -> list[Result]:
    """Where one call must wait for the person, those that do not depend on it finish first."""
    results = {call: result for call in calls if (result := gate.calls.result(run, call))}
    for call, result in results.items():
        show(call, result)
    open_calls = [call for call in calls if call not in results]
    slots = asyncio.Semaphore(MOST_AT_ONCE)
    works: dict[Call, asyncio.Task[None]] = {}

    async def look_ahead(call: Call) -> Prepared | None:
        async with slots:
            with suppress(Exception):  # it fails when its own turn comes, unless an earlier call mends that
                return await gate.prepare(run, call) if len(open_calls) > 1 else None
        return None

    async def take(call: Call, earlier: list[Call]) -> None:
        if earlier:
            await asyncio.wait([works[each] for each in earlier])
        if all(each in results for each in earlier):
            async with slots:
                skipped = gate.skip(run, call, OVERTAKEN) if overtaken() else None
                results[call] = skipped or await gate.call(run, call)
            show(call, results[call])

    ahead = dict(zip(open_calls, await asyncio.gather(*map(look_ahead, open_calls)), strict=True))
    for call in open_calls:
        works[call] = asyncio.create_task(take(call, [other for other in works if clash(ahead[other], ahead[call])]))
    endings = dict(zip(works, await asyncio.gather(*works.values(), return_exceptions=True), strict=True))
    if raised := [each for each in endings.values() if each]:
        first = next((each for each in raised if not isinstance(each, Parked)), raised[0])
        if isinstance(first, Parked) and first.question and first.question[1].kind == "approval":
            cards = [
                card
                for call in open_calls
                if call not in results
                for card in _card(gate, run, ahead[call], endings[call])
            ]
            name, asked = first.question
            first.question = name, approval(run, cards).model_copy(update={"id": asked.id, "task": asked.task})
        raise first
    return [results[call] for call in calls]


def _card(gate: Gate, run: Run, ahead: Prepared | None, ending: BaseException | None) -> list[CallCard]:
    """What a call that has not run asks for, or will when its turn comes."""
    if isinstance(ending, Parked):
        return ending.question[1].calls if ending.question and ending.question[1].kind == "approval" else []
    with suppress(Problem):
        if (
            ahead
            and not ahead.action.obstacle
            and isinstance(card := gate.approvals.source_or_card(run, ahead), CallCard)
        ):
            return [card]
    return []
