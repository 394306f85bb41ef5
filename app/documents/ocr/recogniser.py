"""Reads a picture in whichever of the languages it turns out to be in."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from app.base.language import tr
from app.base.problem import Problem
from app.documents.ocr import engine, installed, paper, screen
from app.documents.ocr.engine import Line
from app.documents.ocr.merge import Result, confidence, is_certain, is_wide, merge, surest

GOOD = 75
"""Below this confidence, another way to read the picture is tried."""
SAMPLE_LINES = 6
STRETCHES = ((1.33, 1.33), (1.13, 1.33))
"""Tesseract's mistakes in Chinese change with the size, so such text is read again at these sizes."""
LARGEST_SCREEN = 7680 * 2880
AT_ONCE = min(os.cpu_count() or 1, 4)


class Recogniser:
    """For one file or capture. The language of one page is the first guess for the next."""

    def __init__(self, wanted: Sequence[str]) -> None:
        engine.use_installed()
        models = installed.models()
        self._languages = list(dict.fromkeys(wanted)) or installed.languages(models)
        if missing := [name for name in self._languages or installed.STANDARD if name not in models]:
            raise Problem(
                tr(
                    "Tesseract lacks the language {names}. {missing}",
                    names=", ".join(missing),
                    missing=installed.fix(missing),
                )
            )

    def read(self, picture: Image.Image, *, scan: bool) -> str:
        grey = paper.to_grey(picture)
        darkest, lightest = grey.getextrema()
        if darkest == lightest or min(grey.size) < 5:
            return ""
        results = []
        on_screen = not scan and picture.mode != "1" and grey.width * grey.height <= LARGEST_SCREEN
        if on_screen and screen.is_flat(grey) and not paper.slant(grey):
            parts = [self._read(sheet, engine.BLOCK) for sheet in screen.sheets(grey)]
            if parts:
                text = "\n".join(part.text for part in parts if part.text)
                results.append(parts[0]._replace(text=text, sure=sum(part.sure for part in parts)))
        for attempt in self._as_paper(grey) if not results or results[0].confidence < GOOD else ():
            results.append(attempt)
            if attempt.confidence >= GOOD:
                break
        best = max(results, key=lambda result: result.sure * result.confidence)
        self._languages.sort(key=lambda name: name not in best.languages[:1])
        words = (word for line in best.lines for word in line.words)
        return best.text if best.confidence > 65 or any(map(is_certain, words)) else ""  # or else it is a photo

    def _as_paper(self, grey: Image.Image) -> Iterator[Result]:
        """Ways to read it, the likeliest first."""
        page = paper.clean(grey)
        upright = self._read(page, engine.PAGE)
        # Tesseract reads a page that lies on its side, but out of order.
        tall = sum(line.bottom - line.top > line.right - line.left for line in upright.lines)
        yield upright._replace(confidence=1) if 2 * tall > len(upright.lines) else upright
        with _saved(page) as file:
            turn = engine.turn_needed(file)
        if turn:
            yield self._read(paper.clean(paper.turn(grey, turn)), engine.PAGE)
        yield self._read(page, engine.BLOCK)  # layout analysis misses text that is sparse or set among pictures
        if turn is None and upright.text:  # too few words for Tesseract to tell which way is up
            for turn in paper.LOSSLESS_TURNS:
                yield self._read(paper.clean(paper.turn(grey, turn)), engine.PAGE)

    def _read(self, sheet: Image.Image, mode: int) -> Result:
        if mode == engine.BLOCK and sheet.height < 2 * screen.MARGIN + 1.6 * screen.LINE_HEIGHT:
            mode = engine.LINE
        short = mode != engine.PAGE and sheet.height < (SAMPLE_LINES + 1) * (screen.MARGIN + 1.4 * screen.LINE_HEIGHT)
        readings = _in_each(sheet, self._languages if short else self._languages[:1], mode)
        result = merge(readings)
        # A long text is read in another language only if that wins somewhere in a sample.
        while result.lines and len(readings) < len(self._languages):
            trial = merge(_in_each(_sample(sheet, result.lines), self._languages, engine.BLOCK))
            if not (further := [name for name in trial.languages if name not in readings]):
                break
            readings |= _in_each(sheet, further, mode)
            result = merge(readings)
        for name in result.languages if mode != engine.PAGE else ():
            if is_wide(readings[name]):
                readings[name] = surest([readings[name], *_stretched(sheet, name, mode)])
        return merge(readings)


def _in_each(sheet: Image.Image, languages: list[str], mode: int) -> dict[str, list[Line]]:
    with _saved(sheet) as file, ThreadPoolExecutor(AT_ONCE) as pool:
        readings = pool.map(lambda language: engine.read_lines(file, language, mode), languages)
        return dict(zip(languages, readings, strict=True))


def _stretched(sheet: Image.Image, language: str, mode: int) -> list[list[Line]]:
    def read(stretch: tuple[float, float]) -> list[Line]:
        size = round(sheet.width * stretch[0]), round(sheet.height * stretch[1])
        if max(size) > screen.TALLEST_SHEET:
            return []
        with _saved(sheet.resize(size, Image.Resampling.LANCZOS)) as file:
            return engine.read_lines(file, language, mode, stretch)

    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(read, STRETCHES))


def _sample(sheet: Image.Image, lines: list[Line]) -> Image.Image:
    """The lines that are likeliest to be in another language: those with the most text that is in doubt."""

    def doubt(line: Line) -> float:
        return max(96 - confidence(line.words), 1) * (line.right - line.left)

    def crop(line: Line) -> Image.Image:
        right, bottom = min(line.right + 4, sheet.width), min(line.bottom + 4, line.top + 1000, sheet.height)
        return sheet.crop((max(line.left - 4, 0), max(line.top - 4, 0), right, bottom))

    return screen.stack([crop(line) for line in sorted(lines, key=doubt, reverse=True)[:SAMPLE_LINES]])


@contextmanager
def _saved(picture: Image.Image) -> Iterator[Path]:
    """In the worker's private folder, and uncompressed, as Tesseract reads it once for each language."""
    with TemporaryDirectory() as folder:
        picture.save(file := Path(folder, "picture.pgm"))
        yield file
