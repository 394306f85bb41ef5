"""Ends a reply that has begun to go round in circles, as a small model's can.

llama.cpp's own penalties would also punish what must be repeated exactly: quotations, file names and citations.
"""

from collections.abc import Callable

ROUNDS = 4
SHORTEST = 600
"""Characters. Less than this may be meant, such as a table's rule or its empty rows."""


class Repeating(Exception):
    pass


class Transcript:
    """Passes text on, until its end is one passage many times over."""

    def __init__(self, on_text: Callable[[str], None]) -> None:
        self.text = ""
        self._on_text = on_text

    def add(self, text: str) -> None:
        self.text += text
        self._on_text(text)
        earlier = self.text.rfind(self.text[-SHORTEST // 2 :], 0, -1)
        if earlier >= 0:
            period = len(self.text) - SHORTEST // 2 - earlier
            rounds = max(ROUNDS, SHORTEST // period)
            if self.text.endswith(self.text[-period:] * rounds):
                raise Repeating
