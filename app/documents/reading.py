"""What is gathered while one file is read."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby
from typing import TYPE_CHECKING, Literal, NamedTuple

from app.base.language import tr, tr_count
from app.base.phrases import in_a_row
from app.documents.refusals import MOST_CHARACTERS, limit

if TYPE_CHECKING:
    from PIL.Image import Image

    from app.documents.ocr.recogniser import Recogniser

Report = Callable[[str, float | None], None]
"""Takes a phrase, and the share that is done."""
Kind = Literal["page", "slide", "sheet", "text"]
INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\0-\x08\x0e-\x1f\x7f\xad\ufeff\ufffe\uffff\ud800-\udfff]")
"""A terminal's colour codes, control characters, soft hyphens and halves of characters."""


class Section(NamedTuple):
    """The protocol's `Section`, without the time that importing pydantic would add to the worker's start."""

    kind: Kind
    label: str
    text: str


class Reading:
    def __init__(self, ocr: bool, languages: Sequence[str], report: Report) -> None:
        self.ocr = ocr
        self.languages = languages
        self.report = report
        self.sections: list[Section] = []
        self.sheets: list[str] = []
        """Their names in order, those without text too."""
        self.notes: list[str] = []
        self.needs_ocr = False
        self.wants_picture = False
        self.wants_pages = False
        """Also of a Word file, whose pages are only those of the computer that saved it."""
        self.picture: dict[str, str] | None = None
        self._characters = 0
        self._recogniser: Recogniser | None = None

    def add(self, text: str, kind: Kind = "text", label: object = "") -> None:
        self._characters += len(text)
        limit(self._characters, MOST_CHARACTERS, tr("characters of text"))
        if kind == "sheet":
            self.sheets.append(str(label))
        text = re.sub("\r\n?|[\v\f\u2028\u2029]", "\n", INVISIBLE.sub("", text)).replace("\xa0", " ")
        if text and not text.isspace():
            self.sections.append(Section(kind, str(label), unicodedata.normalize("NFC", text).strip("\n")))

    def recognise(self, picture: "Image", *, scan: bool = False) -> str:
        """`scan` says that the picture is known to be a page, not a screenshot."""
        from app.documents.ocr.recogniser import Recogniser

        self._recogniser = self._recogniser or Recogniser(self.languages)
        return self._recogniser.read(picture, scan=scan)

    def skip_ocr(self, what: str) -> None:
        self.needs_ocr = True
        self.notes.append(tr("OCR is needed to read {what}.", what=what))


def places(kind: str, numbers: Iterable[int]) -> str:
    """Gives "page 3" or "pages 1-4, 9"."""
    ordered = sorted(set(numbers))
    runs = [[number for _, number in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0])]
    spans = in_a_row(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    if kind == "slide":
        return tr_count("slide {names}", "slides {names}", len(ordered), names=spans)
    return tr_count("page {names}", "pages {names}", len(ordered), names=spans)
