"""What every model offers."""

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from app.base.problem import Problem
from app.base.retry import Passing
from app.models.profile import Profile
from app.protocol.messages import Message

JSON_TYPES = ("string", "integer", "number", "boolean", "array", "object")
FINDER = "find_tools"
"""The tool whose result brings other tools into the next request."""

Progress = Callable[[str, float | None], None]
"""Says what the person is waiting for, and the share that is done where that is known."""


class Overflow(Problem):
    """The prompt was longer than the model takes."""


class Broken(Passing):
    """The reply had begun, so the provider may charge for it."""


class Untrue(Problem):
    """The reply looks whole, but the model did not get all of the request. Nothing of it may stay."""


class Cut(Untrue, Overflow):
    """The server shortened the prompt without a word."""


@dataclass(frozen=True)
class ToolSchema:
    name: str
    description: str
    parameters: dict[str, Any]
    spot: Callable[[str], dict[str, list[str]]] | None = None
    """Finds the values that a request offers for some arguments. A model that would miscopy them picks among these."""
    cues: tuple[str, ...] = ()
    """Words of a request that call for it, which such a model would overlook."""
    found: bool = False
    """Whether a search brought it into the request."""
    plain: Callable[[str], dict[str, Any] | None] | None = None
    """Its arguments, where a request plainly asks for this tool. Such a model then does not have to choose."""

    @property
    def wire(self) -> dict[str, Any]:
        return {"name": self.name, "description": self.description, "parameters": self.parameters}

    def without(self, argument: str) -> "ToolSchema":
        """For an optional one that the caller fills in."""
        properties = {name: each for name, each in self.parameters["properties"].items() if name != argument}
        return replace(self, parameters={**self.parameters, "properties": properties})

    def outlined(self) -> "ToolSchema":
        """With only the names, types and choices of its arguments."""
        properties = {name: _outline(each) for name, each in self.parameters["properties"].items()}
        given = self.parameters.get("required")
        required = [name for name in properties if isinstance(given, list) and name in given]
        outline = {"type": "object", "properties": properties, "required": required}
        return replace(self, description=self.description[:300], parameters=outline)


def _outline(schema: Any) -> dict[str, Any]:
    if not isinstance(schema, dict) or schema.get("type") not in JSON_TYPES:
        return {}
    choices = {"enum": schema["enum"]} if isinstance(schema.get("enum"), list) and 0 < len(schema["enum"]) < 20 else {}
    return {"type": schema["type"], **choices, **({"items": {}} if schema["type"] == "array" else {})}


@dataclass(frozen=True)
class Prompt:
    messages: Sequence[Message]
    tools: Sequence[ToolSchema] = ()
    max_tokens: int | None = None
    points: int | None = None
    """The messages ask for a list of at most so many points. A model that tends to run on is held to that."""
    shape: dict[str, Any] | None = None
    """The messages ask for an answer in JSON of this schema. A model that can be held to it is."""
    choices: Sequence[str] = ()
    """The messages ask for one of these words. A model that can tell gives the odds of each instead: see `odds_in`."""
    cache_key: str = ""
    """The same for prompts that begin alike."""
    after: int = 0
    """The id of the newest entry of the conversation that it was made from."""


def odds_in(reply: Message, choices: Sequence[str]) -> dict[str, float]:
    try:
        return {each: float(json.loads(reply.text)[each]) for each in choices}
    except (ValueError, LookupError, TypeError):
        return {each: float(reply.text.strip(' "*\n').lower().startswith(each)) for each in choices}


class Model(Protocol):
    @property
    def profile(self) -> Profile: ...

    @property
    def window(self) -> int:
        """Tokens that prompt and reply may take together."""

    @property
    def slow(self) -> bool:
        """Whether reading costs it so much time that it should be given a selection. Only the built-in model is."""

    async def reply(self, prompt: Prompt, on_text: Callable[[str], None], on_progress: Progress) -> Message:
        """Streams one assistant message. Cancelling stops the model; a failure is a `Problem`."""
