"""The job that changes a workbook. All that it does not touch stays as it is."""

import tempfile
from pathlib import Path
from typing import Any, NamedTuple

from app.base.language import tr, tr_count, tr_later
from app.base.phrases import in_a_row
from app.base.problem import Problem
from app.documents.extract import failures_as_damage
from app.documents.kinds.xlsx import BOOK
from app.documents.reading import Report
from app.documents.tables import formulas, making, writing
from app.documents.tables.appending import Layout, append, layouts
from app.documents.tables.book import MAIN, Book, Element
from app.documents.tables.calculation import Calculation
from app.documents.tables.graft import add_sheet, graft
from app.documents.tables.grid import Grid, Styles, address, area, copied
from app.documents.tables.page import PREVIEW_ROWS, Page, escaped, markdown, plain, typed
from app.documents.tables.words import folded

MOST_CELLS = 200_000
SHOWN_CELLS = 20


class Change(NamedTuple):
    place: str
    cell: Element
    text: str | None


class Editing:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.book = Book(path)
        self.styles = Styles(self.book)
        self._grids: dict[str, Grid] = {}

    def named(self, sheet: str) -> str | None:
        names = list(self.book.sheets())
        return sheet if sheet in names else next((it for it in names if folded(it) == folded(sheet)), None)

    def visible(self) -> list[str]:
        shown = {each.get("name") for each in self.book.entries() if each.get("state", "visible") == "visible"}
        return [name for name in self.book.sheets() if name in shown]

    def grid(self, sheet: str) -> Grid:
        if sheet not in self._grids:
            self._grids[sheet] = Grid(self.book, sheet, self.styles)
            self._grids[sheet].unshare()
        return self._grids[sheet]

    def formula(self, text: str) -> str:
        book = self.book
        # A name that is more than a range of this workbook could hide what a formula may not do.
        names = [it.get("name") for it in book.xml(BOOK).iter("{*}definedName") if not set("[(|") & set(it.text or "(")]
        names += [book.xml(part).get("displayName") for part in book.of_type(".table+xml")]
        return formulas.checked(text, book.sheets(), names)

    def place(self, page: Page, top: int | None = None) -> None:
        """As a new sheet, or from that row of the sheet of its name."""
        _check_size(len(page.rows) * len(page.names))
        with tempfile.TemporaryDirectory() as folder:
            writing.write([page], path := Path(folder, "new.xlsx"), top=top or 0)
            new = Book(path)
        if top is None:
            self._grids[page.name] = add_sheet(new, page.name, self.book, self.styles)
        graft(new, self.grid(page.name))

    def fill(self, sheet: str, layout: Layout, page: Page) -> tuple[range, list[int]]:
        """Gives the rows that the page's records went to, and the column of each of its own."""
        places = [layout.place(name) for name in page.names]
        if None in places:
            lacking = ", ".join(name for name, at in zip(page.names, places, strict=True) if at is None)
            raise Problem(f"{sheet} has no column {lacking}. Its columns are: {', '.join(layout.names.values())}.")
        columns = [at for at in places if at is not None]
        _check_size(len(page.rows) * len(layout.names))
        rows = [{columns[at]: (it, page.units.get(at, "")) for at, it in enumerate(row)} for row in page.rows]
        filled = append(self.grid(sheet), layout, rows)
        for at, formula in page.formulas.items():
            for row in filled:
                text = formulas.in_row(formula, dict(zip(page.names, columns, strict=True)), row - 1)
                self.grid(sheet).put_formula(row, columns[at], self.formula(text))
        return filled, columns

    def save(self, calculation: Calculation, out: Path) -> str:
        """Gives what the model should know."""
        for grid in self._grids.values():
            grid.measure()
        said = calculation.finish(self._grids)
        for part in (pivots := self.book.of_type("pivotCacheDefinition+xml")):
            if self.book.xml(part).find(".//{*}worksheetSource") is not None:
                self.book.xml(part).set("refreshOnLoad", "1")
        self.book.save(out)
        return f"{said} Pivot tables show the old figures until Excel opens the file.".strip() if pivots else said


@failures_as_damage()
def edit(request: dict[str, Any], report: Report) -> dict[str, Any]:
    editing = Editing(Path(request["path"]))
    wanted, visible = request.get("sheet", ""), editing.visible()
    entries = [(*_located(editing, key, wanted), text, False) for key, text in request.get("cells", {}).items()]
    entries += [(*_located(editing, key, wanted), text, True) for key, text in request.get("formulas", {}).items()]
    adds = bool(request.get("rows") or request.get("sql"))
    if not (entries or adds):
        raise Problem("Nothing is to be changed. Give cells, formulas, rows or sql.")
    if not wanted and len(visible) != 1 and (adds or any(not each[0] for each in entries)):
        raise Problem(f"Name the sheet: {', '.join(visible)}, or a new name for a new one.")
    sheet = editing.named(wanted) if wanted else visible[0]
    if sheet is None and not adds:
        raise Problem(f"There is no sheet {wanted}. There are: {', '.join(visible)}. A new one needs rows or sql.")
    if request.get("chart") and not (adds and sheet is None):
        raise Problem("A chart comes with a new sheet. Give a new name as sheet, and rows or sql.")
    _check_size(sum(len(rows) * len(columns) for _, rows, columns, _, _ in entries))
    report(tr("Changing {name}", name=editing.path.name), None)
    calculation = Calculation(
        editing.book, editing.styles, [it for it in (sheet, *(each[0] for each in entries)) if it]
    )
    done, previews, notes = list[str](), list[str](), list[str]()
    if adds:
        page, words, notes = _add(editing, request, sheet, report)
        sheet = sheet or page.name
        done.append(words)
        previews.append(markdown(page))
    changes: list[Change] = []
    for own, rows, columns, text, is_formula in entries:
        changes += _set(editing, editing.grid(own or sheet or ""), rows, columns, text, is_formula)
    if changes:
        done.append(tr_count("{count} cell changed", "{count} cells changed", len(changes)))
    signed = editing.book.remove("", "_xmlsignatures/")
    said = editing.save(calculation, Path(request["out"]))
    shown = [(each.place, _shown(each)) for each in changes[:SHOWN_CELLS]]
    if shown:
        table = [f"| {escaped(place)} | {escaped(now)} |" for place, now in shown[:PREVIEW_ROWS]]
        previews.append("\n".join([tr("| Cell | Now |"), "| --- | --- |", *table]))
    about = in_a_row(done)
    return {
        "about": about,
        "preview": "\n\n".join(previews),
        "text": "\n".join(filter(None, [f"{about}.", *(f"{place}: {now}" for place, now in shown), said, *notes])),
        "loses": tr("its digital signature") if signed else "",
    }


def _located(editing: Editing, key: str, sheet: str) -> tuple[str | None, range, range]:
    """A cell or range, which may name its own sheet."""
    name, _, cells = key.rpartition("!")
    own = editing.named(name.strip("'").replace("''", "'")) if name else None
    if name and own is None and folded(name) != folded(sheet):
        raise Problem(f"There is no sheet {name}. There are: {', '.join(editing.visible())}.")
    return own, *area(cells)


def _add(editing: Editing, request: dict[str, Any], sheet: str | None, report: Report) -> tuple[Page, str, list[str]]:
    rows = request.get("rows")
    names = [each or "" for each in rows[0]] if rows else []
    every = layouts(editing.path, sheet) if sheet else []
    layout = max(every, key=lambda each: sum(each.place(name) is not None for name in names), default=None)
    if layout and rows:
        if 2 * sum(layout.place(each or "") is not None for each in rows[0]) < len(rows[0]):  # no header
            if any(len(row) > len(layout.names) for row in rows):
                raise Problem(f"A row has more cells than {sheet} has columns: {', '.join(layout.names.values())}.")
            rows = [list(layout.names.values())[: max(map(len, rows))], *rows]
        coded = [layout.place(name or "") in layout.texts for name in rows[0]]
        kept = [
            [f"'{it}" if it and at < len(coded) and coded[at] else it for at, it in enumerate(row)] for row in rows[1:]
        ]
        request = request | {"rows": [rows[0], *kept]}
    page, notes = making.wanted(request | {"sheet": ""}, sheet or request["sheet"], report)
    if sheet and layout:
        if not page.rows:
            raise Problem("There are no rows to add.")
        filled, _ = editing.fill(sheet, layout, page)
        one, several = tr_later("{sheet}: row {last} added"), tr_later("{sheet}: rows {first} to {last} added")
        words = tr(several if filled[1:] else one, sheet=sheet, first=filled[0], last=filled[-1])
        return (
            page,
            tr("{added} under “{title}”", added=words, title=layout.title[:60]) if layout.title else words,
            notes,
        )
    page.chart = request.get("chart", "")
    editing.place(page, 0 if sheet else None)
    if sheet:
        return page, tr("Sheet {name} filled, with its header in row 1", name=page.name), notes
    return page, tr("Sheet {name} added, with its header in row 1", name=page.name), notes


def _set(editing: Editing, grid: Grid, rows: range, columns: range, text: str | None, is_formula: bool) -> list[Change]:
    grid.check(rows, columns)
    formula, first = editing.formula(text or "") if is_formula else "", address(rows[0], columns[0])
    changed = []
    for row in rows:
        for column in columns:
            if formula:
                grid.put_formula(row, column, copied(formula, first, address(row, column)))
            else:
                grid.put(row, column, *typed(text))
            changed.append(Change(f"{grid.name}!{address(row, column)}", grid.cell(row, column), text))
    return changed


def _shown(change: Change) -> str:
    _, cell, text = change
    if (formula := cell.findtext(f"{MAIN}f")) is None:
        return tr("{text} (as text)", text=text) if (text or "").startswith("=") else text or tr("(empty)")
    result = cell.findtext(f"{MAIN}v")
    result = plain(float(result)) if result and not cell.get("t") else result
    return f"={formula}" if result is None else tr("={formula}, which gives {result}", formula=formula, result=result)


def _check_size(cells: int) -> None:
    if cells > MOST_CELLS:
        raise Problem(f"At most {MOST_CELLS:,} cells go into an existing workbook at a time. Make a new one instead.")
