"""What each platform provides for hotkeys."""

from collections.abc import Mapping
from typing import Protocol

from app.base.problem import Problem
from app.desktop.hotkeys.chord import Chord


class Holder(Protocol):
    def hold(self, chords: Mapping[str, Chord]) -> None:
        """Holds these chords, by name, in place of the earlier ones. After a `Problem` the earlier ones stay."""

    def close(self) -> None: ...


class Taken(Problem):
    def __init__(self, chord: Chord) -> None:
        super().__init__(f"{chord} is taken by another program or by the desktop. Choose other keys, or free it there.")


class NoSuchKey(Problem):
    def __init__(self, chord: Chord) -> None:
        super().__init__(f"This keyboard has no key {chord.key}. Choose other keys.")
