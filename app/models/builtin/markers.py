"""Keeps a document's `<|im_end|>` from ending the turn in which it is quoted.

llama.cpp looks for markers in the whole prompt after the template has made it. So in everything that the template did
not write, an invisible character goes after a marker's first one. It comes out of the reply again.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from app.models.model import Prompt, ToolSchema
from app.protocol.messages import Message

GAP = "\u200b"


class Markers:
    def __init__(self, named: Sequence[str]) -> None:
        self._start = re.compile("(?=" + "|".join([r"<\|\w+\|>", *map(re.escape, named)]) + ").")

    def defuse(self, prompt: Prompt) -> Prompt:
        return replace(
            prompt,
            messages=[self._message(message) for message in prompt.messages],
            tools=[ToolSchema(**self._value(vars(tool))) for tool in prompt.tools],
        )

    def _message(self, message: Message) -> Message:
        return Message.model_validate(self._value(message.model_dump()))

    def _value(self, value: Any) -> Any:
        if isinstance(value, str):
            return self._start.sub(rf"\g<0>{GAP}", value)
        if isinstance(value, dict):
            return {self._value(key): self._value(member) for key, member in value.items()}
        if isinstance(value, list):
            return [self._value(member) for member in value]
        return value


def restore(text: str) -> str:
    return text.replace(GAP, "")
