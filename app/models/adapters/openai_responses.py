"""OpenAI's Responses protocol, used without storing anything there: each request brings the whole history."""

import json
from collections.abc import Callable, Iterator

from app.base.language import tr
from app.models.adapters.adapter import FEWEST_TOKENS, Adapter, Json, Reader, data_url, parameters_of, valid
from app.models.model import Progress, Prompt
from app.protocol.messages import Message, ToolCall, Usage


class OpenAiResponses(Adapter):
    PATH, PROTOCOL = "responses", "Responses"

    def request(self, prompt: Prompt) -> Json:
        request: Json = {
            "model": self.profile.settings.model,
            "input": [item for message in self.portable(prompt.messages) for item in _items(message)],
            "stream": True,
            "store": False,
            "include": ["reasoning.encrypted_content"],
        }
        if prompt.max_tokens:
            request["max_output_tokens"] = max(FEWEST_TOKENS, prompt.max_tokens)
        if prompt.cache_key:
            request["prompt_cache_key"] = prompt.cache_key
        if prompt.tools:  # a strict tool could have no optional argument
            request["tools"] = [
                {"type": "function", **tool.wire, "parameters": parameters_of(tool), "strict": False}
                for tool in prompt.tools
            ]
        return request | self.effort(lambda word: {"reasoning": {"effort": word}})

    def reader(self, request: Json, on_text: Callable[[str], None], on_progress: Progress) -> Reader:
        return Events(on_text, on_progress)

    def mended(self, request: Json, refusal: str) -> Json | None:
        """Reasoning is sealed for one organisation, and the key may be another's now."""
        if "encrypted" in refusal.lower() and "include" in request:
            items = [_without(item, "id") for item in request["input"] if item.get("type") != "reasoning"]
            return _without(request, "include") | {"input": items}
        return None


def _items(message: Message) -> Iterator[Json]:
    if message.opaque.get("text") == message.text:  # or it was joined with another since
        for item in message.opaque["items"]:
            yield item | {"arguments": valid(item["arguments"])} if item["type"] == "function_call" else item
        return
    if message.role == "tool":
        yield {"type": "function_call_output", "call_id": message.call_id, "output": message.text}
    elif message.pictures:
        pictures = [{"type": "input_image", "image_url": data_url(each), "detail": "auto"} for each in message.pictures]
        yield {
            "type": "message",
            "role": message.role,
            "content": [*pictures, {"type": "input_text", "text": message.text}],
        }
    elif message.text or not message.calls:
        yield {"type": "message", "role": message.role, "content": message.text}
    for call in message.calls:
        yield {"type": "function_call", "call_id": call.id, "name": call.name, "arguments": valid(call.arguments)}


def _without(members: Json, name: str) -> Json:
    return {key: value for key, value in members.items() if key != name}


class Events(Reader):
    def __init__(self, on_text: Callable[[str], None], on_progress: Progress) -> None:
        super().__init__(on_text, on_progress)
        self._items: list[Json] = []

    def add(self, event: Json) -> None:
        kind = event.get("type", "")
        if kind in ("response.output_text.delta", "response.refusal.delta"):
            self.write(event["delta"])
        elif kind == "response.output_item.added" and event["item"]["type"] == "reasoning":
            self.on_progress(tr("Thinking"), None)
        elif kind == "response.output_item.done":
            self._items.append(event["item"])
        elif kind in ("response.completed", "response.incomplete", "response.failed"):
            self._end(event["response"] | {"status": kind.removeprefix("response.")})
        elif "whole" in event:
            self._end(event)

    def message(self) -> Message:
        calls = [
            ToolCall(id=item["call_id"], name=item["name"], arguments=item["arguments"])
            for item in self._items
            if item["type"] == "function_call"
        ]
        # Reasoning that nothing follows is refused, and so is one that the provider would have to look up.
        items = [
            it for it in self._items if it["type"] != "reasoning" or it.get("encrypted_content") or it.get("content")
        ]
        opaque = {"text": self.text, "items": items} if items and not self.cut else {}
        return Message(role="assistant", text=self.text, calls=calls, opaque=opaque)

    def _end(self, response: Json) -> None:
        self.ended, self.cut = True, response["status"] == "incomplete"
        self._items = self._items or response.get("output") or []
        if response["status"] == "failed":
            self.error = json.dumps({"error": response.get("error") or tr("it gave no reason")})
        elif not self.text:
            parts = [part for item in self._items if item["type"] == "message" for part in item["content"]]
            self.write("".join(part.get("text") or part.get("refusal") or "" for part in parts))
        if (usage := response.get("usage")) and usage.get("input_tokens"):
            details = usage.get("input_tokens_details") or {}
            cached, written = (details.get(name) or 0 for name in ("cached_tokens", "cache_write_tokens"))
            self.usage = Usage(
                input=usage["input_tokens"], cached=cached, written=written, output=usage["output_tokens"]
            )
