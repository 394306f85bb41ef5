"""A plan: steps that are numbered from 1, each with the steps that must come before it."""

import re
from collections.abc import Sequence
from graphlib import CycleError, TopologicalSorter

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.wire import Data

MOST_STEPS = 20
LONGEST_STEP = 4000
_LINE = re.compile(r"(\d+)[.)]\s*(.*?)(?:\(after ([\d, ]*)\))?", re.IGNORECASE)


class PlanStep(Data):
    text: str
    after: list[int] = []


def in_order(plan: Sequence[PlanStep]) -> list[int]:
    """The steps' numbers, each after those that it needs. A plan that cannot be run is refused."""
    if not 0 < len(plan) <= MOST_STEPS:
        raise Problem(tr("A plan needs 1 to {most_steps} steps.", most_steps=MOST_STEPS))
    for number, step in enumerate(plan, 1):
        if not step.text.strip() or len(step.text) > LONGEST_STEP:
            raise Problem(
                tr(
                    "Step {number} must say what to do, in at most {longest_step} characters.",
                    number=number,
                    longest_step=LONGEST_STEP,
                )
            )
        if missing := [other for other in step.after if not 0 < other <= len(plan)]:
            raise Problem(
                tr("Step {number} comes after step {missing}, and there is none.", number=number, missing=missing[0])
            )
    try:
        return list(TopologicalSorter({number: step.after for number, step in enumerate(plan, 1)}).static_order())
    except CycleError as error:
        raise Problem(
            tr("These steps wait for each other: {str}.", str=", ".join(map(str, sorted(set(error.args[1])))))
        ) from None


def renumbered(steps: Sequence[tuple[int, str, Sequence[int]]]) -> list[PlanStep]:
    """From steps that carry numbers of their own, as they do once some were taken out or moved."""
    places = {number: place for place, (number, _, _) in enumerate(steps, 1)}
    if len(places) < len(steps):
        raise Problem(tr("Two steps have the same number."))
    for number, _, after in steps:
        if missing := [other for other in after if other not in places]:
            raise Problem(
                tr("Step {number} comes after step {missing}, and there is none.", number=number, missing=missing[0])
            )
    plan = [PlanStep(text=text.strip(), after=sorted({places[other] for other in after})) for _, text, after in steps]
    in_order(plan)
    return plan


def as_text(plan: Sequence[PlanStep]) -> str:
    return "\n".join(
        f"{number}. {' '.join(step.text.split())}"
        + (f" (after {', '.join(map(str, step.after))})" if step.after else "")
        for number, step in enumerate(plan, 1)
    )


def from_text(text: str) -> list[PlanStep]:
    steps = []
    for line in filter(None, map(str.strip, text.splitlines())):
        if not (found := _LINE.fullmatch(line[: 2 * LONGEST_STEP])):
            raise Problem(
                tr(
                    "Write each step on one line, such as “3. Add up the totals (after 1, 2)”, not “{line}”.",
                    line=line[:60],
                )
            )
        steps.append((int(found[1]), found[2], [int(other) for other in re.findall(r"\d+", found[3] or "")]))
    return renumbered(steps)
