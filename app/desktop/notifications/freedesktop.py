"""Notifications on X11 and Wayland: org.freedesktop.Notifications."""

import html

from jeepney import DBusAddress

from app.base.language import tr
from app.base.problem import Problem
from app.desktop.bus import FAILURES, Bus
from app.desktop.session import APPLICATION_ID

SERVICE = DBusAddress(
    "/org/freedesktop/Notifications", "org.freedesktop.Notifications", "org.freedesktop.Notifications"
)
MISSING = tr("No notification service answers on this desktop. Run `sudo apt install dunst`, and log in afresh.")


def show(title: str, body: str) -> None:
    try:
        with Bus() as bus:
            if "body-markup" in bus.call(SERVICE, "GetCapabilities")[0]:  # a title is never markup
                body = html.escape(body, quote=False)
            hints = {"desktop-entry": ("s", APPLICATION_ID)}
            bus.call(SERVICE, "Notify", "susssasa{sv}i", "Deskhand", 0, "", title, body, [], hints, -1)
    except FAILURES:
        raise Problem(MISSING) from None


def service_name() -> str:
    try:
        with Bus() as bus:
            return str(bus.call(SERVICE, "GetServerInformation")[0])
    except FAILURES:
        raise Problem(MISSING) from None
