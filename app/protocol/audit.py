"""The audit log."""

from datetime import date
from typing import Any

from app.base.language import tr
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
    gone: int = 0
    """How many have expired or were erased, as checkpoints vouch."""
    faults: list[str]

    @property
    def words(self) -> str:
        if self.faults:
            return "\n".join(self.faults)
        if self.gone:
            return tr(
                "The audit log is whole: {records} records, and checkpoints for {gone} that expired or were erased.",
                records=self.records,
                gone=self.gone,
            )
        return tr("The audit log is whole: {records} records.", records=self.records)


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
