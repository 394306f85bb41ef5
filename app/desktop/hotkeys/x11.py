"""Hotkeys on X11: passive grabs on the root window, so the focused application never sees the key."""

import logging
import queue
import select
import socket
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import closing, suppress
from functools import partial
from typing import Any

from Xlib import XK, X, error

from app.base.language import tr
from app.base.problem import Problem
from app.desktop import x11
from app.desktop.deadline import settle, wait_for, within
from app.desktop.hotkeys.chord import Chord
from app.desktop.hotkeys.holder import Listener, NoSuchKey, Taken

MASKS = {"Shift": X.ShiftMask, "Ctrl": X.ControlMask, "Alt": X.Mod1Mask, "Meta": X.Mod4Mask}
LOCKS = (0, X.LockMask, X.Mod2Mask, X.LockMask | X.Mod2Mask)
"""Caps Lock and Num Lock count as modifiers, so each chord takes four grabs."""
US_ROWS = {10: "1234567890-=", 24: "QWERTYUIOP[]", 38: "ASDFGHJKL;'`", 51: "\\ZXCVBNM,./"}
US_KEYCODES = {key: first + offset for first, row in US_ROWS.items() for offset, key in enumerate(row)}
"""Where the Latin letters are printed on a keyboard whose layout has none."""

Grab = tuple[int, int]
"""A key code and a mask of modifiers."""

log = logging.getLogger(__name__)


class X11Holder:
    """One thread owns the connection, and sleeps until the server or a caller has something for it."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._display = within(x11.SECONDS, x11.FROZEN, x11.connect)
        self._root = self._display.screen().root
        self._chords: Mapping[str, Chord] = {}
        self._grabs: dict[Grab, str] = {}
        self._released: dict[int, int] = {}
        self._held: dict[int, str] = {}
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._bell, self._ear = socket.socketpair()
        self._thread = threading.Thread(target=self._listen, name="hotkeys", daemon=True)
        self._thread.start()

    def hold(self, chords: Mapping[str, Chord]) -> None:
        outcome: Future[None] = Future()
        self._jobs.put(partial(settle, outcome, partial(self._grab_all, chords)))
        try:
            self._bell.send(b"!")
            wait_for(outcome, x11.SECONDS, x11.FROZEN)
        except x11.LOST:
            raise x11.Unreachable from None

    def close(self) -> None:
        self._bell.close()
        if threading.current_thread() is not self._thread:
            self._thread.join(x11.SECONDS)

    def _listen(self) -> None:
        with suppress(*x11.LOST), self._ear, closing(self._display):
            while True:
                while self._display.pending_events():
                    self._handle(self._display.next_event())
                if self._ear in select.select([self._display, self._ear], [], [])[0]:
                    if not self._ear.recv(1):
                        self._grab_all({})
                        return
                    self._jobs.get()()

    def _handle(self, event: Any) -> None:
        if event.type == X.MappingNotify and event.request == X.MappingKeyboard:
            self._display.refresh_keyboard_mapping(event)
            try:
                self._grab_all(self._chords)
            except Problem as problem:
                log.warning("The hotkeys stay where they were in the earlier keyboard layout: %s", problem)
        elif event.type == X.KeyRelease:
            self._released[event.detail] = event.time
            if not self._display.query_keymap()[event.detail // 8] >> event.detail % 8 & 1:
                self._let_go(event.detail)
        elif event.type == X.KeyPress:
            # A held key repeats as a release and a press that carry the same time.
            repeated = self._released.pop(event.detail, None) == event.time
            name = self._grabs.get((event.detail, event.state & sum(MASKS.values())))
            if name and not repeated:
                self._let_go(event.detail)  # if it was down again before its release was looked at
                self._held[event.detail] = name
                self._listener.press(name)
            elif not name and self._display.keycode_to_keysym(event.detail, 0) == XK.XK_Escape:
                for held in self._held.values():  # all keys come here while a hotkey is down
                    self._listener.escape(held)

    def _let_go(self, keycode: int) -> None:
        if name := self._held.pop(keycode, None):
            self._listener.release(name)

    def _grab_all(self, chords: Mapping[str, Chord]) -> None:
        wanted: dict[Grab, str] = {}
        try:
            for name, chord in chords.items():
                grab = self._keycode(chord), sum(MASKS[modifier] for modifier in chord.modifiers)
                if grab in wanted:
                    raise Problem(
                        tr(
                            "{chord} and {chords} are the same keys here. Choose other keys.",
                            chord=chord,
                            chords=chords[wanted[grab]],
                        )
                    )
                wanted[grab] = name
                if grab not in self._grabs and not self._grab(*grab):
                    raise Taken(chord)
        except Problem:
            self._ungrab(wanted.keys() - self._grabs.keys())
            raise
        self._ungrab(self._grabs.keys() - wanted.keys())
        self._chords, self._grabs = chords, wanted

    def _keycode(self, chord: Chord) -> int:
        found = self._display.keysym_to_keycode(XK.string_to_keysym(chord.codes.keysym)) or US_KEYCODES.get(chord.key)
        if not found:
            raise NoSuchKey(chord)
        return int(found)

    def _grab(self, keycode: int, mask: int) -> bool:
        refusal = error.CatchError(error.BadAccess)
        for locks in LOCKS:
            self._root.grab_key(keycode, mask | locks, False, X.GrabModeAsync, X.GrabModeAsync, onerror=refusal)
        self._display.sync()
        return refusal.get_error() is None

    def _ungrab(self, grabs: set[Grab]) -> None:
        for keycode, mask in grabs:
            for locks in LOCKS:
                self._root.ungrab_key(keycode, mask | locks)
        self._display.sync()
