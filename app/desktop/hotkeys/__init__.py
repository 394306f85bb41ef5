"""Keys that reach Deskhand whichever application has the focus."""

import logging
import sys
import threading
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from app.base.language import tr
from app.base.problem import Problem
from app.desktop import session
from app.desktop.hotkeys.chord import ACTIONS, Chord, parse
from app.desktop.hotkeys.holder import Holder, Listener

log = logging.getLogger(__name__)


class Hotkeys:
    def __init__(self, listener: Listener) -> None:
        self._listener = Listener(*(partial(_tell, each) for each in listener))
        self._holder: Holder | None = None
        self._bound: dict[str, Chord] = {}
        self._turn = threading.Lock()
        self._closed = False

    def bind(self, name: str, keys: str) -> None:
        """Gives one of `ACTIONS` these keys, such as `Ctrl+Alt+Space`. If that fails, its earlier keys stay."""
        chord = parse(keys)
        with self._turn:
            for other, held in self._bound.items():
                if held == chord and other != name:
                    raise Problem(
                        tr(
                            "{chord} is taken: Deskhand uses it to {actions}. Choose other keys.",
                            chord=chord,
                            actions=ACTIONS[other],
                        )
                    )
            self._hold({**self._bound, name: chord})

    def bind_all(self, keys: Mapping[str, str]) -> dict[str, Problem]:
        """Binds several names in one go, so that a desktop that asks the person asks once. Gives the failures."""
        problems: dict[str, Problem] = {}
        chords: dict[str, Chord] = {}
        for name in keys:
            with suppress(Problem):  # reported below
                chords[name] = parse(keys[name])
        with self._turn:
            wanted = self._bound | chords
            if session.kind() == "wayland" and len(set(wanted.values())) == len(wanted):
                try:
                    self._hold(wanted)
                except Problem as problem:
                    problems = dict.fromkeys(chords, problem)
        for name in keys:
            try:
                if name not in problems:
                    self.bind(name, keys[name])
            except Problem as problem:
                problems[name] = problem
        return problems

    def close(self) -> None:
        """Frees the keys. It does not wait for a `bind` that is showing a dialog."""
        self._closed = True
        if self._holder:
            self._holder.close()

    def _hold(self, chords: dict[str, Chord]) -> None:
        if self._holder is None:
            self._holder = _holder(self._listener)
        if self._closed:
            self._holder.close()
        elif chords != self._bound:
            self._holder.hold(chords)
            self._bound = chords


def open_hotkeys(
    on_press: Callable[[str], None],
    on_release: Callable[[str], None] = lambda name: None,
    on_escape: Callable[[str], None] = lambda name: None,
) -> Hotkeys:
    """Never blocks or fails. `on_press` gets the name, on any thread, once for each press."""
    return Hotkeys(Listener(on_press, on_release, on_escape))


def _tell(listen: Callable[[str], None], name: str) -> None:
    try:
        listen(name)
    except Exception:  # it must not end the thread that listens for the next press
        log.exception("The hotkey %s failed", name)


def _holder(listener: Listener) -> Holder:
    if sys.platform == "win32":
        from app.desktop.hotkeys.win32 import WindowsHolder

        return WindowsHolder(listener)
    if sys.platform == "darwin":
        from app.desktop.hotkeys.macos import MacHolder

        return MacHolder(listener)
    if session.kind() == "wayland":
        from app.desktop.hotkeys.portal import PortalHolder

        return PortalHolder(listener)
    if session.kind() == "x11":
        from app.desktop.hotkeys.x11 import X11Holder

        return X11Holder(listener)
    raise session.NoDesktop
