"""What the model is shown of a conversation. This is a view: the history itself stays whole."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from pathlib import Path

from app.agent import compaction, history
from app.agent.changes import first_few
from app.agent.history import Block
from app.agent.passages import Ranking, cut, fenced, fitting, passages, tokens
from app.agent.results import READ_RESULT, pointer
from app.base.language import tr
from app.base.problem import Problem
from app.base.prompts import prompt
from app.models.model import Model, Prompt, ToolSchema
from app.protocol.conversations import Entry
from app.protocol.documents import Document
from app.protocol.messages import Message

MOST_FOLDERS = 5
SMALLEST_WINDOW = 2000
POINTER_TOKENS = 50
KIT_TOKENS = 4500
"""Three of Deskhand's own kits."""
TOO_MUCH = tr(
    "This is more than the model can take in at once. Attach long text as a file, ask for less at a time, or "
    "choose a model with a larger context window."
)


@dataclass(frozen=True)
class Budget:
    """Tokens, by what they are for. A slow model gets less than would fit, since the person waits for each one."""

    prompt: int
    documents: int
    passages: int
    result: int
    notes: int
    slow: bool
    limit: int
    """Past this a prompt is refused. It is above `prompt` where that is only a guess."""

    @property
    def tools(self) -> int:
        """For those that a search has found."""
        return KIT_TOKENS if self.slow else max(self.result, min(self.prompt // 3, KIT_TOKENS))

    @classmethod
    def of(cls, model: Model, overflowed_at: int | None = None) -> "Budget":
        """A provider that refuses a prompt does not take what the settings say, so then half of that is aimed at."""
        limit = model.window - min(model.window // 4, 8000)
        size = min(limit, max(SMALLEST_WINDOW, overflowed_at // 2)) if overflowed_at else limit
        if model.slow:
            small = min(size // 4, 1200)
            return cls(size, min(size // 2, 3000), small, small, min(size // 6, 900), True, limit)
        return cls(size, size // 2, min(size // 4, 8000), min(size // 4, 12000), min(size // 6, 4000), False, limit)


@dataclass(frozen=True)
class Fold:
    """The history does not fit until the model has written notes on its beginning."""

    prompt: Prompt
    covers: int


def build(
    entries: Sequence[Entry],
    documents: Sequence[tuple[str, Document]],
    folders: Sequence[Path],
    tools: Sequence[ToolSchema],
    budget: Budget,
    briefings: Sequence[str] = (),
) -> Prompt | Fold:
    """`documents` are the attachments, each with its task, and `folders` are those that "this folder" can mean."""
    blocks = history.blocks(entries)
    request = max(at for at, block in enumerate(blocks) if block.is_request)
    goal = blocks[request].entry.asked
    whole, partial = _documents(documents, budget.documents)
    places = [f"[Folder: {folder}]" for folder in folders[:MOST_FOLDERS]]
    blocks[request] = _headed(blocks[request], [*briefings, *_selection(partial, goal, budget.passages), *places])
    system = Message(role="system", text=prompt("chat"))
    counted = [each for each in tools if not (budget.slow and each.found)]  # such a model is shown one at a time
    fixed = size(Prompt([system], counted)) + sum(tokens(text) for _, text in whole)
    if fixed + blocks[request].size > budget.limit:
        raise Problem(TOO_MUCH)

    # What it takes to show the blocks from each on. The request is always shown.
    rest = [*accumulate((block.size for block in reversed(blocks)), initial=0)][::-1]
    needs = [
        each + (blocks[request].size if at > request else 0) + (at and budget.notes) for at, each in enumerate(rest)
    ]
    room = budget.prompt - fixed
    after = {block.entry.id: at + 1 for at, block in enumerate(blocks)}
    notes = {0: ""} | {after[each.covers]: each.message.text for each in entries if each.covers in after}
    start = min((at for at in notes if needs[at] <= room), default=max(notes))
    if needs[start] > room:
        wanted = _place_to_fold(blocks, needs, room)
        if wanted > start and blocks[start:wanted] != [blocks[request]]:
            asked = compaction.notes_prompt(
                goal, notes[start], blocks[start:wanted], budget.prompt, budget.notes, budget.slow
            )
            return Fold(asked, blocks[wanted - 1].entry.id)
        blocks[-1] = _squeezed(blocks[-1], blocks[-1].size - (needs[start] - room))

    shown = [*([blocks[request]] if start > request else []), *blocks[start:]]
    folded = [block for at, block in enumerate(blocks[:start]) if at != request]
    messages = _messages(shown, whole, [compaction.stand_in(folded, notes[start], budget.notes)] if folded else [])
    if (budget.slow or not folded) and not any(READ_RESULT in each.text for each in messages if each.role == "tool"):
        tools = [tool for tool in tools if tool.name != READ_RESULT]
    return Prompt([system, *messages], tools, after=max(entry.id for entry in entries))


def size(made: Prompt) -> int:
    return history.size(made.messages) + tokens(json.dumps([tool.wire for tool in made.tools]))


def _place_to_fold(blocks: Sequence[Block], needs: Sequence[int], room: int) -> int:
    """Frees half of the room, so that the next round needs no notes again. The newest block stays if it can."""
    newest = len(blocks) - 1
    floor = needs[-1] if needs[-1] < room else room
    wanted = next((at for at in range(1, newest) if needs[at] <= (room + floor) // 2), newest)
    smallest = needs[newest] - blocks[newest].size + _squeezed(blocks[newest], 0).size
    return len(blocks) if blocks[newest].results and smallest > max(room, needs[-1] * 2) else wanted


def _squeezed(block: Block, room: int) -> Block:
    """Shortens its results, which can be read back."""
    reply, *results = block.messages
    share = max(0, (room - history.size([reply])) // max(1, len(results)) - POINTER_TOKENS)
    for at, (message, entry) in enumerate(zip(results, block.results, strict=True)):
        if entry and tokens(message.text) > share + POINTER_TOKENS:
            text = f"{cut(message.text, share)}\n[Characters are left out here. {pointer(entry.result)}]"
            results[at] = message.model_copy(update={"text": text})
    return replace(block, messages=[reply, *results])


def _messages(shown: Sequence[Block], documents: Sequence[tuple[str, str]], stand_in: list[str]) -> list[Message]:
    """A document stands in the turn that it came with, or else at the beginning."""
    turns = {block.entry.task for block in shown if block.is_request}
    first = [*(text for task, text in documents if task not in turns), *stand_in]
    messages = [Message(role="user", text="\n\n".join(first))] if first else []
    for block in shown:
        own = [text for task, text in documents if block.is_request and task == block.entry.task]
        for message in _headed(block, own, "\n\n").messages:
            last = messages[-1] if messages else None
            if last and last.role == message.role != "tool":  # some providers insist on taking turns
                joined = {"text": f"{last.text}\n\n{message.text}", "pictures": last.pictures + message.pictures}
                messages[-1] = message.model_copy(update=joined)
            else:
                messages.append(message)
    return messages


def _headed(block: Block, texts: Sequence[str], between: str = "\n") -> Block:
    if not texts:
        return block
    (message,) = block.messages
    return replace(block, messages=[message.model_copy(update={"text": between.join([*texts, message.text])})])


def _documents(documents: Sequence[tuple[str, Document]], room: int) -> tuple[list[tuple[str, str]], list[Document]]:
    """Those that are shown whole, with their tasks, the newest having first claim; and those that do not fit."""
    whole: list[tuple[str, str]] = []
    partial: list[Document] = []
    for task, document in reversed(documents):
        text = _tagged(document.name, "\n".join([document.text, *document.notes]))
        if (needed := tokens(text)) <= room:
            room -= needed
            whole.insert(0, (task, text))
        else:
            partial.append(document)
    return whole, partial


def _selection(documents: list[Document], question: str, room: int) -> list[str]:
    if not documents:
        return []
    ranking = Ranking(question)
    for document in documents:
        ranking.add(passages(document.name, document))
    chosen = ranking.best(room)[0] or fitting(passages(documents[0].name, documents[0]), room)
    names = ", ".join(first_few([document.name for document in documents], history.MOST_NAMED))
    return [_tagged(names, "\n\n".join(map(str, chosen))), prompt("selection")]


def _tagged(name: str, text: str) -> str:
    return f"<document name={json.dumps(name, ensure_ascii=False)}>\n{fenced(text)}\n</document>"
