"""What a team's server and its clients say to each other over HTTP."""

from datetime import datetime
from typing import Annotated, Literal, Self

from pydantic import Field

from app.base.problem import Problem
from app.forge.terms import Breach, Missing, NotAllowed, Pointer, StaleBase, Unreachable
from app.forge.transfer import WrongContent
from app.protocol.forge import Change, Role, Violation
from app.protocol.wire import Data

API = "/api/v1"
HEAD = "deskhand-head"
"""The header that says which head a pack is of."""
LFS_TYPE = "application/vnd.git-lfs+json"
MOST_IN_A_BATCH = 1000


class Unknown(Problem):
    """The token or credential is missing, has expired or is not for here. A new one may do."""


class TooLarge(Problem):
    """The request is longer than any of its kind needs to be."""


FAILURES: dict[str, tuple[type[Problem], int]] = {
    "unknown-caller": (Unknown, 401),
    "not-allowed": (NotAllowed, 403),
    "missing": (Missing, 404),
    "stale-base": (StaleBase, 409),
    "too-large": (TooLarge, 413),
    "contract": (Breach, 422),
    "wrong-content": (WrongContent, 422),
    "unreachable": (Unreachable, 503),
    "problem": (Problem, 400),
}


class Failure(Data):
    kind: str
    message: str
    """Git LFS shows this too."""
    head: str | None = None
    number: int = 0
    violations: list[Violation] = []

    @classmethod
    def of(cls, problem: Problem) -> Self:
        kind = next(name for name, (each, _) in FAILURES.items() if isinstance(problem, each))
        details = {name: getattr(problem, name) for name in ("head", "number", "violations") if hasattr(problem, name)}
        return cls(kind=kind, message=str(problem), **details)

    @property
    def status(self) -> int:
        return FAILURES[self.kind][1]

    def problem(self) -> Problem:
        if self.kind == "stale-base":
            return StaleBase(self.head, self.number)
        if self.kind == "contract":
            return Breach(self.violations)
        return FAILURES.get(self.kind, FAILURES["problem"])[0](self.message)


class Greeting(Data):
    """What a server tells anyone, so that a person need type only its address."""

    url: str
    issuer: str
    client_id: str | None = None
    tokens: Literal["resource", "scope", "exchange"] = "resource"


class Named(Data):
    """A new project's name, a login, an id or a path."""

    name: str


class Membership(Data):
    login: str
    role: Role | None


class Wanted(Data):
    repository: str
    agent: str = ""


class Issued(Data):
    url: str
    """Of the repository, and the only place that takes this credential."""
    secret: Annotated[str, Field(repr=False)]
    expires: datetime
    seconds: int
    """For a client whose clock is wrong."""


class Accepted(Data):
    change: Change | None


class Batch(Data):
    """The request of the Git LFS batch API. What follows is its answer."""

    operation: Literal["upload", "download"]
    objects: Annotated[list[Pointer], Field(max_length=MOST_IN_A_BATCH)]
    transfers: list[str] = ["basic"]
    hash_algo: Literal["sha256"] = "sha256"


class Action(Data):
    href: str
    header: dict[str, str] = {}
    expires_in: int | None = None


class Refusal(Data):
    code: int
    message: str


class Answer(Pointer):
    authenticated: bool = True
    """So that Git LFS adds no credential of its own, least of all to a link into the bucket."""
    actions: dict[str, Action] | None = None
    error: Refusal | None = None


class Answers(Data):
    transfer: str = "basic"
    objects: list[Answer]
