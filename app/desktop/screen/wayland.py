"""Capture on Wayland: with grim where the compositor allows that, and else through the Screenshot portal."""

import io
import os
import shutil
import sys
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import unquote_to_bytes, urlsplit

from app.base.language import tr
from app.base.problem import Problem
from app.desktop import portal
from app.desktop.bus import FAILURES, Bus
from app.desktop.deadline import complaint, run
from app.desktop.geometry import Region, around
from app.desktop.screen.camera import LATE, SECONDS, Camera, Picture

assert sys.platform != "win32"

from app.desktop.wayland import compositor  # noqa: E402

GRIM_NEEDS = {"zwlr_screencopy_manager_v1", "ext_image_copy_capture_manager_v1"}
"""Either will do."""


def choose_camera() -> Camera:
    with compositor() as desktop:
        monitors = desktop.monitors()
    suits_grim = bool(GRIM_NEEDS & desktop.offers.keys())
    if suits_grim and shutil.which("grim"):
        return GrimCamera(monitors)
    if portal.offers("Screenshot"):
        return PortalCamera(monitors)
    packages = "grim" if suits_grim else tr("xdg-desktop-portal-gnome` or, on KDE, `xdg-desktop-portal-kde")
    raise Problem(tr("Nothing here can capture the screen. Run `sudo apt install {packages}`.", packages=packages))


@dataclass
class GrimCamera:
    monitors: list[Region]

    def png(self, region: Region) -> bytes:
        return self._grim(region, "png")

    def pictures(self) -> list[Picture]:
        return [Picture(monitor, self._grim(monitor, "ppm")) for monitor in self.monitors]

    def describe(self) -> str:
        return tr("with grim")

    def _grim(self, region: Region, kind: str) -> bytes:
        geometry = f"{region.x},{region.y} {region.width}x{region.height}"
        finished = run(["grim", "-t", kind, "-g", geometry, "-"], SECONDS, LATE)
        if finished.returncode:
            raise Problem(
                tr(
                    "grim could not capture the screen ({finished}). Unlock it, and try again.",
                    finished=complaint(finished),
                )
            )
        return finished.stdout


@dataclass
class PortalCamera:
    monitors: list[Region]

    def png(self, region: Region) -> bytes:
        (whole,) = self.pictures()
        if region == whole.region:
            return whole.image
        from PIL import Image

        with Image.open(io.BytesIO(whole.image)) as image:
            scale = image.width / whole.region.width
            x, y = (region.x - whole.region.x) * scale, (region.y - whole.region.y) * scale
            part = image.crop((x, y, x + region.width * scale, y + region.height * scale))
        encoded = io.BytesIO()
        part.save(encoded, "PNG")
        return encoded.getvalue()

    def pictures(self) -> list[Picture]:
        try:
            with Bus() as bus:
                portal.introduce(bus)
                uri = portal.request(bus, "Screenshot", "Screenshot", "sa{sv}", "", interactive=("b", False))["uri"]
            file = Path(os.fsdecode(unquote_to_bytes(urlsplit(uri).path)))
            image = file.read_bytes()
        except (portal.Refused, *FAILURES):
            raise Problem(
                tr(
                    "The desktop did not allow a screenshot. Try again and allow it; if it no longer asks, allow "
                    "screenshots in its privacy or application settings."
                )
            ) from None
        with suppress(OSError):
            file.unlink()  # the portal leaves it in the Pictures folder
        return [Picture(around(self.monitors), image)]

    def describe(self) -> str:
        return tr("through the desktop's Screenshot portal, which may ask first")
