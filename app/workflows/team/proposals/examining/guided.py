"""For a model that cannot be left to itself. It sorts each passage, points at a line, and words one short title.

The path, the quotation and the rest of the proposal come from the code. Each kind of call is made for all passages in
a row, so that its examples are read once.
"""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from app.agent.examples import lesson
from app.agent.likeness import figures, words
from app.agent.passages import cut, is_chinese
from app.agent.shapes import object_in
from app.base.language import tr
from app.base.prompts import prompt
from app.models.model import odds_in
from app.protocol.messages import Message
from app.protocol.proposals import ANYTHING
from app.workflows.asking import shape_of
from app.workflows.team.proposals.examining.desk import Desk, Passage
from app.workflows.team.proposals.examining.drafts import LONGEST_QUOTE, Unfit
from app.workflows.team.proposals.store import Draft

FAULTS = {
    "unfinished": ("Something here seems unfinished.", "这里似乎还有未完成的内容。"),
    "outdated": ("Something here seems out of date.", "这里的内容似乎已经过时。"),
    "wrong": ("Something here seems to be a mistake.", "这里似乎有错误。"),
}
ASKED = ("This seems to be what the agent was asked to look for.", "这似乎正是要查找的内容。")
SURE = 0.6
"""The odds from which a passage is taken to need work."""
CUE = re.compile(
    r"\b(?:TODO|FIXME|TBD|TBC|XXX+)\b|\?\?\?|(?i:lorem ipsum|\[(?:insert|add|placeholder)\b[^\]\n]*\])"
    r"|#(?:REF!|DIV/0!|VALUE!|NAME\?)|待定|待补充|待确认|待完善"
)
"""What people and programs leave behind where work is missing. The model overlooks these, so one is enough."""
SENTENCE_END = re.compile(r"\n|(?<=[.!?])\s+(?=[A-Z])|(?<=[。！？])")
MOST_LINES, SHORTEST_LINE, TITLE_LETTERS, TITLE_TOKENS = 30, 4, 80, 28


@dataclass(frozen=True)
class Suspect:
    step: str
    passage: Passage
    odds: float
    why: tuple[str, str]
    """In English and in Chinese."""


async def examine_guided(desk: Desk, passages: Sequence[Passage]) -> list[Passage]:
    """Gives the passages that are done with. A suspect for which there is no room comes up again."""
    done, suspects = list[Passage](), list[Suspect]()
    for at, passage in enumerate(passages):
        desk.errand.doing = tr("Examining, {value}% read", value=100 * at // len(passages))
        if (suspect := await _sorted(desk, f"sort{at}", passage)) is None:
            break
        if suspect.odds >= SURE:
            suspects.append(suspect)
        else:
            done.append(passage)
    desk.errand.doing = tr("Wording the proposals")
    for suspect in sorted(suspects, key=lambda each: -each.odds):
        if desk.sieve.is_full or not await _propose(desk, suspect):
            break
        done.append(suspect.passage)
    return done


async def _sorted(desk: Desk, step: str, passage: Passage) -> Suspect | None:
    if desk.focus == ANYTHING:
        choices, messages = ("fine", *FAULTS), lesson("examine-sort", f"Today: {desk.today}\n{passage.text}")
    else:
        choices, messages = ("no", "yes"), lesson("examine-focus", f"Wanted: {desk.focus}\n{passage.text}")
    if (reply := await desk.errand.ask(step, messages, choices=choices)) is None:
        return None
    odds = odds_in(reply, choices)
    if desk.focus != ANYTHING:
        return Suspect(step, passage, odds["yes"], ASKED)
    odds["unfinished"] += SURE * bool(CUE.search(passage.text))
    return Suspect(step, passage, sum(odds[each] for each in FAULTS), FAULTS[max(FAULTS, key=odds.__getitem__)])


async def _propose(desk: Desk, suspect: Suspect) -> bool:
    """Says whether the passage is done with, which takes room for its proposals and a model that answers."""
    lines = [line for each in SENTENCE_END.split(suspect.passage.text) if (line := " ".join(each.split()))]
    lines = [each for each in lines if SHORTEST_LINE <= len(each) <= LONGEST_QUOTE]
    chosen = [each for each in lines if CUE.search(each)] if suspect.why == FAULTS["unfinished"] else []
    if lines and not chosen:
        if (pointed := await _pointed(desk, suspect, lines[:MOST_LINES])) is None:
            return False
        chosen = [pointed] * bool(pointed)
    for at, line in enumerate(chosen):
        why, paths = suspect.why[is_chinese(line)], [suspect.passage.spot.path]
        draft = Draft(title="", text=why, paths=paths, quote=line)
        if not desk.sieve.is_new(draft):
            continue
        if desk.sieve.is_full or not await _worded(desk, f"{suspect.step}/title{at}", draft):
            return False
    return True


async def _worded(desk: Desk, step: str, draft: Draft) -> bool:
    """Says whether the model has answered. A title that is not true to the line gives way to the line itself."""
    sieve, why, line = desk.sieve, draft.text, draft.quote
    messages = lesson("examine-title", f"{why}\n{line}", in_its_language=True)
    shape = shape_of(title={"type": "string", "maxLength": TITLE_LETTERS})
    if (reply := await desk.errand.ask(step, messages, shape=shape, last=True)) is None:
        return False
    title = str(object_in(reply.text, "title").get("title", ""))
    true = words(title) & words(line) and figures(title) <= figures(line)
    plain = ("检查“{}”" if is_chinese(line) else "Look at “{}”").format(cut(line, TITLE_TOKENS))
    for wording in [*[title] * bool(true), plain]:
        with suppress(Unfit):
            await sieve.offer(draft.model_copy(update={"title": wording}))
            return True
    sieve.unfit += 1
    return True


async def _pointed(desk: Desk, suspect: Suspect, lines: Sequence[str]) -> str | None:
    """Empty if the model points at none."""
    if len(lines) == 1:
        return lines[0]
    listed = "\n".join(f"{number}. {line}" for number, line in enumerate(lines, 1))
    wanted = desk.focus if suspect.why == ASKED else suspect.why[0]
    messages = [Message(role="user", text=prompt("examine-line", lines=listed, wanted=wanted, today=desk.today))]
    shape = shape_of(line={"enum": list(range(len(lines) + 1))})
    if (reply := await desk.errand.ask(f"{suspect.step}/line", messages, shape=shape, last=True)) is None:
        return None
    number = object_in(reply.text, "line").get("line")
    return lines[number - 1] if isinstance(number, int) and 0 < number <= len(lines) else ""
