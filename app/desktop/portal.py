"""The desktop portal, through which a Wayland desktop lends what it keeps from ordinary programs."""

import secrets
import time
from contextlib import suppress
from typing import Any

import platformdirs
from jeepney import DBusAddress, DBusErrorResponse, MatchRule, Properties, message_bus

from app.base.durable import write_durably
from app.desktop.bus import FAILURES, Bus
from app.desktop.session import APPLICATION_ID

NAME = "org.freedesktop.portal.Desktop"
PATH = "/org/freedesktop/portal/desktop"
ENTRY = "[Desktop Entry]\nType=Application\nName=Deskhand\nExec=env deskhand\nNoDisplay=true\n"
"""An entry counts only if its program is on the portal's PATH, which `env` is and `deskhand` may not be."""
DIALOG_SECONDS = 120
START_SECONDS = 30
"""The first call starts the portal, which may itself wait 25 seconds for a part that is missing."""


class Refused(Exception):
    """The person or the desktop said no, or the dialog stayed unanswered."""


def address(interface: str, path: str = PATH) -> DBusAddress:
    return DBusAddress(path, NAME, f"org.freedesktop.portal.{interface}")


def offers(interface: str) -> bool:
    """Raises no dialog."""
    try:
        with Bus() as bus:
            bus.send(Properties(address(interface)).get("version"), START_SECONDS)
    except FAILURES:
        return False
    return True


def token() -> tuple[str, str]:
    return "s", f"deskhand{secrets.token_hex(8)}"


def introduce(bus: Bus) -> None:
    """Names the application, under which the desktop remembers its answers. Must be the connection's first call."""
    _leave_desktop_entry()
    with suppress(DBusErrorResponse):  # portals before 1.20 have no registry
        bus.call(
            DBusAddress(PATH, NAME, "org.freedesktop.host.portal.Registry"), "Register", "sa{sv}", APPLICATION_ID, {}
        )


def _leave_desktop_entry() -> None:
    """From 1.21 on, the portal grants hotkeys only to an application that has a desktop entry of its name."""
    folders = platformdirs.PlatformDirs("applications").iter_data_paths()  # the person's own comes first
    own, *systems = (folder / f"{APPLICATION_ID}.desktop" for folder in folders)
    if any(entry.exists() for entry in systems):
        if own.is_file() and own.read_bytes() == ENTRY.encode():
            own.unlink()  # it would hide the launcher of a package that has been installed since
    elif not own.exists():
        own.parent.mkdir(parents=True, exist_ok=True)
        write_durably(own, ENTRY.encode())
        time.sleep(0.3)  # the portal learns of it from a folder watch, and gives no sign when it has


def request(bus: Bus, interface: str, method: str, signature: str, *arguments: Any, **options: Any) -> dict[str, Any]:
    """Calls a method that takes the options last and answers later, perhaps after a dialog. Gives its results."""
    handle = token()
    path = f"{PATH}/request/{bus.connection.unique_name[1:].replace('.', '_')}/{handle[1]}"
    rule = MatchRule(type="signal", interface="org.freedesktop.portal.Request", member="Response", path=path)
    bus.send(message_bus.AddMatch(rule))
    with bus.connection.filter(rule) as responses:
        bus.call(address(interface), method, signature, *arguments, {**options, "handle_token": handle})
        try:
            status, results = bus.connection.recv_until_filtered(responses, timeout=DIALOG_SECONDS).body
        except TimeoutError:
            bus.call(address("Request", path), "Close")
            raise Refused from None
    if status != 0:
        raise Refused
    return {key: value for key, (_, value) in results.items()}
