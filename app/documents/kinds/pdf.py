"""PDF, page by page: the text, form values and comments, and by OCR what is there only as a picture."""

import ctypes
import re
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from typing import Any

import pypdfium2 as pdfium
import pypdfium2.raw as raw

from app.base.language import tr
from app.base.problem import Problem
from app.documents import layout
from app.documents.reading import Reading, places
from app.documents.refusals import MOST_PAGES, MOST_SCANNED_PAGES, limit, locked

SCAN_SHARE = 0.25
"""Pictures that cover this much of a page may be a scan."""
FIGURE_SHARE = 0.04
"""Below this they are logos."""
STAMP = 500
"""With more characters than this on top of them, they are a background."""
DPI, MOST_RENDERED_PIXELS = 300, 36_000_000
UNMAPPED = re.compile("[\0\1\3-\x08\x0e-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")
NUMBER = re.compile(r"\d\d+")


@dataclass
class _Page:
    number: int
    text: str = ""
    remarks: str = ""
    scanned: bool = False
    has_figure: bool = False


def read(data: bytes, reading: Reading) -> None:
    try:
        document = pdfium.PdfDocument(data)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise locked() from None
        raise
    with closing(document):
        limit(len(document), MOST_PAGES, tr("pages"))
        document.init_forms()
        pages, broken = [], []
        for index in range(len(document)):
            if index % 25 == 0:
                reading.report(
                    tr("Reading page {index} of {count}", index=index + 1, count=len(document)), index / len(document)
                )
            try:
                pages.append(_read_page(document, index))
            except pdfium.PdfiumError:
                broken.append(index + 1)
        if not pages:
            raise ValueError("no page can be opened")
        if broken:
            reading.notes.append(
                tr("The file is damaged, and {value} could not be read.", value=places("page", broken))
            )
        if scans := [page for page in pages if page.scanned]:
            _recognise(document, scans, reading, alone=not any(page.text for page in pages))
        for page in pages:
            reading.add(layout.lines([page.text, page.remarks]), "page", page.number)
        if figures := [page.number for page in pages if page.has_figure]:
            reading.notes.append(tr("Pictures on {value} were not read.", value=places("page", figures)))
        if names := [document.get_attachment(index).get_name() for index in range(document.count_attachments())]:
            reading.notes.append(tr("Attached files were not read: {names}.", names=", ".join(names)))
        if document.get_formtype() == raw.FORMTYPE_XFA_FULL:
            reading.notes.append(
                tr("This is an XFA form, whose fields were not read. Print it to PDF from Adobe Reader.")
            )


def _read_page(document: Any, index: int) -> _Page:
    with closing(document[index]) as page, closing(page.get_textpage()) as letters:
        text = _with_raised_digits(letters).strip()
        result = _Page(index + 1, text, layout.lines(_remarks(document, page)))
        if not text or len(UNMAPPED.findall(text)) > len(text) * 0.3:  # fonts that do not say what their letters are
            result.text, result.scanned = "", raw.FPDFPage_CountObjects(page) > 0
            return result
        boxes = [_box(picture) for picture in _objects(page.raw, raw.FPDF_PAGEOBJ_IMAGE)]
        area = sum((right - left) * (top - bottom) for left, bottom, right, top in boxes)
        share = area / max(page.get_width() * page.get_height(), 1)
        if share < SCAN_SHARE:
            result.has_figure = share >= FIGURE_SHARE
        elif not any(map(_invisible, _objects(page.raw, raw.FPDF_PAGEOBJ_TEXT))):  # a scanner's own OCR is invisible
            result.scanned = len(text) < STAMP or sum(len(letters.get_text_bounded(*box)) for box in boxes) < STAMP
            result.has_figure = not result.scanned
        return result


def _with_raised_digits(letters: Any) -> str:
    """PDFium joins a footnote's mark or an exponent to the number before it."""
    text: str = letters.get_text_range()
    if len(text) != letters.count_chars():  # then a place in the text is not that of its letter
        return text
    box = raw.FS_RECTF()

    def extent(at: int) -> tuple[float, float]:
        raw.FPDFText_GetLooseCharBox(letters.raw, at, box)
        return box.bottom, box.top - box.bottom

    def marked(number: re.Match[str]) -> str:
        bottom, height = extent(number.start())
        at = number.end()
        while (last := extent(at - 1))[0] > bottom + 0.15 * height and last[1] < 0.9 * height:
            at -= 1
        return text[number.start() : at] + layout.raised(text[at : number.end()])

    return NUMBER.sub(marked, text)


def _recognise(document: Any, scans: list[_Page], reading: Reading, alone: bool) -> None:
    """`alone` says that the file has no other text."""
    if not reading.ocr:
        reading.skip_ocr(places("page", (scan.number for scan in scans)))
        return
    blank = []
    for done, scan in enumerate(scans):
        try:
            limit(len(scans), MOST_SCANNED_PAGES, tr("scanned pages"))
            reading.report(
                tr("Recognising page {number} of {count}", number=scan.number, count=len(document)), done / len(scans)
            )
            with closing(document[scan.number - 1]) as page:
                if scan.text:  # what is known already is not recognised again
                    for letters in _objects(page.raw, raw.FPDF_PAGEOBJ_TEXT):
                        raw.FPDFTextObj_SetTextRenderMode(letters, raw.FPDF_TEXTRENDERMODE_INVISIBLE)
                scale = min(DPI / 72, (MOST_RENDERED_PIXELS / (page.get_width() * page.get_height())) ** 0.5)
                picture = page.render(scale=scale, grayscale=True, may_draw_forms=False, draw_annots=False).to_pil()
                text = reading.recognise(picture, scan=True)
        except Problem as problem:
            if alone:
                raise
            reading.skip_ocr(places("page", (scan.number for scan in scans[done:])))
            reading.notes.append(str(problem))
            break
        scan.text = layout.lines([scan.text, text])
        if not scan.text:
            blank.append(scan.number)
    if blank:
        reading.notes.append(tr("No text was recognised on {value}.", value=places("page", blank)))


def _objects(holder: Any, kind: int, forms: tuple[Any, ...] = ()) -> Iterator[Any]:
    """On PDFium's own calls, as wrapping each of a page's thousands of objects takes longer than reading its text."""
    count = raw.FPDFFormObj_CountObjects if forms else raw.FPDFPage_CountObjects
    get = raw.FPDFFormObj_GetObject if forms else raw.FPDFPage_GetObject
    for index in range(count(holder)):
        item = get(holder, index)
        found = raw.FPDFPageObj_GetType(item)
        if found == kind:
            yield (item, *forms) if kind == raw.FPDF_PAGEOBJ_IMAGE else item
        elif found == raw.FPDF_PAGEOBJ_FORM:
            yield from _objects(item, kind, (item, *forms))


def _box(nest: tuple[Any, ...]) -> tuple[float, float, float, float]:
    """Where a picture is on the page, given with the groups that it lies in."""
    box = (0.0, 0.0, 1.0, 1.0)
    for item in nest:
        matrix = raw.FS_MATRIX()
        raw.FPDFPageObj_GetMatrix(item, matrix)
        box = pdfium.PdfMatrix.from_raw(matrix).on_rect(*box)
    return box


def _invisible(letters: Any) -> bool:
    return bool(raw.FPDFTextObj_GetTextRenderMode(letters) == raw.FPDF_TEXTRENDERMODE_INVISIBLE)


def _remarks(document: Any, page: Any) -> Iterator[str]:
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        note = raw.FPDFPage_GetAnnot(page, index)
        kind = raw.FPDFAnnot_GetSubtype(note)
        if kind == raw.FPDF_ANNOT_WIDGET and document.formenv:
            yield _field(document.formenv, note)
        elif kind not in (raw.FPDF_ANNOT_LINK, raw.FPDF_ANNOT_POPUP):
            said, author = (_string(raw.FPDFAnnot_GetStringValue, note, key) for key in (b"Contents", b"T"))
            yield layout.comment(said, author)
        raw.FPDFPage_CloseAnnot(note)


def _field(form: Any, field: Any) -> str:
    kind = raw.FPDFAnnot_GetFormFieldType(form, field)
    value = _string(raw.FPDFAnnot_GetFormFieldValue, form, field)
    if kind == raw.FPDF_FORMFIELD_CHECKBOX:
        value = "ticked" if raw.FPDFAnnot_IsChecked(form, field) else "not ticked"
    elif kind == raw.FPDF_FORMFIELD_RADIOBUTTON and not raw.FPDFAnnot_IsChecked(form, field):
        return ""
    elif kind in (raw.FPDF_FORMFIELD_COMBOBOX, raw.FPDF_FORMFIELD_LISTBOX):
        options = range(raw.FPDFAnnot_GetOptionCount(form, field))
        chosen = [index for index in options if raw.FPDFAnnot_IsOptionSelected(form, field, index)]
        value = ", ".join(_string(raw.FPDFAnnot_GetOptionLabel, form, field, index) for index in chosen) or value
    name = _string(raw.FPDFAnnot_GetFormFieldAlternateName, form, field)
    return f"{name or _string(raw.FPDFAnnot_GetFormFieldName, form, field)}: {value}" if value.strip() else ""


def _string(get: Callable[..., int], *arguments: Any) -> str:
    size = get(*arguments, None, 0)
    buffer = ctypes.create_string_buffer(size)
    get(*arguments, ctypes.cast(buffer, ctypes.POINTER(raw.FPDF_WCHAR)), size)
    return buffer.raw.decode("utf-16-le", errors="replace").rstrip("\0")
