"""Prompts that teach by example: an order, and then examples with their answers behind an arrow."""

from functools import cache

from app.agent.passages import is_chinese
from app.base.paths import RESOURCES
from app.protocol.messages import Message


def lesson(file: str, text: str, in_its_language: bool = False) -> list[Message]:
    """A small model writes in the language of its examples, so they can be kept to Chinese or to the others."""
    order, *examples = _paragraphs(file)
    messages = [Message(role="system", text=order)]
    for asked, answer in (each.split("\n-> ") for each in examples):
        if not in_its_language or is_chinese(asked) == is_chinese(text):
            messages += [Message(role="user", text=asked), Message(role="assistant", text=answer)]
    return [*messages, Message(role="user", text=text)]


@cache
def _paragraphs(file: str) -> list[str]:
    return (RESOURCES / "prompts" / f"{file}.md").read_text(encoding="utf-8").strip().split("\n\n")
