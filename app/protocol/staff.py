"""A team's named agents, and the tracker that they work from."""

from datetime import datetime
from typing import Literal
from unicodedata import normalize

from app.base.language import tr
from app.protocol.items import Assignee
from app.protocol.wire import Data, Request


def folded(name: str) -> str:
    """A name as it is compared, however it was typed."""
    return " ".join(normalize("NFKC", name).casefold().split())


class Position(Data):
    """What the person says of an agent."""

    name: str
    role: str = ""
    lead: Assignee = Assignee()
    """Another agent, or a person."""
    project: str | None = None
    """Where it works and saves. It is given as in `protocol.projects.Named`, and kept as the id."""
    folders: list[str] = []
    allow: list[str] = []
    """The folders and tools that are granted to its runs."""
    model: str | None = None
    budget: float | None = None
    """For a month."""
    currency: str = "USD"
    paused: bool = False


class NamedAgent(Position):
    id: str
    state: Literal["idle", "working", "waiting", "paused", "failed"] = "idle"
    active: datetime | None = None
    """Its last activity."""
    spent: dict[str, float] = {}
    """This month, by currency."""
    tokens: int = 0
    unpriced: int = 0
    """How many tokens it has used this month, and how many of them on a model without a price."""
    trouble: str = ""
    """Why it starts no run."""

    @property
    def usage(self) -> str:
        if not self.unpriced:
            return tr("{tokens:,} tokens", tokens=self.tokens) if self.tokens else ""
        if self.unpriced == self.tokens:
            return tr("{tokens:,} tokens on a model without a price", tokens=self.tokens)
        return tr(
            "{tokens:,} tokens, {unpriced:,} of them on a model without a price",
            tokens=self.tokens,
            unpriced=self.unpriced,
        )


class ListAgents(Request[list[NamedAgent]]):
    method = "team.agent.list"


class SaveAgent(Request[NamedAgent]):
    """In Deskhand's own tracker. Without an id, it is a new one."""

    method = "team.agent.save"
    id: str | None = None
    position: Position


class RemoveAgent(Request[None]):
    method = "team.agent.remove"
    id: str
