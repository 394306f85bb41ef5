"""An effect that was cut off: it is looked for, and where that cannot tell, the person is asked."""

import json
from dataclasses import dataclass

from app.agent.calls import IN_DOUBT, Call, Calls, Cut
from app.agent.failures import words_for
from app.agent.preparing import Preparing
from app.agent.run import Run
from app.agent.tools import Check, Result
from app.base.deadline import awake
from app.base.language import tr
from app.protocol.tasks import Outcome, Question

LEFT_UNKNOWN = "This was cut off, so it may or may not have happened. The person chose not to run it again."


@dataclass(frozen=True)
class Doubts:
    calls: Calls
    preparing: Preparing

    async def settle(self, run: Run, call: Call, just_now: str = "") -> Result | None:
        """Deals with an effect that was cut off by a crash, or `just_now` for this reason. None lets it run."""
        if (cut := self.calls.cut_effect(run, call)) is None:
            return None
        self.calls.close_cut(run.id, call.step)
        check = await self._check(run, call, cut)
        if check.happened:
            return self._end(run, call, cut, "allowed", check, tr("A check found that it had happened."))
        if check.happened is False and not just_now:  # after a timeout it could still be under way
            self.calls.clear_doubt(run, call)
        elif run.ask(cut.question, self._question(call, cut, just_now, check.words)).choice == "no":
            return self._end(run, call, cut, "unknown", Check(words=LEFT_UNKNOWN), LEFT_UNKNOWN)
        return None

    def _end(self, run: Run, call: Call, cut: Cut, outcome: Outcome, found: Check, detail: str) -> Result:
        record = self.calls.audit.draft(**cut.intent.model_dump(exclude={"time", "detail"}), detail=detail)
        result = Result(text=found.words, outcome=outcome, title=cut.title, files=list(found.files))
        return self.calls.finish(run, call, result, record)

    async def _check(self, run: Run, call: Call, cut: Cut) -> Check:
        asked = run.asked(cut.question)
        if call.look:  # once more after the answer, since it may have arrived while the person was being asked
            return await call.look(f"{cut.question}/look{1 + asked}")
        if not asked and (tool := self.preparing.tools.own(call.tool)) and tool.check:
            try:
                async with awake(self.preparing.seconds()):
                    return await tool.check(self.preparing.scope(run, call), call.shown)
            except Exception as error:
                return Check(words=tr("It could not be checked. {error}", error=words_for(error)))
        return Check()

    def _question(self, call: Call, cut: Cut, *known: str) -> Question:
        card = self.calls.card(call, None)
        card.title, card.effect = (call.look and call.doing) or cut.title, cut.intent.effect
        card.reason = IN_DOUBT
        details = [*filter(None, known)] or [json.dumps(card.arguments, ensure_ascii=False)]
        # A recipe's own words say what to look for, and where.
        card.preview = "\n".join([*(() if call.look else cut.intent.targets), *details])
        return Question(kind="unknown", reason=f"{card.title}: {card.reason}", calls=[card], choices=["once", "no"])
