"""The built-in model sorts one remark at a time, and then words the few that matter.

Asked for a list, a small model fills it with whatever was discussed. It does well with closed choices, so the quote
is the remark itself, and the owner and the deadline are picked among those that the remark offers.
"""

import asyncio
import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from jsonschema import Draft202012Validator

from app.agent.examples import lesson
from app.agent.likeness import reworded
from app.agent.passages import terms, tokens
from app.base.language import tr
from app.models.model import Prompt, odds_in
from app.workflows.asking import Asking, shape_of
from app.workflows.meetings import dues
from app.workflows.meetings.minutes import cues, remarks
from app.workflows.meetings.minutes.findings import Findings
from app.workflows.meetings.minutes.quotes import Quote
from app.workflows.meetings.minutes.speech import Sentence, lead_in, written

SORTS = ("task", "decision", "idea", "now", "other")
LEAD_IN_TOKENS = 60
SHORT_TOKENS = 25
TAKEN_UP_WITHIN = 5
"""Remarks, from a proposal or a request to the answer."""
LEAST_ODDS = 0.02
MOST_NEW_WORDS = 2
MOST_TASKS = 4
LONGEST_TEXT = 160
SELECTED = (
    "For speed, the built-in model read the {} of {} remarks that speak of plans, requests, dates or people, "
    "or close the meeting. A provider's model reads all of it."
)


@dataclass
class Job:
    at: int
    text: str
    owner: str | None
    due: str


@dataclass(frozen=True)
class Sifting:
    ask: Asking
    said: Sequence[Sentence]
    """As remarks."""
    findings: Findings

    async def sift(self) -> list[str]:
        """Gives its notes. Each kind of call is made for all remarks in a row, so that its examples are read once."""
        worded = await asyncio.to_thread(remarks.saying_something, self.said)
        chosen = await asyncio.to_thread(remarks.likely, self.said, worded, self.findings.names)
        end, tasks, settling = remarks.closing(worded), dict[int, float](), dict[int, float]()
        for done, at in enumerate(chosen):
            doing, text = tr("Making the minutes, {value}% read", value=100 * done // len(chosen)), self.said[at].shown
            asked = lesson("minutes-sort", written([self.said[at]]))
            odds = odds_in(await self.ask(f"sort{at}", Prompt(asked, choices=SORTS), doing), SORTS)
            settling[at] = 0 if cues.UNDECIDED.search(text) else odds["decision"]
            if odds["task"] < odds["decision"] and remarks.is_decision(text, odds["decision"]):
                self._decide(at, settling)
                settling.clear()
            elif remarks.is_task(text, odds["task"], at >= end) and not (at - 1 in tasks and self._accepts(at)):
                tasks[at] = odds["task"]
        jobs: list[Job] = []
        for done, at in enumerate(tasks, 1):
            found = await self._jobs(
                at, tasks[at], tr("Writing down action {done} of {count}", done=done, count=len(tasks))
            )
            if jobs and found and self._takes_up(found[0], jobs[-1]):
                jobs[-1].owner, jobs[-1].due, jobs[-1].at = found[0].owner, found[0].due or jobs[-1].due, at
            else:
                jobs += found
        for job in jobs:
            self.findings.assign(job.text, self._quote(job.at), job.owner, job.due)
        return [SELECTED.format(len(chosen), len(worded))] if len(chosen) < len(worded) else []

    async def _jobs(self, at: int, odds: float, doing: str) -> list[Job]:
        remark, owners = self.said[at].shown, self._owners(at)
        most = min(MOST_TASKS, len(cues.CLAUSE.findall(remark)) + 1)
        task = shape_of(who={"enum": [*owners, None]}, task=_TEXT)
        found = await self._worded(at, {"type": "array", "items": task, "minItems": 1, "maxItems": most}, doing)
        kept: list[tuple[str, str | None]] = []
        said, used = set(terms(remark)), set[str]()
        for each in found or ():
            own = set(terms(each["task"]))
            further = (own & said) - used and len(own & said) > len(own) / 2  # from other words of the remark itself
            if self._is_about(each["task"], at) and (further or not kept):
                kept.append((each["task"], each["who"]))
                used |= own
        if not kept and (owners or odds >= remarks.SURE):  # otherwise nothing shows that it is a task
            kept = [(self._tidied(at), owners[0] if len(owners) == 1 else None)]
        shared = Counter(term for text, _ in kept for term in set(terms(text)))
        apart = [{term for term in terms(text) if shared[term] == 1} if kept[1:] else None for text, _ in kept]
        return [Job(at, text, owner, self._due(at, own)) for (text, owner), own in zip(kept, apart, strict=True)]

    def _takes_up(self, job: Job, earlier: Job) -> bool:
        """Whether somebody says "I'll do that" of work that was just left open, or "I'll take" of another's."""
        remark = self.said[job.at]
        if not job.owner or job.owner != remark.speaker or job.at - earlier.at > TAKEN_UP_WITHIN:
            return False
        same = sum(len(term) > 3 or not term.isascii() for term in {*terms(job.text)} & {*terms(earlier.text)}) > 1
        pointed = not earlier.owner and self._before(job.at)
        return bool(pointed or (same and cues.TAKES_OVER.search(remark.shown)))

    def _decide(self, at: int, settling: dict[int, float]) -> None:
        """In the speaker's words, since the model's would add to what was settled."""
        if cues.CONFIRMS.search(self.said[at].shown):
            before = [each for each in range(at - TAKEN_UP_WITHIN, at) if settling.get(each, 0) >= LEAST_ODDS]
            at = max(before, key=settling.__getitem__, default=at)
        self.findings.decide(self._tidied(at), self._quote(at))

    def _tidied(self, at: int) -> str:
        text = cues.OPENING.sub("", self.said[at].shown)
        return text[:1].upper() + text[1:]

    async def _worded(self, at: int, shape: dict[str, Any], doing: str) -> Any:
        text = "\n".join(filter(None, [self._before(at), f">> {written([self.said[at]])}", self._answer(at)]))
        for deadline in dues.deadlines(text):  # it would reword them, and not always rightly
            text = re.sub(f" ?{re.escape(deadline)}", "", text)
        reply = await self.ask(
            f"task{at}", Prompt(lesson("minutes-task", text, in_its_language=True), (), 250, shape=shape), doing
        )
        try:
            found = json.loads(reply.text)
        except ValueError:
            return None
        return found if Draft202012Validator(shape).is_valid(found) else None

    def _before(self, at: int) -> str:
        """Only where the remark needs it, since the model mixes in whatever it is shown."""
        remark = self.said[at].shown
        needed = tokens(remark) <= SHORT_TOKENS and cues.POINTS_BACK.search(remark)
        return written(self.said[max(at - 1, lead_in(self.said, at, LEAD_IN_TOKENS)) : at]) if needed else ""

    def _answer(self, at: int) -> str:
        return written([self.said[at + 1]]) if self._accepts(at + 1) else ""

    def _is_about(self, text: str, at: int) -> bool:
        """Whether the model has kept to what was said, in its words and figures. If not, the remark stands."""
        own, said = reworded(text), reworded(f"{self._before(at)} {written([self.said[at]])} {self._answer(at)}")
        added, remark = own - said, self.said[at]
        if remark.speaker and remark.speaker in text and not cues.ME.search(remark.shown):
            return False  # it has made the speaker the one who gets the work
        if any(term.isdigit() for term in added) or sum(len(term) > 3 for term in added) > MOST_NEW_WORDS:
            return False
        return len(own & said) >= len(own) / 2 > 0

    def _owners(self, at: int) -> list[str]:
        """Whoever speaks of themselves, is named, or is spoken to and accepts."""
        remark, called = self.said[at], self.findings.names.called(self.said[at].shown)
        owners = [remark.speaker] if cues.ONESELF.search(remark.shown) else []
        unwilling = [each.speaker for each in self.said[at + 1 : at + 2] if cues.RATHER_NOT.search(each.shown)]
        owners += [bearers[0] for bearers in called if len(bearers) == 1 and bearers[0] not in unwilling]
        owners += [self.said[at + 1].speaker] if not owners and self._accepts(at + 1) else []
        return list(dict.fromkeys(filter(None, owners)))

    def _accepts(self, at: int) -> bool:
        """Whether the remark says yes to a request just before it."""
        if not 0 < at < len(self.said) or self.said[at].speaker == self.said[at - 1].speaker:
            return False
        request = self.said[at - 1].shown
        asked = cues.ANOTHER.search(request) or any(
            self.said[at].speaker in it for it in self.findings.names.called(request)
        )
        return bool(asked and cues.YES.search(answer := self.said[at].shown) and not cues.RATHER_NOT.search(answer))

    def _due(self, at: int, own: set[str] | None) -> str:
        """The one deadline of the remark or its answer. Of several tasks, each looks where its `own` words are."""
        texts = [self.said[at].shown, self.said[at + 1].shown if self._accepts(at + 1) else ""]
        if own is not None:
            texts = [max(cues.CLAUSE.split(texts[0]), key=lambda clause: len(own & set(terms(clause))))]
        found = next(filter(None, map(dues.deadlines, reversed(texts))), [])
        return found[0] if len(found) == 1 else ""

    def _quote(self, at: int) -> Quote:
        return Quote(self.said[at].line, self.said[at].said.strip())


_TEXT = {"type": "string", "minLength": 2, "maxLength": LONGEST_TEXT}
