"""The process that reads one file at a time for the `Parser`."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from app.base.problem import Problem
from app.base.serve import Report, serve
from app.documents.extract import extract, load
from app.documents.formats import is_recording
from app.documents.reading import Reading
from app.documents.refusals import NoText
from app.forge.parsing.pages import RECORDING, Page, write_pages

LONGEST_REASON = 1000


def handle(request: Any, report: Report) -> Any:
    """Gives the fields of an `Outcome`, or nothing for a file that needs OCR where that was not asked for."""
    source, ocr = Path(request["path"]), request["ocr"]
    if is_recording(load(source, 64), source.suffix):
        return {"state": "skipped", "reason": RECORDING}
    reading = Reading(ocr, request["languages"], lambda *_: None)
    reading.wants_pages = True
    try:
        extract(load(source), source.name, reading)
    except Problem as problem:
        state = "skipped" if isinstance(problem, NoText) else "failed"
        return {"state": state, "reason": str(problem)[:LONGEST_REASON], "passing": ocr}
    if reading.needs_ocr and not ocr:
        return None
    pages = list(_pages(reading))
    write_pages(pages, Path(request["out"]))
    reason = " ".join(reading.notes)[:LONGEST_REASON]
    return {"state": "parsed", "reason": reason, "pages": pages[-1].number, "passing": ocr and bool(reason)}


def _pages(reading: Reading) -> Iterator[Page]:
    """A format without pages is one page."""
    if plain := [section.text for section in reading.sections if section.kind == "text"]:
        yield Page(1, "", "\n\n".join(plain))
    for kind, label, text in reading.sections:
        if kind != "text":
            yield Page(reading.sheets.index(label) + 1 if kind == "sheet" else int(label), f"{kind} {label}", text)


if __name__ == "__main__":
    os.environ.update(OMP_THREAD_LIMIT="1", OPENBLAS_NUM_THREADS="1")
    if sys.platform == "win32":  # what a person waits for goes first
        import psutil

        psutil.Process().nice(psutil.IDLE_PRIORITY_CLASS)
    else:
        os.nice(5)
    serve(handle)
