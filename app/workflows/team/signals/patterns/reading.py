"""A capable model reads the messages part by part, oldest first, and knows the patterns so far."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from pydantic import BaseModel

from app.agent.context import Budget
from app.agent.likeness import alike, nearest
from app.agent.passages import cut, fenced, tokens
from app.agent.shapes import object_in
from app.base.language import tr
from app.base.prompts import prompt
from app.models.model import Model, Overflow, Prompt
from app.protocol.messages import Message
from app.protocol.profile import SORTS, Pattern, Sort
from app.workflows.asking import Asking
from app.workflows.parts import grouped
from app.workflows.team.signals.patterns.merging import Finding, Merge
from app.workflows.team.signals.patterns.remarks import Remark

LARGEST_PART_TOKENS = 12_000


class Noticed(BaseModel):
    sort: Sort
    text: str
    messages: list[int]
    same: int | None
    replaces: int | None


class Answer(BaseModel):
    patterns: list[Noticed]


def room_of(model: Model) -> int:
    """The tokens that one call has for messages and known patterns."""
    return min(Budget.of(model).prompt - tokens(prompt("patterns")) - 200, LARGEST_PART_TOKENS)


@dataclass(frozen=True)
class Reading:
    ask: Asking
    merge: Merge
    room: int

    async def read(self, said: Sequence[Remark]) -> list[Remark]:
        """Gives the messages of which the model made nothing usable."""
        parts, left = grouped(said, self.room * 2 // 3, lambda each: each.size), list[Remark]()
        for number, part in enumerate(parts):
            doing = tr("Looking for patterns, {value}% read", value=100 * number // len(parts))
            left += await self._halving(f"part{number + 1}", part, doing)
        return left

    async def _halving(self, step: str, part: list[Remark], doing: str) -> list[Remark]:
        run, overflow = self.ask.run, f"{self.ask.step}/{step}/overflow"
        if run.recorded(overflow) is None:
            try:
                return await self._part(step, part, doing)
            except Overflow:
                if len(part) == 1:
                    raise
                run.value(overflow, str)
        half = len(part) // 2
        first = await self._halving(f"{step}a", part[:half], doing)
        return first + await self._halving(f"{step}b", part[half:], doing)

    async def _part(self, step: str, part: list[Remark], doing: str) -> list[Remark]:
        """What went wrong is asked for once more."""
        listed, lines = self._known(part)
        shown = "\n".join(f"{at}. [{_when(each)}] {each.text}" for at, each in enumerate(part, 1))
        request = prompt("patterns-text", known=fenced("\n".join(lines)) or "None yet.", messages=fenced(shown))
        found = _findings(await self._ask(step, request, doing), part, listed)
        faults = [f"“{each.text}”: {fault}" for each in found or () if (fault := self.merge.fault(each))]
        if found is None or faults:
            if found is None:
                self.ask.route.step_up(f"{self.ask.step}/{step}", tr("the answer could not be used"))
            mistake = cut(" ".join(faults), 150) or "It was not JSON of that form."
            again = prompt("patterns-again", request=request, mistake=mistake)
            if (second := _findings(await self._ask(f"{step}/again", again, doing), part, listed)) is not None:
                cited = {remark for each in second for remark in each.sources}  # it may give only what it has mended
                found = [each for each in found or () if cited.isdisjoint(each.sources)] + second
        for finding in found or ():
            self.merge.take(finding)
        return part if found is None else []

    def _known(self, part: list[Remark]) -> tuple[list[Pattern], list[str]]:
        """Where not all fit, those that this part speaks of."""
        known = [*self.merge.known(), *(("unwanted", each) for each in self.merge.profile.dropped)]
        room, listed, lines = self.room // 4, list[Pattern](), list[str]()
        for _, (sort, pattern) in nearest(" ".join(each.text for each in part), known, lambda each: each[1].text):
            line = f"{len(listed) + 1}. ({sort}) {pattern.text}"
            if (room := room - tokens(line) - 1) < 0:
                break
            listed.append(pattern)
            lines.append(line)
        return listed, lines

    async def _ask(self, step: str, request: str, doing: str) -> str:
        messages = [Message(role="system", text=prompt("patterns")), Message(role="user", text=request)]
        made = Prompt(messages, shape=Answer.model_json_schema(), cache_key=self.ask.run.id)
        if (reply := await self.ask(step, made, doing)).cut:
            raise Overflow(tr("The model's answer was cut short. Allow it longer answers, or choose another model."))
        return reply.text


def _when(remark: Remark) -> str:
    return f"{remark.days[-1]}" + f", written {len(remark.days)} times" * (len(remark.days) > 1)


def _findings(reply: str, part: list[Remark], listed: list[Pattern]) -> list[Finding] | None:
    """A pattern counts only with a message that was shown."""
    noticed = object_in(reply, "patterns").get("patterns")
    if not isinstance(noticed, list):
        return None
    found = []
    for each in (each for each in noticed if isinstance(each, dict)):
        sources = [part[at] for at in _numbers(each.get("messages"), len(part))]
        sort = next((it for it in SORTS if str(each.get("sort")).casefold().startswith(it[:6])), None)
        same, old = (_named(each.get(member), listed) for member in ("same", "replaces"))
        if sources and (sort or same or old) and isinstance(text := each.get("text") or "", str):
            if same and same is old and text and not alike(text, same.text):  # it cannot be both
                same = None
            found.append(Finding(sort or "conventions", text, sources, same, old, shown=part))
    return found if found or not noticed else None


def _named(given: Any, listed: list[Pattern]) -> Pattern | None:
    """Not by a figure within a pattern's words, which a model may give in place of its number."""
    numbers = [] if re.search(r"[^\W\d]", str(given)) else _numbers(given, len(listed))
    return listed[numbers[0]] if numbers else None


def _numbers(given: Any, most: int) -> list[int]:
    """Counted from 0, however the model has written them. Some write -1 for none."""
    numbers = map(int, re.findall(r"(?:(?<!\d)-)?\d{1,9}", str(given)))
    return [each - 1 for each in dict.fromkeys(numbers) if 0 < each <= most]
