"""Anthropic's Messages protocol.

A thinking block is tied to all that stood before it: system prompt, tools and messages. So each reply notes a digest of
those, and its thinking goes back only while that is still the same. Compaction or a found tool changes it.
"""

import hashlib
import json
from collections.abc import Callable

from app.base.language import tr
from app.models.adapters.adapter import Adapter, Json, Reader, arguments_of, encoded, parameters_of, whole
from app.models.model import Progress, Prompt
from app.protocol.messages import Message, ToolCall, Usage

VERSION = "2026-10-21"
MOST_TOKENS = 32_000
THINKING = ("thinking", "redacted_thinking")
CACHE = "cache_control"
DELTAS = {
    "text_delta": "text",
    "thinking_delta": "thinking",
    "signature_delta": "signature",
    "input_json_delta": "partial_json",
}


class Anthropic(Adapter):
    PATH, PROTOCOL = "messages", "Messages"

    @property
    def url(self) -> str:
        return f"{self.profile.url.removesuffix('/v1')}/v1"

    @property
    def headers(self) -> dict[str, str]:
        return {"anthropic-version": VERSION, **super().headers}

    def request(self, prompt: Prompt) -> Json:
        settings, messages = self.profile.settings, self.portable(prompt.messages)
        most = min(MOST_TOKENS, settings.max_output or min(8000, settings.context_window // 4))
        request: Json = {
            "model": settings.model,
            "max_tokens": prompt.max_tokens or most,
            "stream": True,
            "messages": [],
        }
        system: list[Json] = [{"type": "text", "text": each.text} for each in messages if each.role == "system"]
        if system:
            request["system"] = system
        if prompt.tools:
            request["tools"] = [
                {"name": it.name, "description": it.description, "input_schema": parameters_of(it)}
                for it in prompt.tools
            ]
        before, turns = Prefix(request), request["messages"]
        for message in (each for each in messages if each.role != "system"):
            role, blocks = "assistant" if message.role == "assistant" else "user", _blocks(message, before.digest)
            before.add(role, blocks)
            if turns and turns[-1]["role"] == role:
                turns[-1]["content"] += blocks
            else:
                turns.append({"role": role, "content": blocks})
        if prompt.cache_key:  # writing to the cache costs extra, which pays only for a prompt that is continued
            for blocks in filter(None, [system, turns[-1]["content"]]):
                blocks[-1] = blocks[-1] | {CACHE: {"type": "ephemeral"}}
        return request | self.effort(lambda word: {"output_config": {"effort": word}})

    def reader(self, request: Json, on_text: Callable[[str], None], on_progress: Progress) -> Reader:
        return Events(Prefix(request).digest, on_text, on_progress)

    def mended(self, request: Json, refusal: str) -> Json | None:
        turns = [
            turn | {"content": [block for block in turn["content"] if block["type"] not in THINKING]}
            for turn in request["messages"]
        ]
        stale = "bound to a different conversation" in refusal or "signature" in refusal
        return request | {"messages": turns} if stale and turns != request["messages"] else None


class Prefix:
    def __init__(self, request: Json) -> None:
        self._hash = hashlib.sha256()
        for part in ("system", "tools"):
            self.add(part, request.get(part, []))
        for turn in request["messages"]:
            self.add(turn["role"], turn["content"])

    @property
    def digest(self) -> str:
        return self._hash.hexdigest()[:16]

    def add(self, role: str, blocks: list[Json]) -> None:
        for block in blocks:
            self._hash.update(json.dumps([role, {**block, CACHE: None}], sort_keys=True).encode())


def _blocks(message: Message, before: str) -> list[Json]:
    if message.opaque.get("text") == message.text:  # or it was joined with another since
        bound = message.opaque["before"] == before
        return [block for block in message.opaque["blocks"] if bound or block["type"] not in THINKING]
    if message.role == "tool":
        return [
            {"type": "tool_result", "tool_use_id": message.call_id, "content": message.text, "is_error": message.failed}
        ]
    blocks: list[Json] = [
        {"type": "image", "source": {"type": "base64", "media_type": kind, "data": data}}
        for kind, data in map(encoded, message.pictures)
    ]
    blocks += [{"type": "text", "text": message.text}] if message.text.strip() else []
    return blocks + [
        {"type": "tool_use", "id": call.id, "name": call.name, "input": arguments_of(call.arguments)}
        for call in message.calls
    ]


class Events(Reader):
    def __init__(self, before: str, on_text: Callable[[str], None], on_progress: Progress) -> None:
        super().__init__(on_text, on_progress)
        self._before = before
        self._blocks: dict[int, Json] = {}
        self._parts: dict[int, dict[str, list[str]]] = {}
        self._counts: dict[str, int] = {}

    def add(self, event: Json) -> None:
        kind = event.get("type")
        if "whole" in event:
            for index, block in enumerate(event["content"]):
                self._begin(index, block)
            self._end(event.get("stop_reason") or "end_turn", event)
        elif kind == "message_start":
            self._end(None, event["message"])
        elif kind == "content_block_start":
            self._begin(event["index"], event["content_block"])
        elif kind == "content_block_delta" and (member := DELTAS.get(event["delta"]["type"])):
            self._parts[event["index"]].setdefault(member, []).append(more := event["delta"][member])
            self.write(more if member == "text" else "")
        elif kind == "message_delta":
            self._end(event["delta"].get("stop_reason"), event)

    def message(self) -> Message:
        calls, blocks = [], []
        for index, block in self._blocks.items():
            for member, parts in self._parts[index].items():
                block[member] = whole("".join([block.get(member, ""), *parts]))
            if block["type"] == "tool_use":
                arguments = block.pop("partial_json", "") or json.dumps(block.get("input", {}), ensure_ascii=False)
                calls.append(ToolCall(id=block["id"], name=block["name"], arguments=arguments))
                block["input"] = arguments_of(arguments)
            if block["type"] != "text" or block["text"].strip():  # an empty one is refused
                blocks.append(block)
        opaque = {} if self.cut else {"text": self.text, "before": self._before, "blocks": blocks}
        return Message(role="assistant", text=self.text, calls=calls, opaque=opaque)

    def _begin(self, index: int, block: Json) -> None:
        self._blocks[index], self._parts[index] = block, {}
        if block["type"] in THINKING:
            self.on_progress(tr("Thinking"), None)
        self.write(block["text"] if block["type"] == "text" else "")

    def _end(self, reason: str | None, event: Json) -> None:
        self._counts |= {name: count for name, count in (event.get("usage") or {}).items() if isinstance(count, int)}
        fresh, cached, written = (
            self._counts.get(f"{it}input_tokens", 0) for it in ("", "cache_read_", "cache_creation_")
        )
        if read := fresh + cached + written:
            self.usage = Usage(input=read, cached=cached, written=written, output=self._counts.get("output_tokens", 0))
        if reason:
            self.ended, self.cut = True, reason not in ("end_turn", "tool_use", "stop_sequence")
        if reason in ("model_context_window_exceeded", "schema_enforcement_failed") or (
            reason == "refusal" and not self.text
        ):
            self.error = json.dumps({"message": reason.replace("_", " ")})
