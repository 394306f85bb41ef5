"""What every model offers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol

from app.base.problem import Problem
from app.protocol.messages import Message

Progress = Callable[[str, float | None], None]
"""Says what the person is waiting for, and the share that is done where that is known."""


class Overflow(Problem):
    """The prompt was longer than the model takes."""


@dataclass(frozen=True)
class ToolSchema:
    name: str
    description: str
    parameters: dict[str, Any]
    spot: Callable[[str], dict[str, list[str]]] | None = None
    """Finds the values that a request offers for some arguments. A model that would miscopy them picks among these."""

    @property
    def wire(self) -> dict[str, Any]:
        return {"name": self.name, "description": self.description, "parameters": self.parameters}


@dataclass(frozen=True)
class Prompt:
    messages: Sequence[Message]
    tools: Sequence[ToolSchema] = ()
    max_tokens: int | None = None
    points: int | None = None
    """The messages ask for a list of at most so many points. A model that tends to run on is held to that."""
    shape: dict[str, Any] | None = None
    """The messages ask for an answer in JSON of this schema. A model that can be held to it is."""
    after: int = 0
    """The id of the newest entry of the conversation that it was made from."""


class Model(Protocol):
    @property
    def window(self) -> int:
        """Tokens that prompt and reply may take together."""

    @property
    def local(self) -> bool:
        """Whether it may see what is marked local only."""

    @property
    def slow(self) -> bool:
        """Whether reading costs it so much time that it should be given a selection. Only the built-in model is."""

    async def reply(self, prompt: Prompt, on_text: Callable[[str], None], on_progress: Progress) -> Message:
        """Streams one assistant message. Cancelling stops the model; a failure is a `Problem`."""
