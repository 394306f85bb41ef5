"""One run of Tesseract."""

import re
from pathlib import Path
from statistics import median
from typing import NamedTuple

import pytesseract

from app.base.language import tr
from app.base.problem import Problem
from app.documents.ocr import installed

PAGE, BLOCK, LINE = 3, 6, 7
"""Tesseract's page segmentation modes: find the layout, take the lines as they come, or take it as one line."""
BAR = re.compile(r"\|(['’][a-z]+|[.?!])?")
NO_DESCENDER = re.compile(r"[A-IK-PR-Za-fhik-or-xz]{2,}[.?!]?")


class Word(NamedTuple):
    text: str
    confidence: float
    left: int
    right: int
    bottom: int


class Line(NamedTuple):
    words: list[Word]
    left: int
    top: int
    right: int
    bottom: int


def use_installed() -> None:
    pytesseract.pytesseract.tesseract_cmd = installed.program()


def read_lines(picture: Path, language: str, mode: int, stretch: tuple[float, float] = (1, 1)) -> list[Line]:
    """Positions are given as they were before the picture was stretched."""
    options = f"--psm {mode} --dpi 300 -c textord_tabfind_vertical_text=0 -c tessedit_do_invert={int(mode == PAGE)}"
    try:
        table = pytesseract.image_to_data(str(picture), language, options)
    except pytesseract.TesseractError as error:
        raise Problem(
            tr("Tesseract failed with the language {language}: {message}", language=language, message=error.message)
        ) from None
    lines: list[Line] = []
    for row in table.split("\n")[1:]:
        if len(fields := row.rstrip("\r").split("\t")) < 12:
            continue
        left, top, width, height = (round(int(size) / by) for size, by in zip(fields[6:10], stretch * 2, strict=True))
        if fields[0] == "4":
            lines.append(Line([], left, top, left + width, top + height))
        elif fields[0] == "5" and fields[11].strip():
            lines[-1].words.append(Word(fields[11].strip(), float(fields[10]), left, left + width, top + height))
    return [line._replace(words=_with_capital_i(line)) for line in lines if line.words]


def _with_capital_i(line: Line) -> list[Word]:
    """Tesseract takes the word "I" without serifs for a bar. A real bar reaches below the line's other letters."""
    bottoms = [word.bottom for word in line.words if NO_DESCENDER.fullmatch(word.text)]
    lowest = median(bottoms) + 0.06 * (line.bottom - line.top) if bottoms else 0
    return [
        word._replace(text=f"I{word.text[1:]}", confidence=max(word.confidence, 90))
        if BAR.fullmatch(word.text) and word.bottom <= lowest
        else word
        for word in line.words
    ]


def turn_needed(picture: Path) -> int | None:
    """Degrees clockwise that set the picture upright, or None if Tesseract cannot tell."""
    try:
        found = re.search(r"Rotate: (\d+)", pytesseract.image_to_osd(str(picture), config="--dpi 300"))
    except pytesseract.TesseractError:
        return None
    return int(found[1]) if found else None
