"""Pictures of the screen."""

import sys

from app.base.language import tr
from app.base.phrases import and_joined
from app.base.problem import Problem
from app.desktop import session
from app.desktop.geometry import Region, around
from app.desktop.screen.camera import Camera, Frozen, Picture

__all__ = ["Frozen", "Picture", "Region", "capture_png", "describe", "freeze"]


def capture_png(region: Region | None = None) -> bytes:
    """The region, or the whole desktop, at the monitors' own resolution. What lies past the edge is left out."""
    camera = _camera()
    desktop = around(camera.monitors)
    region = region or desktop
    if region.width <= 0 or region.height <= 0:
        raise Problem(tr("The region {region} is empty. Give it a width and a height above zero.", region=region))
    visible = region.overlap(desktop)
    if not visible or not any(region.overlap(monitor) for monitor in camera.monitors):
        monitors = and_joined(str(monitor) for monitor in camera.monitors)
        raise Problem(
            tr(
                "The region {region} is off the screen. As X,Y,W,H, the screen covers {monitors}.",
                region=region,
                monitors=monitors,
            )
        )
    return camera.png(visible)


def freeze() -> Frozen:
    """Everything on the screen now, for choosing a region afterwards."""
    camera = _camera()
    return Frozen(camera.monitors, camera.pictures())


def describe() -> str:
    """How the screen would be captured. It takes no picture and raises no dialog."""
    return _camera().describe()


def _camera() -> Camera:
    from app.desktop.memory import return_large_blocks

    return_large_blocks()
    camera: Camera
    if session.kind() == "none":
        raise session.NoDesktop
    if sys.platform != "win32" and session.kind() == "wayland":
        from app.desktop.screen.wayland import choose_camera

        camera = choose_camera()
    else:
        from app.desktop.screen.direct import DirectCamera

        camera = DirectCamera()
    if not camera.monitors:
        raise Problem(tr("There is no monitor to capture. Switch one on, and try again."))
    return camera
