"""The Chat Completions protocol, which most providers and local servers speak, each in its own way."""

import json
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from app.base.language import tr
from app.base.problem import Problem
from app.models.adapters.adapter import Adapter, Json, Reader, data_url, parameters_of, valid
from app.models.model import Progress, Prompt
from app.protocol.messages import Message, ToolCall, Usage

REASONING = ("reasoning_content", "reasoning")
"""Some send both, with the same text."""
CUT = ("length", "max_tokens", "model_length", "content_filter", "sensitive")
FAILED = re.compile("error|abort|insufficient|timeout|exceeded", re.IGNORECASE)


class OpenAiChat(Adapter):
    PATH, PROTOCOL = "chat/completions", "Chat Completions"

    def request(self, prompt: Prompt) -> Json:
        settings, quirks = self.profile.settings, self.profile.settings.quirks
        request: Json = {"model": settings.model, "stream": True}
        request["messages"] = [self._message(message) for message in self.portable(prompt.messages)]
        if quirks.usage_option:
            request["stream_options"] = {"include_usage": True}
        if prompt.max_tokens:
            request[quirks.max_tokens] = prompt.max_tokens
        if quirks.cache_key and prompt.cache_key:
            request["prompt_cache_key"] = prompt.cache_key
        effort = quirks.tools_need_effort if prompt.tools else None
        if effort and effort not in settings.efforts:
            raise Problem(
                tr(
                    "{model} takes tools only over Responses. Choose that protocol for {name}.",
                    model=settings.model,
                    name=self.profile.name,
                )
            )
        if prompt.tools:
            strict = {} if quirks.strict is None else {"strict": quirks.strict}
            functions = [
                tool.wire | strict | ({} if quirks.branching_schemas else {"parameters": parameters_of(tool)})
                for tool in prompt.tools
            ]
            request["tools"] = [{"type": "function", "function": each} for each in functions]
        return request | self.effort(lambda word: {"reasoning_effort": word}, effort)

    def reader(self, request: Json, on_text: Callable[[str], None], on_progress: Progress) -> Reader:
        return Chunks(on_text, on_progress)

    def mended(self, request: Json, refusal: str) -> Json | None:
        if "stream_options" in request and "stream_options" in refusal:
            return {key: value for key, value in request.items() if key != "stream_options"}
        return None

    def _message(self, message: Message) -> Json:
        quirks = self.profile.settings.quirks
        wire: Json = {"role": message.role, "content": message.text}
        if message.pictures:
            pictures = [{"type": "image_url", "image_url": {"url": data_url(each)}} for each in message.pictures]
            wire["content"] = [*pictures, {"type": "text", "text": message.text}]
        if message.call_id:
            wire["tool_call_id"] = message.call_id
        wire |= {quirks.reasoning_field or name: thought for name, thought in message.opaque.items()}
        if message.role == "assistant" and quirks.reasoning_filler is not None:
            wire.setdefault(quirks.reasoning_field or REASONING[0], quirks.reasoning_filler)
        if message.calls:
            wire["tool_calls"] = [
                {"id": it.id, "type": "function", "function": {"name": it.name, "arguments": valid(it.arguments)}}
                | it.opaque
                for it in message.calls
            ]
            if quirks.signature_filler:  # of parallel calls, only the first has one
                filler = {"google": {"thought_signature": quirks.signature_filler}}
                wire["tool_calls"][0].setdefault("extra_content", filler)
        return wire


@dataclass
class Fragments:
    """A call, as far as it has come."""

    id: str
    name: str = ""
    parts: list[str] = field(default_factory=list)
    opaque: Json = field(default_factory=dict)


class Chunks(Reader):
    def __init__(self, on_text: Callable[[str], None], on_progress: Progress) -> None:
        super().__init__(on_text, on_progress)
        self._field = ""
        self._reasoning: list[str] = []
        self._calls: list[Fragments] = []
        self._open: dict[Any, Fragments] = {}

    def add(self, event: Json) -> None:
        self.ended |= event.get("type") == "done" or ("whole" in event and bool(event["choices"]))
        if (read := event.get("prompt_progress")) and read["total"]:  # llama.cpp, where it was asked for
            self.on_progress(tr("Reading"), min(1, max(0, read["processed"] / read["total"])))
        for choice in (event.get("choices") or [])[:1]:
            delta = choice.get("delta") or choice.get("message") or {}
            self._think(delta)
            text = delta.get("content") or delta.get("refusal") or ""
            self.write(text if isinstance(text, str) else "".join(part.get("text", "") for part in text))
            for fragment in delta.get("tool_calls") or []:
                self._add_call(fragment)
            if finish := choice.get("finish_reason"):
                self.ended, self.cut = True, finish in CUT
                if FAILED.search(finish):
                    self.error = json.dumps(
                        {"type": "server_error", "message": tr("it broke off its answer ({finish})", finish=finish)}
                    )
            self._count(choice.get("usage"))
        self._count(event.get("usage"))

    def message(self) -> Message:
        calls = [ToolCall(id=it.id, name=it.name, arguments="".join(it.parts), opaque=it.opaque) for it in self._calls]
        opaque = {self._field: "".join(self._reasoning)} if self._field else {}
        return Message(role="assistant", text=self.text, calls=calls, opaque=opaque)

    def _think(self, delta: Json) -> None:
        if not self._field and (found := next((name for name in REASONING if delta.get(name)), "")):
            self._field = found
            self.on_progress(tr("Thinking"), None)
        if isinstance(thought := delta.get(self._field), str):
            self._reasoning.append(thought)

    def _count(self, usage: Json | None) -> None:
        if usage and usage.get("prompt_tokens"):
            details, read = usage.get("prompt_tokens_details") or {}, usage["prompt_tokens"]
            cached = details.get("cached_tokens") or usage.get("prompt_cache_hit_tokens") or usage.get("cached_tokens")
            # Gemini counts its thinking in the total alone.
            output = max(usage.get("completion_tokens") or 0, (usage.get("total_tokens") or 0) - read)
            self.usage = Usage(
                input=read, cached=cached or 0, written=details.get("cache_write_tokens") or 0, output=output
            )

    def _add_call(self, fragment: Json) -> None:
        """Not every server numbers its calls, so a name that comes with no id or another one begins a new call."""
        function, index = fragment.get("function") or {}, fragment.get("index")
        call = self._open.get(index) or (self._calls[-1] if self._calls and index is None else None)
        if call is None or (function.get("name") and _is_another(call, fragment.get("id"))):
            call = self._open[index] = Fragments(f"call_{len(self._calls) + 1}")
            self._calls.append(call)
        call.id = str(fragment.get("id") or call.id)
        call.name = function.get("name") or call.name
        arguments = function.get("arguments") or ""
        call.parts.append(arguments if isinstance(arguments, str) else json.dumps(arguments))
        if "extra_content" in fragment:
            call.opaque = {"extra_content": fragment["extra_content"]}


def _is_another(call: Fragments, id: object) -> bool:
    if id:
        return bool(call.name) and str(id) != call.id
    try:
        json.loads("".join(call.parts))
    except ValueError:
        return False
    return True
