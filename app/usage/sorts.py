"""Which tasks are uses, of what sort of work, and who started them."""

import sqlite3

from app.base.sections.value import Work
from app.protocol.tasks import EXAMINATION, FOLLOW_UP, MINUTES, RETRY, SIGNALS, SIGNALS_EXPORT

SORTS: dict[str, Work] = {
    "chat": "answer",
    "explorer": "answer",
    "plan": "plan",
    "team": "plan",
    "summary": "summary",
    MINUTES: "minutes",
    FOLLOW_UP: "follow_up",
    RETRY: "follow_up",
    "scheduled": "scheduled",
    "item": "agent",
    SIGNALS: "team",
    SIGNALS_EXPORT: "team",
    EXAMINATION: "team",
}
"""By kind of task. Any other is housekeeping. An `answer` becomes an `action` when it tries more than to read."""


def starter(task: sqlite3.Row, trigger: str | None) -> str:
    """`trigger` is the kind of its schedule's `When`. Of a timer's runs, only those that fell due have a key."""
    if task["staff"]:
        return "agent"
    if trigger in ("file", "mail") or (task["key"] and task["kind"] == FOLLOW_UP):
        return "watcher"
    return "schedule" if task["key"] else "person"
