"""How days, moments and what came of a meeting are put."""

from datetime import date

from PySide6.QtCore import QDate, QLocale

from app.base.language import spoken, tr, tr_as, tr_count
from app.protocol.meetings import Outcome
from app.ui.words import dotted


def day(value: date) -> str:
    return QLocale(spoken()).toString(
        QDate(value.year, value.month, value.day), tr_as("a date, in Qt's pattern", "ddd d MMM yyyy")
    )


def moment(seconds: float) -> str:
    """As a recording's player shows it."""
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"


def count(outcome: Outcome, state: str) -> int:
    return sum(each.task.state == state for each in outcome.actions)


def decisions(count: int) -> str:
    """Nothing is said of none."""
    return tr_count("{count} decision", "{count} decisions", count) if count else ""


def actions(count: int) -> str:
    return tr_count("{count} action", "{count} actions", count) if count else ""


def achieved(outcome: Outcome) -> str:
    made, posted = count(outcome, "made"), outcome.notice.state == "made"
    created = tr_count("{count} task created", "{count} tasks created", made) if made else ""
    return dotted(created, tr("Notice posted") * posted) or tr("Minutes saved") * bool(outcome.minutes)


def lacking(outcome: Outcome) -> str:
    failed, unknown = count(outcome, "failed"), count(outcome, "unknown")
    return dotted(
        tr_count("{count} task failed", "{count} tasks failed", failed) if failed else "",
        tr_count("{count} task to check", "{count} tasks to check", unknown) if unknown else "",
        {"failed": tr("Notice not sent"), "unknown": tr("Notice to check")}.get(outcome.notice.state),
    )
