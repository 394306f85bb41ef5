"""A capable model reads the transcript part by part, and knows what it has found so far."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator, ValidationError

from app.agent.agent import Agent
from app.agent.context import Budget
from app.agent.passages import cut, fenced, terms, tokens
from app.agent.route import Route
from app.agent.run import Run
from app.base.problem import Problem
from app.base.prompts import prompt
from app.base.settings import describe
from app.models.model import Model, Overflow, Prompt
from app.protocol.messages import Message
from app.protocol.minutes import ActionItem
from app.protocol.wire import Data
from app.workflows.meetings.minutes import speech
from app.workflows.meetings.minutes.findings import Findings
from app.workflows.meetings.minutes.quotes import Quote
from app.workflows.meetings.minutes.speech import Sentence

LARGEST_PART_TOKENS = 12_000
"""Models overlook more in a longer one."""
SMALLEST_PART_TOKENS = 300
Words = Annotated[str, BeforeValidator(lambda given: given or "")]


class Claim(Data):
    text: Words = ""
    quote: Words = ""
    owner: str | None = None
    due: Words = ""
    replaces: int | None = None


class Answer(Data):
    decisions: list[Claim]
    actions: list[Claim]
    withdrawn: list[Claim] = []

    @property
    def claims(self) -> list[Claim]:
        return [*self.decisions, *self.actions, *self.withdrawn]


class Unusable(Problem):
    """Its text is for the model."""


def room_of(model: Model) -> int:
    """The tokens that one call has for the transcript and what goes with it."""
    return min(Budget.of(model).prompt - tokens(prompt("minutes")) - 150, LARGEST_PART_TOKENS * 3 // 2)


@dataclass(frozen=True)
class Reading:
    agent: Agent
    run: Run
    route: Route
    said: Sequence[Sentence]
    findings: Findings

    async def read(self, step: str, stretch: range, room: int) -> None:
        """A part whose request or answer turns out too long is read again in halves."""
        size = max(SMALLEST_PART_TOKENS, room * 2 // 3)
        for number, part in enumerate(speech.parts(self.said[stretch.start : stretch.stop], size), 1):
            name, part = f"{step}/part{number}", stretch[part.start : part.stop]
            if self.run.recorded(f"{name}/overflow") is None:
                try:
                    await self._part(name, part, size)
                    continue
                except Overflow:
                    if self._size(part) <= SMALLEST_PART_TOKENS:
                        raise
                    self.run.value(f"{name}/overflow", str)
            await self.read(name, part, self._size(part) * 4 // 5)

    async def _part(self, step: str, part: range, size: int) -> None:
        shown = self.said[speech.lead_in(self.said, part.start, size // 8) : part.stop]
        lines = range(shown[0].line, shown[-1].line + 1)
        request = self._request(shown, size)
        doing = f"Making the minutes, {100 * part.start // len(self.said)}% read"
        first: Answer | None = None
        try:
            answer = first = await self._ask(step, request, doing)
            if lost := [each.quote for each in answer.claims if not self._quote(each, lines)]:
                raise Unusable(f"These quotes are not in the transcript: {cut(' | '.join(lost), 100)}")
        except Unusable as mistake:
            if not first:
                self.route.step_up(step, "the answer could not be used")
            try:
                again = prompt("minutes-again", request=request, mistake=mistake)
                answer = await self._ask(f"{step}/again", again, doing)
            except Unusable as second:
                if not first:
                    raise Problem(f"The model gave no minutes that can be used. {second} Try another model.") from None
                answer = first
            if first and self._proven(first, lines) > self._proven(answer, lines):
                answer = first
        self._take(answer, lines)

    def _request(self, shown: Sequence[Sentence], size: int) -> str:
        text, names = speech.written(shown), self.findings.names
        here = [*(each.speaker for each in shown if each.speaker), *(it for each in names.called(text) for it in each)]
        people = cut("; ".join(dict.fromkeys([*here, *names.all])), size // 8)
        return prompt(
            "minutes-text",
            participants=fenced(people) or "not known",
            found=fenced(self._found(set(terms(text)), size // 4)) or "nothing",
            text=fenced(text),
        )

    def _found(self, spoken_of: set[str], room: int) -> str:
        """Where not all fits, what this part speaks of comes first."""
        items, listed = self.findings.items, {}
        own = {number: set(terms(item.text)) for number, item in items.items()}
        for number in sorted(items, key=lambda at: (-len(own[at] & spoken_of) / (len(own[at]) or 1), -at)):
            item = items[number]
            kind = f"action of {item.owner or 'nobody'}" if isinstance(item, ActionItem) else "decision"
            if (room := room - tokens(line := f"{number}. ({kind}) {item.text}") - 1) < 0:
                break
            listed[number] = line
        return "\n".join(line for _, line in sorted(listed.items()))

    async def _ask(self, step: str, request: str, doing: str) -> Answer:
        async def make(_: Model) -> Prompt:
            messages = [Message(role="system", text=prompt("minutes")), Message(role="user", text=request)]
            return Prompt(messages, shape=Answer.model_json_schema(), cache_key=self.run.id)

        reply = await self.agent.reply(self.run, step, self.route, make, doing, shown=False)
        if reply.cut:
            raise Overflow("The model's answer was cut short. Allow it longer answers, or choose another model.")
        try:
            return Answer.model_validate_json(reply.text[reply.text.find("{") : reply.text.rfind("}") + 1])
        except ValidationError as error:
            invalid = error.errors()[0]["type"] == "json_invalid"
            raise Unusable("It is not valid JSON." if invalid else f"{cut(describe(error), 100)}.") from None

    def _take(self, answer: Answer, lines: range) -> None:
        findings = self.findings
        findings.unproven += sum(not self._quote(each, lines) for each in (*answer.decisions, *answer.actions))
        for claim in answer.withdrawn:
            if self._quote(claim, lines):
                findings.items.pop(claim.replaces or 0, None)
        for claim in answer.decisions:
            if quote := self._quote(claim, lines):
                findings.decide(claim.text, quote, claim.replaces)
        for claim in answer.actions:
            if quote := self._quote(claim, lines):
                findings.assign(claim.text, quote, claim.owner, claim.due, claim.replaces)

    def _quote(self, claim: Claim, lines: range) -> Quote | None:
        return self.findings.quotes.find(claim.quote, lines, self.findings.names.meant(claim.owner))

    def _proven(self, answer: Answer, lines: range) -> int:
        return sum(bool(self._quote(each, lines)) for each in answer.claims)

    def _size(self, part: range) -> int:
        return tokens(speech.written(self.said[part.start : part.stop]))
