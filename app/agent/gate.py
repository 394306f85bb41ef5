"""The gate. Every tool call, whoever makes it, takes this one path:

    prepare → duplicate check → policy → approval → recheck → record intent → run → record result and audit

Asking parks the task. When it goes on, the call is prepared afresh, and the answer counts only if the fingerprint
is still the one on the card: that is the recheck. Nothing is awaited between the duplicate check and the intent, so
of two equal calls the second always sees the first.
"""

import json
import logging
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NoReturn

from app.agent.approvals import TRIAL, Approvals
from app.agent.calls import IN_DOUBT, Call, Calls, Cut, Prepared
from app.agent.grants import Grants
from app.agent.guard import Guard, Refused
from app.agent.patience import patiently
from app.agent.places import Places
from app.agent.preparing import Preparing
from app.agent.repeats import Repeats
from app.agent.run import Parked, Run
from app.agent.sites import Sites
from app.agent.toolbox import Toolbox
from app.agent.tools import (
    Check,
    CutOff,
    GoesFurther,
    NeedsFolder,
    NeedsSignIn,
    NoAccess,
    Result,
    Tool,
    WrongTool,
)
from app.agent.traffic import Traffic
from app.base.database import StorageProblem
from app.base.deadline import awake
from app.base.problem import Problem
from app.base.retry import Passing
from app.protocol.events import Event, TaskChanged
from app.protocol.messages import Marks
from app.protocol.tasks import ENDED, Effect, Outcome, Question

log = logging.getLogger(__name__)

LEFT_UNKNOWN = f"This was {IN_DOUBT}. The person chose not to run it again."
NOT_SIGNED_IN = "The person chose not to sign in for this. Do not try it again."
NO_ACCESS = "You do not have access to this.\n{}\nTell the person so, and do not try again or in another way."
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
        self.tools = Toolbox()
        self.sites = sites
        self.approvals = Approvals(calls, repeats, grants, output)
        self.calls = calls
        calls.private = self.tools.is_private
        self._repeats = repeats
        self.places = places
        self._preparing = Preparing(self.tools, grants, guard, places, sites, output, seconds)
        self._seconds = seconds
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
        if result := self.calls.result(run, call) or await self._settle(run, call):
            return result
        prepared = None
        try:
            if self._gave_up_signing_in(run, call):
                raise Refused(NOT_SIGNED_IN)
            prepared = await self._prepare_or_ask_for_folder(run, call)
            while await self._traffic.had_to_wait(run, prepared):
                prepared = await self.prepare(run, call)
            if result := self._repeats.finished(run, prepared):
                record = self.calls.draft(run, call, prepared, approved_by="duplicate", detail="It did not run again.")
                return self.calls.finish(run, call, result.model_copy(update={"repeated": prepared.effect}), record)
            if self._repeats.refused(run, prepared):
                raise NoAccess("It was refused before, and was not asked for again.")
            if prepared.action.obstacle:
                raise Problem(prepared.action.obstacle)
            source = self.approvals.source(run, prepared)
        except NeedsSignIn as needed:
            self._wait_for_sign_in(run, call, needed)
        except Exception as error:
            return self._end(run, call, prepared, _failure(error))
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
        try:
            return await patiently(run, f"{call.step}/prepare", partial(self.prepare, run, call))
        except NeedsFolder as error:
            if run.schedule:
                raise Problem(
                    "This schedule has no folder. The person can give it one on the Schedules page."
                ) from None
            reason = "Which folder do you mean? Deskhand may then read and change its files in this conversation."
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
        run.progress(action.title)
        began = time.monotonic()
        try:
            with self._traffic.passing(prepared):
                attempt = partial(self._attempt, prepared)
                result = await (patiently(run, call.step, attempt) if prepared.effect is Effect.READ else attempt())
        except Parked:
            self._open[run.id, call.step] = prepared, source
            raise
        except NeedsSignIn as needed:
            self.calls.withdraw(run, call, record, str(needed))
            self._wait_for_sign_in(run, call, needed)
        except GoesFurther as further:
            self.calls.withdraw(run, call, record, str(further))
            return await self.call(run, call)
        except Exception as error:
            result = _failure(error)
            if prepared.effect is not Effect.READ and not isinstance(error, Problem):
                return await self._settle(run, call, result.text) or await self.call(run, call)
        record.duration_ms = round((time.monotonic() - began) * 1000)
        result.title = result.title or action.title
        return self.calls.finish(run, call, result, record)

    async def _attempt(self, prepared: Prepared) -> Result:
        try:
            async with awake(prepared.action.seconds or self._seconds()):
                return await prepared.action.run()
        except (TimeoutError, CutOff) as error:
            # A read on this computer would take as long again.
            again = error.again if isinstance(error, CutOff) else prepared.action.account and Passing(_words(error))
            if again and prepared.effect is Effect.READ:
                raise again from None
            raise

    async def _settle(self, run: Run, call: Call, just_now: str = "") -> Result | None:
        """Deals with an effect that was cut off by a crash, or `just_now` for this reason. None lets it run."""
        if (cut := self.calls.cut_effect(run, call)) is None:
            return None
        self.calls.close_cut(run.id, call.step)
        check = Check() if run.asked(cut.question) else await self._check(run, call)
        if check.happened:
            return self._end_cut(run, call, cut, "allowed", check, "A check found that it had happened.")
        if check.happened is False and not just_now:  # after a timeout it could still be under way
            self.calls.clear_doubt(run, call)
        elif run.ask(cut.question, self._question(call, cut, just_now, check.words)).choice == "no":
            return self._end_cut(run, call, cut, "unknown", Check(words=LEFT_UNKNOWN), LEFT_UNKNOWN)
        return None

    def _end_cut(self, run: Run, call: Call, cut: Cut, outcome: Outcome, found: Check, detail: str) -> Result:
        record = self.calls.audit.draft(**cut.intent.model_dump(exclude={"time", "detail"}), detail=detail)
        result = Result(text=found.words, outcome=outcome, title=cut.title, files=list(found.files))
        return self.calls.finish(run, call, result, record)

    async def _check(self, run: Run, call: Call) -> Check:
        if (tool := self.tools.own(call.tool)) and tool.check:
            try:
                async with awake(self._seconds()):
                    return await tool.check(self._preparing.scope(run, call), call.shown)
            except Exception as error:
                return Check(words=f"It could not be checked. {_words(error)}")
        return Check()

    def _question(self, call: Call, cut: Cut, *known: str) -> Question:
        card = self.calls.card(call, None)
        card.title, card.effect = cut.title, cut.intent.effect
        card.reason = f"This was {IN_DOUBT}. Check, and then choose whether to run it again."
        details = [*filter(None, known)] or [json.dumps(card.arguments, ensure_ascii=False)]
        card.preview = "\n".join([*cut.intent.targets, *details])
        return Question(kind="unknown", reason=f"{card.title}: {card.reason}", calls=[card], choices=["once", "no"])


def _failure(error: Exception) -> Result:
    if isinstance(error, NoAccess):
        return Result(text=NO_ACCESS.format(error), outcome="denied", refused=True)
    offers = error.offers if isinstance(error, WrongTool) else []
    return Result(text=_words(error), outcome="denied" if isinstance(error, Refused) else "failed", offers=offers)


def _words(error: Exception) -> str:
    if isinstance(error, StorageProblem):
        raise error
    if isinstance(error, Problem | CutOff):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    if isinstance(error, TimeoutError):
        return "It took longer than a call may take, and was ended. Ask for less at a time, or do without it."
    log.error("A tool failed", exc_info=error)
    return f"The tool failed unexpectedly ({type(error).__name__})."
