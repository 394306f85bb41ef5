"""A whole message, as the worker takes it apart. No mail is parsed in the daemon."""

import base64
from collections.abc import Sequence
from contextlib import AbstractAsyncContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.documents.workshop import Workshop
from app.protocol.wire import Data
from app.systools.files.plan import size_in_words
from app.systools.mail.addresses import Person, one_line

ATTACHMENTS = "letters:attachments"


class Enclosure(Data):
    name: str
    kind: str
    size: int
    inline: bool = False
    """A picture within the text."""

    def __str__(self) -> str:
        return f"{one_line(self.name)} ({size_in_words(self.size)})"


class Letter(Data):
    sender: Person
    to: list[Person] = []
    cc: list[Person] = []
    reply_to: list[Person] = []
    subject: str = ""
    date: str = ""
    message_id: str = ""
    references: list[str] = []
    automatic: str = ""
    """Its Auto-Submitted header."""
    mixed: bool = False
    """It says that it has attachments, which its beginning alone may not show."""
    text: str = ""
    cut: bool = False
    unreadable: bool = False
    attachments: list[Enclosure] = []


@dataclass(frozen=True)
class Opener:
    workshop: Workshop

    async def letters(self, messages: Sequence[bytes], **options: int) -> list[Letter]:
        if not messages:
            return []
        request = {"messages": [*map(_encoded, messages)], **options}
        return [Letter(**each) for each in await self.workshop.do("letters:letters", request)]

    async def letter(self, message: bytes, links: int = 0) -> Letter:
        """Its text has the addresses of links that have at most so many characters."""
        return (await self.letters([message], links=links))[0]

    def unpacked(
        self, message: bytes, numbers: Sequence[int], suffix: str = ""
    ) -> AbstractAsyncContextManager[tuple[Any, Path]]:
        """A file with these attachments, one after the other."""
        return self.workshop.making(ATTACHMENTS, order(message, numbers), suffix=suffix)


def order(message: bytes, numbers: Sequence[int]) -> dict[str, Any]:
    return {"message": _encoded(message), "numbers": list(numbers)}


def _encoded(message: bytes) -> str:
    return base64.b64encode(message).decode()
