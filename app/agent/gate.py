"""The gate. Every tool call, whoever makes it, takes this one path:

    prepare → duplicate check → policy → approval → recheck → record intent → run → record result and audit

Asking parks the task. When it goes on, the call is prepared afresh, and the answer counts only if the fingerprint
is still the one on the card: that is the recheck.
"""

import logging
import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NoReturn

from app.agent import policy
from app.agent.calls import Call, Calls, Prepared
from app.agent.grants import Grants
from app.agent.guard import Guard, Refused
from app.agent.run import Run
from app.agent.tools import NeedsFolder, Result, Scope, Tool
from app.base.database import StorageProblem
from app.base.problem import Problem
from app.protocol.grants import FOLDER, Grant
from app.protocol.tasks import Effect, Outcome, Question

log = logging.getLogger(__name__)

SAID_NO = "The person said no. Do not try this again, or in another way."
LEFT_UNKNOWN = "This was cut off, so it may or may not have happened. The person chose not to run it again."


class Gate:
    def __init__(self, tools: Sequence[Tool], calls: Calls, grants: Grants, guard: Guard, output: Path) -> None:
        self.tools = {tool.name: tool for tool in tools}
        self._calls = calls
        self._grants = grants
        self._guard = guard
        self._output = output

    async def call(self, run: Run, call: Call, later: Sequence[Call] = ()) -> Result:
        """`later` are the other calls of the round, which share this one's card. A failure is a result too."""
        if result := self._calls.result(run, call):
            return result
        if (cut := self._calls.cut_effect(run, call)) and run.ask(*cut).choice == "no":
            return self._end(run, call, None, "unknown", LEFT_UNKNOWN)
        prepared = None
        try:
            prepared = await self._prepare_or_ask_for_folder(run, call)
            if result := self._calls.duplicate(run, prepared):
                record = self._calls.draft(run, call, prepared, approved_by="duplicate", detail="It did not run again.")
                return self._calls.finish(run, call, result, record)
            source = (
                self._policy(run, prepared) or self._approval(run, prepared) or await self._ask(run, prepared, later)
            )
        except Exception as error:
            return self._end(run, call, prepared, "denied" if isinstance(error, Refused) else "failed", _words(error))
        return await self._run(run, prepared, source) or await self.call(run, call, later)

    async def _prepare_or_ask_for_folder(self, run: Run, call: Call) -> Prepared:
        try:
            return await self._prepare(run, call)
        except NeedsFolder as error:
            reason = "Which folder do you mean? Deskhand may then read and change its files in this conversation."
            question = Question(
                kind="folder", reason=reason, calls=[self._calls.card(call, None)], choices=["once", "no"]
            )
            run.ask(f"{call.step}/folder", question)  # a folder that is chosen is granted, and then none is needed
            raise Refused(str(error)) from None

    async def _prepare(self, run: Run, call: Call) -> Prepared:
        if call.tool not in self.tools:
            raise Problem(f"There is no such tool. These exist: {', '.join(self.tools)}.")
        if call.parsed is None:
            raise Problem("The arguments are not a valid JSON object.")
        tool = self.tools[call.tool]
        scope = Scope(run, call.step, self._guard, self._covering(run), self._output, call.room)
        return Prepared(call, tool.effect, await tool.prepare(scope, **tool.validate(call.parsed)))

    def _covering(self, run: Run) -> list[Grant]:
        return self._grants.covering(run.id, run.conversation)

    def _policy(self, run: Run, prepared: Prepared) -> str | None:
        output = Grant(allows=FOLDER, target=str(self._output.resolve()), source="Deskhand's own folder")
        grants = [*self._covering(run), output]
        return policy.allowed_by(prepared.call.tool, prepared.effect, prepared.action.targets, grants, run.marks)

    def _approval(self, run: Run, prepared: Prepared) -> str | None:
        for question, answer in run.answered():
            for card in question.calls:
                if question.kind == "approval" and card.step == prepared.call.step:
                    if answer.choice == "no":
                        raise Refused(SAID_NO)
                    if card.fingerprint == prepared.fingerprint:
                        return "approved once"
        return None

    async def _ask(self, run: Run, prepared: Prepared, later: Sequence[Call]) -> NoReturn:
        batch = [prepared]
        for call in later:
            with suppress(Exception):  # that call fails when its own turn comes
                other = await self._prepare(run, call)
                if not (self._policy(run, other) or self._approval(run, other)):
                    batch.append(other)
        cards = [self._calls.card(each.call, each) for each in batch]
        reason = " ".join(f"{card.title}: {card.reason}" for card in cards)
        question = Question(kind="approval", reason=reason, calls=cards, choices=policy.choices(cards))
        run.ask(f"{prepared.call.step}/{prepared.fingerprint}", question)
        raise AssertionError("an answered card is found before it is asked again")

    async def _run(self, run: Run, prepared: Prepared, source: str) -> Result | None:
        """Gives None where the outcome is unknown."""
        record = self._calls.draft(run, prepared.call, prepared, approved_by=source)
        self._calls.intend(run, prepared, record)
        run.progress(prepared.action.title)
        began = time.monotonic()
        try:
            result = await prepared.action.run()
        except Exception as error:
            result = Result(text=_words(error), outcome="failed")
            if prepared.effect is not Effect.READ and not isinstance(error, Problem):
                self._calls.close_cut(run.id)
                return None
        record.duration_ms = round((time.monotonic() - began) * 1000)
        result.title = result.title or prepared.action.title
        return self._calls.finish(run, prepared.call, result, record)

    def _end(self, run: Run, call: Call, prepared: Prepared | None, outcome: Outcome, words: str) -> Result:
        """Records a call that does not run."""
        result = Result(text=words, outcome=outcome, title=prepared.action.title if prepared else call.title)
        return self._calls.finish(run, call, result, self._calls.draft(run, call, prepared))


def _words(error: Exception) -> str:
    if isinstance(error, StorageProblem):
        raise error
    if isinstance(error, Problem):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        return f"{error.strerror}: {error.filename}" if error.filename else error.strerror
    log.error("A tool failed", exc_info=error)
    return f"The tool failed unexpectedly ({type(error).__name__})."
