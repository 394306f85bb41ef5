"""The pictures of a document. Only files that the gate has seen are opened."""

import io
from dataclasses import dataclass
from pathlib import Path

from app.base.language import tr
from app.base.problem import Problem
from app.documents.extract import failures_as_damage, load
from app.documents.formats import PICTURE
from app.documents.kinds.picture import open_picture

LONGEST_SIDE = 2400
POINTS_A_PIXEL = 0.75


@dataclass(frozen=True)
class Image:
    data: bytes
    width: float
    height: float

    def within(self, width: float, height: float, most: float = 1) -> tuple[float, float]:
        scale = min(width / self.width, height / self.height, most)
        return self.width * scale, self.height * scale


def image(path: str) -> Image:
    """Upright, in a format that Office shows, and without the place and camera that a photo records."""
    from PIL.ImageOps import exif_transpose

    try:
        data = load(Path(path))
        if not PICTURE.match(data):
            raise Problem(tr("It is not a picture such as PNG or JPEG."))
        with failures_as_damage():
            picture = open_picture(data)
            photo = picture.format in ("JPEG", "MPO", "HEIF")
            picture.thumbnail((LONGEST_SIDE, LONGEST_SIDE))
            picture = exif_transpose(picture).convert("RGBA" if picture.has_transparency_data and not photo else "RGB")
            picture.info.clear()
            picture.save(out := io.BytesIO(), "JPEG" if photo else "PNG", quality=90)
    except Problem as problem:
        raise Problem(f"{Path(path).name}: {problem}") from None
    return Image(out.getvalue(), picture.width * POINTS_A_PIXEL, picture.height * POINTS_A_PIXEL)
