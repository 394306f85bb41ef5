"""The job that makes a workbook, from rows or a query, on its own or on the person's template."""

import tempfile
from pathlib import Path
from typing import Any

from app.base.language import tr, tr_count
from app.base.problem import Problem
from app.documents.reading import Report
from app.documents.tables import writing
from app.documents.tables.charts import charted_rows
from app.documents.tables.figures import exact
from app.documents.tables.page import Page, from_texts, lines, markdown
from app.documents.tables.words import folded

SHOWN_ROWS = 15


def create(request: dict[str, Any], report: Report) -> dict[str, Any]:
    page, notes = wanted(request, request["name"], report)
    page.title = request.get("title", "")
    for name, formula in request.get("formulas", {}).items():
        at = next((at for at, own in enumerate(page.names) if folded(own) == folded(name)), len(page.names))
        if at == len(page.names):
            page = Page(
                page.name,
                [*page.names, name],
                [[*row, None] for row in page.rows],
                page.title,
                page.units,
                formulas=page.formulas,
            )
        page.formulas[at] = formula
    if page.formulas:
        notes += calculate(page)
    page.charted = [at for at in page.formulas if page.is_figure(at)][:1]
    page.totals, page.chart = page.summable() if request.get("total") else [], request.get("chart", "")
    outcome = save([page], request, report)
    shown = lines(page.names, page.rows[:SHOWN_ROWS]) if request.get("sql") or page.formulas else []
    sums = [f"Total {page.names[at]}: {page.sum(at):f}" for at in page.totals]
    return outcome | {"text": "\n".join([outcome["text"], *shown, *sums, *notes])}


def wanted(request: dict[str, Any], name: str, report: Report) -> tuple[Page, list[str]]:
    if not request.get("sql"):
        return from_texts(name, request["rows"]), []
    if request.get("rows"):
        raise Problem("Give either rows or sql.")
    from app.documents.tables.query import as_page

    return as_page(request, name, report)


def calculate(page: Page) -> list[str]:
    """Fills in the results of its formulas, from a draft of the sheet."""
    from app.documents.tables.book import Book
    from app.documents.tables.calculation import Results

    with tempfile.TemporaryDirectory() as folder:
        writing.write([page], draft := Path(folder, "draft.xlsx"))
        results = Results(Book(draft))
    failed = []
    for number, row in enumerate(page.rows, writing.header_row(page, 0) + 2):
        for at in page.formulas:
            if (result := results.of(page.name, number, at)) is None:
                raise Problem(f"The formula “{page.formulas[at]}” cannot be calculated. Check its arguments.")
            row[at] = exact(result[1]) if result[0] == "n" else result[1]
            failed += [f"{page.names[at]} gives {result[1]} in row {number}."] * (result[0] == "e")
    for at, formula in page.formulas.items():
        used = {unit for own, unit in page.units.items() if f"[{page.names[own]}]" in formula} - {"", "%"}
        page.units[at] = "%" if "%" in page.names[at] else used.pop() if len(used) == 1 and "/" not in formula else ""
    return failed[:5]


def save(pages: list[Page], request: dict[str, Any], report: Report) -> dict[str, Any]:
    """Gives the members of an `Outcome`."""
    report(tr("Writing the workbook"), None)
    page, out, said = pages[0], Path(request["out"]), ""
    if request.get("template"):
        from app.documents.tables.template import on_template

        said = on_template(Path(request["template"]), pages, out)
    else:
        writing.write(pages, out, derived=bool(request.get("files")))
    count = len(page.rows)
    rows, chart = f"{count:,} row{'s' * (count != 1)}", f" and a {page.chart} chart" * bool(page.chart)
    about = tr_count("{count} row", "{count} rows", count)
    about = tr("{rows} and a chart", rows=about) if chart else about
    if page.chart and charted_rows(page) < count:
        said += f" The chart shows the first {charted_rows(page):,} rows."
    return {"about": about, "preview": markdown(page), "text": f"It has {rows}{chart}. {said.strip()}".strip()}
