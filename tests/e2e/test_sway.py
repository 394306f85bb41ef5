"""On Wayland without a shortcut portal, the person binds Deskhand's two commands to keys."""

import subprocess
import sys

from tests.support.installation import Installation
from tests.support.person import OTHER_APP
from tests.support.sway import sway_desktop, sway_devices, sway_windows
from tests.support.waiting import until

ON_SCREEN = "Invoice 2291 is due on Friday"


def test_the_commands_show_the_window_and_capture_a_region_on_a_sharp_screen(tmp_path, model):
    with (
        sway_desktop(outputs=["resolution 2560x1600 scale 2"]) as environment,
        sway_devices(environment) as mouse,
        Installation(tmp_path, environment) as deskhand,
    ):
        other = subprocess.Popen([sys.executable, OTHER_APP, ON_SCREEN], env=deskhand.environment)

        def focus_on(name):
            return until(
                lambda: [each for each in sway_windows(environment) if each["focused"] and each["name"] == name]
            )

        deskhand.configure(model=model)
        focus_on("Other")
        deskhand.run("capture")
        focus_on("Deskhand capture")
        mouse.move(300, 300)
        mouse.press()
        mouse.move(600, 400)
        mouse.move(1000, 500)
        mouse.release()
        focus_on("Deskhand")
        subprocess.run(["wtype", "-s", "300", "When?", "-k", "Return"], env=environment, check=True)
        until(lambda: model.requests)
        assert ON_SCREEN in model.shown() and "When?" in model.shown()
        other.kill()
        other.wait()
        assert "deskhand capture" in deskhand.run("doctor", status=None).stdout
