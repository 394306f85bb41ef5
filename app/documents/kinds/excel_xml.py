"""Excel 2003's XML, which many business systems export under the name .xls."""

from xml.etree.ElementTree import Element, fromstring

from app.documents import cells, layout
from app.documents.kinds.text import decode
from app.documents.package import attribute
from app.documents.reading import Reading

NAMED = {"Percent": "0.00%", "Fixed": "0.00", "Standard": "#,##0.00"}


def read(data: bytes, reading: Reading) -> None:
    book = fromstring(decode(data).lstrip())
    patterns = {
        attribute(style, "ID"): attribute(number, "Format")
        for style in book.iterfind("{*}Styles/{*}Style")
        for number in style.iterfind("{*}NumberFormat")
    }
    for sheet in book.iterfind("{*}Worksheet"):
        rows = (_row(row, patterns) for row in sheet.iterfind("{*}Table/{*}Row"))
        comments = [layout.comment("".join(note.itertext())) for note in sheet.iterfind(".//{*}Comment")]
        reading.add(layout.lines([layout.table(rows), *comments]), "sheet", attribute(sheet, "Name"))


def _row(row: Element, patterns: dict[str, str]) -> list[str]:
    found: dict[int, str] = {}
    column = 0
    for cell in row.iterfind("{*}Cell"):
        column = min(int(attribute(cell, "Index") or column + 1), 16384)
        text = attribute(cell, "Formula")
        for value in cell.iterfind("{*}Data"):
            text, kind = "".join(value.itertext()), attribute(value, "Type")
            pattern = patterns.get(attribute(cell, "StyleID"), "")
            if kind == "DateTime":  # a time alone is stored on the day before 1900
                text = text[:19].replace("T", " ").removeprefix("1899-12-31 ").removesuffix(" 00:00:00")
            elif kind == "Number" and text:
                text = cells.shown(float(text), NAMED.get(pattern, pattern if "0" in pattern else ""), False)
        found[column - 1] = text
        column += int(attribute(cell, "MergeAcross", "0"))
    return layout.spread(found)
