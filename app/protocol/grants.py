"""What Deskhand may do without asking."""

from app.protocol.wire import Data, Request

FOLDER = "folder"
READ = "read"


class Grant(Data):
    id: str = ""
    allows: str
    """`folder` for reading and writing in the target, `read` for reading it, or else the name of a tool."""
    target: str | None = None
    """A grant of a tool that names none covers any."""
    source: str
    """How it was given, as the audit log shows it."""
    task: str | None = None
    conversation: str | None = None
    """With neither a task nor a conversation, it holds until it is revoked."""

    @property
    def words(self) -> str:
        what = {FOLDER: "Read and change files", READ: "Read"}.get(self.allows, self.allows.replace("_", " "))
        span = "for one task" if self.task else "in one conversation" if self.conversation else "always"
        return f"{what.capitalize()}, {span}"


class ListGrants(Request[list[Grant]]):
    method = "grant.list"


class GrantFolder(Request[Grant]):
    method = "grant.folder"
    path: str


class RevokeGrant(Request[None]):
    method = "grant.revoke"
    id: str
