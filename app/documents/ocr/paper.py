"""Prepares scans and photos for Tesseract."""

import numpy as np
from PIL import Image, ImageFilter, ImageOps

MOST_PIXELS = 36_000_000
LONGEST_SIDE = 30_000
LOSSLESS_TURNS = {90: Image.Transpose.ROTATE_270, 180: Image.Transpose.ROTATE_180, 270: Image.Transpose.ROTATE_90}


def to_grey(picture: Image.Image) -> Image.Image:
    """Turned as the camera says, and with what is transparent in a shade that the rest stands out on."""
    across, down = (float(dots) for dots in picture.info.get("dpi", (1, 1)))
    picture.draft("L", None)
    picture = ImageOps.exif_transpose(picture)
    if picture.mode.startswith(("I", "F")):  # more than 8 bits, which `convert` would clip
        levels = np.asarray(picture, np.float32)
        grey = Image.fromarray((levels * (255 / max(levels.max(), 1))).astype(np.uint8))
    elif picture.has_transparency_data:
        shades, opacity = picture.convert("RGBA").convert("LA").split()
        counts = shades.histogram(opacity)
        grey = Image.new("L", picture.size, 0 if sum(counts[:160]) < sum(counts) / 100 else 255)
        grey.paste(shades, mask=opacity)
    else:
        grey = picture.convert("L")
    if down and 1.5 < across / down < 3:  # a fax has pixels twice as tall as wide
        grey = grey.resize((grey.width, round(grey.height * across / down)))
    shrink = min((MOST_PIXELS / (grey.width * grey.height)) ** 0.5, LONGEST_SIDE / max(grey.size))
    return ImageOps.scale(grey, shrink, Image.Resampling.LANCZOS) if shrink < 1 else grey


def clean(grey: Image.Image) -> Image.Image:
    """Large enough, dark on light, evenly lit and level."""
    if max(grey.size) < 1600:
        grey = ImageOps.scale(grey, min(3, 2400 / max(grey.size)), Image.Resampling.LANCZOS)
    small = grey.reduce(max(max(grey.size) // 200, 1))
    if np.median(np.asarray(small)) < min(np.asarray(small).mean(), 100):
        grey, small = ImageOps.invert(grey), ImageOps.invert(small)
    light = small.filter(ImageFilter.MaxFilter(9)).filter(ImageFilter.BoxBlur(4)).resize(grey.size)
    even = np.asarray(grey, np.float32) * 255 / np.maximum(np.asarray(light), 64)
    grey = Image.fromarray(np.minimum(even, 255).astype(np.uint8))
    angle = slant(grey)
    return grey.rotate(angle, Image.Resampling.BICUBIC, expand=True, fillcolor=255) if angle else grey


def turn(grey: Image.Image, clockwise: int) -> Image.Image:
    return grey.transpose(LOSSLESS_TURNS[clockwise])


def slant(grey: Image.Image) -> float:
    """The angle at which the ink gathers most sharply into rows."""
    rows, columns = np.nonzero(np.asarray(grey.reduce(max(max(grey.size) // 1000, 1))) < 160)
    if not len(rows):
        return 0

    def sharpness(angle: float) -> float:
        heights = np.rint(rows - columns * np.tan(np.radians(angle))).astype(int)
        return float(np.square(np.bincount(heights - heights.min()), dtype=float).sum())

    best = max((step / 4 for step in range(-32, 33)), key=sharpness)
    return best if abs(best) > 0.3 and sharpness(best) > 1.05 * sharpness(0) else 0
