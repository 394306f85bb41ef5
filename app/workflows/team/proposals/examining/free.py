"""For a capable model: it gets the run's passages, checks what it suspects with the reading tools, and reports."""

from collections.abc import Sequence
from typing import Any

from pydantic import ValidationError

from app.agent.passages import fenced
from app.agent.roaming import Roaming
from app.agent.shapes import object_in
from app.base.prompts import prompt
from app.protocol.messages import Message
from app.workflows.team.proposals.examining.desk import TOOLS, Desk, Passage
from app.workflows.team.proposals.examining.drafts import Unfit
from app.workflows.team.proposals.store import Draft

ROUNDS, MOST_WEIGHED = 5, 12


async def examine_freely(desk: Desk, passages: Sequence[Passage], known: Sequence[str]) -> list[Passage]:
    """Gives the passages that are done with. `known` are the titles that it should not propose again."""
    sieve, roaming = desk.sieve, Roaming(desk.errand, TOOLS, "project", desk.look)
    shown = "\n\n".join(f"{each.heading}\n{each.text}" for each in passages)
    asked = {"focus": desk.focus, "today": desk.today, "known": fenced("\n".join(known) or "Nothing.")}
    messages = [
        Message(role="system", text=prompt("examine", rounds=ROUNDS, most=sieve.room)),
        Message(role="user", text=prompt("examine-passages", passages=fenced(shown), **asked)),
    ]

    async def again(step: str, words: str) -> list[Any] | None:
        closing = [*messages, Message(role="user", text=words)]
        reply = await desk.errand.ask(step, closing, roaming.schemas, last=True)
        messages[:] = [*closing, reply] if reply and reply.text.strip() and not reply.calls else messages
        return _proposals(reply)

    if (found := _proposals(await roaming.rounds(messages, ROUNDS))) is None:
        found = await again("report", prompt("examine-report"))
    if found is None:
        return []
    if (faults := await _offer(desk, found)) and not sieve.is_full:
        mended = await again("mend", prompt("examine-mend", faults=fenced("\n".join(faults))))
        faults = await _offer(desk, mended) if mended else faults
    sieve.unfit = len(faults)
    return [] if sieve.is_full else list(passages)  # with room for more, it might have found more


def _proposals(reply: Message | None) -> list[Any] | None:
    found = object_in(reply.text, "proposals").get("proposals") if reply else None
    return found if isinstance(found, list) else None


async def _offer(desk: Desk, found: list[Any]) -> list[str]:
    faults = []
    for number, each in enumerate(found[:MOST_WEIGHED], 1):
        try:
            given = {name: each[name] for name in ("title", "text", "paths", "quote") if each.get(name)}
            await desk.sieve.offer(Draft.model_validate(given))
        except (ValidationError, AttributeError):
            faults.append(f"Number {number}: it does not have the form that was asked for.")
        except Unfit as unfit:
            faults.append(f"Number {number}: {unfit}")
    return faults
