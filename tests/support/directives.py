"""A team whose runs propose whatever a test says, without Slack and without a model."""

import asyncio
import hashlib
from datetime import timedelta

from app.agent.journal import Kind
from app.base.problem import Problem
from app.base.retry import Passing
from app.protocol.directives import GetWays, SaveWays
from app.protocol.messages import Marks
from app.protocol.profile import Hours, Pattern, Profile
from app.protocol.tasks import Answer, AnswerQuestion, GetTask, ListQuestions
from app.protocol.wire import Data
from app.trackers.own.tracker import OwnTracker
from app.workflows.team.directives import delivery
from app.workflows.team.directives.review import basis, propose
from tests.support import mortal
from tests.support.team import Team
from tests.support.waiting import until


class Patch(Data):
    conventions: list[str] = []
    priorities: list[str] = []
    requests: list[str] = []
    candidates: list[str] = []
    without: list[str] = []
    hours: str | None = None
    slow: bool = False
    """It waits between taking its basis and proposing, until `go_on`."""


def pattern(text, **fields):
    return Pattern(id=hashlib.sha256(text.encode()).hexdigest()[:8], text=text, **fields)


def patched(profile, patch):
    """As a careless run would: it heeds neither what is the person's own nor what they removed."""
    profile = profile.model_copy(deep=True)
    for sort in ("conventions", "priorities", "requests", "candidates"):
        patterns = getattr(profile, sort)
        patterns[:] = [each for each in patterns if each.text not in patch.without]
        for new in map(pattern, getattr(patch, sort)):
            if not (same := next((each for each in patterns if each.id == new.id), None)):
                patterns.append(same := new)
            same.text, same.seen = new.text, same.seen + 1
    if patch.hours is not None:
        profile.hours = Hours(text=patch.hours, counts=[sum(profile.hours.counts) + 1])
    return profile


def texts(profile: Profile):
    return [each.text for each in (*profile.conventions, *profile.priorities, *profile.requests)]


class Directed(Team):
    def start(self, local_only=False, scheduled=False, **patch):
        return self.tracker.inside(_start, Patch(**patch), local_only, scheduled)

    def run(self, **patch):
        """Gives the task of the review, if there is one."""
        return self.review_of(self.start(**patch))

    def review_of(self, run):
        run = self.deskhand.wait(run)
        assert run.state == "done", run.error
        return self.task(run.answer) if run.answer else None

    def go_on(self, run):
        self.tracker.inside(_go_on)
        return self.review_of(run)

    def task(self, id):
        return self.deskhand.call(GetTask(id=id))

    def standing(self):
        return self.deskhand.call(GetWays())

    def question(self):
        (question,) = self.deskhand.call(ListQuestions())
        return question

    def approve(self, ways=None):
        self.deskhand.call(AnswerQuestion(id=self.question().id, answer=Answer(choice="once", ways=ways)))
        return self.delivered()

    def learn(self, **patch):
        assert self.run(**patch)
        return self.approve()

    def save(self, ways):
        return self.deskhand.call(SaveWays(edited=ways))

    def delivered(self):
        """What applies, once the tracker has all of it."""

        def complete():
            now = self.standing().now
            return all(each.delivered or not each.version for each in now.directives) and now

        return until(complete, what="the directives to be delivered")

    def given(self, agent):
        """What the tracker itself holds for the agent."""
        if not self.paperclip:
            return self.tracker.inside(_given, agent.id)
        config = self.paperclip.api("GET", f"/agents/{agent.id}")["adapterConfig"]
        return config.get("payloadTemplate", {}).get("directives", "")

    def deliveries(self, outcome="allowed"):
        lines = self.deskhand.audit()
        return [each["why"] for each in lines if each["tool"] == "tracker_instruct" and each["outcome"] == outcome]


def of(ways, agent):
    return next(each for each in ways.directives if each.agent == agent.id)


async def _start(ground, patch, local_only, scheduled):
    async def work(run, patch):
        run.schedule = "a schedule" if scheduled else None
        profile = patched(basis(ground, run), patch)
        begun.set()
        if patch.slow:
            await ground.journal.go_on.wait()
        return await propose(ground, run, profile) or ""

    begun = asyncio.Event()
    if patch.slow:
        ground.journal.go_on = asyncio.Event()
    ground.intake.runner.add(kind := Kind("learning", 1, Patch, work))
    task = ground.journal.add(kind, patch, "Learn", Marks(local_only=local_only))
    ground.intake.runner.wake()
    if patch.slow:
        await begun.wait()
    return ground.journal.get(task)


async def _go_on(ground):
    ground.journal.go_on.set()


async def _given(ground, agent):
    return ground.journal.database.one("SELECT directives FROM staff WHERE id = ?", agent)[0]


async def arm(ground, boundary):
    """From now on the daemon counts its commits, as `mortal` does from its start."""
    mortal._die_at(boundary)


async def refuse_twice(ground):
    """The own tracker fails as a server might, and the waits between the tries are short."""
    instruct, faults = OwnTracker.instruct, [Passing("It is busy."), Problem("It refuses.")]

    async def failing(*arguments):
        if faults:
            raise faults.pop()
        await instruct(*arguments)

    OwnTracker.instruct, delivery.FIRST_WAIT = failing, timedelta(seconds=0.05)
