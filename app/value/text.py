"""A report for a terminal."""

from collections.abc import Iterable, Sequence

from app.base.language import tr, tr_count
from app.base.phrases import in_columns
from app.protocol.report import Report
from app.protocol.reporting import DepartmentBudget
from app.value import telling, words


def text(report: Report, budgets: Sequence[DepartmentBudget] = ()) -> str:
    days = words.days(report.since, report.until)
    if telling.is_empty(report):
        return tr("Nothing was counted for {days}.", days=days)
    tables = {
        telling.efficiency: telling.by_sort(report),
        telling.quality: [],
        telling.adoption: telling.by_cohort(report),
        telling.returns: [],
    }
    blocks = [tr_count("{days}: {count} use", "{days}: {count} uses", report.uses, days=days)]
    for tell, table in tables.items():
        part = tell(report)
        blocks.append("\n".join([part.title, *_listed(part.facts), *(f"  {note}" for note in part.notes)]))
        blocks += ["\n".join(_listed(table))] * (len(table) > 1)
    if report.departments:
        blocks.append("\n".join([tr("By department"), *_listed(telling.by_department(report))]))
    if budgets:
        blocks.append("\n".join(_listed(telling.budgets(budgets))))
    if stated := telling.stated(report.estimates):
        blocks.append("\n".join([tr("Estimates"), *_listed(row[1:] for row in stated)]))
    return "\n\n".join(blocks)


def _listed(rows: Iterable[Sequence[str]]) -> list[str]:
    return [f"  {line}" for line in in_columns(rows)]
