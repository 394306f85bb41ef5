"""Joins the chunks of a Chat Completions reply, in the shapes that different servers give them."""

import json
import re
from collections.abc import Callable
from typing import Any

from app.models.model import Progress
from app.protocol.messages import Message, ToolCall

REASONING = "reasoning_content"
THINK, THOUGHT = "<think>", "</think>"
CUT = ("length", "max_tokens", "model_length", "content_filter", "sensitive")
FAILED = re.compile("error|abort|insufficient|timeout", re.IGNORECASE)


class Reply:
    def __init__(self, on_text: Callable[[str], None], on_progress: Progress) -> None:
        self.finish: str | None = None
        self._on_text = on_text
        self._on_progress = on_progress
        self._text: list[str] = []
        self._held = ""
        self._reasoning: list[str] = []
        self._calls: list[ToolCall] = []
        self._open: dict[Any, ToolCall] = {}

    @property
    def failed(self) -> bool:
        return bool(FAILED.search(self.finish or ""))

    def add(self, chunk: dict[str, Any]) -> None:
        if (read := chunk.get("prompt_progress")) and read["total"]:  # llama.cpp, where it was asked for
            self._on_progress("Reading", read["processed"] / read["total"])
        for choice in (chunk.get("choices") or [])[:1]:
            delta = choice.get("delta") or choice.get("message") or {}
            if isinstance(thought := delta.get(REASONING), str):
                if not self._reasoning:
                    self._on_progress("Thinking", None)
                self._reasoning.append(thought)
            text = delta.get("content") or delta.get("refusal") or ""
            self._write(text if isinstance(text, str) else "".join(part.get("text", "") for part in text))
            for fragment in delta.get("tool_calls") or []:
                self._add_call(fragment)
            self.finish = choice.get("finish_reason") or self.finish

    def message(self, model: str) -> Message:
        return Message(
            role="assistant",
            text="".join(self._text) + ("" if self._held.lstrip().startswith(THINK) else _whole(self._held)),
            calls=[call.model_copy(update={"arguments": _whole(call.arguments)}) for call in self._calls],
            model=model,
            opaque={REASONING: _whole("".join(self._reasoning))} if self._reasoning else {},
            cut=self.finish in CUT,
        )

    def _write(self, text: str) -> None:
        """Holds back thinking that comes as the text's beginning, and half of a character."""
        text = self._held + text
        self._held = ""
        if not self._text:
            if text.lstrip().startswith(THINK) and THOUGHT in text:
                text = text.partition(THOUGHT)[2].lstrip()
            elif THINK.startswith(text.lstrip()[: len(THINK)]):
                self._held = text
                return
        if "\ud800" <= text[-1:] <= "\udbff":
            text, self._held = text[:-1], text[-1]
        if text:
            self._text.append(_whole(text))
            self._on_text(self._text[-1])

    def _add_call(self, fragment: dict[str, Any]) -> None:
        """Not every server numbers its calls, so a name that comes with no id or another one begins a new call."""
        function, index = fragment.get("function") or {}, fragment.get("index")
        call = self._open.get(index) or (self._calls[-1] if self._calls and index is None else None)
        if call is None or (function.get("name") and _is_another(call, fragment.get("id"))):
            call = self._open[index] = ToolCall(id=f"call_{len(self._calls) + 1}", name="", arguments="")
            self._calls.append(call)
        call.id = fragment.get("id") or call.id
        call.name = function.get("name") or call.name
        arguments = function.get("arguments") or ""
        call.arguments += arguments if isinstance(arguments, str) else json.dumps(arguments)
        if "extra_content" in fragment:
            call.opaque = {"extra_content": fragment["extra_content"]}


def _is_another(call: ToolCall, id: str | None) -> bool:
    if id:
        return bool(call.name) and id != call.id
    try:
        json.loads(call.arguments)
    except ValueError:
        return False
    return True


def _whole(text: str) -> str:
    """Joins the halves of characters that came in different chunks."""
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
