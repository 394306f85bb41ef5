"""The real xdg-desktop-portal, with a stand-in for the part that GNOME or KDE would bring: dialogs, keys and pixels."""

import os
import shutil
import subprocess
import threading
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from jeepney import DBusAddress, HeaderFields, MessageType, message_bus, new_method_return, new_signal

from app.desktop import portal
from app.desktop.bus import Bus
from tests.support.waiting import until

PROGRAM = Path("/usr/libexec/xdg-desktop-portal")
NAME = "org.freedesktop.impl.portal.desktop.standin"
INTERFACES = [f"org.freedesktop.impl.portal.{name}" for name in ("Access", "GlobalShortcuts", "Screenshot")]


class Desktop:
    def __init__(self, folder):
        self.allows = lambda triggers: True
        """What the person says in the dialog."""
        self.dialogs = 0
        self.sessions = {}
        """The shortcut ids of each live session, by trigger."""
        self.screenshot = folder / "Bildschirmfoto 截图 100%.png"
        self.grim = shutil.which("grim")
        self.bus = Bus()
        self.bus.send(message_bus.RequestName(NAME))
        threading.Thread(target=self._serve, daemon=True).start()

    def triggers(self):
        return sorted(trigger for held in list(self.sessions.values()) for trigger in held)

    def signal(self, trigger, *members):
        ((session, identity),) = [(path, held[trigger]) for path, held in self.sessions.items() if trigger in held]
        for member in members:
            source = DBusAddress(portal.PATH, interface=INTERFACES[1])
            self.bus.connection.send(new_signal(source, member, "osta{sv}", (session, identity, 0, {})))

    def _serve(self):
        with self.bus, suppress(OSError):
            while True:
                call = self.bus.connection.receive()
                if call.header.message_type is MessageType.method_call:
                    self.bus.connection.send(new_method_return(call, *self._answer(call)))

    def _answer(self, call):
        match call.header.fields[HeaderFields.member]:
            case "GetAll":
                return "a{sv}", ({"version": ("u", 1)},)
            case "CreateSession":
                return "ua{sv}", (0, {})
            case "BindShortcuts":
                _, session, shortcuts, _, _ = call.body
                self.dialogs += 1
                wanted = {details["preferred_trigger"][1]: identity for identity, details in shortcuts}
                if not self.allows(wanted):
                    return "ua{sv}", (1, {})
                self.sessions[session] = wanted
                return "ua{sv}", (0, {"shortcuts": ("a(sa{sv})", shortcuts)})
            case "Screenshot":
                self.dialogs += 1
                if not self.allows({}):
                    return "ua{sv}", (1, {})
                subprocess.run([self.grim, self.screenshot], check=True)
                return "ua{sv}", (0, {"uri": ("s", self.screenshot.as_uri())})
            case "Close":
                self.sessions.pop(call.header.fields[HeaderFields.path], None)
        return None, ()


@contextmanager
def desktop_portal(folder):
    """Starts the portal on the bus of this process's environment, and gives the stand-in."""
    if not PROGRAM.exists():
        pytest.skip("xdg-desktop-portal is not installed")
    if b"GlobalShortcuts" not in PROGRAM.read_bytes():
        pytest.skip("xdg-desktop-portal is older than 1.16")
    (folder / "standin.portal").write_text(
        f"[portal]\nDBusName={NAME}\nInterfaces={';'.join(INTERFACES)}\nUseIn=sway\n"
    )
    (folder / "portals.conf").write_text("[preferred]\ndefault=standin\n")
    desktop = Desktop(folder)
    with subprocess.Popen([PROGRAM], env=os.environ | {"XDG_DESKTOP_PORTAL_DIR": str(folder)}) as process:
        try:
            until(lambda: portal.offers("GlobalShortcuts") and portal.offers("Screenshot"), what="the portal")
            yield desktop
        finally:
            process.kill()
            desktop.bus.interrupt()
