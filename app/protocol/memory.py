"""What Deskhand has learned: Markdown pages, of the person's own or of a project."""

from datetime import datetime

from app.base.language import tr
from app.protocol.forge import Change
from app.protocol.wire import Data, Request

NOT_ERASED = tr(
    "Erasing does not reach the chats in which it was said or shown, the files that it came from, copies that"
    " people made, or backups."
)


class Whose(Data):
    project: str | None = None
    """As in `protocol.projects.Named`. Unset, it is the person's own memory."""


class MemoryPage(Data):
    path: str
    title: str
    text: str
    number: int
    """Of the repository's newest change when this was read."""


class Proposal(Data):
    """An entry that comes from outside text, and so waits for a yes."""

    id: str
    page: str
    text: str
    source: str
    time: datetime


class ListPages(Request[list[MemoryPage]], Whose):
    method = "memory.pages"


class WritePage(Request[MemoryPage], Whose):
    method = "memory.write"
    path: str
    text: str
    number: int | None = None
    """That of the page which was edited, so that what others have written since is kept. Unset for a new page."""


class PageHistory(Request[list[Change]], Whose):
    """With the pages that were removed, where no path is given."""

    method = "memory.history"
    path: str = ""


class ReadVersion(Request[str], Whose):
    method = "memory.version"
    path: str
    number: int | None = None
    """As it was after that change. Unset, it is the newest."""


class RevertPage(Request[None], Whose):
    """Makes it as it was after that change."""

    method = "memory.revert"
    path: str
    number: int


class ErasePage(Request[None], Whose):
    """For good: from history, archives and indexes too."""

    method = "memory.erase"
    path: str


class ListProposals(Request[list[Proposal]], Whose):
    method = "memory.proposals"


class SettleProposal(Request[None]):
    method = "memory.settle"
    id: str
    keep: bool
