"""The sheets of an OpenDocument spreadsheet, as their stored values."""

import re
from collections.abc import Iterator
from datetime import datetime
from xml.etree.ElementTree import Element

from app.base.language import tr
from app.documents.kinds.xlsx import LAST_COLUMN
from app.documents.package import Package, attribute, tag
from app.documents.refusals import limit
from app.documents.tables.figures import Amount
from app.documents.tables.rows import Cell, Merge, Row, Sheet, filled_down, tidy

MOST_ROWS = 2**20
LENGTH = re.compile(r"(-?)PT(\d+)H(\d+)M([\d.]+)S")


def sheets(package: Package) -> Iterator[Sheet]:
    content = package.xml("content.xml")
    hidden = {
        attribute(style, "name")
        for style in content.iterfind("{*}automatic-styles/{*}style")
        if any(attribute(each, "display") == "false" for each in style)
    }
    for table in content.iterfind("{*}body/{*}spreadsheet/{*}table"):
        merges: list[Merge] = []
        rows = list(_rows(table, merges))
        yield Sheet(attribute(table, "name"), filled_down(rows, merges), attribute(table, "style-name") in hidden)


def _rows(table: Element, merges: list[Merge]) -> Iterator[Row]:
    line = 1
    for row in table.iterfind(".//{*}table-row"):
        cells: list[Cell] = []
        column, times = 0, int(attribute(row, "number-rows-repeated", "1"))
        for cell in row:
            count = int(attribute(cell, "number-columns-repeated", "1"))
            if tag(cell) == "table-cell" and (value := _value(cell)) != "":
                limit(column + count, LAST_COLUMN, tr("columns"))
                cells += [""] * (column - len(cells))
                cells += [value] * count
                if (down := int(attribute(cell, "number-rows-spanned", "1"))) > 1:
                    merges.append((line, line + down - 1, column, column))
            column += count
        if cells:
            limit(line + times - 1, MOST_ROWS, tr("rows"))
            yield from (Row(line + each, list(cells)) for each in range(times))
        line += times


def _value(cell: Element) -> Cell:
    kind, shown = attribute(cell, "value-type"), tidy(" ".join(map(_text, cell.iterfind("{*}p"))))
    if shown.startswith("Err:"):
        return "#VALUE!"
    if kind in ("float", "percentage", "currency") and not re.fullmatch(r"0\d+|#.*", shown):
        value, unit = float(attribute(cell, "value")), "%" if kind == "percentage" else attribute(cell, "currency")
        return Amount(value, unit) if unit else value
    if kind == "date":
        return datetime.fromisoformat(attribute(cell, "date-value")[:19])
    if kind == "time" and (length := LENGTH.fullmatch(attribute(cell, "time-value"))):
        return f"{length[1]}{length[2]}:{length[3]:0>2}:{int(float(length[4])):02}".removesuffix(":00")
    formula = attribute(cell, "formula").partition("=")[2]
    return f"={formula}" if formula and not (kind or len(cell)) else shown


def _text(element: Element) -> str:
    gap = " " if tag(element) in ("s", "tab", "line-break") else ""
    return gap + (element.text or "") + "".join(_text(each) + (each.tail or "") for each in element)
