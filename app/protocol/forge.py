"""What a forge says of its projects, their members and their history."""

from datetime import datetime
from typing import Literal

from app.protocol.reserved import RESERVED as RESERVED
from app.protocol.wire import Data

Role = Literal["owner", "writer", "reader"]


class Member(Data):
    login: str
    """The company login, such as a mail address."""
    name: str = ""
    role: Role


class Placement(Data):
    """A project as the control plane knows it, for one person."""

    id: str
    """Also that of the repository with its files."""
    name: str
    memory: str
    """The id of its knowledge repository, which has the same members."""
    cell: str
    role: Role


class FileChange(Data):
    path: str
    before: str | None = None
    after: str | None = None
    """Git's ids of the two versions. A new file has no `before`, and a deleted one no `after`."""
    before_mode: str = "100644"
    after_mode: str = "100644"
    """Git's modes, which tell a program or a link from a plain file."""
    size: int = 0
    """Of the file as it is afterwards, also where Git holds a pointer to it."""


class Change(Data):
    """One accepted commit. Who made it comes from the credential, and not from what the commit says."""

    number: int
    """Counts from 1 in each repository. Unlike the commit's id it outlasts compaction and erasing."""
    commit: str
    time: datetime
    person: str
    """Their login."""
    name: str = ""
    agent: str = ""
    """Which of their agents, such as "Schedule: Weekly report". Empty for the person's own change."""
    message: str
    files: list[FileChange]


class Sieve(Data):
    """Which changes are wanted. They come newest first."""

    after: int = 0
    before: int | None = None
    path: str = ""
    """A file, or a folder with all that it holds."""
    person: str = ""
    agent: str | None = None
    """Empty means the people's own changes, and `*` those of any agent."""
    limit: int = 100


class Violation(Data):
    """A file that breaks the contract."""

    path: str
    rule: str
    """A short name that stays, such as `file-size`."""
    words: str
    """What is wrong and what to do, for the person."""
