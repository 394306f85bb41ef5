"""Hotkeys on Wayland: the GlobalShortcuts portal. The keys are a proposal, and the desktop has the last word."""

import threading
import time
from collections.abc import Mapping
from contextlib import suppress

from jeepney import HeaderFields, MatchRule, message_bus

from app.base.language import tr
from app.base.phrases import and_joined
from app.base.problem import Problem
from app.desktop import portal
from app.desktop.bus import FAILURES, Bus
from app.desktop.hotkeys.chord import ACTIONS, Chord
from app.desktop.hotkeys.holder import Listener

INTERFACE = "GlobalShortcuts"
MODIFIERS = {"Meta": "LOGO", "Ctrl": "CTRL", "Alt": "ALT", "Shift": "SHIFT"}
REPEAT_SECONDS = 0.8
"""Longer than the delay before a held key repeats. Not every desktop reports the release."""
BIND_COMMANDS = tr(
    "In your desktop's keyboard settings, bind one key to the command `deskhand`, which shows the window, "
    "another to `deskhand capture`, and a third to `deskhand voice dictate`."
)


def need_portal() -> None:
    if not portal.offers(INTERFACE):
        raise Problem(
            tr("This desktop does not let programs set hotkeys. {bind_commands}", bind_commands=BIND_COMMANDS)
        )


class PortalHolder:
    """A portal session binds only once, so each change is a new session on a connection of its own."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._chords: Mapping[str, Chord] = {}
        self._bus: Bus | None = None
        self._closed = False

    def hold(self, chords: Mapping[str, Chord]) -> None:
        need_portal()
        try:
            self._start(chords)
        except Problem:
            if self._chords:
                with suppress(Problem):
                    self._start(self._chords)  # the desktop remembers these, so it does not ask again
            raise
        self._chords = chords

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        if self._bus:
            self._bus.interrupt()  # the portal ends a session whose connection is gone

    def _start(self, chords: Mapping[str, Chord]) -> None:
        self._stop()  # or the earlier session would hold the keys that stay the same
        if self._closed:
            return
        # A desktop keeps the keys that it once gave to an id, so other keys need another id.
        names = {f"{name}:{_trigger(chord)}": name for name, chord in chords.items()}
        shortcuts = [
            (
                identity,
                {
                    "description": ("s", f"Deskhand: {ACTIONS[name]}"),
                    "preferred_trigger": ("s", _trigger(chords[name])),
                },
            )
            for identity, name in names.items()
        ]
        bus = None
        try:
            bus = self._bus = Bus()
            if self._closed:  # while it was connecting
                bus.interrupt()
            portal.introduce(bus)
            bus.send(message_bus.AddMatch(MatchRule(type="signal", interface=portal.address(INTERFACE).interface)))
            created = portal.request(bus, INTERFACE, "CreateSession", "a{sv}", session_handle_token=portal.token())
            session = created["session_handle"]
            bound = portal.request(bus, INTERFACE, "BindShortcuts", "oa(sa{sv})sa{sv}", session, shortcuts, "")
            if "shortcuts" in bound and names.keys() - dict(bound["shortcuts"]).keys():
                raise portal.Refused
        except (portal.Refused, *FAILURES):
            if bus:
                bus.connection.close()
            keys = and_joined(str(chord) for name, chord in chords.items() if chord != self._chords.get(name))
            raise Problem(
                tr(
                    "The desktop did not grant {keys}. Set the keys again and allow them. {bind_commands}",
                    keys=keys,
                    bind_commands=BIND_COMMANDS,
                )
            ) from None
        threading.Thread(target=self._listen, args=(bus, session, names), name="hotkeys", daemon=True).start()

    def _listen(self, bus: Bus, session: str, names: Mapping[str, str]) -> None:
        held_until: dict[str, float] = {}
        with bus, suppress(OSError):
            while True:
                message = bus.connection.receive()
                member = message.header.fields.get(HeaderFields.member)
                if member not in ("Activated", "Deactivated") or message.body[0] != session:
                    continue
                identity, now = message.body[1], time.monotonic()
                repeated = now < held_until.pop(identity, 0)
                if member == "Activated" and identity in names:
                    held_until[identity] = now + REPEAT_SECONDS
                    if not repeated:
                        self._listener.press(names[identity])
                elif identity in names:
                    self._listener.release(names[identity])


def _trigger(chord: Chord) -> str:
    """As the XDG shortcuts specification writes it: `CTRL+ALT+space`."""
    return "+".join((*(MODIFIERS[modifier] for modifier in chord.modifiers), chord.codes.keysym))
