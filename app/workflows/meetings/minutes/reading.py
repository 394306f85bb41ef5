"""A capable model reads the transcript part by part, and knows what it has found so far."""

import asyncio
from collections.abc import Sequence
from dataclasses import dataclass

from app.agent.agent import Agent
from app.agent.context import Budget
from app.agent.passages import cut, fenced, terms, tokens
from app.agent.route import Route
from app.agent.run import Run
from app.base.language import tr
from app.base.problem import Problem
from app.base.prompts import prompt
from app.models.model import Model, Overflow, Prompt
from app.protocol.messages import Message
from app.protocol.minutes import ActionItem, Decision
from app.workflows.meetings.minutes import speech
from app.workflows.meetings.minutes.answers import Answer, Claim, Unusable, answer_in
from app.workflows.meetings.minutes.findings import Findings
from app.workflows.meetings.minutes.quotes import Quote
from app.workflows.meetings.minutes.speech import Sentence

LARGEST_PART_TOKENS = 12_000
"""Models overlook more in a longer one."""
SMALLEST_PART_TOKENS = 300
"""What goes with a smaller part, such as the words before it, is as much as for this."""


def room_of(model: Model) -> int:
    """The tokens that one call has for the transcript and what goes with it."""
    return min(Budget.of(model).prompt - tokens(prompt("minutes")) - 200, LARGEST_PART_TOKENS * 3 // 2)


@dataclass(frozen=True)
class Reading:
    agent: Agent
    run: Run
    route: Route
    said: Sequence[Sentence]
    findings: Findings

    async def read(self, step: str, stretch: range, room: int) -> None:
        """A part whose request or answer turns out too long is read again in halves, down to one sentence.

        Where the work is handed out, the answer is several times as long as the part.
        """
        size = max(1, room * 2 // 3)
        parts = await asyncio.to_thread(speech.parts, self.said[stretch.start : stretch.stop], size)
        for number, part in enumerate(parts, 1):
            name, part = f"{step}/part{number}", stretch[part.start : part.stop]
            if self.run.recorded(f"{name}/overflow") is None:
                try:
                    await self._part(name, part, max(SMALLEST_PART_TOKENS, size))
                    continue
                except Overflow:
                    if len(part) == 1:
                        raise
                    self.run.value(f"{name}/overflow", str)
            await self.read(name, part, self._size(part) * 4 // 5)

    async def _part(self, step: str, part: range, size: int) -> None:
        """One that went wrong is asked for once more, and what is true in either answer counts."""
        shown = self.said[speech.lead_in(self.said, part.start, size // 8) : part.stop]
        lines = range(shown[0].line, shown[-1].line + 1)
        request, listed = await asyncio.to_thread(self._request, shown, size)
        doing = tr("Making the minutes, {value}% read", value=100 * part.start // len(self.said))
        answers: list[Answer] = []
        try:
            answers.append(await self._ask(step, request, doing))
            if lost := await asyncio.to_thread(self._unproven, answers[0], lines):
                raise Unusable(f"These quotes are not in the transcript: {cut(' | '.join(lost), 100)}")
        except Unusable as mistake:
            if not answers:
                self.route.step_up(step, tr("the answer could not be used"))
            try:
                again = prompt("minutes-again", request=request, mistake=mistake)
                answers.append(await self._ask(f"{step}/again", again, doing))
            except Unusable as second:
                if not answers:
                    raise Problem(
                        tr("The model gave no minutes that can be used. {second} Try another model.", second=second)
                    ) from None
        for answer in answers:
            await asyncio.to_thread(self._take, answer, lines, listed)

    def _request(self, shown: Sequence[Sentence], size: int) -> tuple[str, set[int]]:
        """With the numbers of the items that it lists."""
        text, names = speech.written(shown), self.findings.names
        here = [*(each.speaker for each in shown if each.speaker), *(it for each in names.called(text) for it in each)]
        people = cut("; ".join(dict.fromkeys([*here, *names.all])), size // 8)
        listed = self._found(set(terms(text)), size // 4)
        found = fenced("\n".join(line for _, line in sorted(listed.items()))) or "nothing"
        request = prompt("minutes-text", participants=fenced(people) or "not known", found=found, text=fenced(text))
        return request, set(listed)

    def _found(self, spoken_of: set[str], room: int) -> dict[int, str]:
        """Where not all fits, what this part speaks of comes first."""
        found, listed = self.findings.found, {}
        shares = {number: len(each.terms & spoken_of) / (len(each.terms) or 1) for number, each in found.items()}
        for number in sorted(found, key=lambda at: (shares[at], at), reverse=True):
            item = found[number].item
            kind = f"action of {item.owner or 'nobody'}" if isinstance(item, ActionItem) else "decision"
            if (room := room - tokens(line := f"{number}. ({kind}) {item.text}") - 1) < 0:
                break
            listed[number] = line
        return listed

    async def _ask(self, step: str, request: str, doing: str) -> Answer:
        async def make(_: Model) -> Prompt:
            messages = [Message(role="system", text=prompt("minutes")), Message(role="user", text=request)]
            return Prompt(messages, shape=Answer.model_json_schema(), cache_key=self.run.id)

        reply = await self.agent.reply(self.run, step, self.route, make, doing, shown=False)
        if reply.cut:
            raise Overflow(tr("The model's answer was cut short. Allow it longer answers, or choose another model."))
        return answer_in(reply.text)

    def _take(self, answer: Answer, lines: range, listed: set[int]) -> None:
        """An earlier item gives way to one new one at most, and by its number only if the model was shown that."""
        findings, earlier = self.findings, set(self.findings.found)
        for claim in answer.withdrawn:
            if claim.replaces in listed and self._quote(claim, lines):
                findings.withdraw(claim.replaces)
        for kind, claims in ((Decision, answer.decisions), (ActionItem, answer.actions)):
            quoted = [(claim, self._quote(claim, lines)) for claim in claims]
            others = [quote for claim, quote in quoted if quote and claim.due]
            for claim, quote in quoted:
                if not quote:
                    findings.unproven.append(claim.text or claim.quote)
                    continue
                replaces = claim.replaces if claim.replaces in listed and claim.replaces in earlier else None
                replaces = replaces or findings.reworded(claim.text, quote, kind, earlier)
                if kind is Decision:
                    earlier.discard(findings.decide(claim.text, quote, replaces))
                else:
                    earlier.discard(findings.assign(claim.text, quote, claim.owner, claim.due, replaces, others))

    def _quote(self, claim: Claim, lines: range) -> Quote | None:
        return self.findings.quotes.find(claim.quote, lines, self.findings.names.meant(claim.owner))

    def _unproven(self, answer: Answer, lines: range) -> list[str]:
        claims = (*answer.decisions, *answer.actions, *answer.withdrawn)
        return [each.quote or each.text for each in claims if not self._quote(each, lines)]

    def _size(self, part: range) -> int:
        return tokens(speech.written(self.said[part.start : part.stop]))
