"""What team operations work with."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from app.agent.agent import Agent
from app.agent.calls import Calls
from app.agent.guard import Guard
from app.agent.intake import Intake
from app.agent.journal import Journal, Publish
from app.base.settings import SettingsFile
from app.protocol.events import Changed
from app.schedules.methods import ScheduleMethods
from app.trackers.door import Trackers
from app.workflows.meetings.ground import Projects as Holdings


class Page(Protocol):
    @property
    def number(self) -> int: ...

    @property
    def place(self) -> str: ...

    @property
    def text(self) -> str: ...


class Projects(Holdings, Protocol):
    async def find(self, named: str) -> str: ...

    def name(self, id: str) -> str: ...

    async def versions(self, id: str) -> dict[str, str]:
        """All its files, each with a fingerprint of its content, or with nothing if it has no text."""

    async def pages(self, id: str, path: str) -> Sequence[Page]: ...


@dataclass(frozen=True)
class Ground:
    settings: SettingsFile
    publish: Publish
    notify: Callable[[str, str], None]
    """A desktop notification, by its title and text."""
    person: Callable[[], str]
    """The name of whoever Deskhand acts as."""
    signed_out: Callable[[], bool]
    guard: Guard
    calls: Calls
    journal: Journal
    intake: Intake
    agent: Agent
    trackers: Trackers
    schedules: ScheduleMethods
    projects: Projects
    show: Callable[[str, str], Awaitable[None]]
    """As `notify`, for whoever must know that the desktop has it."""

    def changed(self) -> None:
        """Tells the views and the watcher. Call it after the commit."""
        self.publish(Changed(what="team"))
