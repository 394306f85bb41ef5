"""Focus on X11, asked of the window manager."""

from typing import Any

from Xlib import X
from Xlib.protocol.event import ClientMessage

from app.desktop import x11

BY_THE_PERSON = 2
"""The source that taskbars give. Window managers apply focus-stealing prevention to source 1, an application."""


def activate(window_id: int) -> None:
    def send(display: Any) -> None:
        message = ClientMessage(
            window=window_id,
            client_type=display.intern_atom("_NET_ACTIVE_WINDOW"),
            data=(32, [BY_THE_PERSON, X.CurrentTime, 0, 0, 0]),
        )
        display.screen().root.send_event(message, X.SubstructureRedirectMask | X.SubstructureNotifyMask)
        display.sync()

    x11.ask(send)
