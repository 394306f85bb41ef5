"""What every tracker offers.

A failure is a `Problem`, and `Passing` where a later try may work. A write with the same `key` happens once however
often it is asked for, so one whose outcome is unknown is simply made again.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from typing import Protocol

from app.base.language import tr
from app.base.problem import Problem
from app.protocol.items import CLOSED, STATUSES, Assignee, Change, Item, ItemInFull, NewItem, Status
from app.protocol.staff import NamedAgent
from app.protocol.tasks import Effect

OWN = "own"
"""The key of Deskhand's own tracker."""
OPEN = tuple(status for status in STATUSES if status not in CLOSED)


class Gone(Problem):
    """There is no such item."""


class Overtaken(Problem):
    """The item is not as the change expected, and was left alone."""

    def __init__(self, item: Item) -> None:
        super().__init__(tr("{label} has changed in the meantime.", label=item.label))
        self.item = item


@dataclass(frozen=True)
class Pulse:
    """What the watcher needs of an assigned item."""

    item: Item
    active: datetime
    """The last real activity, or else when it became the assignee's to do. Deskhand's comments, the tracker's
    automatic comments and changes, and a run that changed nothing are none."""
    staged: datetime
    """When it entered its status."""
    running: bool = False
    hold: str = ""
    """Why the tracker itself has blocked it or starts no run on it. What a person or the agent blocked has none."""
    held: datetime | None = None
    transferable: bool = False
    """The hold would not stop another agent."""
    awaits_person: bool = False
    """The agent cannot go on before somebody answers or reviews."""
    queued: bool = False
    """Its newest run waits for a free slot."""
    began: datetime | None = None
    """When the run in flight began, last wrote output or went on after the person answered. That puts a call off, but
    resets no miss. The mere start of the tracker's own recovery does not count."""


class Tracker(Protocol):
    @property
    def key(self) -> str:
        """What Deskhand stores about its items and agents is kept under this."""

    @property
    def name(self) -> str: ...

    async def items(self, statuses: Sequence[Status] = (), search: str = "") -> list[Item]:
        """The most recently changed first."""

    async def item(self, id: str) -> ItemInFull:
        """By id or label."""

    async def create(self, new: NewItem, key: str) -> Item: ...

    async def change(self, id: str, change: Change, key: str, automatic: bool = False) -> Item:
        """Gives the item as the tracker has confirmed it. An `automatic` one is Deskhand's own, and no activity.

        An agent starts when its item leaves the backlog, is given to it or gets a comment. A comment alone never
        reopens an item, and starts nothing in the backlog.
        """

    async def pulses(self) -> list[Pulse]:
        """Of all assigned items that are open."""

    async def agents(self) -> list[NamedAgent]: ...

    async def people(self) -> list[Assignee]: ...

    async def instruct(self, agent: str, text: str, local_only: bool = False) -> None:
        """Makes this the agent's directives. Its other instructions stay. The gate lets nothing local only leave."""


def effect_on(tracker: Tracker) -> Effect:
    """Of a write. The own tracker lies on this computer."""
    return Effect.WRITE if tracker.key == OWN else Effect.SEND
