"""The audit log."""

from datetime import date
from typing import Any

from app.protocol.tasks import Effect, Outcome
from app.protocol.wire import Data, Request


class Record(Data):
    time: str
    user: str
    person: str | None = None
    """The name of a user who is signed in."""
    task: str | None = None
    step: str | None = None
    tool: str
    effect: Effect | None = None
    arguments: dict[str, Any]
    targets: list[str] = []
    why: str
    outcome: Outcome
    approved_by: str | None = None
    duration_ms: int = 0
    detail: str = ""


class ListedRecord(Record):
    request: str | None = None
    """The person's words. They come from the task and not from the log, so they go when its conversation is deleted."""


class Verdict(Data):
    records: int
    faults: list[str]

    @property
    def words(self) -> str:
        return "\n".join(self.faults) or f"The audit log is whole: {self.records} records."


class Filter(Data):
    search: str = ""
    """Words that must all stand in the tool's name, its arguments, its targets or the detail."""
    task: str | None = None
    tool: str | None = None
    effect: Effect | None = None
    outcome: Outcome | None = None
    since: date | None = None
    until: date | None = None
    """Both days are included."""

    @property
    def is_empty(self) -> bool:
        return not any(dict(self).values())


class ListAudit(Request[list[ListedRecord]]):
    """The newest records, oldest first."""

    method = "audit.list"
    filter: Filter = Filter()
    limit: int = 1000


class ExportAudit(Request[int]):
    """Writes an .xlsx or a .csv file, and says how many records it holds."""

    method = "audit.export"
    path: str
    filter: Filter = Filter()


class VerifyAudit(Request[Verdict]):
    method = "audit.verify"
