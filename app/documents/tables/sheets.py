"""The sheets of a file, with each cell as it is stored and not as it is rounded for display."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from zipfile import ZipFile, is_zipfile

from app.base.language import tr
from app.base.problem import Problem
from app.documents import cells
from app.documents.extract import extract, load
from app.documents.formats import identify
from app.documents.kinds.xlsx import BOOK, Workbook, column_of
from app.documents.package import Package, attribute
from app.documents.reading import Reading
from app.documents.tables import delimited, ods
from app.documents.tables.figures import Amount, unit_of
from app.documents.tables.rows import Cell, Merge, Row, Sheet, filled_down, tidy

PROPERTIES = "docProps/custom.xml"
DERIVED = "Deskhand derived"
"""The property of a workbook whose figures come from other files, and must not be added to them."""
MERGE = re.compile(rb"""mergeCell ref=["']([A-Z]+)(\d+):([A-Z]+)(\d+)""")
ADDS_UP = re.compile(r"\+?(?:SUM\(|SUBTOTAL\(\d+,)\$?([A-Z]+)\$?(\d+)[:,]\$?\1\$?(\d+)|SUBTOTAL\(1\d\d,\w*\[")
"""A sum down one column, or the total row of an Excel table."""


def sheets(path: Path) -> Iterator[Sheet]:
    data = load(path)
    if not data:
        raise Problem(tr("It is empty."))
    kind = identify(data, path.suffix.lower())
    if kind == "text":
        yield delimited.sheet(data)
    elif kind == "xlsx":
        yield from _xlsx(Package(data))
    elif kind == "xls":
        yield from _xls(data)
    elif kind == "opendocument" and b"opendocument.spreadsheet" in data[:200]:
        yield from ods.sheets(Package(data))
    elif kind in ("html", "excel_xml"):  # what many systems export under the name .xls
        reading = Reading(False, (), lambda *_: None)
        extract(data, path.name, reading)
        for section in reading.sections:
            lines = enumerate(section.text.split("\n"), 1)
            rows = (Row(number, [*map(tidy, line.split("\t"))]) for number, line in lines if line.strip())
            yield Sheet(section.label, rows, notes=["Its figures are read as they are shown, which may be rounded."])
    else:
        raise Problem("It is no table. Tables are read from CSV, Excel and OpenDocument files; try read_file.")


def is_derived(path: Path) -> bool:
    if not is_zipfile(path):
        return False
    with ZipFile(path) as archive:
        return PROPERTIES in archive.namelist() and DERIVED.encode() in archive.open(PROPERTIES).read(2**16)


def _xlsx(package: Package) -> Iterator[Sheet]:
    book = package.xml(BOOK)
    workbook = Workbook(package, book)
    parts = {identity: part for identity, kind, part in package.related(BOOK) if kind == "worksheet"}
    for entry in book.iterfind("{*}sheets/{*}sheet"):
        if part := parts.get(attribute(entry, "id")):
            notes: list[str] = []
            rows = filled_down(_xlsx_rows(workbook, part, notes), _merges(package, part))
            yield Sheet(entry.attrib["name"], rows, entry.get("state", "visible") != "visible", notes=notes)


def _xlsx_rows(workbook: Workbook, part: str, notes: list[str]) -> Iterator[Row]:
    readers = {style: _reader(pattern, workbook.from_1904) for style, pattern in workbook.patterns.items()}
    strings = [tidy(each) for each in workbook.strings]
    line = hidden = 0
    workbook.begin(part)
    for row in workbook.each(part, "row"):
        line, space = int(row.get("r", line + 1)), row.tag.removesuffix("row")
        value_tag, formula_tag, text_tag = f"{space}v", f"{space}f", f"{space}t"
        found: list[Cell] = []
        column, sums = -1, tuple[int, ...]()
        for cell in row:
            place = cell.get("r")
            column = column_of(place.rstrip("0123456789")) if place else column + 1
            if not len(cell):
                continue
            kind, stored = cell.get("t", "n"), cell.findtext(value_tag)
            value: Cell
            if stored and kind == "s":
                value = strings[int(stored)]
            elif (
                kind == "inlineStr" and (text := cell[0].findtext(text_tag)) and len(cell[0]) == 1 and "_x" not in text
            ):
                value = tidy(text)
            elif stored and kind == "n" and stored[-1].isdigit() and stored != "0":
                value = readers.get(cell.get("s", "0"), float)(float(stored))
            else:
                value = tidy(workbook.cell(cell, space))
                if stored == "0" and kind == "n" and value[:1] != "=":
                    value = readers.get(cell.get("s", "0"), float)(0.0)
            if value != "" and column == len(found):
                found.append(value)
            elif value != "":
                found += [""] * (column + 1 - len(found))
                found[column] = value
            if (formula := cell.findtext(formula_tag)) and (adds := ADDS_UP.match(formula)):
                sums += (column,) * (not adds[1] or (column_of(adds[1]) == column and int(adds[3]) < line))
        if found:
            hidden += row.get("hidden") in ("1", "true")
            yield Row(line, found, sums)
    if hidden:
        notes.append(f"Hidden or filtered rows count too ({hidden:,}).")


def _merges(package: Package, part: str) -> Iterator[Merge]:
    """They stand after the cells, and looking for them in the bytes saves parsing a large sheet twice."""
    rest = b""
    with package.open(part) as stream:
        while chunk := stream.read(2**20):
            whole, _, rest = (rest + chunk).rpartition(b">")
            for left, top, right, bottom in MERGE.findall(whole):
                yield int(top), int(bottom), column_of(left.decode()), column_of(right.decode())


@cache
def _reader(pattern: str, from_1904: bool) -> Callable[[float], Cell]:
    """What a number with this format stands for."""
    kind = cells.kind_of(pattern)
    if kind == "duration":
        return lambda days: Amount(days * 24, "h")
    if kind == "date":
        return lru_cache(4096)(lambda days: cells.moment(days, from_1904) or days)
    if kind == "time" or re.fullmatch(r'0[-0\\" ]*0', pattern):  # or a code, such as 00123
        return lambda value: cells.shown(value, pattern, from_1904)
    unit = unit_of(re.sub(r"[\d.,\s()-]", "", cells.shown(1, pattern, False)))
    return (lambda value: Amount(value, unit)) if unit else float


def _xls(data: bytes) -> Iterator[Sheet]:
    import xlrd

    from app.documents.kinds.xls import opened, text_of

    book, patterns = opened(data)

    def value(cell: Any) -> Cell:
        if cell.ctype in (xlrd.XL_CELL_NUMBER, xlrd.XL_CELL_DATE):
            return _reader(patterns.get(cell.xf_index, ""), bool(book.datemode))(cell.value)
        return tidy(text_of(cell))

    for sheet in book.sheets():
        merges = [(top + 1, bottom, left, right - 1) for top, bottom, left, right in sheet.merged_cells]
        yield Sheet(sheet.name, filled_down(_numbered(sheet.get_rows(), value), merges), bool(sheet.visibility))


def _numbered(rows: Iterable[Iterable[Any]], value: Callable[[Any], Cell]) -> Iterator[Row]:
    for line, row in enumerate(rows, 1):
        found = [value(cell) for cell in row]
        if found.count("") < len(found):
            yield Row(line, found)
