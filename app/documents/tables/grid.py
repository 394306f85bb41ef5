"""The cells of one sheet of a `Book`."""

import re
from bisect import bisect
from collections.abc import Iterator
from copy import deepcopy
from datetime import datetime
from decimal import Decimal
from typing import Any

from lxml import etree  # type: ignore[import-untyped]
from openpyxl.formula.translate import Translator  # type: ignore[import-untyped]
from xlsxwriter.utility import xl_col_to_name

from app.base.language import tr
from app.base.problem import Problem
from app.documents import cells
from app.documents.kinds.xlsx import BOOK, LAST_COLUMN, column_of, counts_from_1904
from app.documents.tables.book import MAIN, SPREADSHEET, Book, Element, appended, child
from app.documents.tables.dates import dated
from app.documents.tables.page import DAY, MOMENT, number_pattern, plain

LAST_ROW = 2**20
AREA = re.compile(r"\$?([A-Z]{1,3})\$?(\d{1,7})(?::\$?([A-Z]{1,3})\$?(\d{1,7}))?")
UNWRITABLE = re.compile("[\0-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
FIRST_OWN_FORMAT = 164


def area(text: str) -> tuple[range, range]:
    """Its rows, counted from 1, and its columns, counted from 0."""
    found = AREA.fullmatch(text.strip().upper())
    if found and all((len(it), it) <= (3, xl_col_to_name(LAST_COLUMN - 1)) for it in (found[1], found[3] or "")):
        rows = range(int(found[2]), int(found[4] or found[2]) + 1)
        columns = range(column_of(found[1]), column_of(found[3] or found[1]) + 1)
        if rows and columns and rows[0] > 0 and rows[-1] <= LAST_ROW:
            return rows, columns
    raise Problem(f"“{text}” is no cell or range. Write it as B2 or B2:B9.")


def address(row: int, column: int) -> str:
    return f"{xl_col_to_name(column)}{row}"


def copied(formula: str, origin: str, target: str) -> str:
    """As filling it from one cell into another changes it."""
    return str(Translator(f"={formula}", origin).translate_formula(target))[1:]


def stored_text(text: str) -> str:
    return UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)


class Styles:
    def __init__(self, book: Book) -> None:
        if not (parts := book.of_kind(BOOK, "styles")):
            empty = "<fonts><font/></fonts><fills><fill/><fill/></fills><borders><border/></borders>"
            root = etree.fromstring(f'<styleSheet xmlns="{MAIN[1:-1]}">{empty}<cellXfs><xf/></cellXfs></styleSheet>')
            parts = [book.add(BOOK, "styles", f"{SPREADSHEET}.styles+xml", root)[0]]
        self.root = book.xml(parts[0])
        self._made: dict[tuple[str, str], str] = {}

    def entry(self, style: str) -> Element:
        return child(self.root, "cellXfs")[int(style)]

    def pattern(self, style: str) -> str:
        number = int(self.entry(style).get("numFmtId", 0))
        return self._own().get(number) or {**cells.BUILT_IN, 0: "General", 49: "@"}.get(number, "")

    def number(self, pattern: str) -> int:
        own = self._own()
        number = next((key for key, code in own.items() if code == pattern), max([FIRST_OWN_FORMAT - 1, *own]) + 1)
        if number not in own:
            appended(
                child(self.root, "numFmts"), etree.Element(f"{MAIN}numFmt", numFmtId=str(number), formatCode=pattern)
            )
        return number

    def with_pattern(self, style: str, pattern: str) -> str:
        if (style, pattern) not in self._made:
            entry = deepcopy(self.entry(style))
            entry.attrib.update({"numFmtId": str(self.number(pattern)), "applyNumberFormat": "1"})
            self._made[style, pattern] = str(appended(child(self.root, "cellXfs"), entry))
        return self._made[style, pattern]

    def _own(self) -> dict[int, str]:
        return {int(it.get("numFmtId")): it.get("formatCode") for it in self.root.iterfind("{*}numFmts/{*}numFmt")}


class Grid:
    def __init__(self, book: Book, name: str, styles: Styles) -> None:
        self.book, self.name, self.styles = book, name, styles
        self.part = book.sheets()[name]
        self.root = book.xml(self.part)
        self._data = child(self.root, "sheetData")
        self._from_1904 = counts_from_1904(book.xml(BOOK))
        self.index()
        self._arrays = [it.get("ref") for it in self._data.iter(f"{MAIN}f") if it.get("t") in ("array", "dataTable")]

    def index(self) -> None:
        """Also gives an address to the rows and cells that go by their position."""
        self.rows: dict[int, Element] = {}
        number = 0
        for row in self._data.iterfind(f"{MAIN}row"):
            number, letters = int(row.get("r", number + 1)), ""
            self.rows[number] = row
            row.set("r", str(number))
            for cell in row.iterfind(f"{MAIN}c"):
                place = cell.get("r", "")
                letters = place.rstrip("0123456789") or xl_col_to_name(column_of(letters) + 1 if letters else 0)
                if place != f"{letters}{number}":
                    cell.set("r", f"{letters}{number}")
        self._numbers = sorted(self.rows)

    def cells(self, row: int) -> Iterator[Element]:
        return self.rows[row].iterfind(f"{MAIN}c") if row in self.rows else iter(())

    def row(self, number: int) -> Element:
        if number not in self.rows:
            if number > LAST_ROW:
                raise Problem(f"A sheet holds at most {LAST_ROW:,} rows.")
            at, self.rows[number] = bisect(self._numbers, number), etree.Element(f"{MAIN}row", r=str(number))
            if at:
                self.rows[self._numbers[at - 1]].addnext(self.rows[number])
            else:
                self._data.insert(0, self.rows[number])
            self._numbers.insert(at, number)
        return self.rows[number]

    def cell(self, row: int, column: int) -> Element:
        """A new one has the style of its row or column, as it had while it was empty."""
        line = self.row(row)
        before = [each for each in self.cells(row) if column_at(each) <= column]
        if before and column_at(before[-1]) == column:
            return before[-1]
        line.insert(len(before), cell := etree.Element(f"{MAIN}c", r=address(row, column)))
        line.attrib.pop("spans", None)
        entry = self.column(column)
        if style := line.get("s") or (entry is not None and entry.get("style")):
            cell.set("s", style)
        return cell

    def column(self, column: int) -> Element | None:
        entries = self.root.iterfind("{*}cols/{*}col")
        return next((it for it in entries if int(it.get("min")) <= column + 1 <= int(it.get("max"))), None)

    def tables(self) -> list[Element]:
        return [self.book.xml(part) for part in self.book.of_kind(self.part, "table")]

    @property
    def protected(self) -> bool:
        return any(each.get("sheet") in ("1", "true") for each in self.root.iterfind("{*}sheetProtection"))

    def check(self, rows: range, columns: range) -> None:
        """Refuses what Excel would, or what would leave the file damaged or the value unseen."""

        def overlap(ref: str) -> tuple[range, range]:
            one, other = area(ref)
            return tuple(range(max(a.start, b.start), min(a.stop, b.stop)) for a, b in ((one, rows), (other, columns)))  # type: ignore[return-value]

        place = f"{self.name}!{address(rows[0], columns[0])}"
        for ref in (each.get("ref") for each in self.root.iterfind("{*}mergeCells/{*}mergeCell")):
            down, across = overlap(ref)
            if down and across and address(down[-1], across[-1]) != ref.partition(":")[0]:
                raise Problem(f"{place} meets the merged cells {ref}. Set only {ref.partition(':')[0]}.")
        for ref in self._arrays:
            if ":" in ref and all(overlap(ref)):
                raise Problem(f"{place} is part of the array formula in {ref}, which only Excel can change.")
        for table in self.tables():
            down, across = overlap(table.get("ref"))
            if across and area(table.get("ref"))[0][0] in down and table.get("headerRowCount") != "0":
                raise Problem(f"{place} names a column of the table {table.get('displayName')}. Rename it in Excel.")
        for cell in (self.cell(row, column) for row in rows for column in columns) if self.protected else ():
            lock = self.styles.entry(cell.get("s", "0")).find("{*}protection")
            if lock is None or lock.get("locked") not in ("0", "false"):
                raise Problem(
                    tr(
                        "{name}!{value} is locked. The person can unprotect the sheet in Excel.",
                        name=self.name,
                        value=cell.get("r"),
                    )
                )

    def put(self, row: int, column: int, value: Any, unit: str = "") -> None:
        """Text is stored as text, whatever it begins with."""
        cell = _emptied(self.cell(row, column))
        style = cell.get("s", "0")
        pattern = self.styles.pattern(style)
        if value is None:
            return
        value = _as_meant(value, unit, pattern, f"{self.name}!{cell.get('r')}")
        if isinstance(value, bool):
            cell.set("t", "b")
            etree.SubElement(cell, f"{MAIN}v").text = str(int(value))
        elif isinstance(value, str) or pattern == "@":
            set_text(cell, stored_text(value if isinstance(value, str) else plain(value)))
        else:
            is_date = cells.kind_of(pattern) == "date"
            if isinstance(value, datetime) and not is_date:
                cell.set("s", self.styles.with_pattern(style, MOMENT if value.hour or value.minute else DAY))
            elif isinstance(value, Decimal) and unit and pattern == "General":
                cell.set("s", self.styles.with_pattern(style, number_pattern([value], unit)))
            number = cells.days(value, self._from_1904) if isinstance(value, datetime) else value
            etree.SubElement(cell, f"{MAIN}v").text = plain(number)

    def put_formula(self, row: int, column: int, formula: str) -> None:
        etree.SubElement(_emptied(self.cell(row, column)), f"{MAIN}f").text = formula

    def unshare(self) -> None:
        """Gives each cell its own formula, where a filled range stores it once."""
        masters: dict[str, tuple[str, str]] = {}
        shared = [each for each in self._data.iter(f"{MAIN}f") if each.get("t") == "shared"]
        for formula in shared:
            if formula.text:
                masters[formula.get("si")] = formula.text, formula.getparent().get("r")
        for formula in shared:
            formula.text = formula.text or copied(*masters[formula.get("si")], formula.getparent().get("r"))
            for key in ("t", "si", "ref"):
                formula.attrib.pop(key, None)

    def measure(self) -> None:
        """Some readers stop where a sheet says that it ends."""
        used = [(number, column_at(cell)) for number in self.rows for cell in self.cells(number)]
        if used:
            child(self.root, "dimension").set("ref", f"A1:{address(*map(max, zip(*used, strict=True)))}")


def _as_meant(value: Any, unit: str, pattern: str, place: str) -> Any:
    """A cell of dates or percentages takes what is typed into it otherwise than the rest."""
    if isinstance(value, str) and cells.kind_of(pattern) == "date" and (readings := dated(value)):
        if len(days := set(filter(None, readings))) > 1:
            raise Problem(f"{place} holds a date, and “{value}” can be read in two ways. Write it as 2025-01-31.")
        return days.pop()
    if isinstance(value, Decimal) and not unit and abs(value) > 1 and "%" in cells.TOKEN.findall(pattern):
        raise Problem(f"{place} shows percent, so {value} would be {value * 100:,.0f}%. Write it with its % sign.")
    return value


def column_at(cell: Element) -> int:
    return column_of(cell.get("r").rstrip("0123456789"))


def set_text(cell: Element, stored: str) -> None:
    _emptied(cell).set("t", "inlineStr")
    text = etree.SubElement(etree.SubElement(cell, f"{MAIN}is"), f"{MAIN}t")
    text.text = stored
    text.set("{http://www.w3.org/XML/1998/namespace}space", "preserve")


def _emptied(cell: Element) -> Element:
    del cell[:]
    for key in ("t", "cm", "vm"):
        cell.attrib.pop(key, None)
    return cell
