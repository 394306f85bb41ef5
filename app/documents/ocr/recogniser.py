"""Reads a picture in whichever of the languages it turns out to be in."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image

from app.base.problem import Problem
from app.documents.ocr import engine, installed, paper, screen
from app.documents.ocr.engine import Line
from app.documents.ocr.merge import Result, confidence, merge

GOOD = 75
"""Below this confidence, another way to read the picture is tried."""
SAMPLE_LINES = 6
LARGEST_SCREEN = 7680 * 2880
AT_ONCE = min(os.cpu_count() or 1, 4)


class Recogniser:
    """For one file or capture. The language of one page is the first guess for the next."""

    def __init__(self, wanted: Sequence[str]) -> None:
        engine.use_installed()
        models = installed.models()
        self._languages = list(dict.fromkeys(wanted)) or installed.languages(models)
        if missing := [name for name in self._languages or installed.STANDARD if name not in models]:
            raise Problem(f"Tesseract lacks the language {', '.join(missing)}. {installed.fix(missing)}")

    def read(self, picture: Image.Image, *, scan: bool) -> str:
        grey = paper.to_grey(picture)
        darkest, lightest = grey.getextrema()
        if darkest == lightest or min(grey.size) < 5:
            return ""
        results = []
        on_screen = not scan and picture.mode != "1" and grey.width * grey.height <= LARGEST_SCREEN
        if on_screen and screen.is_flat(grey):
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
        return best.text if best.sure or best.confidence > 60 else ""

    def _as_paper(self, grey: Image.Image) -> Iterator[Result]:
        """Ways to read it, the likeliest first."""
        page = paper.clean(grey)
        upright = self._read(page, engine.PAGE)
        yield upright
        with _saved(page) as file:
            turn = engine.turn_needed(file)
        if turn:
            yield self._read(paper.clean(paper.turn(grey, turn)), engine.PAGE)
        yield self._read(page, engine.BLOCK)  # layout analysis misses text that is sparse or set among pictures
        if turn is None and upright.text:  # too few words for Tesseract to tell which way is up
            for turn in paper.LOSSLESS_TURNS:
                yield self._read(paper.clean(paper.turn(grey, turn)), engine.PAGE)

    def _read(self, sheet: Image.Image, mode: int) -> Result:
        first, *others = self._languages
        if mode == engine.BLOCK and sheet.height < (SAMPLE_LINES + 1) * 80:
            return merge(self._in_each(sheet, self._languages, mode))
        readings = self._in_each(sheet, [first], mode)
        if others and readings[first]:
            trial = merge(self._in_each(_sample(sheet, readings[first]), self._languages, engine.BLOCK))
            readings |= self._in_each(sheet, [name for name in trial.languages if name != first], mode)
        return merge(readings)

    @staticmethod
    def _in_each(sheet: Image.Image, languages: list[str], mode: int) -> dict[str, list[Line]]:
        if not languages:
            return {}
        with _saved(sheet) as file, ThreadPoolExecutor(AT_ONCE) as pool:
            return dict(
                zip(languages, pool.map(lambda name: engine.read_lines(file, name, mode), languages), strict=True)
            )


def _sample(sheet: Image.Image, lines: list[Line]) -> Image.Image:
    """The lines that are likeliest to be in another language: those with the most text that is in doubt."""

    def doubt(line: Line) -> float:
        return (100 - confidence(line.words)) * (line.right - line.left)

    chosen = sorted(lines, key=doubt, reverse=True)[:SAMPLE_LINES]
    boxes = [
        (
            max(line.left - 4, 0),
            max(line.top - 4, 0),
            min(line.right + 4, sheet.width),
            min(line.bottom + 4, line.top + 1000, sheet.height),
        )
        for line in chosen
    ]
    return screen.stack([sheet.crop(box) for box in boxes])


@contextmanager
def _saved(picture: Image.Image) -> Iterator[Path]:
    """In the worker's private folder, and uncompressed, as Tesseract reads it once for each language."""
    with TemporaryDirectory() as folder:
        picture.save(file := Path(folder, "picture.pgm"))
        yield file
