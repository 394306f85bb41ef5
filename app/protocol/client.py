"""A blocking client of the daemon."""

import json
from collections import deque
from itertools import count
from typing import TYPE_CHECKING, Any, Self

from pydantic_core import PydanticSerializationError

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.link import Link
from app.protocol.wire import LONGEST_MESSAGE, Hello, Request, Result

if TYPE_CHECKING:
    from app.protocol.events import Event

HELLO_SECONDS = 3


class Disconnected(Problem):
    def __init__(self) -> None:
        super().__init__(tr("Deskhand's background service is not answering. Start Deskhand again."))


class Client:
    def __init__(self, address: str) -> None:
        self._numbers = count(1)
        self._partial = bytearray()
        self._lines: deque[bytearray] = deque()
        self._events: deque[dict[str, Any]] = deque()
        try:
            self._link = Link(address)
        except OSError:
            raise Disconnected from None
        try:
            self.call(Hello(), HELLO_SECONDS)
        except Problem:
            self.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._link.close()

    def call(self, request: Request[Result], seconds: float | None = None) -> Result:
        """Events that arrive meanwhile are kept for `event`."""
        number = next(self._numbers)
        self.send(request, number)
        while (message := self.receive(seconds)).get("id") != number:
            if "params" in message:
                self._events.append(message)
        return result_of(request, message)

    def event(self) -> "Event":
        return event_of(self._events.popleft() if self._events else self.receive())

    def send(self, request: Request[Any], number: int) -> None:
        try:
            line = request.line(number)
        except (UnicodeError, PydanticSerializationError):
            raise Problem(tr("A name or text here is not valid Unicode. If it is a file, rename it.")) from None
        except ValueError:
            raise Problem(tr("A number or a date here is out of range.")) from None
        if len(line) > LONGEST_MESSAGE:
            raise Problem(
                tr(
                    "This is more than the {longest_message} MB that one request may hold.",
                    longest_message=LONGEST_MESSAGE // 2**20,
                )
            )
        try:
            self._link.send(line)
        except OSError:
            raise Disconnected from None

    def receive(self, seconds: float | None = None) -> dict[str, Any]:
        while not self._lines:
            try:
                data = self._link.receive(seconds)
            except OSError:
                raise Disconnected from None
            if not data:
                raise Disconnected
            self._partial += data
            if b"\n" in data:
                *lines, self._partial = self._partial.split(b"\n")
                self._lines.extend(lines)
        message: dict[str, Any] = json.loads(self._lines.popleft())
        return message


def result_of(request: Request[Result], reply: dict[str, Any]) -> Result:
    if "error" in reply:
        raise Problem(reply["error"]["message"])
    return request.result().validate_python(reply["result"])


def event_of(message: dict[str, Any]) -> "Event":
    from app.protocol.events import Notice

    return Notice.model_validate(message["params"]).event
