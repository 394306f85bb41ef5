"""Excel workbooks, streamed row by row.

The cells are read here because no library gives all of what a person sees: calamine has no number formats,
office-oxide stops at 10,000 rows, anydoc drops hidden sheets and comments, and openpyxl shows East Asian dates as
day counts and cannot tell an empty cell from a formula that was never calculated.
"""

import re
from collections.abc import Iterator
from functools import cache, partial
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from app.base.language import tr
from app.documents import cells, layout
from app.documents.package import Package, attribute, tag
from app.documents.reading import Reading

BOOK = "xl/workbook.xml"
LAST_COLUMN = 16384
RESULT = re.compile(rb"</f><v>(?:[^0<]|0[^<])")


def read(data: bytes, reading: Reading) -> None:
    package = Package(data)
    book = package.xml(BOOK)
    parts = {identity: part for identity, _, part in package.related(BOOK)}
    workbook = Workbook(package, book)
    sheets = book.findall("{*}sheets/{*}sheet")
    for index, sheet in enumerate(sheets):
        name, part = sheet.attrib["name"], parts.get(attribute(sheet, "id"))
        reading.report(tr("Reading sheet {name}", name=name), index / len(sheets))
        if part is None:  # a macro module
            continue
        workbook.begin(part)
        text = layout.lines([layout.table(workbook.rows(part)), *workbook.extras(part)])
        hidden = text and sheet.get("state", "visible") != "visible"
        reading.add(f"(hidden sheet)\n{text}" if hidden else text, "sheet", name)
        if workbook.uncalculated:
            reading.notes.append(
                tr(
                    "Sheet {name} has formulas that were never calculated, so they are shown in place of their "
                    "values. Open the file in a spreadsheet program and save it to calculate them.",
                    name=name,
                )
            )
    if workbook.has_pictures:
        reading.notes.append(tr("Pictures were not read."))


class Workbook:
    def __init__(self, package: Package, book: Element) -> None:
        self._package = package
        self.from_1904 = counts_from_1904(book)
        self._never_opened = asks_to_be_calculated(book)
        self._placeholder = ""
        self.strings: list[str] = []
        self.patterns: dict[str, str] = {}
        self.uncalculated = 0
        self.has_pictures = False
        for _, kind, part in package.related(BOOK):
            if kind == "sharedStrings" and part in package:
                self.strings = [_string(entry) for entry in self.each(part, "si")]
            elif kind == "styles" and part in package:
                styles = package.xml(part)
                known = cells.BUILT_IN | {
                    int(entry.attrib["numFmtId"]): entry.get("formatCode", "")
                    for entry in styles.iterfind("{*}numFmts/{*}numFmt")
                }
                for index, style in enumerate(styles.iterfind("{*}cellXfs/{*}xf")):
                    self.patterns[str(index)] = known.get(int(style.get("numFmtId", 0)), "")

    def begin(self, part: str) -> None:
        """Programs that leave calculating to Excel store 0 as every result. Deskhand writes a true one as 0.0."""
        self.uncalculated, self._placeholder = 0, ""
        if self._never_opened:
            with self._package.open(part) as stream:
                if not any(RESULT.search(chunk) for chunk in iter(partial(stream.read, 2**20), b"")):
                    self._placeholder = "0"

    def rows(self, part: str) -> Iterator[list[str]]:
        for row in self.each(part, "row", "headerFooter"):
            if tag(row) == "headerFooter":  # & begins a code for alignment, font, colour or page number
                yield from ([re.sub(r'&("[^"]*"|\d+|K\w{6}|[A-Z])|(?<=&)&', " ", line.text or "")] for line in row)
                continue
            space = row.tag.removesuffix("row")
            found: dict[int, str] = {}
            column = -1
            for cell in row:
                place = cell.get("r")
                column = column_of(place.rstrip("0123456789")) if place else column + 1
                if len(cell) and (text := self.cell(cell, space)):
                    found[column] = text
            yield layout.spread(found)

    def extras(self, part: str) -> Iterator[str]:
        """Comments, text boxes and the titles of charts."""
        for _, kind, other in self._package.related(part):
            self.has_pictures |= kind == "image"
            if other not in self._package:
                continue
            if kind == "comments":
                for note in self._package.xml(other).iterfind(".//{*}comment"):
                    yield layout.comment(_string(note[0]), place=note.get("ref", ""))
            elif kind in ("drawing", "chart", "diagramData"):
                for paragraph in self._package.xml(other).iterfind(".//{*}p"):
                    yield _string(paragraph)
                if kind == "drawing":
                    yield from self.extras(other)

    def cell(self, cell: Element, space: str) -> str:
        kind, value = cell.get("t", "n"), cell.findtext(space + "v")
        if kind == "inlineStr" and (inline := cell.find(space + "is")) is not None:
            return _string(inline)
        if not value or (value == self._placeholder and cell.find(space + "f") is not None):
            formula = cell.findtext(space + "f")
            if formula is None or (kind == "str" and value is not None):  # the result may be empty text
                return ""
            self.uncalculated += 1
            return f"={formula or '(filled formula)'}"
        if kind == "s":
            return self.strings[int(value)]
        if kind == "b":
            return "TRUE" if value in ("1", "true") else "FALSE"
        if kind != "n":
            return value
        try:
            return cells.shown(float(value), self.patterns.get(cell.get("s", "0"), ""), self.from_1904)
        except (ValueError, ArithmeticError):  # text that its writer called a number
            return value

    def each(self, part: str, *names: str) -> Iterator[Element]:
        """The root's children of these names, and the rows. Parsing in pieces is faster than by events."""
        endings, builder = tuple("}" + name for name in names), TreeBuilder()
        top, parser = builder.start("top", {}), XMLParser(target=builder)

        def taken(parent: Element, growing: bool) -> Iterator[Element]:
            children = list(parent)
            del parent[: len(children) - growing]
            for child in children:
                unfinished = growing and child is children[-1]
                if parent is top or child.tag.endswith("}sheetData"):
                    yield from taken(child, unfinished)
                elif not unfinished and child.tag.endswith(endings):
                    yield child

        with self._package.open(part) as stream:
            while chunk := stream.read(2**16):
                parser.feed(chunk)
                yield from taken(top, True)
        parser.close()
        yield from taken(top, False)


def asks_to_be_calculated(book: Element) -> bool:
    return any(entry.get("fullCalcOnLoad") in ("1", "true") for entry in book.iterfind("{*}calcPr"))


def counts_from_1904(book: Element) -> bool:
    return any(entry.get("date1904") in ("1", "true") for entry in book.iterfind("{*}workbookPr"))


def _string(entry: Element) -> str:
    """Leaves out the reading aids (`rPh`) that Japanese Excel stores with each string."""
    text = "".join((part.text or "") if tag(part) == "t" else _run(part) for part in entry if tag(part) != "rPh")
    return re.sub("_x([0-9A-F]{4})_", lambda code: chr(int(code[1], 16)), text) if "_x" in text else text


def _run(run: Element) -> str:
    text = run.findtext("{*}t") or ""
    return text if run.find("{*}rPr/{*}vertAlign[@val='superscript']") is None else layout.raised(text)


@cache
def column_of(letters: str) -> int:
    number = 0
    for letter in letters.upper():
        number = number * 26 + ord(letter) - ord("A") + 1
    if not 0 < number <= LAST_COLUMN:
        raise ValueError("no such column")
    return number - 1
