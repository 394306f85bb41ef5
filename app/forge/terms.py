"""What a forge and its clients agree on."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import Annotated, Literal

from pydantic import Field, field_validator

from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.base.sections.projects import ForgeLimits
from app.protocol.forge import Role, Violation
from app.protocol.wire import Data

BRANCH = "refs/heads/main"
MOST_NAMED = 20
MB = 2**20

Kind = Literal["files", "memory"]


Limits = ForgeLimits


@dataclass(frozen=True)
class Person:
    """As the company's login vouches for them."""

    id: str
    """The provider's subject, which outlasts a change of name or address."""
    login: str
    name: str = ""


@dataclass(frozen=True)
class Access:
    """What the control plane has just allowed: one person, or an agent of theirs, in one repository."""

    repository: str
    cell: str
    kind: Kind
    role: Role
    person: Person
    agent: str = ""
    holder: str = ""
    """Tells one credential from another, so that a push without a key can keep its place in line."""
    again: Callable[[], "Access"] | None = field(default=None, compare=False, repr=False)
    """Asks the control plane afresh."""

    def to_write(self, *, afresh: bool = False) -> None:
        """Work that has taken a while asks afresh, since the person may have been removed meanwhile."""
        if (self.again() if afresh and self.again else self).role == "reader":
            raise NotAllowed(
                tr("You may read this project but not change it. Ask one of its owners to make you a writer.")
            )


class Credential(Data):
    secret: Annotated[str, Field(repr=False)]
    expires: datetime
    cell: str


class Head(Data):
    commit: str | None = None
    number: int = 0
    """Of the newest change."""
    erasures: int = 0
    """When it has risen, a client drops all that it keeps beside the head's files."""
    limits: Limits = Limits()

    @field_validator("limits", mode="before")
    @classmethod
    def _known(cls, value: object) -> object:
        """A newer server may have more."""
        return {key: value[key] for key in value.keys() & Limits.model_fields} if isinstance(value, dict) else value


class Pointer(Data):
    """Stands in Git for a file in LFS."""

    oid: Annotated[str, Field(pattern="^[0-9a-f]{64}$")]
    size: Annotated[int, Field(ge=0)]


class Parse(Data):
    """What came of reading one content."""

    key: str
    state: Literal["parsed", "failed", "skipped"]
    reason: str = ""
    pages: int = 0


class Parses(Data):
    found: list[Parse]
    cursor: int
    """Where the next request goes on."""
    done_to: int
    """The number of the change up to which the workers have dealt with the outbox."""


class Unreachable(Passing):
    """The forge or the project's cell does not answer. After a push, nobody knows whether it was accepted."""


class NotAllowed(Problem):
    """The person is no member, or their role does not cover this. A project that does not exist looks the same."""


class Missing(Problem):
    """The repository has no such version or large file. It may have been erased."""


class StaleBase(Problem):
    def __init__(self, head: str | None, number: int) -> None:
        super().__init__(f"stale-base head={head or 'none'} number={number}")
        self.head = head
        self.number = number


class Breach(Problem):
    def __init__(self, violations: Sequence[Violation]) -> None:
        lines = [
            tr("{path}: {words} (rule: {rule})", path=each.path, words=each.words, rule=each.rule)
            for each in violations[:MOST_NAMED]
        ]
        more = len(violations) - len(lines)
        super().__init__("\n".join([*lines, *[tr("And {more:,} more.", more=more)] * bool(more)]))
        self.violations = list(violations)
