"""What every layout is read into, and the times that they write."""

import re
from dataclasses import dataclass, field
from typing import Literal

CLOCK = r"\d{1,3}[:：]\d\d?(?:[:：]\d\d?)?+(?:[.,]\d{1,7})?+(?!\d)(?: ?[AaPp][Mm]\b)?+"
DAY = 86_400


@dataclass(slots=True)
class Turn:
    text: str
    speaker: str | None = None
    start: float | None = None
    end: float | None = None
    piece: bool = False
    """A program or the width of a page has cut it from what came before, and not the speaker."""
    named: bool = False
    """The file names its speaker right here."""
    seams: tuple[int, ...] = ()


@dataclass
class Script:
    layout: Literal["cues", "headed", "stamped", "plain", "notes"]
    """A turn is `headed` by a name and then a time. A `stamped` row begins with its time, as in a log."""
    turns: list[Turn]
    head: list[str] = field(default_factory=list)
    """The rows before anything is said."""
    remarks: list[str] = field(default_factory=list)
    """May tell of the meeting as the head does, but are no part of the text."""


def seconds(clock: str) -> float:
    """Two numbers are minutes and seconds, unless AM or PM follows."""
    half = clock[-2:].lower()
    numbers = [float(each) for each in re.findall(r"\d+(?:\.\d+)?", clock.replace(",", "."))]
    if half in ("am", "pm"):
        numbers = [numbers[0] % 12 + 12 * (half == "pm"), *numbers[1:], 0][:3]
    return round(sum(number * 60**place for place, number in enumerate(reversed(numbers))), 3)


def from_start(turns: list[Turn]) -> None:
    """Makes times of day count from the first."""
    first = next((turn.start for turn in turns if turn.start is not None), 0)
    for turn in turns:
        if turn.start is not None:
            turn.start = 0 if first - 3600 < turn.start < first else (turn.start - first) % DAY
