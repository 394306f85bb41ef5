"""The `[projects]` and `[memory]` sections."""

from typing import Annotated, Literal

from pydantic import Field

from app.base.sections import PrivateAddress, Section


class ForgeLimits(Section):
    """The contract's numbers, and when history is folded."""

    files: Annotated[int, Field(ge=1)] = 100_000
    file_mb: Annotated[float, Field(gt=0)] = 2048
    project_mb: Annotated[float, Field(gt=0)] = 51_200
    """All files of the head together."""
    plain_file_mb: Annotated[float, Field(gt=0)] = 1
    """A larger file goes to LFS, and so does any binary one."""
    push_mb: Annotated[float, Field(gt=0)] = 1024
    """The pack of one push, without what is in LFS."""
    compact_after: Annotated[int, Field(ge=2)] = 1000
    compact_keep: Annotated[int, Field(ge=1)] = 100
    """Past so many commits, all but this many are folded."""


class ProjectSettings(Section):
    forges: tuple[PrivateAddress, ...] = ()
    """Teams' servers. Their projects are listed, and a sign-in names them."""
    quiet_seconds: Annotated[float, Field(gt=0)] = 15
    """A folder is saved when nothing in it has changed for this long."""
    check_seconds: Annotated[float, Field(gt=0)] = 60
    """A team's server is asked for others' work this often at rest, and more often just after a change."""
    limits: ForgeLimits = ForgeLimits()
    """Of the embedded forge."""


class MemorySettings(Section):
    learn: bool = True
    """Whether pages are kept current in the background, after real work."""
    forge: Literal[""] | PrivateAddress = ""
    """The team's server that holds the person's own memory. Unset, it stays on this computer."""
