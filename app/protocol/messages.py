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


class Picture(Data):
    """Made small enough for a model, and without what a camera notes in it."""

    id: str = ""
    data: bytes = b""
    """PNG or JPEG. What is stored in a message has only the id."""
    thumbnail: bytes = b""


class Usage(Data):
    """Tokens, as the provider counts them."""

    input: int = 0
    cached: int = 0
    written: int = 0
    """Both are parts of the input: read from the provider's cache, and written to it."""
    output: int = 0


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
    why: str = ""
    """Why that one, where it is not simply the one that was set."""
    usage: Usage | None = None
    pictures: list[Picture] = []
    failed: bool = False
    """A tool's message says that the call did not work."""
    source: str = ""
    """The model at its address that `opaque` is for."""
    opaque: dict[str, Any] = {}
    """Fields that only this model's provider understands, and wants back unchanged."""
    cut: bool = False
    """The model did not get to its end."""
    after: int = 0
    """For a model's reply: the id of the newest entry that it had been shown."""
    marks: Marks = Marks()
