"""How days, moments and what came of a meeting are put."""

from datetime import date

from app.protocol.meetings import Outcome
from app.ui.words import counted, dotted


def day(value: date) -> str:
    return f"{value:%a} {value.day} {value:%b %Y}"


def moment(seconds: float) -> str:
    """As a recording's player shows it."""
    minutes, second = divmod(int(seconds), 60)
    return f"{minutes // 60}:{minutes % 60:02}:{second:02}" if minutes >= 60 else f"{minutes}:{second:02}"


def count(outcome: Outcome, state: str) -> int:
    return sum(each.task.state == state for each in outcome.actions)


def achieved(outcome: Outcome) -> str:
    made, posted = counted(count(outcome, "made"), "task"), outcome.notice.state == "made"
    return dotted(made and f"{made} created", "Notice posted" * posted) or "Minutes saved" * bool(outcome.minutes)


def lacking(outcome: Outcome) -> str:
    failed, unknown = counted(count(outcome, "failed"), "task"), counted(count(outcome, "unknown"), "task")
    notice = {"failed": "Notice not sent", "unknown": "Notice to check"}.get(outcome.notice.state)
    return dotted(failed and f"{failed} failed", unknown and f"{unknown} to check", notice)
