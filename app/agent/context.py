"""What the model is shown of a conversation. This is a view: the history itself stays whole."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby, takewhile
from pathlib import Path

from app.agent.passages import Ranking, fitting, passages, tokens
from app.base.problem import Problem
from app.base.prompts import prompt
from app.models.model import Model, Prompt, ToolSchema
from app.protocol.conversations import Entry
from app.protocol.documents import Document
from app.protocol.messages import Message

NOT_RUN = "This call has no result: the turn ended first. It may or may not have happened."
LEFT_OUT = "This result was left out to save room."
MOST_FOLDERS = 5


@dataclass(frozen=True)
class Budget:
    """Tokens, by what they are for. A slow model gets less than would fit, since the person waits for each one."""

    prompt: int
    documents: int
    passages: int
    result: int

    @classmethod
    def of(cls, model: Model) -> "Budget":
        prompt = model.window - min(model.window // 4, 8000)
        if model.slow:
            return cls(prompt, min(prompt // 2, 3000), min(prompt // 4, 1200), min(prompt // 4, 1200))
        return cls(prompt, prompt // 2, min(prompt // 4, 8000), min(prompt // 4, 12000))


def build(
    entries: Sequence[Entry],
    documents: Sequence[tuple[str, Document]],
    folders: Sequence[Path],
    tools: Sequence[ToolSchema],
    budget: Budget,
) -> Prompt:
    """`documents` are the attachments, each with its task, and `folders` are those that "this folder" can mean."""
    turns = [list(turn) for _, turn in groupby(entries, lambda entry: entry.task)]
    whole, partial = _documents(turns, documents, budget.documents)
    selection = _selection(partial, turns[-1][0].message.text, budget.passages)
    places = [f"[Folder: {folder}]" for folder in folders[:MOST_FOLDERS]]

    system = Message(role="system", text=prompt("chat"))
    room = budget.prompt - _size([system]) - tokens(json.dumps([vars(tool) for tool in tools]))
    room -= sum(tokens(text) for texts in whole for text in texts)
    kept = [_fit_newest(_turn(turns[-1], [*selection, *places]), room)]
    room -= _size(kept[0])
    for turn in reversed(turns[:-1]):
        messages = _turn(turn, [])
        room -= _size(messages)
        if room < 0:
            break
        kept.insert(0, messages)

    # A document stands in the turn that it came with, or else in the oldest one that is still shown.
    dropped = len(turns) - len(kept)
    whole = [[text for texts in whole[: dropped + 1] for text in texts], *whole[dropped + 1 :]]
    for messages, texts in zip(kept, whole, strict=True):
        messages[0].text = "\n\n".join([*texts, messages[0].text])
    return Prompt([system, *(message for messages in kept for message in messages)], tools)


def fenced(text: str) -> str:
    """Keeps outside text from closing the tag that it stands in."""
    return text.replace("</document", "<\\/document").replace("</notes", "<\\/notes")


def _documents(
    turns: list[list[Entry]], documents: Sequence[tuple[str, Document]], room: int
) -> tuple[list[list[str]], list[Document]]:
    """For each turn the documents that are shown whole, the newest having first claim; and those that do not fit."""
    whole: dict[str, list[str]] = {turn[0].task: [] for turn in turns}
    partial: list[Document] = []
    for task, document in reversed(documents):
        text = _tagged(document.name, "\n".join([document.text, *document.notes]))
        if (size := tokens(text)) <= room:
            room -= size
            whole[task].insert(0, text)
        else:
            partial.append(document)
    return list(whole.values()), partial


def _selection(documents: list[Document], question: str, room: int) -> list[str]:
    if not documents:
        return []
    ranking = Ranking(question)
    for document in documents:
        ranking.add(passages(document.name, document))
    chosen = ranking.best(room)[0] or fitting(passages(documents[0].name, documents[0]), room)
    names = ", ".join(document.name for document in documents)
    return [_tagged(names, "\n\n".join(map(str, chosen))), prompt("selection")]


def _tagged(name: str, text: str) -> str:
    return f"<document name={json.dumps(name, ensure_ascii=False)}>\n{fenced(text)}\n</document>"


def _turn(entries: list[Entry], context: list[str]) -> list[Message]:
    """The person's message, and then each call together with its result, which providers insist on."""
    asked, *rest = entries
    attached = [f"[Attached: {each.name}]" for each in asked.attachments if each.kind == "file"]
    unread = [
        f"[{each.message.text}]" for each in rest if each.outcome in ("failed", "denied") and not each.message.call_id
    ]
    time = [f"[Now: {asked.time:%A %Y-%m-%d %H:%M}]"] if asked.time else []
    words = asked.message.text or "Summarise this."  # last, since a small model echoes whatever ends the message
    messages = [Message(role="user", text="\n".join([*context, *attached, *unread, *time, words]))]
    for number, message in enumerate(entry.message for entry in rest):
        if message.role != "assistant":
            continue
        if messages[-1].role == "assistant":  # the summaries of several files
            messages[-1].text += f"\n\n{message.text}"
            continue
        messages.append(message.model_copy())
        results = (each.message.text for each in takewhile(lambda each: each.message.call_id, rest[number + 1 :]))
        messages += [Message(role="tool", call_id=call.id, text=next(results, NOT_RUN)) for call in message.calls]
    return messages


def _fit_newest(messages: list[Message], room: int) -> list[Message]:
    excess = _size(messages) - room
    for message in messages[:-1]:
        if excess > 0 and message.role == "tool" and len(message.text) > len(LEFT_OUT):
            excess -= tokens(message.text) - tokens(LEFT_OUT)
            message.text = LEFT_OUT
    if excess > 0:
        raise Problem(
            "This is more than the model can take in at once. Attach long text as a file, ask for less at a time, "
            "or choose a model with a larger context window."
        )
    return messages


def _size(messages: Sequence[Message]) -> int:
    return sum(8 + tokens(each.text) + sum(20 + tokens(call.arguments) for call in each.calls) for each in messages)
