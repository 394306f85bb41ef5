"""A private Wayland desktop, a headless sway, for as long as a test needs it."""

import json
import os
import shutil
import signal
import struct
import subprocess
import tempfile
import time
from contextlib import ExitStack, contextmanager
from pathlib import Path
from unittest.mock import patch

from app.desktop.geometry import around
from app.desktop.wayland import compositor
from tests.support.waiting import until

BUTTONS = {"left": 0x110, "right": 0x111}
BUS = """<busconfig><type>session</type><listen>{address}</listen><policy context="default">
<allow send_destination="*"/><allow receive_sender="*"/><allow own="*"/></policy></busconfig>"""


@contextmanager
def private_bus():
    """Gives the address of a session bus that starts no service by itself."""
    with tempfile.TemporaryDirectory(prefix="bus.", dir="/tmp") as folder:
        address, config = f"unix:path={folder}/bus", Path(folder, "config")
        config.write_text(BUS.format(address=address))
        command = ["dbus-daemon", "--nofork", "--print-address", f"--config-file={config}"]
        with subprocess.Popen(command, stdout=subprocess.PIPE) as bus:
            try:
                assert bus.stdout.readline()
                yield address
            finally:
                bus.terminate()


@contextmanager
def sway_desktop(*config, outputs=("resolution 1280x800",)):
    """Gives the environment of a fresh desktop, which has a session bus with nothing on it.

    `config` are further lines for sway, and `outputs` its words for each monitor, such as
    "resolution 1600x1200 scale 2 position 1280 0". What sway itself starts (`exec`) runs as `nobody` under root.
    """
    with ExitStack() as cleanup:
        folder = Path(cleanup.enter_context(tempfile.TemporaryDirectory(prefix="sway.", dir="/tmp")))
        monitors = [f"output HEADLESS-{number} {words}" for number, words in enumerate(outputs, 1)]
        lines = ["xwayland disable", "swaybg_command -", "default_border none", *monitors, *config]
        (folder / "config").write_text("\n".join([*lines, f"exec touch {folder}/ready", ""]))
        environment = {name: value for name, value in os.environ.items() if "DISPLAY" not in name} | {
            "XDG_RUNTIME_DIR": str(folder),
            **{f"XDG_{kind}_HOME": str(folder / f"{kind.lower()}-home") for kind in ("CONFIG", "DATA", "STATE")},
            "XDG_SESSION_TYPE": "wayland",
            "XDG_CURRENT_DESKTOP": "sway",
            "QT_QPA_PLATFORM": "wayland",
            "DBUS_SESSION_BUS_ADDRESS": cleanup.enter_context(private_bus()),
        }
        # With direct scan-out, screenshots of a full-screen window on a headless output are one frame behind.
        command = ["sway", "-Dnoscanout", "-c", folder / "config"]
        if os.getuid() == 0:  # sway refuses to run as root, but its clients may
            shutil.chown(folder, "nobody")
            command = ["setpriv", "--reuid=nobody", "--regid=nogroup", "--clear-groups", *command]
        headless = {"WLR_BACKENDS": "headless", "WLR_RENDERER": "pixman", "WLR_HEADLESS_OUTPUTS": str(len(outputs))}
        log = cleanup.enter_context((folder / "log").open("w"))
        sway = subprocess.Popen(
            command,
            env=environment | headless | {"HOME": str(folder)},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
            start_new_session=True,
        )
        cleanup.callback(sway.wait)
        cleanup.callback(lambda: sway.poll() is None and os.killpg(sway.pid, signal.SIGKILL))
        until(lambda: (folder / "ready").exists() or sway.poll() is not None, what="sway")
        assert sway.poll() is None, (folder / "log").read_text()
        yield environment | {
            "WAYLAND_DISPLAY": next(folder.glob("wayland-?")).name,
            "SWAYSOCK": str(next(folder.glob("sway-ipc.*"))),
        }


def sway_windows(environment):
    """The windows as sway describes them, each with `name`, `focused`, `rect` and more."""
    tree = subprocess.run(["swaymsg", "-t", "get_tree"], env=environment, capture_output=True, check=True).stdout

    def below(node):
        if node.get("pid"):
            yield node
        for child in node["nodes"] + node["floating_nodes"]:
            yield from below(child)

    return list(below(json.loads(tree)))


@contextmanager
def sway_devices(environment):
    """Plugs in a keyboard and a mouse, and gives the mouse. `wtype` types.

    A headless seat has neither. Programs that start while it has no keyboard miss the first keys of each `wtype`.
    """
    with ExitStack() as cleanup:
        keyboard = cleanup.enter_context(subprocess.Popen(["wtype", "-s", "3600000"], env=environment))
        cleanup.callback(keyboard.kill)
        with patch.dict(os.environ, environment):
            mouse = Mouse(cleanup.enter_context(compositor()))
        inputs = ["swaymsg", "-t", "get_inputs"]
        until(lambda: b'"keyboard"' in subprocess.check_output(inputs, env=environment), what="the keyboard")
        yield mouse


class Mouse:
    """Speaks wlr-virtual-pointer, in the desktop's logical coordinates."""

    def __init__(self, desktop):
        self._desktop = desktop
        self._area = around(desktop.monitors())
        name = "zwlr_virtual_pointer_manager_v1"
        manager = desktop.bind(name, desktop.offers[name][0])
        self._pointer = desktop.new_id()
        desktop.send(manager, 0, struct.pack("II", 0, self._pointer))
        list(desktop.events())

    def move(self, x, y):
        self._send(1, x - self._area.x, y - self._area.y, self._area.width, self._area.height)

    def press(self, button="left"):
        self._send(2, BUTTONS[button], 1)

    def release(self, button="left"):
        self._send(2, BUTTONS[button], 0)

    def _send(self, request, *numbers):
        now = int(time.monotonic() * 1000) % 2**32
        self._desktop.send(self._pointer, request, struct.pack(f"{1 + len(numbers)}I", now, *numbers))
        self._desktop.send(self._pointer, 4, b"")  # frame
        list(self._desktop.events())
