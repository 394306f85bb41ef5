"""A conversation as blocks, which are shown to the model or left out as a whole: so a call stays with its result."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

from app.agent.changes import first_few
from app.agent.passages import fenced, tokens
from app.protocol.conversations import Entry
from app.protocol.messages import Message

MOST_NAMED = 20
NOT_RUN = "This call has no result: the turn ended first. It may or may not have happened."


@dataclass(frozen=True)
class Block:
    entry: Entry
    """The message that it begins with."""
    messages: list[Message]
    results: Sequence[Entry | None] = ()
    """For each of its calls."""

    @cached_property
    def size(self) -> int:
        return size(self.messages)

    @property
    def is_request(self) -> bool:
        return self.entry.step == "request"


def size(messages: Sequence[Message]) -> int:
    return sum(8 + tokens(each.text) + sum(20 + tokens(call.arguments) for call in each.calls) for each in messages)


def blocks(entries: Sequence[Entry]) -> list[Block]:
    turns = groupby((entry for entry in entries if not entry.covers), lambda entry: entry.task)
    return [block for _, turn in turns for block in _turn(list(turn))]


def _turn(entries: list[Entry]) -> Iterator[Block]:
    """A message that was added while the model was writing comes after that reply, which knew nothing of it."""
    results = {entry.step: entry for entry in entries if entry.message.role == "tool"}
    added = [entry for entry in entries if entry.message.role in ("user", "system") and entry.step != "request"]
    yield from (_request(entry, entries) for entry in entries if entry.step == "request")
    for reply in (entry for entry in entries if entry.message.role == "assistant"):
        while added and added[0].id <= (reply.message.after or reply.id):
            yield _remark(added.pop(0))
        found = [results.get(f"{reply.step}/call{at}") for at, _ in enumerate(reply.message.calls, 1)]
        answers = [
            Message(role="tool", call_id=call.id, text=result.message.text if result else NOT_RUN)
            for call, result in zip(reply.message.calls, found, strict=True)
        ]
        yield Block(reply, [reply.message, *answers], found)
    yield from map(_remark, added)


def _request(asked: Entry, turn: list[Entry]) -> Block:
    attached = [f"[Attached: {each.name}]" for each in asked.attachments if each.kind == "file"]
    unread = [
        f"[{each.message.text}]" for each in turn if each.outcome in ("failed", "denied") and not each.message.call_id
    ]
    attached, unread = first_few(attached, MOST_NAMED), first_few(unread, MOST_NAMED // 4)
    time = [f"[Now: {asked.time:%A %Y-%m-%d %H:%M}]"] if asked.time else []
    words = asked.message.text or "Summarise this."  # last, since a small model echoes whatever ends the message
    return Block(asked, [Message(role="user", text="\n".join([*attached, *unread, *time, words]))])


def _remark(entry: Entry) -> Block:
    text = entry.message.text
    if entry.message.role == "system":
        text = f"<notes on={json.dumps(entry.title)}>\n{fenced(text)}\n</notes>"
    return Block(entry, [Message(role="user", text=text)])
