"""What IMAP, Graph and Gmail have in common. Nothing that reads marks a message as read."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time
from email.message import EmailMessage
from typing import Literal, Self

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.accounts import Connected
from app.protocol.wire import Data
from app.systools.mail.addresses import Person, one_line

Role = Literal["inbox", "sent", "drafts", "archive", "trash", "junk"]
ROLES: dict[Role, tuple[str, ...]] = {
    "inbox": ("inbox", "收件箱"),
    "sent": ("sent", "sent items", "sent messages", "sent mail", "已发送", "已发送邮件"),
    "drafts": ("drafts", "draft", "草稿箱", "草稿"),
    "archive": ("archive", "archives", "归档", "存档"),
    "trash": ("trash", "deleted", "deleted items", "deleted messages", "bin", "已删除", "已删除邮件"),
    "junk": ("junk", "spam", "junk email", "junk e-mail", "垃圾邮件", "垃圾箱"),
}
ASIDE: tuple[Role, ...] = ("drafts", "trash", "junk")
"""A search looks there only when it is told to."""
LARGEST_READ = 50 * 2**20
MOST_IN_THREAD = 50
MOST_FOLDERS_NAMED = 40


class Gone(Problem):
    def __init__(self) -> None:
        super().__init__(tr("That mail is no longer in the mailbox. Search again."))


class NoFolder(Problem):
    """The mailbox has none of that name."""


class Standing(Data):
    """What filing changes."""

    place: str
    """Its folder, in the mailbox's own terms."""
    unread: bool
    flagged: bool


class Head(Data):
    """A message as a list shows it."""

    ref: str
    """What its mailbox finds it by."""
    standing: Standing
    received: datetime
    sender: Person
    to: list[Person] = []
    cc: list[Person] = []
    subject: str = ""
    snippet: str = ""
    attachments: bool = False
    message_id: str = ""
    thread: str = ""


@dataclass(frozen=True)
class Query:
    """All that is given must hold. A word is found anywhere in a message."""

    words: tuple[str, ...] = ()
    sender: tuple[str, ...] = ()
    recipient: tuple[str, ...] = ()
    other_than: tuple[str, ...] = ()
    """Addresses that the sender, or else the recipient, that is looked for does not have."""
    unread: bool = False
    since: date | None = None
    before: date | None = None
    folder: str = ""
    skip: int = 0
    limit: int = 20


@dataclass(frozen=True)
class Found:
    heads: list[Head]
    """Newest first."""
    more: bool
    total: int | None = None


class Mailbox(ABC):
    """One connection, for one caller at a time."""

    account: Connected

    async def __aenter__(self) -> Self:
        return self

    @abstractmethod
    async def __aexit__(self, *_: object) -> None: ...

    @abstractmethod
    async def search(self, query: Query) -> Found:
        """On the server."""

    @abstractmethod
    async def head(self, ref: str) -> Head: ...

    @abstractmethod
    async def raw(self, ref: str) -> bytes: ...

    @abstractmethod
    async def thread(self, head: Head) -> list[Head]:
        """In any order, with or without the message itself."""

    @abstractmethod
    async def find(self, role: Role, message_id: str) -> str | None: ...

    @abstractmethod
    async def arrivals(self, since: datetime) -> list[str]:
        """The inbox's messages since then, oldest first. There may be older ones among them."""

    @abstractmethod
    async def send(self, message: EmailMessage, thread: str, leaving: Callable[[], object]) -> None:
        """Nothing has gone out before `leaving` is called, nor where a `Problem` is raised."""

    async def keep_sent(self, message: EmailMessage) -> None:
        """Where sending leaves no copy by itself."""
        return

    @abstractmethod
    async def draft(self, message: EmailMessage, thread: str) -> str:
        """Done twice with one Message-ID, it leaves one draft."""

    async def version(self, ref: str) -> str:
        """Of a draft, where editing one keeps its ref."""
        return ""

    @abstractmethod
    async def discard(self, ref: str, version: str) -> bool:
        """Removes a draft, if it is still there as it was made."""

    @abstractmethod
    async def place(self, folder: str, head: Head, create: bool) -> str:
        """Where the message is once it is filed in that folder."""

    @abstractmethod
    async def file(self, head: Head, wanted: Standing) -> str:
        """Gives its ref from then on."""

    async def directory(self, name: str) -> list[Person]:
        """Those of the company's people who may be meant."""
        return []


def role_of(folder: str) -> Role | None:
    return next((role for role, names in ROLES.items() if folder.strip().casefold() in names), None)


def folder_named(name: str, folders: Mapping[str, str]) -> str:
    """`folders` has each one's path, with slashes, and what the mailbox calls it. The end of a path is enough."""
    wanted = one_line(name).strip("/").casefold()
    found = [path for path in folders if path.casefold() == wanted]
    found = found or [path for path in folders if path.casefold().endswith(f"/{wanted}")]
    if len(found) > 1:
        raise Problem(f"Several folders are called {name}. Name one: {', '.join(found)}.")
    if not found:
        names = sorted(folders, key=lambda path: (wanted[:3] not in path.casefold(), path))
        more = ", …" * (len(names) > MOST_FOLDERS_NAMED)
        raise NoFolder(f"The mailbox has no folder {name}. It has: {', '.join(names[:MOST_FOLDERS_NAMED])}{more}.")
    return folders[found[0]]


def check_size(size: int) -> None:
    if size > LARGEST_READ:
        raise Problem(
            tr(
                "This mail is larger than the {largest_read} MB that are read. Use your mail program.",
                largest_read=LARGEST_READ // 2**20,
            )
        )


def start_of(day: date) -> datetime:
    return datetime.combine(day, time()).astimezone()
