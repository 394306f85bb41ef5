"""Finds the lines of text in a screenshot, and sets them under one another in black on white, at one size.

Tesseract's own layout analysis is made for paper. On a screen it loses short labels, most Chinese, and whatever is
light on dark beside dark on light. Here the picture is cut along its empty rows and columns instead.
"""

from collections.abc import Iterator
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageOps

Mask = NDArray[np.bool_]
Span = tuple[int, int]

CONTRAST = 28
"""Grey levels between neighbouring pixels that make an edge."""
LARGEST_LETTER = 100
"""In pixels, among smaller text. A longer stroke is a rule or the edge of a pane."""
LINE_HEIGHT = 34
MARGIN = 24
TALLEST_SHEET = 30_000
"""Tesseract takes no picture above 32,767 pixels."""


def is_flat(picture: Image.Image) -> bool:
    """Whether it has the even background of something drawn by a computer."""
    return bool((np.abs(np.diff(np.asarray(picture, np.int16))) <= 3).mean() > 0.4)


def sheets(picture: Image.Image) -> Iterator[Image.Image]:
    grey = np.asarray(picture)
    across, down = np.zeros(grey.shape, bool), np.zeros(grey.shape, bool)
    across[:, 1:] = np.abs(np.diff(grey.astype(np.int16), axis=1)) > CONTRAST
    down[1:] = np.abs(np.diff(grey.astype(np.int16), axis=0)) > CONTRAST
    if not across.any():
        return
    unit = _letter_height(across)
    # Where two rules cross, neither has an edge, so each bridges the other.
    bridges = _widen(_widen(_long_runs(down, 3 * unit)).T).T
    thin = across & (np.abs(np.roll(grey, 3, axis=1).astype(np.int16) - np.roll(grey, -2, axis=1)) <= CONTRAST)
    upright = _long_runs((_widen(across, 1) | bridges).T, max(5 * unit, LARGEST_LETTER)).T
    upright |= _long_runs((_widen(thin, 1) | bridges).T, 5 * unit).T
    level = _long_runs(down | _widen(upright), max(6 * unit, LARGEST_LETTER))
    rules = upright | level
    rules[1:-1] |= level[:-2] & level[2:]
    ink = across & ~upright & ~_widen(level.T, 1).T
    rows: list[Image.Image] = []
    height = 0
    for top, bottom, left, right in _lines(ink, level, unit):
        row = _draw(grey, rules, ink[top:bottom, left:right], top, left, unit)
        if row is None:
            continue
        if height + row.height + MARGIN > TALLEST_SHEET:
            yield stack(rows)
            rows, height = [], 0
        rows.append(row)
        height += row.height + MARGIN
    if rows:
        yield stack(rows)


def stack(rows: list[Image.Image]) -> Image.Image:
    size = max(row.width for row in rows) + 2 * MARGIN, sum(row.height + MARGIN for row in rows) + MARGIN
    sheet = Image.new("L", size, 255)
    top = MARGIN
    for row in rows:
        sheet.paste(row, (MARGIN, top))
        top += row.height + MARGIN
    return sheet


def _runs(mask: Mask) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Where the runs along each row start and end, in the rows laid end to end with a gap after each."""
    changes = np.flatnonzero(np.diff(np.pad(mask, ((0, 0), (0, 1))).ravel(), prepend=False))
    return changes[::2], changes[1::2]


def _letter_height(edges: Mask) -> int:
    """About the height of a capital, from the lengths of upright strokes."""
    starts, ends = _runs(edges.T)
    return max(int(np.percentile(ends - starts, 96)), 8) if len(starts) else 8


def _long_runs(mask: Mask, length: int) -> Mask:
    starts, ends = _runs(mask)
    found = np.zeros((mask.shape[0], mask.shape[1] + 1), bool)
    long = ends - starts > length
    for start, end in zip(starts[long], ends[long], strict=True):
        found.ravel()[start:end] = True
    return found[:, :-1]


def _widen(mask: Mask, pixels: int = 3) -> Mask:
    wide = mask.copy()
    for step in range(1, pixels + 1):
        wide[:, step:] |= mask[:, :-step]
        wide[:, :-step] |= mask[:, step:]
    return wide


def _spans(filled: Mask, gap: float) -> list[Span]:
    """The stretches that are at least `gap` apart."""
    at = np.flatnonzero(filled)
    if not len(at):
        return []
    breaks = np.flatnonzero(np.diff(at) > gap)
    return list(zip(at[np.r_[0, breaks + 1]].tolist(), (at[np.r_[breaks, -1]] + 1).tolist(), strict=True))


def _bands(ink: Mask, unit: int) -> list[Span]:
    """The rows that lines take. Accents and dots join the nearer line."""
    bands = _spans(np.asarray(ink.any(axis=1)), 1)
    for index in range(len(bands) - 1, -1, -1):
        top, bottom = bands[index]
        above = top - bands[index - 1][1] if index else np.inf
        below = bands[index + 1][0] - bottom if index + 1 < len(bands) else np.inf
        if bottom - top < unit * 0.55 and min(above, below) < unit * 0.6:
            first = index - 1 if above < below else index
            bands[first : first + 2] = [(bands[first][0], bands[first + 1][1])]
    return bands


def _lines(ink: Mask, rules: Mask, unit: int) -> Iterator[tuple[int, int, int, int]]:
    """In reading order: columns one after the other, but a table row by row."""
    waiting = [(0, ink.shape[0], 0, ink.shape[1])]
    while waiting:
        top, bottom, left, right = waiting.pop()
        part = ink[top:bottom, left:right]
        bands = _bands(part, unit)
        if not bands:
            continue
        columns = _spans(np.asarray(part.any(axis=0)), 1.6 * unit)
        start, end = bands[0][1], bands[-1][0]
        ruled = rules[top + start : top + end, left + columns[0][0] : left + columns[-1][1]].all(axis=1)
        if len(dividers := np.flatnonzero(ruled)):
            cut = top + start + int(dividers[len(dividers) // 2])
            waiting += [(cut + 1, bottom, left, right), (top, cut, left, right)]
        elif cut := _gutter(part, columns, unit):
            waiting += [(top, bottom, left + cut, right), (top, bottom, left, left + cut)]
        elif len(bands) > 1:
            gaps = [below[0] - above[1] for above, below in pairwise(bands)]
            cut = next(band[1] for band, gap in zip(bands, gaps, strict=False) if gap >= max(gaps) * 0.7)
            waiting += [(top + cut, bottom, left, right), (top, top + cut, left, right)]
        else:
            yield top + bands[0][0], top + bands[0][1], left + columns[0][0], left + columns[-1][1]


def _gutter(ink: Mask, columns: list[Span], unit: int) -> int:
    """Where two things stand side by side that are not cells of the same rows, or 0."""
    for before, after in pairwise(columns):
        sides = _bands(ink[:, : before[1]], unit), _bands(ink[:, after[0] :], unit)
        few, many = sorted(sides, key=len)
        middles = np.array([top + bottom for top, bottom in many]) / 2
        level = sum(np.abs(middles - (top + bottom) / 2).min() < unit * 0.4 for top, bottom in few)
        heights = [max(bottom - top for top, bottom in side) for side in sides]
        prose = len(few) > 2 and all(right - left > 18 * unit for left, right in (before, after))
        if len(many) == 1 and max(heights) < 2.5 * min(heights) + 3 * unit:
            continue
        if prose or level < 0.7 * len(few) or max(heights) > 2.5 * min(heights) + unit:
            return before[1]
    return 0


def _tallest_band(ink: Mask, unit: int) -> Span:
    return max(_bands(ink, unit), key=lambda band: band[1] - band[0], default=(0, 0))


def _box_sides(ink: Mask, unit: int) -> Mask:
    """The columns where a button or field begins or ends. Unlike a letter, it reaches both above and below the text."""
    tall = np.asarray(ink.mean(axis=0) > 0.6)
    start, end = _tallest_band(ink & ~_widen(tall[None], 2), unit)
    sides = tall & ink[: max(start - 2, 0)].any(axis=0) & ink[end + 1 :].any(axis=0)
    return np.asarray(_widen(sides[None], 2)[0])


def _cells(ink: Mask, walls: Mask, gap: float) -> Iterator[Span]:
    """Each with a little room around it, but none beyond a wall."""
    for first, last in _spans(~walls, 1):
        for start, end in _spans(np.asarray(ink[:, first:last].any(axis=0)), gap):
            if end - start >= 3:
                yield max(first + start - 3, first or -3), min(first + end + 2, last if last < len(walls) else last + 2)


def _draw(grey: NDArray[np.uint8], rules: Mask, ink: Mask, top: int, left: int, unit: int) -> Image.Image | None:
    """Each cell or label of the line gets its own black and white."""
    walls = np.asarray(rules[top : top + ink.shape[0], left : left + ink.shape[1]].all(axis=0))
    sides = _box_sides(ink, unit)
    start, end = _tallest_band(ink & ~sides, unit)
    alone = (ink & ~sides)[start:end].sum() > 0.85 * (ink & ~sides).sum()
    if sides.any() and alone and 0.6 * unit < end - start < 0.8 * ink.shape[0]:
        ink, top, walls = (ink & ~sides)[start:end], top + start, walls | sides
    height = ink.shape[0]
    if height < 4:
        return None
    cells = []
    for start, end in _cells(ink, walls, 1.3 * height):
        box = np.s_[max(top - 2, 0) : top + height + 2, max(left + start, 0) : left + end]
        cell = grey[box].astype(np.float32)
        cell -= np.median(np.concatenate([cell[0], cell[-1], cell[:, 0], cell[:, -1], cell.ravel()[::7]]))
        cell[rules[box]] = 0
        if cell.sum() < 0:
            cell = -cell
        cells.append(Image.fromarray((255 - np.clip(cell / max(cell.max(), 1), 0, 1) * 255).astype(np.uint8)))
    if not cells:
        return None
    gap = 3 * height
    row = Image.new("L", (sum(cell.width + gap for cell in cells) - gap, cells[0].height), 255)
    at = 0
    for drawn in cells:
        row.paste(drawn, (at, 0))
        at += drawn.width + gap
    # Lines that touch come as one, so the letters' height counts where it is much less.
    scale = LINE_HEIGHT / max(min(height, 2 * max(_letter_height(ink), unit)), 11)
    return ImageOps.scale(row, min(scale, TALLEST_SHEET / max(row.size)), Image.Resampling.LANCZOS)
