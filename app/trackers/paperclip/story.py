"""What an issue's log says: who did what, and which of it was Deskhand.

Deskhand acts with a person's key, so Paperclip cannot tell the two apart. It therefore leaves marks on the server,
where every desktop finds them: in the request id of a comment, and as a note in the log before any other change.
"""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any
from uuid import UUID

from pydantic import BaseModel, ValidationError

from app.protocol.items import CLOSED
from app.trackers.paperclip.rows import Entry, Issue, Remark

NOTE = "deskhand.change_requested"
NOTE_LASTS = timedelta(minutes=2)
"""The same change at a later time is somebody else's."""
AUTOMATIC = bytes.fromhex("de5c4a9d0a07")
TEXTS = ("title", "description")
ASSIGNEE = {"assigneeAgentId", "assigneeUserId"}
MEANINGFUL = {*TEXTS, *ASSIGNEE, "status", "priority", "parentId", "projectId"}
WORK = {
    f"issue.{action}"
    for action in (
        "attachment_added",
        "approval_linked",
        "blockers_updated",
        "document_annotation_comment_added",
        "document_annotation_thread_created",
        "document_created",
        "document_restored",
        "document_updated",
        "document_upserted",
        "recovery_action_resolved",
        "thread_interaction_accepted",
        "thread_interaction_answered",
        "thread_interaction_created",
        "thread_interaction_item_verdicts_submitted",
        "thread_interaction_rejected",
        "tree_hold_released",
        "work_product_created",
        "work_product_updated",
    )
}
"""Beside comments and changes. Claiming an issue or reading it is none."""
HANDS = ("user", "agent")


def request_id(key: str, automatic: bool) -> str:
    digest = hashlib.sha256(key.encode()).digest()
    return str(UUID(bytes=((AUTOMATIC if automatic else b"") + digest)[:16], version=4))


def is_automatic(remark: Remark) -> bool:
    return (remark.client_request_id or "").replace("-", "").startswith(AUTOMATIC.hex())


class Note(BaseModel):
    request: str
    fields: dict[str, str | None]
    """Texts are named without their value."""
    counts: bool
    """As activity."""
    expected: list[str] = []
    returns_to: str | None = None
    """The agent that is taken off the issue for this change, and gets it back."""

    def announces(self, details: dict[str, Any]) -> bool:
        return all(name in details and (name in TEXTS or details[name] == it) for name, it in self.fields.items())


@dataclass(frozen=True)
class Move:
    status: str
    time: datetime
    by_hand: bool


class Story:
    def __init__(self, entries: Sequence[Entry], remarks: Sequence[Remark] = ()) -> None:
        self.remarks = remarks
        self._events = list(_with_notes(sorted(entries, key=lambda entry: entry.created_at)))

    def made(self, request: str) -> Note | None:
        return next((note for _, note in self._events if note and note.request == request), None)

    def owed(self, first: str | None = None) -> str | None:
        """The agent that the last change of the assignee has taken off, or `first` if there has been none."""
        for entry, note in reversed(self._events):
            if note and note.returns_to:
                return note.returns_to
            if entry.action == "issue.updated" and ASSIGNEE & set((entry.details or {}).get("changes", ())):
                return None
        return first

    def undid_closing(self, note: Note) -> bool:
        """Whether the change met an issue that somebody had just closed, against what it expected."""
        details = next(entry.details or {} for entry, its in self._events if its is note)
        met = details.get("changes", {}).get("status", {}).get("from")
        return bool(note.expected) and met in CLOSED and met not in note.expected

    def has(self, action: str) -> bool:
        return any(entry.action == action for entry, _ in self._events)

    def active(self, issue: Issue) -> datetime:
        ours = {each.id for each in self.remarks if is_automatic(each)}
        real = (entry for entry, note in self._events if (note.counts if note else _is_real(entry, ours)))
        return max((entry.created_at for entry in real), default=issue.created_at)

    def entered(self, issue: Issue) -> Move:
        """The status that it has now. The server does not log each change that it makes itself."""
        last = Move("", issue.created_at, False)
        for entry, _ in self._events:
            if (status := _status_set(entry)) and status != last.status:
                last = Move(status, entry.created_at, entry.actor_type in HANDS)
        if last.status == issue.status:
            return last
        began = issue.started_at if issue.status == "in_progress" else None
        return Move(issue.status, max(last.time, began or last.time), False)


def _with_notes(entries: list[Entry]) -> Iterator[tuple[Entry, Note | None]]:
    """Each entry, with the note that announced it."""
    waiting: dict[str, tuple[Note, datetime]] = {}
    for entry in entries:
        found = None
        if entry.action == NOTE:
            with suppress(ValidationError):
                note = Note.model_validate(entry.details)
                waiting[note.request] = note, entry.created_at + NOTE_LASTS
        elif entry.action == "issue.updated" and entry.actor_type == "user":
            waiting = {request: it for request, it in waiting.items() if entry.created_at <= it[1]}
            if found := next((it for it, _ in reversed(waiting.values()) if it.announces(entry.details or {})), None):
                del waiting[found.request]
        yield entry, found


def _is_real(entry: Entry, ours: set[str]) -> bool:
    details = entry.details or {}
    if entry.actor_type not in HANDS:
        return False
    if entry.action == "issue.comment_added":  # the server posts a run's last words in the agent's name
        return details.get("commentId") not in ours and details.get("source") != "run_presentation_resolver"
    if entry.action == "issue.updated":
        changed = set(details.get("changes", ()))
        if "status" not in details or details.get("reopened") or details.get("scheduledRetrySupersededByComment"):
            changed.discard("status")  # a comment did that, and counts by itself if it is a person's
        return bool(changed & MEANINGFUL)
    return entry.action in WORK


def _status_set(entry: Entry) -> str | None:
    details = entry.details or {}
    if "changes" in details:
        return str(details["changes"]["status"]["to"]) if "status" in details["changes"] else None
    if entry.action == "issue.execution_recovery_settled":
        return "blocked" if details.get("outcome") == "blocked" else None
    if entry.action in ("issue.created", "issue.updated") or "previousStatus" in details:
        return details.get("status")
    return None
