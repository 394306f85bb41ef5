"""A picture as a model gets it, and its thumbnail. Both are drawn anew, so no place or camera is noted in them."""

import base64
import io

from PIL import Image, ImageOps

LONGEST_SIDE = 1568
MOST_PIXELS = 1_150_000
"""Providers scale down what is larger, and charge for the upload."""
THUMBNAIL = (480, 320)
LARGEST_PNG = 400_000


def likeness(picture: Image.Image) -> dict[str, str]:
    """The members of the protocol's `Picture`."""
    picture = ImageOps.exif_transpose(picture)
    scale = min(1, LONGEST_SIDE / max(picture.size), (MOST_PIXELS / (picture.width * picture.height)) ** 0.5)
    if picture.mode.startswith("I"):
        picture = picture.point(lambda value: value / 256).convert("L")
    size = max(1, int(picture.width * scale)), max(1, int(picture.height * scale))
    small = picture.convert("RGBA").resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
    flat = Image.new("RGB", size, "white")
    flat.paste(small, mask=small)
    data = _saved(flat, "PNG")  # small text stays sharper in it
    data = data if len(data) <= LARGEST_PNG else _saved(flat, "JPEG")
    flat.thumbnail(THUMBNAIL)
    return {
        name: base64.urlsafe_b64encode(it).decode()
        for name, it in {"data": data, "thumbnail": _saved(flat, "JPEG")}.items()
    }


def _saved(picture: Image.Image, kind: str) -> bytes:
    file = io.BytesIO()
    picture.save(file, kind, quality=85, compress_level=3)
    return file.getvalue()
