"""The modes `plan` and `team`. A planner drafts steps, and workers take those that are independent side by side.

In `plan` the person edits and approves each draft. In `team` a reviewer checks the work instead. Both plan again after
a failure, and offer to roll back when they give up.
"""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field
from functools import partial

from app.agent.agent import Agent
from app.agent.briefs import Briefs, Report
from app.agent.conversations import title_of
from app.agent.journal import Journal, Kind
from app.agent.loop import converse
from app.agent.run import Declined, Parked, Run
from app.agent.view import View
from app.agent.workers import Draft, Review, Role
from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Problem
from app.models.needs import Need
from app.protocol.conversations import Submission
from app.protocol.plans import PlanStep, as_text, in_order
from app.protocol.tasks import Question, Task, Undone

MOST_PLANS = 3


@dataclass(frozen=True)
class Crew:
    agent: Agent
    journal: Journal
    kinds: Mapping[Role, Kind[Submission]]
    undo: Callable[[str], Awaitable[Undone]]

    def modes(self) -> list[Kind[Submission]]:
        return [Kind(mode, 1, Submission, partial(self._lead, mode == "team")) for mode in ("plan", "team")]

    async def _lead(self, team: bool, run: Run, request: Submission) -> str:
        view = View(self.agent, run, await self.agent.route(run, request, need=Need(sure=True)), [])
        lead = Lead(self, run, Briefs(self.agent, run, view.budget, request))
        trouble = ""
        for number in range(1, MOST_PLANS + 1):
            name = f"plan{number}"
            try:
                plan = lead.draft(name, trouble)
                trouble = lead.work_through(name, plan if team else lead.approved(name, plan, trouble))
                trouble = trouble or (lead.review(name) if team else "")
            except Declined:
                if not trouble:
                    raise
                break
            except Unplanned as problem:
                trouble = f"{trouble} {problem}".strip()
                break
            if not trouble:
                self.agent.remark(run, "reports", tr("What the steps gave"), lead.briefs.closing(lead.reports))
                return await converse(view)
        raise Problem(
            tr(
                "The work could not be finished. {trouble}{trouble2}",
                trouble=trouble,
                trouble2=await lead.offer_rollback(trouble),
            )
        )


class Unplanned(Problem):
    """The planner or the reviewer failed, or the person stopped a step, which another plan would not mend."""


@dataclass
class Lead:
    """One replay of the parent task. Each of its methods parks it until the children that it needs have ended."""

    crew: Crew
    run: Run
    briefs: Briefs
    reports: list[Report] = field(default_factory=list)

    def draft(self, name: str, trouble: str) -> list[PlanStep]:
        title = tr("Plan again") if trouble else tr("Make a plan")
        answer = self._consult(f"{name}/planner", "planner", title, partial(self.briefs.planner, self.reports, trouble))
        return Draft.model_validate_json(answer).plan()

    def approved(self, name: str, plan: list[PlanStep], trouble: str) -> list[PlanStep]:
        reason = (
            tr("{trouble} This is a plan for the rest.", trouble=trouble)
            if trouble
            else tr("This is the plan. Change it as you like.")
        )
        answer = self.run.ask(name, Question(kind="plan", reason=reason, plan=plan, choices=["once", "no"]))
        if answer.choice == "no":
            raise Declined(tr("The plan was not run."))
        return answer.plan or plan

    def work_through(self, name: str, plan: list[PlanStep]) -> str:
        """Says what failed. After a failure the steps under way finish, and no other begins."""
        self.crew.agent.remark(self.run, name, tr("The plan"), as_text(plan))
        started = {number: child for number in in_order(plan) if (child := self.run.recorded(f"{name}/step{number}"))}
        ended = {number: task for number, child in started.items() if (task := self.run.ended(child))}
        reports = {number: _report(plan[number - 1], task) for number, task in sorted(ended.items())}
        failed = [each for each in reports.values() if not each.done]
        for number, step in enumerate(plan, 1):
            if not failed and number not in started and all(other in ended for other in step.after):
                earlier = [*(each for each in self.reports if each.done), *(reports[other] for other in step.after)]
                brief = partial(self.briefs.worker, step.text, earlier)
                started[number] = self._start(f"{name}/step{number}", "worker", f"{number}. {step.text}", brief)
        if at_work := [child for number, child in started.items() if number not in ended]:
            raise Parked(awaits=at_work)
        if stopped := [task for task in ended.values() if task.state == "cancelled"]:
            raise Unplanned(stopped[0].error or tr("A step was stopped."))
        self.reports += reports.values()
        return " ".join(
            tr("The step “{step}” failed: {text}", step=title_of(each.step), text=each.text[:400]) for each in failed
        )

    def review(self, name: str) -> str:
        """Says what the reviewer found wanting."""
        answer = self._consult(
            f"{name}/reviewer", "reviewer", tr("Review the work"), partial(self.briefs.reviewer, self.reports)
        )
        review = Review.model_validate_json(answer)
        return (
            "" if review.accepted else tr("The reviewer did not accept it: {problems}", problems=review.problems[:2000])
        )

    async def offer_rollback(self, trouble: str) -> str:
        if not self.run.asked("rollback") and not self.crew.journal.get(self.run.id).undoable:
            return ""
        reason = tr("The work could not be finished. {trouble} Should what it changed be undone?", trouble=trouble)
        if self.run.ask("rollback", Question(kind="rollback", reason=reason, choices=["once", "no"])).choice == "no":
            return tr("\nWhat it changed stays, and can still be undone.")
        return "\n" + (await self.run.step("rollback", Undone, partial(self.crew.undo, self.run.id))).words

    def _consult(self, name: str, role: Role, title: str, brief: Callable[[], Submission]) -> str:
        task = self.run.join(self._start(name, role, title, brief))
        if task.answer is None:
            raise Unplanned(
                sentences(
                    tr("The reviewer gave up.") if role == "reviewer" else tr("The planner gave up."),
                    task.error or tr("It was stopped."),
                )
            )
        return task.answer

    def _start(self, name: str, role: Role, title: str, brief: Callable[[], Submission]) -> str:
        kind = self.crew.kinds[role]
        return self.run.recorded(name) or self.run.start_child(name, kind, brief(), title_of(title), role != "worker")


def _report(step: PlanStep, task: Task) -> Report:
    return Report(step.text, task.state == "done", task.answer or task.error or tr("It was stopped."))
