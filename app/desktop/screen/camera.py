"""What each platform provides for capturing the screen."""

from dataclasses import dataclass, field
from typing import Protocol

from app.base.language import tr
from app.desktop.geometry import Region

SECONDS = 20
LATE = tr("The screen could not be captured in time. Unlock or wake it, and try again.")


@dataclass(frozen=True)
class Picture:
    region: Region
    """What it shows. On a scaled Wayland or macOS monitor the image has more pixels than the region has points."""
    image: bytes = field(repr=False)
    """A PPM or PNG file."""


@dataclass(frozen=True)
class Frozen:
    monitors: list[Region]
    pictures: list[Picture]
    """One for each monitor, or one for them all."""


class Camera(Protocol):
    monitors: list[Region]

    def png(self, region: Region) -> bytes: ...

    def pictures(self) -> list[Picture]: ...

    def describe(self) -> str: ...
