"""What each of the report's charts shows."""

from dataclasses import replace
from datetime import date
from functools import partial

from PySide6.QtCore import QDate, QLocale

from app.base.language import spoken, tr, tr_as
from app.protocol.report import Report
from app.ui.report.bars import Chart, Series
from app.value import words

OUTCOME_INKS = {"accepted": "green", "corrected": "amber", "undone": "violet", "failed": "red", "stopped": "grey"}
STARTER_INKS = {"by_person": "blue", "by_schedule": "green", "by_watcher": "amber", "by_agent": "violet"}


def efficiency(report: Report) -> Chart:
    times = [each.efficiency for each in report.periods]
    series = [Series(words.TAKEN, "blue", [each.taken for each in times], stack=1)]
    if report.efficiency.by_hand is not None:
        series.insert(0, Series(words.BY_HAND, "green", [each.by_hand for each in times], estimate=True))
    chart = Chart(_columns(report), series, words.duration, words.duration)
    most = chart.extent()[1]
    unit = 3600 if most >= 7200 else 60 if most >= 120 else 1
    named = {3600: tr("{number} h"), 60: tr("{number} min"), 1: tr("{number} s")}[unit]
    return replace(chart, unit=unit, axis=lambda seconds: named.format(number=words.number(seconds / unit)))


def quality(report: Report) -> Chart:
    series = [
        Series(words.OUTCOMES[name], ink, [getattr(each.quality, name) for each in report.periods])
        for name, ink in OUTCOME_INKS.items()
    ]
    return _counts(_columns(report), series)


def adoption(report: Report) -> Chart:
    series = [
        Series(words.STARTERS[name], ink, [getattr(each.adoption, name) for each in report.periods])
        for name, ink in STARTER_INKS.items()
    ]
    return _counts(_columns(report), series)


def weeks(report: Report) -> Chart:
    """One person's active days, or how many of many came back. Of the week before the range, nothing is known."""
    found = report.retention.weeks
    columns = [(_short(each.week), tr("The week of {day}", day=each.week)) for each in found]
    if report.enrolled <= 1:
        return _counts(columns, [Series(tr("Active days in a week"), "blue", [each.active_days for each in found])])
    returned = Series(tr("Active in the week before too"), "blue", [None, *(each.returned for each in found[1:])])
    others = Series(tr("Other active people"), "grey", [each.people - each.returned for each in found])
    return _counts(columns, [returned, others])


def returns(report: Report) -> Chart:
    sums, whole = [each.returns for each in report.periods], report.returns
    series = [
        (whole.worth, Series(words.WORTH, "green", [each.worth for each in sums], estimate=True)),
        (whole.models, Series(words.MODELS, "blue", [each.models for each in sums], stack=1)),
        (whole.connectors, Series(words.CONNECTORS, "violet", [each.connectors for each in sums], stack=1)),
        (whole.upkeep, Series(words.UPKEEP, "amber", [each.upkeep for each in sums], stack=1)),
    ]
    known = [each for total, each in series if total is not None]
    currency = report.estimates.currency
    spell = partial(words.money, currency=currency)
    return Chart(_columns(report), known, spell, lambda amount: f"{words.number(amount)} {currency}")


def _counts(columns: list[tuple[str, str]], series: list[Series]) -> Chart:
    return Chart(
        columns, series, lambda it: words.NOTHING if it is None else words.number(it), words.number, whole=True
    )


def _columns(report: Report) -> list[tuple[str, str]]:
    return [(_short(it.since, report.step == "month"), words.days(it.since, it.until)) for it in report.periods]


def _short(day: date, month: bool = False) -> str:
    pattern = tr_as("a month, in Qt's pattern", "MMM yyyy") if month else tr_as("a day, in Qt's pattern", "d MMM")
    return QLocale(spoken()).toString(QDate(day.year, day.month, day.day), pattern)
