"""A conversation for a model that knows no tool messages."""

from collections.abc import Sequence

from app.base.prompts import prompt
from app.models.model import FINDER
from app.protocol.messages import Message


def narrated(messages: Sequence[Message], last_search: bool = True) -> list[Message]:
    """Each result follows the request that it serves. A search for tools is told only where nothing came of it."""
    told: list[Message] = []
    names: dict[str | None, str] = {}
    for message in messages:
        if message.calls:
            names = {call.id: call.name for call in message.calls}
        elif message.role != "tool":
            told.append(Message(role=message.role, text=message.text, pictures=message.pictures))
        elif names.get(message.call_id) != FINDER or (last_search and message is messages[-1]):
            text = message.text.replace("</result", "<\\/result")
            told[-1].text += "\n\n" + prompt("result", name=names.get(message.call_id), text=text)
            told[-1].pictures = [*told[-1].pictures, *message.pictures]
    return told
