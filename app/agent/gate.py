"""The gate. Every tool call, whoever makes it, takes this one path:

    prepare → duplicate check → policy → approval → recheck → record intent → run → record result and audit

Asking parks the task. When it goes on, the call is prepared afresh, and the answer counts only if the fingerprint
is still the one on the card: that is the recheck. Nothing is awaited between the duplicate check and the intent, so
of two equal calls the second always sees the first.
"""

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NoReturn

from app.agent.approvals import TRIAL, Approvals
from app.agent.calls import Call, Calls, Prepared
from app.agent.doubts import Doubts
from app.agent.failures import failure, words_for
from app.agent.grants import Grants
from app.agent.guard import Guard, Refused
from app.agent.patience import briefly, patiently
from app.agent.places import Places
from app.agent.preparing import Preparing
from app.agent.repeats import Repeats
from app.agent.run import Parked, Run
from app.agent.sites import Sites
from app.agent.toolbox import Toolbox
from app.agent.tools import (
    CutOff,
    GoesFurther,
    NeedsFolder,
    NeedsSignIn,
    NoAccess,
    Result,
    Tool,
)
from app.agent.traffic import Traffic
from app.base.deadline import awake
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.protocol.events import Event, TaskChanged
from app.protocol.messages import Marks
from app.protocol.tasks import ENDED, Effect, Question

NOT_SIGNED_IN = "The person chose not to sign in for this. Do not try it again."
OPTIONAL_SECONDS = 60
"""For an effect that its task can go on without."""
REHEARSED = "This is a trial run, so the step was left out. A real run {}. Go on as if it had worked."


class Gate:
    def __init__(
        self,
        calls: Calls,
        repeats: Repeats,
        grants: Grants,
        guard: Guard,
        places: Places,
        output: Path,
        seconds: Callable[[], float],
        sites: Callable[[], Sites],
    ) -> None:
        self.tools = Toolbox(calls.rules.allows)
        self.sites = sites
        self.approvals = Approvals(calls, repeats, grants, output)
        self.calls = calls
        calls.private = self.tools.is_private
        self._repeats = repeats
        self.places = places
        self._preparing = Preparing(self.tools, grants, guard, places, sites, output, seconds, calls.rules)
        self._seconds = seconds
        self._doubts = Doubts(calls, self._preparing)
        self._traffic = Traffic()
        self._open: dict[tuple[str, str], tuple[Prepared, str]] = {}
        """Calls that stay under way while their task waits for the person. After a restart they count as cut off."""

    def add(self, *tools: Tool) -> None:
        self.tools.add(*tools)

    def abandon(self, task: str | None = None) -> None:
        """Ends the open calls of a task that is over, or of all tasks."""
        for key in [key for key in self._open if task in (None, key[0])]:
            if abandon := self._open.pop(key)[0].action.abandon:
                abandon()

    def hear(self, event: Event) -> None:
        if isinstance(event, TaskChanged) and event.task.state in ENDED:
            self.abandon(event.task.id)

    async def call(self, run: Run, call: Call) -> Result:
        """A failure is a result too."""
        if still_open := self._open.pop((run.id, call.step), None):
            return await self._run(run, *still_open)
        if result := self.calls.result(run, call) or await self._doubts.settle(run, call):
            return result
        prepared = None
        try:
            if self._gave_up_signing_in(run, call):
                raise Refused(NOT_SIGNED_IN)
            prepared = await self._prepare_or_ask_for_folder(run, call)
            while await self._traffic.had_to_wait(run, prepared):
                prepared = await self.prepare(run, call)
            if result := self._repeats.finished(run, prepared):
                record = self.calls.draft(
                    run, call, prepared, approved_by="duplicate", detail=tr("It did not run again.")
                )
                return self.calls.finish(run, call, result.model_copy(update={"repeated": prepared.effect}), record)
            if self._repeats.refused(run, prepared):
                raise NoAccess(tr("It was refused before, and was not asked for again."))
            if prepared.action.obstacle:
                raise Problem(prepared.action.obstacle)
            source = self.approvals.source(run, prepared)
        except Exception as error:
            if isinstance(error, NeedsSignIn) and not call.optional:
                self._wait_for_sign_in(run, call, error)
            return self._end(run, call, prepared, failure(error, reached=prepared is not None))
        if run.reach == "trial" and prepared.effect is not Effect.READ:
            words = REHEARSED.format("waits for the person here" if source == TRIAL else "does it")
            return self._end(run, call, prepared, Result(text=words, outcome="skipped"))
        return await self._run(run, prepared, source)

    async def prepare(self, run: Run, call: Call) -> Prepared:
        return await self._preparing.prepare(run, call)

    def skip(self, run: Run, call: Call, why: str) -> Result | None:
        """Leaves a call out, unless it has begun or the person has answered for it."""
        answered = any(card.step == call.step for question, _ in run.answered() for card in question.calls)
        begun = (run.id, call.step) in self._open or self.calls.cut_effect(run, call)
        return None if answered or begun else self._end(run, call, None, Result(text=why, outcome="skipped"))

    def _end(self, run: Run, call: Call, prepared: Prepared | None, result: Result) -> Result:
        """Records a call that does not run."""
        result.title = prepared.action.title if prepared else call.title
        return self.calls.finish(run, call, result, self.calls.draft(run, call, prepared))

    def _wait_for_sign_in(self, run: Run, call: Call, needed: NeedsSignIn) -> NoReturn:
        card = self.calls.card(call, None)
        question = Question(kind="signin", reason=str(needed), calls=[card], lack=needed.lack, choices=["once", "no"])
        run.ask(f"{call.step}/signin{len(run.answered())}", question)
        raise AssertionError("a question with a new name has no answer")

    def _gave_up_signing_in(self, run: Run, call: Call) -> bool:
        return any(
            question.kind == "signin" and question.calls[0].step == call.step and answer.choice == "no"
            for question, answer in run.answered()
        )

    async def _prepare_or_ask_for_folder(self, run: Run, call: Call) -> Prepared:
        if call.optional:
            return await briefly(run, f"{call.step}/prepare", partial(self.prepare, run, call))
        try:
            return await patiently(run, f"{call.step}/prepare", partial(self.prepare, run, call))
        except NeedsFolder as error:
            if run.schedule:
                raise Problem(
                    tr("This schedule has no folder. The person can give it one on the Schedules page.")
                ) from None
            if run.staff:
                raise Problem(tr("This agent has no folder. The person can give it one on the Team page.")) from None
            reason = tr("Which folder do you mean? Deskhand may then read and change its files in this conversation.")
            question = Question(
                kind="folder", reason=reason, calls=[self.calls.card(call, None)], choices=["once", "no"]
            )
            run.ask(f"{call.step}/folder", question)  # a folder that is chosen is granted, and then none is needed
            raise Refused(str(error)) from None

    async def _run(self, run: Run, prepared: Prepared, source: str) -> Result:
        call, action = prepared.call, prepared.action
        record = self.calls.draft(run, call, prepared, approved_by=source)
        run.mark(Marks(local_only=prepared.local_only))
        self.places.note(run.conversation, action)
        self.calls.intend(run, prepared, record)
        run.progress(call.doing or action.title)
        began = time.monotonic()
        try:
            with self._traffic.passing(prepared):
                attempt, tried = partial(self._attempt, prepared), briefly if call.optional else patiently
                result = await (tried(run, call.step, attempt) if prepared.effect is Effect.READ else attempt())
        except Parked:
            self._open[run.id, call.step] = prepared, source
            raise
        except NeedsSignIn as needed:
            if not call.optional:
                self.calls.withdraw(run, call, record, str(needed))
                self._wait_for_sign_in(run, call, needed)
            result = failure(needed, reached=False)
        except GoesFurther as further:
            self.calls.withdraw(run, call, record, str(further))
            return await self.call(run, call)
        except Exception as error:
            result = failure(error)
            if prepared.effect is not Effect.READ and not isinstance(error, Problem):
                return await self._doubts.settle(run, call, result.text) or await self.call(run, call)
        record.duration_ms = round((time.monotonic() - began) * 1000)
        result.title = result.title or action.title
        return self.calls.finish(run, call, result, record)

    async def _attempt(self, prepared: Prepared) -> Result:
        try:
            seconds = prepared.action.seconds or self._seconds()
            async with awake(min(seconds, OPTIONAL_SECONDS) if prepared.call.optional else seconds):
                return await prepared.action.run()
        except (TimeoutError, CutOff) as error:
            # A read on this computer would take as long again.
            again = error.again if isinstance(error, CutOff) else prepared.action.account and Passing(words_for(error))
            if again and prepared.effect is Effect.READ:
                raise again from None
            raise
