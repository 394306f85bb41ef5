"""Has the built-in model word one message as a pattern, and keeps only what the message bears out.

It likes to add an exception or an afterthought, and cannot tell when it has. So the words are compared by rule.
"""

import re
from dataclasses import replace

from app.agent.examples import lesson
from app.agent.likeness import denies, reworded
from app.agent.shapes import object_in
from app.base.prompts import prompt
from app.models.model import Prompt
from app.protocol.messages import Message
from app.workflows.asking import Asking, shape_of
from app.workflows.team.signals.patterns import cues
from app.workflows.team.signals.patterns.merging import Finding, Merge
from app.workflows.team.signals.patterns.screen import LONGEST

CALLED = {"conventions": "rule", "priorities": "priority", "requests": "request"}
FIRST, FURTHER = 0.5, 0.65
"""The share of a clause's words that must be the message's. What the model makes up, it mostly appends."""
SHAPE = shape_of(note={"type": "string", "minLength": 4, "maxLength": LONGEST})
_CLAUSE = re.compile(r"(?=[，；]|[,;] )")


async def worded(ask: Asking, merge: Merge, step: str, finding: Finding, text: str, doing: str) -> Finding | None:
    """It gets a second try."""
    messages = lesson("patterns-words", f"{CALLED[finding.sort]}: {text}", in_its_language=True)
    for attempt in (step, f"{step}/again"):
        reply = await ask(attempt, Prompt(messages, (), 90, shape=SHAPE), doing)
        note = borne_out(str(object_in(reply.text, "note").get("note") or ""), text)
        if note and not merge.fault(found := replace(finding, text=note)):
            return found
        advice = prompt("patterns-shorter" if note else "patterns-closer")
        messages = [*messages, Message(role="assistant", text=reply.text), Message(role="user", text=advice)]
    merge.refused += 1
    return None


def borne_out(note: str, message: str) -> str:
    """Up to its first clause that is not."""
    said, kept = reworded(message), ""
    for clause in _CLAUSE.split(note):
        own = reworded(cues.FILLING.sub(" ", clause))
        if len(own & said) < (FURTHER if kept else FIRST) * len(own):
            break
        kept += clause
    forbids = denies(kept) or cues.LIMITS.search(kept)
    turned = (denies(kept) and not (denies(message) or cues.LIMITS.search(message))) or (
        cues.FORBIDS.match(message) and not forbids
    )
    if turned or (kept != note and cues.LEAD_IN.match(kept)) or not reworded(cues.FILLING.sub(" ", kept)):
        return ""
    return kept if kept == note else kept + note[-1] * (note[-1] in ".。")
