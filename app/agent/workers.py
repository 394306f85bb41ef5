"""The child tasks of a plan or a team: planner, worker and reviewer. Each sees only its own brief."""

from collections.abc import Callable
from functools import partial
from typing import Literal, TypeVar

from pydantic import BaseModel, Field, ValidationError

from app.agent.agent import Agent
from app.agent.conversations import request_entry
from app.agent.journal import Kind
from app.agent.loop import converse, read_attachments
from app.agent.run import Run
from app.agent.view import View
from app.base.language import tr
from app.base.problem import Problem
from app.base.settings import describe
from app.models.needs import Need, need_of
from app.protocol.conversations import Submission
from app.protocol.plans import MOST_STEPS, PlanStep, renumbered
from app.protocol.wire import Data

Shape = TypeVar("Shape", bound=BaseModel)
Role = Literal["planner", "worker", "reviewer"]

FAILED = "FAILED"
"""Begins the answer of a worker that could not do its step."""


class DraftStep(Data):
    id: int
    text: str
    after: list[int] = []


class Draft(Data):
    steps: list[DraftStep] = Field(min_length=1, max_length=MOST_STEPS)

    def plan(self) -> list[PlanStep]:
        return renumbered([(each.id, each.text, [n for n in each.after if n != each.id]) for each in self.steps])


class Review(Data):
    accepted: bool
    problems: str = ""


def worker_kinds(agent: Agent) -> dict[Role, Kind[Submission]]:
    return {
        "planner": Kind("planner", 1, Submission, partial(plan, agent)),
        "worker": Kind("worker", 1, Submission, partial(work, agent)),
        "reviewer": Kind("reviewer", 1, Submission, partial(review, agent)),
    }


async def plan(agent: Agent, run: Run, brief: Submission) -> str:
    view = await _begin(agent, run, brief, Need(level="strong", reason=tr("planning"), sure=True))
    view.tools = [] if view.route.model.slow else view.tools  # it would begin the job instead of planning it
    return await _shaped(view, Draft, Draft.plan)


async def review(agent: Agent, run: Run, brief: Submission) -> str:
    return await _shaped(
        await _begin(agent, run, brief, Need(level="strong", reason=tr("a review"), sure=True)), Review, lambda _: None
    )


async def work(agent: Agent, run: Run, brief: Submission) -> str:
    """A model may call a step done whose last call did not work, so that is looked at too."""
    answer = await converse(
        await _begin(agent, run, brief, need_of(brief.text.rpartition("</notes>")[2], [], brief.stronger))
    )
    if answer.lstrip("*# \n").startswith(FAILED):
        raise Problem(answer.lstrip("*# \n").removeprefix(FAILED).lstrip(":* ") or tr("It could not be done."))
    calls = [entry for entry in agent.conversations.seen_by(run) if entry.message.call_id]
    last = [each for each in calls if each.step.partition("/")[0] == calls[-1].step.partition("/")[0]]
    if last and not any(each.outcome == "allowed" for each in last):
        raise Problem(f"{last[-1].title}: {last[-1].message.text}")
    return answer


async def _begin(agent: Agent, run: Run, brief: Submission, need: Need) -> View:
    agent.conversations.append(run, "request", request_entry(brief))
    await read_attachments(agent, run, brief)
    return View(agent, run, await agent.route(run, brief, need=need), agent.tools(run))


async def _shaped(view: View, shape: type[Shape], check: Callable[[Shape], object]) -> str:
    """An answer in JSON. A model that gets it wrong is told why, once."""
    view.shape = shape.model_json_schema()
    for attempt in ("round", "round-again"):
        answer = await converse(view, attempt)
        try:
            found = shape.model_validate_json(answer[answer.find("{") : answer.rfind("}") + 1])
            check(found)
            return found.model_dump_json()
        except ValidationError as error:
            mistake = "It is not valid JSON." if error.errors()[0]["type"] == "json_invalid" else describe(error)
        except Problem as problem:
            mistake = str(problem)
        if attempt == "round":
            view.route.step_up("mistake", tr("the answer could not be used"))
            view.agent.remark(
                view.run, "mistake", tr("Your answer could not be used"), f"{mistake} Give the JSON again."
            )
    raise Problem(tr("The model gave no answer that can be used. {mistake}", mistake=mistake))
