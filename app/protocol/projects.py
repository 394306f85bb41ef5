"""Shared projects, as the window and the commands see them."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path
from typing import Literal

from app.base.language import tr_later
from app.protocol.forge import RESERVED, Change, Member, Role, Sieve, Violation
from app.protocol.wire import Data, Request

MARKER = "folder"
BACK_OR_DELETE = tr_later("Bring them back, or delete them for everyone.")
"""How the words about an emptied folder end. Each view adds its own way to do that."""


class Folder(Data):
    """One of the person's synced folders."""

    path: str
    id: str = ""
    """Its marker holds this, wherever the folder is moved to."""
    state: Literal["synced", "syncing", "unsaved", "offline", "stopped"]
    words: str = ""
    """What it is doing, or why it stands still and what to do."""
    share: float | None = None
    emptied: bool = False
    """All or most files are gone. `Restore` brings them back, and `SaveProject` can delete them for everyone."""
    left_out: list[Violation] = []
    """Files that are not sent, or not written here, each with the reason. All others are synced."""


class Project(Data):
    id: str
    name: str
    forge: str = ""
    """Its address. The embedded forge has none."""
    role: Role
    login: str = ""
    """The person's own, as its members and changes name them."""
    folders: list[Folder] = []
    news: int = 0
    """How many changes of other people and of agents the person has not seen."""
    clashes: int = 0
    problem: str = ""
    """Why its forge does not answer for it now."""
    gone: bool = False
    """The person is no member any more. It is listed for as long as they have a folder of it."""
    sign_in: bool = False
    """Its forge needs a sign-in, or a new one."""


def brings_files(folder: Path, project: Project | None) -> bool:
    """Whether syncing it would give the project files from elsewhere. One of its own folders, moved, does not."""
    with suppress(OSError, UnicodeError):
        if project and (folder / RESERVED / MARKER).read_text() in {each.id for each in project.folders}:
            return False
    with suppress(OSError):
        return any(each.name not in (RESERVED, ".DS_Store", "Thumbs.db", "desktop.ini") for each in folder.iterdir())
    return False


class ProjectFile(Data):
    path: str
    size: int
    parse: Literal["waiting", "parsed", "failed", "skipped"] = "waiting"
    reason: str = ""


class Clash(Data):
    path: str
    """It holds the version that was saved first."""
    other: str
    """The copy with the other version, `NAME (conflict ...).ext`."""
    first_by: str = ""
    other_by: str = ""
    first_time: datetime | None = None
    time: datetime | None = None
    """When the other version was saved."""


class Saved(Data):
    change: Change | None = None
    """Unset where there was nothing to save."""
    received: list[str] = []
    """The files that changed in the folder through others' work."""
    clashes: list[Clash] = []
    left_out: list[Violation] = []


class Comparison(Data):
    path: str
    diff: str
    """Unified, of the text as Deskhand reads it."""
    note: str = ""
    """Says so where there is no text to compare, or only a part is shown."""


class Found(Data):
    path: str
    page: int
    """Counted from 1."""
    place: str = ""
    """As it is cited, such as "slide 3" or "sheet Costs"."""
    excerpt: str


class Named(Data):
    project: str
    """Its id, its name, or the full path of a synced folder or of something in one."""


class ListProjects(Request[list[Project]]):
    method = "project.list"
    fresh: bool = False
    """Asks the forges first, and so also finds the projects that the person has been added to."""


class CreateProject(Request[Project]):
    """Files that the folder holds already become the first change."""

    method = "project.create"
    name: str
    folder: str
    forge: str | None = None
    """Unset or empty, it is the embedded one."""


class CloneProject(Request[Project]):
    method = "project.clone"
    name: str
    folder: str
    forge: str | None = None


class AddForge(Request[bool]):
    """Makes a team's server known, so that its projects are listed and a sign-in names it.

    Says whether the person must sign in, or sign in again, before they can use it.
    """

    method = "project.forge.add"
    forge: str


class RemoveForge(Request[None]):
    method = "project.forge.remove"
    forge: str


class ListForges(Request[list[str]]):
    method = "project.forge.list"


class StopSyncing(Request[None]):
    """The folder and its files stay."""

    method = "project.unlink"
    folder: str


class DeleteProject(Request[None], Named):
    """For an owner. The synced folders stay, as plain folders."""

    method = "project.delete"


class SaveProject(Request[Saved], Named):
    """Returns once the forge has accepted."""

    method = "project.save"
    message: str = ""
    emptied: bool = False
    """The person means it, although all of the folder's files are gone."""


class SyncProject(Request[Saved], Named):
    """Does now what happens in the background."""

    method = "project.sync"


class ListFiles(Request[list[ProjectFile]], Named):
    method = "project.files"


class ListMembers(Request[list[Member]], Named):
    method = "project.members"


class SetMember(Request[None], Named):
    method = "project.member"
    login: str
    role: Role | None
    """Unset removes them."""


class GetHistory(Request[list[Change]], Named):
    method = "project.history"
    sieve: Sieve = Sieve()


class GetNews(Request[list[Change]], Named):
    """What other people and agents have changed since `MarkSeen`, newest first."""

    method = "project.news"


class MarkSeen(Request[None], Named):
    method = "project.seen"
    number: int


class Compare(Request[Comparison], Named):
    """A file as it was after one change, and after another."""

    method = "project.compare"
    path: str
    old: int
    new: int | None = None
    """Unset, it is the newest."""


class CopyVersion(Request[str], Named):
    """Gives the full path of a read-only copy of a file, as it was after a change or as it is now."""

    method = "project.version"
    path: str
    number: int | None = None


class CompareClash(Request[Comparison], Named):
    method = "project.clash.compare"
    other: str


class Restore(Request[Saved], Named):
    """Makes files as they were after a change. That is a new change, so it can be taken back too."""

    method = "project.restore"
    number: int | None = None
    """Unset, files that are missing from the folder come back, and the named ones go back by one change."""
    paths: list[str] = []
    """Files or folders. With none, it is the whole project."""


class TakeBack(Request[Saved], Named):
    """Undoes one change, and keeps those that came after it."""

    method = "project.take_back"
    number: int


class ListClashes(Request[list[Clash]], Named):
    method = "project.clashes"


class SettleClash(Request[Saved], Named):
    method = "project.clash.settle"
    other: str
    keep: Literal["first", "other", "both"]


class GitAccess(Data):
    url: str
    username: str = ""
    password: str = ""
    expires: datetime | None = None


class GetGitAccess(Request[GitAccess], Named):
    """For the person's own `git`. The project may also be named by the address that Git uses."""

    method = "project.git"


class SearchProject(Request[list[Found]], Named):
    """Answers once indexing has caught up."""

    method = "project.search"
    query: str
    limit: int = 10
    within: str = ""
    """A file or folder of the project."""
    patience: float | None = None
    """After so many seconds it answers from what has been read so far."""
