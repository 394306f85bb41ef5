"""The job that totals by a column, for a request that names things loosely and brings no SQL."""

import re
from dataclasses import dataclass
from decimal import Decimal
from typing import Any

from app.base.problem import Problem
from app.documents.reading import Report
from app.documents.tables import mixing, words
from app.documents.tables.columns import Column
from app.documents.tables.database import Database, Found, literal, named, opened, position, stored
from app.documents.tables.page import Page, lines, wording
from app.documents.tables.query import MOST_SHOWN, extent, places
from app.documents.tables.sources import Source
from app.documents.tables.table import Table

PERIODS = {
    "day 日 день": "strftime({0}, '%Y-%m-%d')",
    "week 周 неделя": "strftime({0}, '%G-W%V')",
    "month 月 月份 месяц monat": "strftime({0}, '%Y-%m')",
    "quarter 季度 квартал quartal": "year({0}) || '-Q' || quarter({0})",
    "year 年 年份 год jahr": "strftime({0}, '%Y')",
}
MOST_GROUPS = 100_000
RELATED = 0.4
"""The share of its columns from which another table may hold more of the same records."""
BLANK = "(blank)"


@dataclass(frozen=True)
class Group:
    name: str
    sql: str
    column: Column | None = None
    in_time: bool = False


def run(request: dict[str, Any], report: Report) -> dict[str, Any]:
    with opened(request, report) as database:
        table, groups = _grouped(database, request["by"])
        amounts, notes = _amounts(table, request.get("column", ""), groups)
        related = [each for each in database.tables if each is not table and _is_related(each, table, amounts[0])]
        database.load([table, *related])
        by_source = database.sums(table, amounts[0])
        summaries = _summaries(database, table, related, amounts[0], sum(by_source.values(), Decimal(0)))
        _check_columns(table, [amounts[0], *(each.column for each in groups if each.column)])
        amounts = [amounts[0], *(each for each in amounts[1:] if not each.doubt or request.get("column"))]
        splits = dict(each for amount in amounts for each in mixing.splits(table, amount))
        taken = {each.name.casefold() for each in groups}
        every = [*groups, *(Group(it[0].upper() + it[1:], named(it)) for it in splits if it.casefold() not in taken)]
        keys, found = len(every), _totals(database, table, every, amounts)
        others = [places(each) for each in database.tables if each is not table and each not in related]
        notes += [f"Not counted, as their columns differ: {'; '.join(others)}."] * bool(others)
        notes += [f"{each.place}: Not counted, as it is a summary of the others." for each in summaries]
        if (
            sum(it.is_section for it in table.counted) > 1
            and table.sections
            and "section" not in map(str.lower, splits)
        ):
            blocks = ", ".join(sorted(table.sections)[:8])
            notes += [f"Blocks of one sheet were added up ({blocks}). By section, they stay apart."] * (
                "section" not in taken
            )
        notes += database.notes([table])
    if empty := sum(row[-1] for row in found.rows):
        notes.insert(0, f"Rows without {amounts[0].name}: {empty:,}.")
    label, form = wording(found.names[:-1])
    title = form.format(amounts[0].name, (" and " if label == "Total" else ", ").join(each.name for each in groups))
    rows = [[*(BLANK if it is None else it for it in row[:keys]), *row[keys:-1]] for row in found.rows]
    page = Page("", found.names[:-1], rows, title, {at: it.unit for at, it in enumerate(amounts, keys)}, charted=[keys])
    page.labels = keys
    page.name = "Totals" if label == "Total" else label
    if splits:
        notes.insert(0, f"There are {' and '.join(splits.values())}, so each has its own totals, and no grand total.")
    else:
        page.totals = list(range(keys, len(page.names)))
    sums = [f"Total {page.names[at]}: {page.sum(at):f} {page.units[at]}".strip() for at in page.totals]
    result = {"lines": [*sums, *lines(page.names, page.rows[:MOST_SHOWN])], "notes": [f"Read {extent(table)}.", *notes]}
    if not request.get("save"):
        return result | {"more": len(rows) > MOST_SHOWN}
    from app.documents.tables.making import SHOWN_ROWS, save

    if request.get("chart"):
        long = len(rows) > 8 or any(len(str(row[0])) > 14 for row in rows)
        page.chart = ("line" if len(rows) > 12 else "column") if groups[0].in_time else "bar" if long else "column"
    origin = [[each.place, each.rows, *([] if splits else [by_source.get(each)])] for each in table.counted]
    names = ["File", "Rows", *([] if splits else [amounts[0].name])]
    sources = Page("Sources", names, origin, "Where the figures come from", {2: amounts[0].unit}, notes=notes[:500])
    sources.totals = list(range(1, len(names)))
    outcome = save([page, sources], request, report)
    shown = [*result["lines"][: len(sums) + 1 + SHOWN_ROWS], *["…"] * (len(rows) > SHOWN_ROWS), *result["notes"][:6]]
    more = ["The sheet Sources has more such notes."] * (len(result["notes"]) > 6)
    return outcome | {"text": "\n".join([outcome["text"], *shown, *more])}


def _column(table: Table, wanted: str) -> Column | None:
    """By its name, or else the only one whose name is like it."""
    key = words.folded(words.without_currency(wanted)[0])
    stem = key.removesuffix("s") if key.isascii() else key
    exact = next((it for it in table.columns.values() if words.folded(it.name) == words.folded(wanted)), None)
    if found := exact or table.columns.get(key) or table.columns.get(stem):
        return found
    like = [it for own, it in table.columns.items() if len(stem.encode()) > 2 and (stem in own or _shortens(own, stem))]
    return like[0] if len(like) == 1 else None


def _shortens(short: str, word: str) -> bool:
    """As "dept" does "department"."""
    return len(short) > 2 and short[:3] == word[:3] and bool(re.match(".*".join(map(re.escape, short[:12])), word))


def _group(table: Table, wanted: str) -> Group | None:
    key = words.folded(wanted).removesuffix("s").removesuffix("ly")
    period = next((sql for names, sql in PERIODS.items() if key in names.split()), None)
    dates = [each for each in table.columns.values() if each.kind == "date"]
    exact = table.columns.get(key)
    if period and dates and (exact is None or exact.kind == "date"):
        column = exact or dates[0]
        name = wanted.capitalize() + (f" of {column.name}" if dates[1:] and not exact else "")
        return Group(name, period.format(named(column.name)), column, True)
    if key in ("file", "sheet", "section") and not exact:
        return Group(key.capitalize(), f"nullif({named(table.own_name(key))}, '')", in_time=key != "section")
    if found := _column(table, wanted):
        return Group(found.name, named(found.name), found, found.kind == "date" or bool(period))
    stated = [each.stated(words.folded(wanted)) or each.stated(key) for each in table.sources]
    if any(stated):
        cases = " ".join(f"WHEN {at} THEN {literal(value)}" for at, value in enumerate(stated) if value)
        return Group(wanted.capitalize(), f"CASE {named(table.own_name('source'))} {cases} END", in_time=bool(period))
    return None


def _grouped(database: Database, by: str) -> tuple[Table, list[Group]]:
    by = re.sub(r"^(by |per |按)", "", by.strip(), flags=re.IGNORECASE) or "file"
    for wanted in ([by], re.split(r"\s*(?:[,;，、]|\band\b)\s*", by)):
        for table in database.tables:
            groups = [_group(table, each) for each in wanted if each]
            if (
                groups
                and all(groups)
                and (len(wanted) > 1 or not re.search(r",|\band\b", by) or _is_exact(groups[0], by))
            ):
                for column in (each.column for each in groups if each and each.column):
                    if column.kind == "number" and any(it.texts for it in column.evidence):
                        column.kind = "text"
                return table, [each for each in groups if each]
    raise Problem(f"No column is called {by}. For by, name one of these, or month, year or file.\n{database.outline()}")


def _is_exact(group: Group | None, by: str) -> bool:
    return group is not None and words.folded(group.name) == words.folded(by)


def _amounts(table: Table, wanted: str, groups: list[Group]) -> tuple[list[Column], list[str]]:
    """The first is the main one."""
    parts = [wanted] if words.folded(wanted) in table.columns else re.split(r"\s*[,;，、]\s*", wanted)
    if wanted and all(named_ones := [_column(table, each) for each in parts]):
        chosen = [each for each in named_ones if each]
        if all(any(it.numbers or it.lengths or it.errors for it in each.evidence) for each in chosen):
            for each in chosen:
                each.kind = "number"
            return chosen, []
    taken = [each.column for each in groups]
    numbers = [it for it in table.columns.values() if it.kind == "number" and not any(it is each for each in taken)]
    numbers = [each for each in numbers if words.is_summed(each.name) and each.unit != "%"]
    money = [each for each in numbers if words.is_money(each.name) or words.is_currency(each.unit)] or numbers
    if not any(each.rows for each in table.sources):
        raise Problem(f"There are no rows below the header in {places(table)}.")
    if not money:
        columns = ", ".join(each.name for each in table.columns.values())
        raise Problem(f"No column holds figures to add up in {places(table)}. Name one as column: {columns}.")
    money.sort(key=lambda each: (-len(each.parts), not words.TOTAL.search(each.name)))
    chosen = [each for each in money if len(each.parts) == len(money[0].parts)]
    instead = (
        f"No column of figures is called {wanted}, so these are the totals of {', '.join(it.name for it in chosen)}."
    )
    return chosen, [instead] * bool(wanted)


def _is_related(other: Table, table: Table, amount: Column) -> bool:
    figures = any(each.kind == "number" for each in other.columns.values())
    shared = other.columns.keys() & table.columns.keys()
    return figures and (amount.parts[0][1].key in shared or len(shared) >= RELATED * len(other.columns | table.columns))


def _summaries(database: Database, table: Table, related: list[Table], amount: Column, whole: Decimal) -> list[Source]:
    """The sources of other shapes that only sum up the table. Any other is asked about."""
    summaries = []
    if doubt := table.doubt or amount.doubt:
        raise Problem(doubt)
    for other in related:
        sums = [database.sums(other, it) for it in other.columns.values() if it.kind == "number"]
        for source in (each for each in other.counted if each.rows):
            if all(each.get(source) != whole for each in sums):
                names = ", ".join(each.name for each in source.fields[:12])
                what = f"Its columns ({names}) differ from those of {table.sources[0].place}."
                raise Problem(
                    source.answers.question(None, f"{what} It may hold more records, or something else.", "add", "skip")
                )
            summaries.append(source)
    return summaries


def _check_columns(table: Table, needed: list[Column]) -> None:
    for column in needed:
        for source in table.counted:
            if source.rows and all(own is not source for own, _ in column.parts):
                rare = [it.name for it in source.fields if len(table.columns[it.key].parts) < len(table.sources)]
                options = [f"{name} means {column.name}" for name in rare[:4]]
                if column is needed[0] or "add" not in source.answers or options:
                    last = ["skip"] if column is needed[0] or options else ["add", "skip"]
                    raise Problem(source.answers.question(None, f"It has no column {column.name}.", *options, *last))


def _totals(database: Database, table: Table, groups: list[Group], amounts: list[Column]) -> Found:
    selected = [f"{each.sql} AS {named(each.name)}" for each in groups]
    selected += [f"sum({named(each.name)}) AS {named(each.name)}" for each in amounts]
    places = [str(at) for at in range(1, len(groups) + 1)]
    order = ", ".join(places) if groups[0].in_time or groups[1:] else "2 DESC NULLS LAST, 1"
    if groups[0].in_time and (groups[0].column is None or groups[0].column.kind == "text"):
        order = f"min({position(table)})"  # names of months sort as they came
    if doubt := next((it.doubt for it in (*amounts, *(each.column for each in groups)) if it and it.doubt), ""):
        raise Problem(doubt)
    found = database.select(
        f"SELECT {', '.join(selected)}, count(*) - count({named(amounts[0].name)}) FROM {stored(table)}"
        f" GROUP BY {', '.join(places)} ORDER BY {order}",
        MOST_GROUPS,
    )
    if found.more:
        raise Problem(f"That gives more than {MOST_GROUPS:,} totals. Total by another column.")
    return found
