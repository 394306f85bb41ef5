"""Assigned work that has stopped, and what the watcher did about it."""

from datetime import datetime
from typing import Literal

from app.protocol.items import Assignee
from app.protocol.wire import Data, Request

Happened = Literal["called", "began", "missed", "recovered", "escalated", "warned", "failed"]
State = Literal["calling", "escalated", "slow", "over"]


class Happening(Data):
    time: datetime
    kind: Happened
    words: str


class Stall(Data):
    item: str
    label: str
    title: str
    assignee: Assignee
    state: State
    """`escalated` needs a person, and `slow` is a stage that merely takes long."""
    misses: int = 0
    quiet_since: datetime | None = None
    history: list[Happening] = []
    """Oldest first."""


class Rules(Data):
    on: bool
    heartbeat_minutes: float
    misses: int
    reassign: bool
    cooldown_hours: float
    stage_hours: float


class Stalls(Data):
    stalls: list[Stall]
    """Those that need a person first, and those that are over last."""
    counts: dict[str, int] = {}
    """Of all that there are, by state."""
    rules: Rules
    swept: datetime | None = None
    problem: str = ""


class GetStalls(Request[Stalls]):
    method = "team.stall.list"
    most: int = 200
    item: str = ""
    """Only those of the item with this id or label."""
    sweep: bool = False
    """Looks first."""


class SetRules(Request[Stalls]):
    method = "team.stall.rules"
    rules: Rules
