"""More records for a sheet's table, below its last one and above its total, looking as the others do."""

import os
import re
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from app.base.language import tr
from app.base.problem import Problem
from app.documents.tables.book import MAIN, Element
from app.documents.tables.grid import Grid, address, area, column_at, copied
from app.documents.tables.growth import Growth
from app.documents.tables.sheets import ADDS_UP
from app.documents.tables.sources import Source, survey
from app.documents.tables.table import Table
from app.documents.tables.words import folded, without_currency

CHAIN = re.compile(r"\+?(?:([A-Z\d+]+)|SUM\(([A-Z\d,]+)\))")


@dataclass(frozen=True)
class Layout:
    """Rows count from 1, and columns from 0."""

    header: int
    last: int
    names: dict[int, str]
    texts: set[int]
    """The columns that hold text, even where it is all digits."""
    title: str

    def place(self, name: str) -> int | None:
        keys = {folded(without_currency(own)[0]): at for at, own in self.names.items()}
        keys |= {folded(own): at for at, own in self.names.items()}
        return keys.get(folded(name), keys.get(folded(without_currency(name)[0])))


def layouts(path: Path, sheet: str) -> list[Layout]:
    """Of a sheet's tables, the largest first. Of blocks with the same header, the last is where records go on."""
    request = {"files": [{"path": str(path), "name": path.name}], "sheet": sheet, "may_be_empty": True}
    with tempfile.TemporaryFile() as spool:
        sources = survey(request, spool, [], lambda *_: None)
        return [_layout(each) for each in sorted(sources, key=lambda each: _size(each, sources))[::-1]]


def _size(source: Source, every: list[Source]) -> int:
    rows = sum(each.rows + 1 for each in every if [it.key for it in each.fields] == [it.key for it in source.fields])
    return rows * len(source.fields) ** 2


def _layout(source: Source) -> Layout:
    table, found = Table("", [source]), source.header
    table.write(Path(os.devnull))
    header = found.repeats[-1].line if found.repeats else 0
    columns = zip(found.names, table.columns.values(), strict=True)
    texts = {at for at, column in columns if column.kind == "text" and column.evidence[0].coded}
    return Layout(header, max(source.last, header), found.names, texts, found.title * source.is_section)


def append(grid: Grid, layout: Layout, rows: Sequence[dict[int, tuple[Any, str]]]) -> range:
    """A row has a value and a unit for some columns. Gives the rows that were filled."""
    last = layout.last
    while last > layout.header and _is_free(grid, last):  # a form's empty lines, whose formulas give 0
        last -= 1
    ahead = range(last + 1, last + 1 + len(rows))
    free = next((row - last - 1 for row in ahead if not _is_free(grid, row)), len(rows))
    ruled = any(True for row in ahead[:free] for _ in grid.cells(row))
    in_table = any(last + 1 in area(table.get("ref"))[0] for table in grid.tables())
    if not (ruled or in_table or last == layout.header) and max(grid.rows, default=0) > last:
        free = 0  # the gap before a total or a footnote stays
    if grid.protected and free < len(rows):
        raise Problem(tr("The sheet {name} is protected. The person can unprotect it in Excel.", name=grid.name))
    columns = range(min(layout.names), max(layout.names) + 1)
    Growth(grid, layout.header, last, len(rows), free, columns).apply()
    for number, row in zip(ahead, rows, strict=True):
        if number - 1 > layout.header:
            _continue(grid, number, columns)
        for column, (value, unit) in row.items():
            if value is not None or grid.cell(number, column).find(f"{MAIN}f") is None:
                grid.put(number, column, value, unit)
    _extend_chains(grid, range(layout.header + 1, last + 1), ahead)
    for column in {column for row in rows for column, (value, _) in row.items() if value is not None}:
        grid.check(ahead, range(column, column + 1))
    return ahead


def _extend_chains(grid: Grid, old: range, new: range) -> None:
    """A total that names each record, as =B2+B3 does, has no range that could grow."""
    for cell in (cell for row in grid.rows if row > new[-1] for cell in grid.cells(row)):
        formula, letters = cell.find(f"{MAIN}f"), cell.get("r").rstrip("0123456789")
        if formula is not None and (chain := CHAIN.fullmatch((formula.text or "").replace("$", ""))):
            named = sorted(re.split("[+,]", chain[1] or chain[2]))
            if len(named) == len(old) > 1 and named == sorted(f"{letters}{row}" for row in old):
                formula.text = f"SUM({letters}{old[0]}:{letters}{new[-1]})"


def _is_free(grid: Grid, row: int) -> bool:
    return not any(len(cell) and not _calculates_in_row(cell) for cell in grid.cells(row))


def _calculates_in_row(cell: Element) -> bool:
    formula = cell.findtext(f"{MAIN}f")
    adds = ADDS_UP.match(formula or "")
    return formula is not None and not (adds and (not adds[1] or cell.get("r").rstrip("0123456789") == adds[1]))


def _continue(grid: Grid, row: int, columns: range) -> None:
    """Takes over the look and the formulas of the row above, where the row has none of its own."""
    own = {column_at(cell) for cell in grid.cells(row)}
    for key in ("ht", "customHeight") if not own and row - 1 in grid.rows else ():
        if height := grid.rows[row - 1].get(key):
            grid.row(row).set(key, height)
    for above in list(grid.cells(row - 1)):
        if (column := column_at(above)) in columns:
            cell, formula = grid.cell(row, column), above.find(f"{MAIN}f")
            if column not in own and above.get("s"):
                cell.set("s", above.get("s"))
            if formula is not None and not len(cell) and not formula.get("t") and _refers(formula.text or ""):
                grid.put_formula(row, column, copied(formula.text, above.get("r"), address(row, column)))


def _refers(formula: str) -> bool:
    """One such as =12+30 is a figure of its own row."""
    return any(map(str.isalpha, formula))
