"""Windows and their focus on X11, asked of the window manager."""

import time
from contextlib import suppress
from functools import partial
from select import select
from typing import Any

from Xlib import XK, X
from Xlib.error import XError
from Xlib.protocol.event import ClientMessage

from app.base.language import tr
from app.desktop import x11
from app.desktop.geometry import Region
from app.desktop.windows.window import Cannot, Window

BY_THE_PERSON = 2
"""The source that taskbars give. Window managers apply focus-stealing prevention to source 1, an application."""
EVERY_WORKSPACE = 0xFFFFFFFF
CONTROL_KEY, V_KEY = 37, 55
"""Where they are on a US keyboard, for a layout that lacks them."""
BUSY_SECONDS = 4
QUICK = x11.Kept()


def activate(window_id: int) -> None:
    def send(display: Any) -> None:
        message = ClientMessage(
            window=window_id,
            client_type=display.intern_atom("_NET_ACTIVE_WINDOW"),
            data=(32, [BY_THE_PERSON, X.CurrentTime, 0, 0, 0]),
        )
        display.screen().root.send_event(message, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        display.sync()

    QUICK.ask(send)


def listed() -> list[Window]:
    """From front to back, but one that stays on top comes last: its place says nothing of its use."""
    return QUICK.ask(partial(_named_by, "_NET_CLIENT_LIST_STACKING"))


def active() -> Window | None:
    return next(iter(QUICK.ask(partial(_named_by, "_NET_ACTIVE_WINDOW"))), None)


def focus(window: Window) -> None:
    activate(window.id)


def press_paste(window: Window) -> bool:
    def press(display: Any) -> bool:
        if not display.has_extension("XTEST"):
            raise Cannot(tr("This display does not let a program press keys."))
        control = display.keysym_to_keycode(XK.XK_Control_L) or CONTROL_KEY
        v = display.keysym_to_keycode(XK.XK_v) or V_KEY
        display.grab_server()  # no window can take the focus between the look and the keys
        try:
            if any(display.query_keymap()) or not _has_keyboard(display, window.id):
                return False
            for event, key in ((X.KeyPress, control), (X.KeyPress, v), (X.KeyRelease, v), (X.KeyRelease, control)):
                display.xtest_fake_input(event, key)
            return True
        finally:
            display.ungrab_server()
            display.sync()

    return x11.ask(press)


def answers(window: Window) -> bool:
    """An application answers a ping after the events that came before it."""

    def ping(display: Any) -> bool:
        client, atom = display.create_resource_object("window", window.id), display.get_atom("_NET_WM_PING")
        with suppress(XError):
            if atom not in client.get_wm_protocols():
                return True
            # Toolkits differ in the mask with which they send their answer to the root window.
            display.screen().root.change_attributes(event_mask=X.SubstructureNotifyMask | X.StructureNotifyMask)
            data = (32, [atom, X.CurrentTime, window.id, 0, 0])
            client.send_event(ClientMessage(window=window.id, client_type=display.get_atom("WM_PROTOCOLS"), data=data))
            display.flush()
            deadline = time.monotonic() + BUSY_SECONDS
            while display.pending_events() or select([display], [], [], max(deadline - time.monotonic(), 0))[0]:
                event = display.next_event()
                if event.type == X.ClientMessage and list(event.data[1][:3:2]) == [atom, window.id]:
                    return True
        return False

    return x11.ask(ping)


def _has_keyboard(display: Any, id: int) -> bool:
    holder = display.get_input_focus().focus
    while not isinstance(holder, int) and holder.id not in (id, display.screen().root.id):
        holder = holder.query_tree().parent
    return not isinstance(holder, int) and holder.id == id


def _named_by(name: str, display: Any) -> list[Window]:
    root, found = display.screen().root, []
    active, workspace = _numbers(display, root, "_NET_ACTIVE_WINDOW"), _numbers(display, root, "_NET_CURRENT_DESKTOP")
    for id in filter(None, reversed(_numbers(display, root, name))):
        client = display.create_resource_object("window", id)
        with suppress(XError):  # it has just closed
            if not _has(display, client, "_NET_WM_WINDOW_TYPE", "DESKTOP", "DOCK", "NOTIFICATION", "SPLASH"):
                window = _described(display, client, id in active, workspace)
                found.append((_has(display, client, "_NET_WM_STATE", "ABOVE"), window))
    return [window for _, window in sorted(found, key=lambda each: each[0])]


def _has(display: Any, client: Any, name: str, *values: str) -> bool:
    present = _numbers(display, client, name)
    return bool(present) and any(display.get_atom(f"{name}_{each}") in present for each in values)


def _described(display: Any, client: Any, active: bool, workspace: list[int]) -> Window:
    name = client.get_full_property(display.get_atom("_NET_WM_NAME"), X.AnyPropertyType)
    title = bytes(name.value).decode(errors="replace") if name else client.get_wm_name()
    size, corner = client.get_geometry(), display.screen().root.translate_coords(client, 0, 0)
    here = _numbers(display, client, "_NET_WM_DESKTOP") in (workspace, [EVERY_WORKSPACE], [])
    return Window(
        client.id,
        next(iter(_numbers(display, client, "_NET_WM_PID")), 0),
        title if isinstance(title, str) else "",
        (client.get_wm_class() or ("", ""))[1],
        Region(corner.x, corner.y, size.width, size.height),
        active,
        here and not _has(display, client, "_NET_WM_STATE", "HIDDEN"),
    )


def _numbers(display: Any, window: Any, name: str) -> list[int]:
    found = window.get_full_property(display.get_atom(name), X.AnyPropertyType)
    return list(found.value) if found else []
