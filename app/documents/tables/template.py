"""A new workbook on the person's template."""

import tempfile
from pathlib import Path

from app.base.language import tr
from app.base.problem import Problem
from app.documents.extract import failures_as_damage
from app.documents.kinds.xlsx import BOOK
from app.documents.tables import writing
from app.documents.tables.appending import Layout, layouts
from app.documents.tables.book import MAIN, SPREADSHEET, TYPES, Book, child
from app.documents.tables.calculation import Calculation
from app.documents.tables.charts import Place
from app.documents.tables.editing import Editing
from app.documents.tables.graft import graft
from app.documents.tables.grid import Grid, address, area
from app.documents.tables.page import Page


@failures_as_damage()
def on_template(template: Path, pages: list[Page], out: Path) -> str:
    """The first page goes under the template's header, or else into its first free space. Others become sheets."""
    editing = Editing(template)
    book, page = editing.book, pages[0]
    if book.of_kind(BOOK, "vbaProject") or not editing.visible():
        raise Problem(
            tr("{name} has macros or no visible sheet. Use a template saved as .xltx or .xlsx.", name=template.name)
        )
    for entry in book.xml(TYPES).iterfind(f"{{*}}Override[@PartName='/{BOOK}']"):
        entry.set("ContentType", f"{SPREADSHEET}.sheet.main+xml")
    book.remove("", "_xmlsignatures/")

    def fit(found: tuple[str, Layout]) -> int:
        return sum(found[1].place(name) is not None for name in page.names)

    best = max(((name, it) for name in editing.visible() for it in layouts(template, name)), key=fit, default=None)
    if best and 2 * fit(best) < len(page.names) + (len(page.names) < 3):
        best = None
    page.name = best[0] if best else editing.visible()[0]
    calculation, grid = Calculation(book, editing.styles, [page.name]), editing.grid(page.name)
    if best and page.rows:
        _under_header(editing, best[1], page)
    elif not best:
        if grid.protected:
            raise Problem(
                tr("The template's sheet {name} is protected. The person can unprotect it in Excel.", name=page.name)
            )
        editing.place(page, _free_row(grid, max(len(page.rows) + 6, 24 if page.chart else 0)))
        _print_all(grid)
    for other in pages[1:]:
        while editing.named(other.name):
            other.name += " 2"
        editing.place(other)
    return editing.save(calculation, out)


def _under_header(editing: Editing, layout: Layout, page: Page) -> None:
    rows, columns = editing.fill(page.name, layout, page)
    grid = editing.grid(page.name)
    end = _free_row(grid, 2**20)
    if page.totals and not any(len(cell) for row in range(rows[-1] + 1, end) for cell in grid.cells(row)):
        grid.put(rows[-1] + 1, columns[0], page.total_label)
        for at in page.totals:
            first, last = (address(row, columns[at]) for row in (layout.header + 1, rows[-1]))
            grid.put_formula(rows[-1] + 1, columns[at], f"SUBTOTAL(109,{first}:{last})")
            grid.cell(rows[-1] + 1, columns[at]).set("s", grid.cell(rows[-1], columns[at]).get("s", "0"))
    if page.chart:
        with tempfile.TemporaryDirectory() as folder:
            place = Place(layout.header - 1, rows[0] - 1, columns)
            writing.write_chart(page, place, path := Path(folder, "chart.xlsx"), end + 1, min(layout.names))
            graft(Book(path), grid)
        _print_all(grid)


def _free_row(grid: Grid, needed: int) -> int:
    """Counted from 0: one line below the letterhead, where so many rows are free."""
    used = {number for number in grid.rows if any(len(cell) for cell in grid.cells(number))}
    used |= {row for it in grid.root.iterfind("{*}mergeCells/{*}mergeCell") for row in area(it.get("ref"))[0]}
    used |= {row for table in grid.tables() for row in area(table.get("ref"))[0]}
    for part in grid.book.of_kind(grid.part, "drawing"):
        for anchor in grid.book.xml(part):
            if rows := [int(each.text) + 1 for each in anchor.iterfind("{*}*/{*}row")]:
                used |= set(range(rows[0], (rows[1] if rows[1:] else rows[0] + 4) + 1))
    ordered = sorted(used)
    gaps = zip(ordered, [*ordered[1:], 2**22], strict=False)
    return next((row + 1 for row, following in gaps if following - row > needed), 0)


def _print_all(grid: Grid) -> None:
    """The template's print area and scale knew nothing of what was added."""
    index = str([each.get("name") for each in grid.book.entries()].index(grid.name))
    for entry in grid.book.xml(BOOK).findall(f".//{{*}}definedName[@name='_xlnm.Print_Area'][@localSheetId='{index}']"):
        (names := entry.getparent()).remove(entry)
        if not len(names):
            names.getparent().remove(names)
    settings = child(grid.root, "sheetPr")
    if settings.find("{*}pageSetUpPr[@fitToPage]") is None:
        for old in settings.findall("{*}pageSetUpPr"):
            settings.remove(old)
        settings.append(settings.makeelement(f"{MAIN}pageSetUpPr", fitToPage="1"))
        child(grid.root, "pageSetup").set("fitToHeight", "0")
