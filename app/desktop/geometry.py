"""Places on the desktop."""

from collections.abc import Sequence
from dataclasses import dataclass


@dataclass(frozen=True)
class Region:
    """In desktop coordinates: pixels on X11 and Windows, logical points on Wayland and macOS."""

    x: int
    y: int
    width: int
    height: int

    def __str__(self) -> str:
        return f"{self.x},{self.y},{self.width},{self.height}"

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    def overlap(self, other: "Region") -> "Region | None":
        x, y = max(self.x, other.x), max(self.y, other.y)
        width, height = min(self.right, other.right) - x, min(self.bottom, other.bottom) - y
        return Region(x, y, width, height) if width > 0 and height > 0 else None


def around(regions: Sequence[Region]) -> Region:
    x, y = min(region.x for region in regions), min(region.y for region in regions)
    return Region(x, y, max(region.right for region in regions) - x, max(region.bottom for region in regions) - y)
