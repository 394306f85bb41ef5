"""Capture with mss, where a program may read the screen itself: X11, Windows and macOS."""

import sys
from collections.abc import Callable
from typing import TypeVar

import mss
import mss.tools
from mss.screenshot import ScreenShot

from app.base.language import tr
from app.base.problem import Problem
from app.desktop.deadline import within
from app.desktop.geometry import Region
from app.desktop.screen.camera import LATE, SECONDS, Picture

Result = TypeVar("Result")


class DirectCamera:
    def __init__(self) -> None:
        if sys.platform == "darwin":
            from mss import darwin

            darwin.IMAGE_OPTIONS &= ~darwin.kCGWindowImageNominalResolution  # or a Retina screen comes at half size
        listed = _with_screen(lambda screen: screen.monitors)
        # An X server without RandR lists only the first entry, which is the whole desktop.
        self.monitors = [Region(one["left"], one["top"], one["width"], one["height"]) for one in listed[1:] or listed]

    def png(self, region: Region) -> bytes:
        shot = _grab(region)
        encoded = mss.tools.to_png(shot.rgb, shot.size, level=3)
        assert encoded
        return encoded

    def pictures(self) -> list[Picture]:
        shots = [(monitor, _grab(monitor)) for monitor in self.monitors]
        return [Picture(monitor, b"P6 %d %d 255\n" % shot.size + shot.rgb) for monitor, shot in shots]

    def describe(self) -> str:
        _need_permission("CGPreflightScreenCaptureAccess")
        return tr("directly")


def _grab(region: Region) -> ScreenShot:
    _need_permission("CGRequestScreenCaptureAccess")
    return _with_screen(lambda screen: screen.grab((region.x, region.y, region.right, region.bottom)))


def _need_permission(question: str) -> None:
    """Without it, macOS gives a picture of the wallpaper and no error."""
    if sys.platform == "darwin":
        from ctypes import c_bool

        from app.desktop.macos import function

        if not function("CoreGraphics", question, c_bool)():
            raise Problem(
                tr(
                    "Deskhand may not see the screen. Allow it in System Settings, under Privacy & Security, "
                    "Screen Recording, and start it again."
                )
            )


def _with_screen(work: Callable[[mss.MSS], Result]) -> Result:
    def opened() -> Result:
        try:
            with mss.MSS() as screen:
                return work(screen)
        except mss.ScreenShotError as error:
            raise Problem(
                tr(
                    "The screen cannot be captured ({error}). Start Deskhand from your desktop, with the screen "
                    "unlocked.",
                    error=error,
                )
            ) from None

    return within(SECONDS, LATE, opened)
