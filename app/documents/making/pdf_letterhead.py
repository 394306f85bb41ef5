"""A PDF as the template of another: its first page lies under each page, and text goes where it is blank."""

import io
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import pypdfium2

from app.base.language import tr
from app.base.problem import Problem
from app.documents.extract import load

MARGIN = 64
GAP = 20


@dataclass(frozen=True)
class Letterhead:
    data: bytes
    paper: tuple[float, float]
    top: float
    bottom: float

    @classmethod
    def of(cls, path: str) -> "Letterhead":
        file = Path(path)
        try:
            data = load(file)
            page = pypdfium2.PdfDocument(data)[0]
        except (Problem, pypdfium2.PdfiumError):
            raise Problem(
                tr("{name} cannot be opened as a PDF. It is missing, locked or damaged.", name=file.name)
            ) from None
        width, height = page.get_size()
        scale = 800 / max(width, height)
        picture = page.render(scale=scale, grayscale=True).to_pil().convert("L")
        left, right = round(MARGIN * scale), picture.width - round(MARGIN * scale)
        blank = [min(picture.crop((left, y, right, y + 1)).tobytes(), default=0) > 200 for y in range(picture.height)]
        bands = [[y for y, _ in rows] for free, rows in groupby(enumerate(blank), lambda it: it[1]) if free]
        band = max(bands, key=len, default=[])
        if len(band) < picture.height * 0.55:
            raise Problem(
                tr(
                    "The first page of {name} is not blank enough to write on. Name a letterhead, or none.",
                    name=file.name,
                )
            )
        return cls(
            data, (width, height), max(band[0] / scale + GAP, MARGIN), max(height - band[-1] / scale + 2 * GAP, MARGIN)
        )

    def under(self, written: bytes) -> bytes:
        document, source = pypdfium2.PdfDocument(written), pypdfium2.PdfDocument(self.data)
        sheet = source.page_as_xobject(0, document)
        for page in document:
            # The page then owns it. pypdfium2's own call would put it on top.
            pypdfium2.raw.FPDFPage_InsertObjectAtIndex(page, pypdfium2.raw.FPDF_NewFormObjectFromXObject(sheet), 0)
            page.gen_content()
        document.save(out := io.BytesIO())
        return out.getvalue()
