"""What each platform provides for hotkeys."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from app.base.language import tr
from app.base.problem import Problem
from app.desktop.hotkeys.chord import Chord


class Listener(NamedTuple):
    """Each gets a hotkey's name, on any thread."""

    press: Callable[[str], None]
    release: Callable[[str], None]
    """Not every desktop reports it."""
    escape: Callable[[str], None]
    """Esc was pressed during the hotkey, on a desktop that then shows it to no window."""


class Holder(Protocol):
    def hold(self, chords: Mapping[str, Chord]) -> None:
        """Holds these chords, by name, in place of the earlier ones. After a `Problem` the earlier ones stay."""

    def close(self) -> None: ...


class Taken(Problem):
    def __init__(self, chord: Chord) -> None:
        super().__init__(
            tr(
                "{chord} is taken by another program or by the desktop. Choose other keys, or free it there.",
                chord=chord,
            )
        )


class NoSuchKey(Problem):
    def __init__(self, chord: Chord) -> None:
        super().__init__(tr("This keyboard has no key {key}. Choose other keys.", key=chord.key))
