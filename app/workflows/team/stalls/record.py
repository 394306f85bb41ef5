"""What the watcher remembers of one assignee's work on one item."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Literal

from app.protocol.items import Assignee
from app.protocol.stalls import Happened, Happening, State


@dataclass(frozen=True)
class Write:
    """Stored before it is made, so that after a crash the item shows whether it was."""

    after: datetime
    """The newest thing on the item until then, by the tracker's clock."""
    why: str = ""
    lead: Assignee | None = None
    """Unset, it is a call."""


@dataclass(frozen=True)
class Call:
    time: datetime
    after: datetime
    """As that of its `Write`."""
    run: Literal["unknown", "none", "began", "ended", "failed"] = "unknown"


@dataclass(frozen=True)
class Record:
    item: str
    label: str
    title: str
    assignee: Assignee
    opened: datetime
    active: datetime
    """The activity since which the misses are counted."""
    stalled: bool = False
    misses: int = 0
    call: Call | None = None
    """The one that has been neither answered nor missed."""
    called: datetime | None = None
    """When the last one was made, whatever became of it."""
    escalated: datetime | None = None
    lead: Assignee | None = None
    """The person to whom that gave the item."""
    handed: datetime | None = None
    """The item's last activity when it was first seen with that person."""
    taken: bool = False
    """The watcher once took the item from this agent, and so never hands it back."""
    warned: datetime | None = None
    """The beginning of the stage that takes long."""
    untold: State | None = None
    """Of what a notification is owed."""
    writes: int = 0
    writing: Write | None = None
    tried: datetime | None = None
    news: tuple[Happening, ...] = ()
    """What has yet to be added to the stored history."""

    @property
    def state(self) -> State:
        return "escalated" if self.escalated else "calling" if self.stalled else "slow" if self.warned else "over"

    @property
    def key(self) -> str:
        """Of its next write. It stays the same until that is known to be made, so a request that is only slow and
        its repetition make one."""
        return f"stall/{self.item}/{self.assignee.id}/{self.opened.timestamp()}/{self.writes}"

    def noting(self, time: datetime, kind: Happened, words: str, **changes: Any) -> "Record":
        return replace(self, news=(*self.news, Happening(time=time, kind=kind, words=words)), **changes)
