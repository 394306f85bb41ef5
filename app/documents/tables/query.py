"""The jobs that describe tables and run a query. Each gives lines, and notes on how the files were read."""

import re
from typing import Any

from app.base.problem import Problem
from app.documents.reading import Report
from app.documents.tables.columns import Column
from app.documents.tables.database import Database, named, opened, stored
from app.documents.tables.page import Page, lines, plain
from app.documents.tables.table import Table

MOST_SHOWN = 2000
MOST_WRITTEN_CELLS = 2_000_000
MOST_WRITTEN_ROWS = 1_048_000
MOST_NAMED = 15
MOST_DESCRIBED = 12


def describe(request: dict[str, Any], report: Report) -> dict[str, Any]:
    with opened(request, report) as database:
        database.load(database.tables)
        described = [line for table in database.tables[:MOST_DESCRIBED] for line in _described(database, table)]
        if rest := database.tables[MOST_DESCRIBED:]:
            described.append(f"More tables: {', '.join(each.name for each in rest)}")
        return {"lines": described, "notes": database.notes(database.tables)}


def run(request: dict[str, Any], report: Report) -> dict[str, Any]:
    with opened(request, report) as database:
        used = _load(database, request["sql"])
        found = database.select(request["sql"], MOST_SHOWN)
        shown = lines(found.names, found.rows) + ["(no rows)"] * (not found.rows)
        return {"lines": shown, "more": found.more, "notes": _notes(database, used)}


def as_page(request: dict[str, Any], name: str, report: Report) -> tuple[Page, list[str]]:
    with opened(request, report) as database:
        used = _load(database, request["sql"])
        found = database.select(request["sql"], MOST_WRITTEN_ROWS, MOST_WRITTEN_CELLS)
        if found.more:
            raise Problem(
                f"A new workbook holds at most {MOST_WRITTEN_ROWS:,} rows and {MOST_WRITTEN_CELLS:,} cells. "
                "Select fewer rows or columns."
            )
        known = {it.name.casefold(): it.unit for table in used for it in table.columns.values()}
        units = {at: known.get(each.casefold(), "") for at, each in enumerate(found.names)}
        return Page(name, found.names, list(map(list, found.rows)), units=units), _notes(database, used)[:MOST_NAMED]


def _load(database: Database, sql: str) -> list[Table]:
    used = [table for table in database.tables if re.search(rf"(?<!\w){table.name}(?!\w)", sql.casefold())]
    database.load(used, sql)
    return used


def _notes(database: Database, used: list[Table]) -> list[str]:
    others = [f"{places(table)} (table {table.name})" for table in database.tables if table not in used]
    unused = [f"Not in this result, as their columns differ: {'; '.join(others[:MOST_NAMED])}."] * bool(others)
    return [*(f"Read {extent(table)}." for table in used), *unused, *database.notes(used)]


def places(table: Table) -> str:
    more = f" and {len(table.counted) - MOST_NAMED} more" if table.counted[MOST_NAMED:] else ""
    return ", ".join(source.place for source in table.counted[:MOST_NAMED]) + more


def extent(table: Table) -> str:
    return f"{sum(source.rows for source in table.counted):,} rows from {places(table)}"


def _described(database: Database, table: Table) -> list[str]:
    added = ["file", "sheet", "line", *["section"] * bool(table.sections)]
    return [
        f"Table {table.name}: {extent(table)}",
        *filter(None, [table.doubt]),
        *(f"{named(it.name)} {it.type}: {_about(database, table, it)}" for it in table.columns.values()),
        f"Also: {', '.join(map(table.own_name, added))}",
    ]


def _about(database: Database, table: Table, column: Column) -> str:
    if column.doubt:
        return column.doubt
    name, rows = named(column.name), stored(table)
    sql = f"SELECT min({name}), max({name}), count(*) - count({name}), count(DISTINCT {name}) FROM {rows}"
    least, most, empty, different = database.select(sql, 1).rows[0]
    about = f"{plain(least)} to {plain(most)} {column.unit}".strip()
    if column.kind == "text":
        sql = f"SELECT {name} FROM {rows} WHERE {name} IS NOT NULL GROUP BY 1 ORDER BY count(*) DESC, 1 LIMIT 8"
        values = [plain(row[0])[:40] for row in database.select(sql, 8 if different <= 8 else 3).rows]
        about = ", ".join(values) + (f"… ({different:,} different)" if different > len(values) else "")
    mixed = f"; its units differ, and are in {named(table.unit_name(column))}" if column.mixed else ""
    return f"{about}{f'; {empty:,} empty' if empty else ''}{mixed}" if different else "empty"
