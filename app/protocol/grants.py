"""What Deskhand may do without asking."""

from app.base.language import tr, tr_later
from app.protocol.allowed_by import approval_words
from app.protocol.deeds import deed
from app.protocol.wire import Data, Request

FOLDER = "folder"
READ = "read"

WITH_THE_SCHEDULE = tr_later("granted to the schedule")
"""The source of what is granted in a schedule's form, and so is changed there."""


class Grant(Data):
    id: str = ""
    allows: str
    """`folder` for reading and writing in the target, `read` for reading it, or else the name of a tool."""
    target: str | None = None
    """A grant of a tool that names none covers any."""
    source: str
    """How it was given, as the audit log holds it: in English."""
    task: str | None = None
    conversation: str | None = None
    schedule: str | None = None
    staff: str | None = None
    """The id of a named agent."""

    @property
    def standing(self) -> bool:
        """Whether it holds for every task, until it is revoked."""
        return not (self.task or self.conversation or self.schedule or self.staff)

    @property
    def what(self) -> str:
        words = {FOLDER: tr("read and change files"), READ: tr("read")}
        return words[self.allows].capitalize() if self.allows in words else deed(self.allows)

    @property
    def words(self) -> str:
        span = (
            tr("for one task")
            if self.task
            else tr("in one conversation")
            if self.conversation
            else tr("for one schedule")
        )
        if self.standing:
            span = tr("always")
        elif self.staff:
            span = approval_words(self.source)
        return tr("{what}, {span}", what=self.what, span=span)


class ListGrants(Request[list[Grant]]):
    method = "grant.list"


class GrantFolder(Request[Grant]):
    method = "grant.folder"
    path: str


class RevokeGrant(Request[None]):
    method = "grant.revoke"
    id: str


class LocalPlace(Data):
    path: str
    derived: bool
    """A conversation that is local only wrote it."""


class ListLocal(Request[list[LocalPlace]]):
    method = "local.list"


class MarkLocal(Request[None]):
    method = "local.mark"
    path: str
    local: bool = True
