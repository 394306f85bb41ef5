"""Hotkeys on macOS: RegisterEventHotKey, which needs no permission. Its events come through the main thread's loop."""

import ctypes
import queue
import threading
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from ctypes import POINTER, byref, c_int32, c_uint32, c_ulong, c_void_p
from functools import partial
from itertools import count

from app.base.language import tr
from app.desktop.deadline import settle, wait_for
from app.desktop.hotkeys.chord import Chord
from app.desktop.hotkeys.holder import Listener, NoSuchKey, Taken
from app.desktop.macos import function

MASKS = {"Ctrl": 0x100, "Shift": 0x200, "Alt": 0x800, "Meta": 0x1000}
"""As in Qt, Ctrl means the Command key and Meta the Control key."""
KEYBOARD, DIRECT_OBJECT, HOTKEY_ID, OURS = (int.from_bytes(code) for code in (b"keyb", b"----", b"hkid", b"Dskh"))
PRESSED = 5  # kEventHotKeyPressed
RELEASED = 6  # kEventHotKeyReleased
EXCLUSIVE = 1  # kEventHotKeyExclusive
NOT_HANDLED = -9874  # eventNotHandledErr
SECONDS = 5

Handler = ctypes.CFUNCTYPE(c_int32, c_void_p, c_void_p, c_void_p)
Job = ctypes.CFUNCTYPE(None, c_void_p)
carbon = partial(function, "Carbon")


class Pair(ctypes.Structure):
    """EventHotKeyID and EventTypeSpec both have this shape."""

    _fields_ = (("kind", c_uint32), ("number", c_uint32))


class MacHolder:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._ids = count(1)
        self._registered: dict[Chord, tuple[int, c_void_p]] = {}
        self._names: dict[int, str] = {}
        self._jobs: queue.SimpleQueue[Callable[[], None]] = queue.SimpleQueue()
        self._installed = c_void_p()
        # C holds these two, so they must live as long as this object does.
        self._handler = Handler(self._handle)
        self._next_job = Job(lambda _: self._jobs.get()())

    def hold(self, chords: Mapping[str, Chord]) -> None:
        self._on_main_thread(partial(self._register_all, chords))

    def close(self) -> None:
        self._on_main_thread(partial(self._register_all, {}))

    def _on_main_thread(self, work: Callable[[], None]) -> None:
        """Carbon's event calls are not thread safe."""
        if threading.current_thread() is threading.main_thread():
            work()
            return
        outcome: Future[None] = Future()
        self._jobs.put(partial(settle, outcome, work))
        system = ctypes.CDLL("/usr/lib/libSystem.B.dylib")
        system.dispatch_async_f(byref(c_void_p.in_dll(system, "_dispatch_main_q")), None, self._next_job)
        wait_for(outcome, SECONDS, tr("macOS did not register the hotkey in time. Set it again."))

    def _register_all(self, chords: Mapping[str, Chord]) -> None:
        target = carbon("GetApplicationEventTarget", c_void_p)()
        if not self._installed:
            install = carbon("InstallEventHandler", c_int32, c_void_p, Handler, c_ulong, c_void_p, c_void_p, c_void_p)
            kinds = (Pair * 2)(Pair(KEYBOARD, PRESSED), Pair(KEYBOARD, RELEASED))
            install(target, self._handler, len(kinds), byref(kinds), None, byref(self._installed))
        try:
            for chord in chords.values():
                if chord not in self._registered:
                    self._registered[chord] = self._register(chord, target)
            self._names = {self._registered[chord][0]: name for name, chord in chords.items()}
        finally:
            for chord, (number, reference) in list(self._registered.items()):
                if number not in self._names:
                    carbon("UnregisterEventHotKey", c_int32, c_void_p)(reference)
                    del self._registered[chord]
            if not self._registered:
                carbon("RemoveEventHandler", c_int32, c_void_p)(self._installed)
                self._installed = c_void_p()

    def _register(self, chord: Chord, target: int) -> tuple[int, c_void_p]:
        if chord.codes.macos is None:
            raise NoSuchKey(chord)
        number, reference = next(self._ids), c_void_p()
        mask = sum(MASKS[modifier] for modifier in chord.modifiers)
        register = carbon("RegisterEventHotKey", c_int32, c_uint32, c_uint32, Pair, c_void_p, c_uint32, c_void_p)
        if register(chord.codes.macos, mask, Pair(OURS, number), target, EXCLUSIVE, byref(reference)):
            raise Taken(chord)
        return number, reference

    def _handle(self, _next: int, event: int, _data: int) -> int:
        hotkey = Pair()
        read = carbon(
            "GetEventParameter", c_int32, c_void_p, c_uint32, c_uint32, c_void_p, c_ulong, c_void_p, POINTER(Pair)
        )
        read(event, DIRECT_OBJECT, HOTKEY_ID, None, ctypes.sizeof(hotkey), None, byref(hotkey))
        if hotkey.kind != OURS or hotkey.number not in self._names:
            return NOT_HANDLED
        pressed = carbon("GetEventKind", c_uint32, c_void_p)(event) == PRESSED
        (self._listener.press if pressed else self._listener.release)(self._names[hotkey.number])
        return 0
