"""The audit log."""

from typing import Any

from app.protocol.tasks import Effect, Outcome
from app.protocol.wire import Data, Request


class Record(Data):
    time: str
    user: str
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


class ListAudit(Request[list[ListedRecord]]):
    """The newest records, oldest first."""

    method = "audit.list"
    limit: int = 1000


class VerifyAudit(Request[Verdict]):
    method = "audit.verify"
