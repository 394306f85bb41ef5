"""Moving a newly written table and its chart into an existing workbook, whose font and colours they take on."""

from copy import deepcopy
from itertools import count

from lxml import etree  # type: ignore[import-untyped]
from xlsxwriter.utility import quote_sheetname

from app.base.language import tr
from app.base.problem import Problem
from app.documents.kinds.xlsx import BOOK
from app.documents.tables.book import LINK, MAIN, SPREADSHEET, Book, Element, appended, child
from app.documents.tables.grid import FIRST_OWN_FORMAT, Grid, Styles, column_at, set_text

DRAWING = "application/vnd.openxmlformats-officedocument.drawing+xml"
CHART = "application/vnd.openxmlformats-officedocument.drawingml.chart+xml"


def add_sheet(new: Book, name: str, book: Book, styles: Styles) -> Grid:
    """Empty, with the view and the print set-up that it has in `new`."""
    if any(each.get("lockStructure") in ("1", "true") for each in book.xml(BOOK).iterfind("{*}workbookProtection")):
        raise Problem(tr("The workbook is protected against new sheets. The person can unprotect it in Excel."))
    entries = book.entries()
    if name.casefold() in (each.get("name").casefold() for each in entries):
        raise Problem(f"The workbook has a sheet called {name} already.")
    root = deepcopy(new.xml(new.sheets()[name]))
    etree.strip_elements(root, *(MAIN + each for each in ("row", "drawing", "tableParts", "mergeCells")))
    etree.strip_attributes(root, "tabSelected")
    _, link = book.add(BOOK, "worksheet", f"{SPREADSHEET}.worksheet+xml", root)
    number = str(max(int(each.get("sheetId")) for each in entries) + 1)
    etree.SubElement(child(book.xml(BOOK), "sheets"), f"{MAIN}sheet", {"name": name, "sheetId": number, LINK: link})
    for entry in new.xml(BOOK).iterfind(".//{*}definedName"):
        if entry.text.startswith(f"{quote_sheetname(name)}!"):
            child(book.xml(BOOK), "definedNames").append(own := deepcopy(entry))
            own.set("localSheetId", str(len(entries)))
    return Grid(book, name, styles)


def graft(new: Book, grid: Grid) -> None:
    """From the sheet of the same name."""
    source = Grid(new, grid.name, Styles(new))
    strings = [each.findtext("{*}t") or "" for part in new.of_kind(BOOK, "sharedStrings") for each in new.xml(part)]
    styles: dict[str, str] = {}
    for number, row in source.rows.items():
        grid.row(number).attrib.update({key: row.get(key) for key in ("ht", "customHeight") if row.get(key)})
        for cell in source.cells(number):
            own, style = grid.cell(number, column_at(cell)), cell.get("s", "0")
            if style not in styles:
                styles[style] = _style(source.styles, style, grid.styles)
            own.attrib.update({**cell.attrib, "s": styles[style]})
            if cell.get("t") == "s":
                set_text(own, strings[int(cell.findtext("{*}v"))])
            else:
                own[:] = map(deepcopy, cell)
    for merged in source.root.iterfind("{*}mergeCells/{*}mergeCell"):
        appended(child(grid.root, "mergeCells"), deepcopy(merged))
    _widen(source, grid)
    for table in source.tables():
        _table(deepcopy(table), grid)
    for part in new.of_kind(source.part, "drawing"):
        _charts(new, part, grid)


def _style(source: Styles, style: str, target: Styles) -> str:
    entry = deepcopy(source.entry(style))
    for key, name in (("fontId", "fonts"), ("fillId", "fills"), ("borderId", "borders")):
        element = deepcopy(child(source.root, name)[int(entry.get(key))])
        if name == "fonts":
            naming = ("{*}name", "{*}family", "{*}charset", "{*}scheme")
            etree.strip_elements(element, *naming)
            element.extend(map(deepcopy, child(target.root, name)[0].iter(*naming)))
        entry.set(key, str(appended(child(target.root, name), element)))
    if int(entry.get("numFmtId")) >= FIRST_OWN_FORMAT:
        entry.set("numFmtId", str(target.number(source.pattern(style))))
    return str(appended(child(target.root, "cellXfs"), entry))


def _widen(source: Grid, grid: Grid) -> None:
    for wanted in source.root.iterfind("{*}cols/{*}col"):
        for number in range(int(wanted.get("min")), int(wanted.get("max")) + 1):
            own = grid.column(number - 1)
            if own is None:
                columns = child(grid.root, "cols")
                own = etree.Element(wanted.tag, {**wanted.attrib, "min": str(number), "max": str(number)})
                columns.insert(sum(int(each.get("min")) < number for each in columns), own)
            elif float(own.get("width", 0)) < float(wanted.get("width")):
                if int(own.get("max")) > number:
                    own.addnext(rest := deepcopy(own))
                    rest.set("min", str(number + 1))
                if int(own.get("min")) < number:
                    own.addprevious(rest := deepcopy(own))
                    rest.set("max", str(number - 1))
                own.attrib.update(
                    {"min": str(number), "max": str(number), "width": wanted.get("width"), "customWidth": "1"}
                )


def _table(table: Element, grid: Grid) -> None:
    book = grid.book
    others = [book.xml(part) for part in book.of_type(".table+xml")]
    names = {it.get("displayName", it.get("name")).lower() for it in (*others, *book.xml(BOOK).iter("{*}definedName"))}
    first = max((int(each.get("id")) for each in others), default=0) + 1
    number = next(each for each in count(first) if f"table{each}" not in names)
    table.attrib.update({"id": str(number), "name": f"Table{number}", "displayName": f"Table{number}"})
    etree.strip_attributes(table, "dataDxfId", "headerRowDxfId", "totalsRowDxfId")
    _, link = book.add(grid.part, "table", f"{SPREADSHEET}.table+xml", table)
    appended(child(grid.root, "tableParts"), etree.Element(f"{MAIN}tablePart", {LINK: link}))


def _charts(new: Book, part: str, grid: Grid) -> None:
    book, drawing = grid.book, new.xml(part)
    own = next(iter(book.of_kind(grid.part, "drawing")), None)
    if own is None:
        own, link = book.add(grid.part, "drawing", DRAWING, etree.Element(drawing.tag, nsmap=drawing.nsmap))
        child(grid.root, "drawing").set(LINK, link)
    charts = {identity: new.xml(chart) for identity, _, chart in new.related(part)}
    for anchor in map(deepcopy, drawing):
        frame = anchor.find(".//{*}chart")
        frame.set(LINK, book.add(own, "chart", CHART, charts[frame.get(LINK)])[1])
        shapes = [int(each.get("id")) for each in book.xml(own).iter("{*}cNvPr")]
        anchor.find(".//{*}cNvPr").set("id", str(max(shapes, default=1) + 1))
        book.xml(own).append(anchor)
