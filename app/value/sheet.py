"""A report as a spreadsheet, in which names stay text and figures are numbers. What is not known is left empty."""

import csv
import io
from collections.abc import Callable, Iterator
from datetime import date
from pathlib import Path
from typing import BinaryIO

from app.base.durable import replacing
from app.base.inert import for_csv
from app.base.language import tr
from app.base.phrases import system_words
from app.base.problem import Problem
from app.protocol.report import Figures, Report
from app.protocol.reporting import department_words
from app.value import telling, words

Cell = str | float | date | None
Rows = list[list[Cell]]


def export(report: Report, path: Path) -> None:
    write: Callable[[Report, BinaryIO], None] | None = {".xlsx": _workbook, ".csv": _csv}.get(path.suffix.lower())
    if write is None:
        raise Problem(tr("Name a file that ends in .xlsx or .csv."))
    try:
        with replacing(path) as file:
            write(report, file)
    except OSError as error:
        raise Problem(tr("{path} could not be written: {strerror}.", path=path, strerror=system_words(error))) from None


def _figures(report: Report) -> Rows:
    """One row for the whole, for each sort of work and for each period, and all these again for each department."""
    steps = {"day": tr("Day"), "week": tr("Week"), "month": tr("Month")}
    rows = []
    for name, each in _scopes(report):
        parts: list[tuple[str, date, date, Figures]] = [(tr("Total"), each.since, each.until, each)]
        parts += [(words.SORTS[sort], each.since, each.until, figures) for sort, figures in each.sorts.items()]
        parts += [(steps[each.step], period.since, period.until, period) for period in each.periods]
        for part, since, until, figures in parts:
            where: dict[str, Cell] = {tr("Department"): name} if report.departments else {}
            where |= {tr("Part"): part, tr("First day"): since, tr("Last day"): until}
            rows.append(where | _cells(figures, report))
    return [list(rows[0]), *(list(row.values()) for row in rows)]


def _cells(figures: Figures, report: Report) -> dict[str, Cell]:
    time, use, sums, currency = figures.efficiency, figures.adoption, figures.returns, report.estimates.currency
    times = {words.TAKEN: time.taken, words.WAITED: time.waited, words.BY_HAND: time.by_hand, words.SAVED: time.saved}
    amounts = {words.WORTH: sums.worth, words.MODELS: sums.models, words.CONNECTORS: sums.connectors}
    amounts |= {words.UPKEEP: sums.upkeep, words.NET: sums.net}
    return {
        words.USES: figures.uses,
        **{tr("{name}, hours", name=name): it and round(it / 3600, 4) for name, it in times.items()},
        tr("Uses without a time by hand"): time.unestimated,
        **{words.OUTCOMES[name]: count for name, count in figures.quality},
        words.PEOPLE: use.people,
        words.ACTIVE_DAYS: use.active_days,
        **{text: getattr(use, name) for name, text in words.STARTERS.items()},
        **{tr("{name}, {currency}", name=name, currency=currency): it and round(it, 4) for name, it in amounts.items()},
        **{
            tr("Models, {currency} (in no sum)", currency=other): round(sums.unconverted.get(other, 0), 4)
            for other in report.returns.unconverted
        },
        tr("Calls to models"): sums.model_calls,
        tr("Calls without a price"): sums.unpriced_calls,
        tr("Calls to connectors"): sums.connector_calls,
    }


def _retention(report: Report) -> Rows:
    weeks = range(max((len(each.active) for _, it in _scopes(report) for each in it.retention.cohorts), default=1))
    rows: Rows = [
        [tr("Department"), tr("First active week"), tr("People"), *(tr("Week {number}", number=n) for n in weeks[1:])]
    ]
    for name, scope in _scopes(report):
        rows.extend([name, each.week, *each.active] for each in scope.retention.cohorts)
    return rows if report.departments else [row[1:] for row in rows]


def _grounds(report: Report) -> Rows:
    parts = (telling.efficiency, telling.quality, telling.adoption, telling.returns)
    rows: Rows = [[tr("What the figures rest on"), ""]]
    rows.extend([name, amount] for _, name, amount in telling.stated(report.estimates))
    rows.extend([note] for part in parts for note in part(report).notes)
    return rows


def _scopes(report: Report) -> Iterator[tuple[str, Report]]:
    yield tr("All departments"), report
    yield from ((department_words(name), each) for name, each in report.departments.items())


def _workbook(report: Report, file: BinaryIO) -> None:
    from xlsxwriter import Workbook

    sheets = {tr("Report"): _figures, tr("Weekly retention"): _retention, tr("Estimates"): _grounds}
    with Workbook(file, {"in_memory": True, "default_date_format": "yyyy-mm-dd"}) as book:
        heading = book.add_format({"bold": True, "text_wrap": True, "valign": "top"})
        for name, rows in sheets.items():
            sheet = book.add_worksheet(name)
            sheet.set_column(0, int(bool(report.departments)), 32)
            sheet.set_column(1 + bool(report.departments), 60, 14)
            sheet.freeze_panes(1, 1)
            for number, row in enumerate(rows(report)):
                for at, cell in enumerate(row):
                    if isinstance(cell, str):  # the library takes a text that ends so for its own markup
                        sheet.write_string(number, at, cell + " " * cell.endswith("</r>"), None if number else heading)
                    else:
                        sheet.write(number, at, cell)


def _csv(report: Report, file: BinaryIO) -> None:
    text = io.TextIOWrapper(file, encoding="utf-8-sig", newline="")
    rows = ([for_csv(cell) if isinstance(cell, str) else cell for cell in row] for row in _figures(report))
    csv.writer(text).writerows(rows)
    text.detach()
