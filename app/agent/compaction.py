"""What stands in for the beginning of a conversation that no longer fits.

The model writes notes. So that nothing rests on their quality alone, the person's own words and the list of what was
done are taken from the history itself.
"""

from collections.abc import Sequence

from app.agent.history import Block
from app.agent.passages import cut, fenced, tokens
from app.base.prompts import prompt
from app.models.model import Prompt
from app.protocol.messages import Message

SHORTEST_LINE_TOKENS = 24
INSTRUCTION_TOKENS = 300


def stand_in(folded: Sequence[Block], notes: str, room: int) -> str:
    said = [block.entry.message.text for block in folded if block.entry.message.role == "user"]
    done = [
        f"{each.title}: {'done' if each.outcome == 'allowed' else each.outcome} (id={each.result})"
        for block in folded
        for each in block.results
        if each
    ]
    return prompt(
        "stand-in",
        said=fenced("\n".join(f"- {line}" for line in fitted(said, room * 3 // 10))),
        done=fenced("\n".join(f"- {line}" for line in fitted(done, room // 6))),
        notes=fenced(cut(notes, room * 2 // 5)),
    )


def notes_prompt(goal: str, earlier: str, folded: Sequence[Block], room: int, notes: int, slow: bool) -> Prompt:
    """One call, whatever there is to fold: where it is too much, the longest messages are shortened."""
    lines = [line for block in folded for message in block.messages for line in _lines(message)]
    goal, earlier = cut(goal, notes // 2), cut(earlier, notes // 2)
    lines = fitted(lines, room - INSTRUCTION_TOKENS - tokens(goal) - tokens(earlier))
    text = prompt("notes-text", goal=fenced(goal), earlier=fenced(earlier or "None."), text=fenced("\n".join(lines)))
    rules = Message(role="system", text=prompt("notes", words=max(40, notes // 5)))
    return Prompt([rules, Message(role="user", text=text)], max_tokens=notes * 2 // 5 if slow else None)


def fitted(lines: Sequence[str], room: int) -> list[str]:
    """Shortens the longest lines. Where that is not enough, those after the first go, oldest first."""
    most = max(1, room // SHORTEST_LINE_TOKENS)
    if sum(min(tokens(line) + 2, SHORTEST_LINE_TOKENS) for line in lines) > room:
        lines = [*lines[:1], *lines[len(lines) - most + 1 :]]
    sizes = sorted(tokens(line) + 2 for line in lines)
    for at, size in enumerate(sizes):
        if size > (share := room // (len(sizes) - at)):
            return [cut(line, share - 2) for line in lines]
        room -= size
    return list(lines)


def _lines(message: Message) -> list[str]:
    who = {"user": "Person", "assistant": "Assistant"}.get(message.role, "Result")
    calls = [f"Call: {call.name} {call.arguments}" for call in message.calls]
    return [*([f"{who}: {message.text}"] if message.text else []), *calls]
