"""How an item stands after a run. A small model seldom calls a tool to say so, but it can pick one of three words."""

from collections.abc import Sequence
from typing import get_args

from app.agent.choosing import choose
from app.agent.examples import lesson
from app.agent.run import Declined, Diverged
from app.agent.view import View
from app.base.database import StorageProblem
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.conversations import Entry
from app.trackers.staff.runs import Verdict
from app.trackers.staff.telling import both_ends

END_TOKENS = 200
"""Of each end of the item and of the answer."""
MOST_STEPS = 8


async def verdict(view: View, item: str, answer: str) -> Verdict:
    """A model may call work finished whose last steps did not work, so those count first."""
    entries = view.agent.conversations.seen_by(view.run)
    calls = [each for each in entries if each.message.call_id]
    own = [each for each in calls if each.task == view.run.id]
    ending = {each.outcome for each in own if _round(each) == _round(own[-1])}
    if ending == {"denied"}:  # another run would only ask the person again
        return "blocked"
    told = f"Item: {_ends(item)}\nSteps: {_steps(calls)}\nReport: {_ends(answer)}"
    # A comment can lead to further rounds, and then the earlier verdict no longer holds.
    last = next(_round(each) for each in reversed(entries) if each.step.startswith("round"))
    messages, choices = lesson("staff-verdict", told), get_args(Verdict)
    try:
        said = await choose(
            view.agent, view.run, f"{last}/verdict", view.route, messages, choices, tr("Closing the run")
        )
    except (Declined, Diverged, StorageProblem):
        raise
    except Problem:  # the work and its report are worth more than the status
        return "open"
    if said == "finished" and (not ending or ending & {"allowed", "skipped"}):
        return "finished"
    return "blocked" if said == "blocked" else "open"


def _round(entry: Entry) -> str:
    return entry.step.partition("/")[0]


def _steps(calls: Sequence[Entry]) -> str:
    steps = [f"{each.title} ({'worked' if each.outcome == 'allowed' else 'failed'})" for each in calls]
    earlier = [f"{len(steps) - MOST_STEPS} earlier steps"] if len(steps) > MOST_STEPS else []
    return "; ".join([*earlier, *steps[-MOST_STEPS:]]) or "none"


def _ends(text: str) -> str:
    return both_ends(" ".join(text.split()), END_TOKENS)
