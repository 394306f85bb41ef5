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
from pathlib import Path

from app.agent.approvals import TRIAL, Approvals
from app.agent.calls import IN_DOUBT, Call, Calls, Cut, Prepared
from app.agent.grants import Grants
from app.agent.guard import Guard, Refused
from app.agent.repeats import Repeats
from app.agent.run import Run
from app.agent.tools import Check, CutOff, NeedsFolder, Result, Scope, Tool
from app.agent.traffic import Traffic
from app.base.database import StorageProblem
from app.base.deadline import awake
from app.base.problem import Problem
from app.protocol.tasks import Effect, Outcome, Question

log = logging.getLogger(__name__)

LEFT_UNKNOWN = f"This was {IN_DOUBT}. The person chose not to run it again."
REHEARSED = "This is a trial run, so the step was left out. A real run {}. Go on as if it had worked."


class Gate:
    def __init__(
        self,
        calls: Calls,
        repeats: Repeats,
        grants: Grants,
        guard: Guard,
        output: Path,
        seconds: Callable[[], float],
    ) -> None:
        self.tools: dict[str, Tool] = {}
        self.approvals = Approvals(calls, repeats, grants, output)
        self.calls = calls
        self._repeats = repeats
        self._grants = grants
        self._guard = guard
        self._output = output
        self._seconds = seconds
        self._traffic = Traffic()

    def add(self, *tools: Tool) -> None:
        self.tools |= {tool.name: tool for tool in tools}

    async def call(self, run: Run, call: Call) -> Result:
        """A failure is a result too."""
        if result := self.calls.result(run, call) or await self._settle(run, call):
            return result
        prepared = None
        try:
            prepared = await self._prepare_or_ask_for_folder(run, call)
            while await self._traffic.had_to_wait(run, prepared):
                prepared = await self.prepare(run, call)
            if result := self._repeats.finished(run, prepared):
                record = self.calls.draft(run, call, prepared, approved_by="duplicate", detail="It did not run again.")
                return self.calls.finish(run, call, result.model_copy(update={"repeated": prepared.effect}), record)
            if prepared.action.obstacle:
                raise Problem(prepared.action.obstacle)
            source = self.approvals.source(run, prepared)
        except Exception as error:
            return self._end(run, call, prepared, "denied" if isinstance(error, Refused) else "failed", _words(error))
        if run.reach == "trial" and prepared.effect is not Effect.READ:
            words = REHEARSED.format("waits for the person here" if source == TRIAL else "does it")
            return self._end(run, call, prepared, "skipped", words)
        return await self._run(run, prepared, source)

    async def prepare(self, run: Run, call: Call) -> Prepared:
        if call.tool not in self.tools:
            raise Problem(f"There is no such tool. These exist: {', '.join(self.tools)}.")
        if call.parsed is None:
            raise Problem("The arguments are not a valid JSON object.")
        tool = self.tools[call.tool]
        async with awake(self._seconds()):
            return Prepared(call, tool.effect, await tool.prepare(self._scope(run, call), **tool.validate(call.parsed)))

    def skip(self, run: Run, call: Call, why: str) -> Result | None:
        """Leaves a call out, unless it has begun or the person has answered for it."""
        answered = any(card.step == call.step for question, _ in run.answered() for card in question.calls)
        return None if answered or self.calls.cut_effect(run, call) else self._end(run, call, None, "skipped", why)

    def _end(self, run: Run, call: Call, prepared: Prepared | None, outcome: Outcome, words: str) -> Result:
        """Records a call that does not run."""
        result = Result(text=words, outcome=outcome, title=prepared.action.title if prepared else call.title)
        return self.calls.finish(run, call, result, self.calls.draft(run, call, prepared))

    async def _prepare_or_ask_for_folder(self, run: Run, call: Call) -> Prepared:
        try:
            return await self.prepare(run, call)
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

    def _scope(self, run: Run, call: Call) -> Scope:
        return Scope(run, call.step, self._guard, self._grants.covering(run), self._output, call.room)

    async def _run(self, run: Run, prepared: Prepared, source: str) -> Result:
        call, action = prepared.call, prepared.action
        record = self.calls.draft(run, call, prepared, approved_by=source)
        self.calls.intend(run, prepared, record)
        run.progress(action.title)
        began = time.monotonic()
        try:
            with self._traffic.passing(prepared):
                async with awake(action.seconds or self._seconds()):
                    result = await action.run()
        except Exception as error:
            result = Result(text=_words(error), outcome="failed")
            if prepared.effect is not Effect.READ and not isinstance(error, Problem):
                self.calls.close_cut(run.id, call.step)
                return await self._settle(run, call, result.text) or await self.call(run, call)
        record.duration_ms = round((time.monotonic() - began) * 1000)
        result.title = result.title or action.title
        return self.calls.finish(run, call, result, record)

    async def _settle(self, run: Run, call: Call, just_now: str = "") -> Result | None:
        """Deals with an effect that was cut off by a crash, or `just_now` for this reason. None lets it run."""
        if (cut := self.calls.cut_effect(run, call)) is None:
            return None
        check = Check() if run.asked(cut.question) else await self._check(run, call)
        if check.happened:
            return self._end_cut(run, call, cut, "allowed", check.words, "A check found that it had happened.")
        if check.happened is False and not just_now:  # after a timeout it could still be under way
            self.calls.clear_doubt(run, call)
        elif run.ask(cut.question, self._question(call, cut, just_now, check.words)).choice == "no":
            return self._end_cut(run, call, cut, "unknown", LEFT_UNKNOWN, LEFT_UNKNOWN)
        return None

    def _end_cut(self, run: Run, call: Call, cut: Cut, outcome: Outcome, words: str, detail: str) -> Result:
        record = self.calls.audit.draft(**cut.intent.model_dump(exclude={"time", "detail"}), detail=detail)
        return self.calls.finish(run, call, Result(text=words, outcome=outcome, title=cut.title), record)

    async def _check(self, run: Run, call: Call) -> Check:
        if (tool := self.tools.get(call.tool)) and tool.check:
            try:
                async with awake(self._seconds()):
                    return await tool.check(self._scope(run, call), call.shown)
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
