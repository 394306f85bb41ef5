"""What a conversation is made of. No provider's format shows here."""

from typing import Any, Literal

from app.protocol.wire import Data


class Marks(Data):
    """Everything that is derived from marked content inherits its marks."""

    outside_text: bool = False
    """Words that the person did not write, and that must give no orders."""
    local_only: bool = False
    """Stays on this machine."""

    def __or__(self, other: "Marks") -> "Marks":
        return Marks(
            outside_text=self.outside_text or other.outside_text, local_only=self.local_only or other.local_only
        )


class ToolCall(Data):
    id: str
    name: str
    arguments: str
    """JSON as the model wrote it, which may be invalid."""
    opaque: dict[str, Any] = {}


class Message(Data):
    role: Literal["system", "user", "assistant", "tool"]
    text: str = ""
    calls: list[ToolCall] = []
    call_id: str | None = None
    """The call that a tool message answers."""
    model: str | None = None
    """The model that wrote it."""
    opaque: dict[str, Any] = {}
    """Fields that only this model's provider understands, and wants back unchanged."""
    cut: bool = False
    """The model did not get to its end."""
    after: int = 0
    """For a model's reply: the id of the newest entry that it had been shown."""
    marks: Marks = Marks()
