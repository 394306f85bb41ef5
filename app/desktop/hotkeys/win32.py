"""Hotkeys on Windows: RegisterHotKey, whose messages go to the thread that called it."""

import ctypes
import queue
import sys
import threading
import time
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from ctypes import wintypes
from functools import partial
from itertools import count

from app.base.language import tr
from app.base.problem import Problem
from app.desktop.deadline import settle, wait_for
from app.desktop.hotkeys.chord import Chord
from app.desktop.hotkeys.holder import Listener, NoSuchKey, Taken

assert sys.platform == "win32"

MASKS = {"Alt": 0x1, "Ctrl": 0x2, "Shift": 0x4, "Meta": 0x8}
MOD_NOREPEAT = 0x4000
WM_QUIT = 0x0012
WM_HOTKEY = 0x0312
WM_APP = 0x8000
SECONDS = 5
POLL_SECONDS = 0.02
LATE = tr("Windows did not register the hotkey in time. Set it again.")


class WindowsHolder:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._user = ctypes.WinDLL("user32")
        self._user.VkKeyScanW.restype = ctypes.c_short
        self._user.GetAsyncKeyState.restype = ctypes.c_short
        self._ids = count(1)
        self._registered: dict[Chord, int] = {}
        self._names: dict[int, str] = {}
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        ready: Future[None] = Future()
        self._thread = threading.Thread(target=self._listen, args=(ready,), name="hotkeys", daemon=True)
        self._thread.start()
        wait_for(ready, SECONDS, LATE)

    def hold(self, chords: Mapping[str, Chord]) -> None:
        outcome: Future[None] = Future()
        self._jobs.put(partial(settle, outcome, partial(self._register_all, chords)))
        self._post(WM_APP)
        wait_for(outcome, SECONDS, LATE)

    def close(self) -> None:
        self._post(WM_QUIT)
        if threading.current_thread() is not self._thread:
            self._thread.join(SECONDS)

    def _post(self, message: int) -> None:
        self._user.PostThreadMessageW(self._thread.native_id, message, wintypes.WPARAM(), wintypes.LPARAM())

    def _listen(self, ready: Future[None]) -> None:
        message = wintypes.MSG()
        self._user.PeekMessageW(ctypes.byref(message), None, 0, 0, 0)  # gives this thread its message queue
        ready.set_result(None)
        while self._user.GetMessageW(ctypes.byref(message), None, 0, 0) > 0:
            if message.message == WM_HOTKEY and message.wParam in self._names:
                name = self._names[message.wParam]
                self._listener.press(name)
                threading.Thread(target=self._await_release, args=(name, message.lParam >> 16), daemon=True).start()
            while not self._jobs.empty():
                self._jobs.get()()
        self._register_all({})

    def _await_release(self, name: str, key: int) -> None:
        """Windows sends no message for it."""
        while self._user.GetAsyncKeyState(key) < 0:
            time.sleep(POLL_SECONDS)
        self._listener.release(name)

    def _register_all(self, chords: Mapping[str, Chord]) -> None:
        try:
            for chord in chords.values():
                if chord not in self._registered:
                    self._registered[chord] = self._register(chord)
            self._names = {self._registered[chord]: name for name, chord in chords.items()}
        finally:
            for chord, number in list(self._registered.items()):
                if number not in self._names:
                    self._user.UnregisterHotKey(None, self._registered.pop(chord))

    def _register(self, chord: Chord) -> int:
        key = chord.codes.windows or self._user.VkKeyScanW(ord(chord.key))
        if key == -1:
            raise NoSuchKey(chord)
        if chord.key == "F12":
            raise Problem(tr("Windows keeps F12 for debuggers. Choose other keys."))
        number = next(self._ids)
        mask = sum(MASKS[modifier] for modifier in chord.modifiers) | MOD_NOREPEAT
        if not self._user.RegisterHotKey(None, number, mask, key & 0xFF):
            raise Taken(chord)
        return number
