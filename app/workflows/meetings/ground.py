"""What the parts of a follow-up work with."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Protocol

from app.agent.agent import Agent
from app.agent.calls import Calls, digest
from app.agent.guard import Guard
from app.agent.intake import Intake
from app.agent.journal import Journal, Publish
from app.base.paths import Paths
from app.base.settings import SettingsFile
from app.documents.reader import Reader
from app.trackers.door import Trackers

if TYPE_CHECKING:
    from app.protocol.forge import Member

SET_UP = "set-up"
"""Ends the step that says for which settings a review card was made."""


class Projects(Protocol):
    """With `local_only`, nothing is asked of a team's server."""

    async def files(self, id: str, local_only: bool) -> tuple[str, list[str]]:
        """A project's name, and the paths of its files."""

    async def members(self, id: str, local_only: bool) -> "list[Member]": ...


@dataclass(frozen=True)
class Ground:
    paths: Paths
    settings: SettingsFile
    publish: Publish
    notify: Callable[[str, str], None]
    """A desktop notification, by its title and text."""
    person: Callable[[], str]
    """The name of whoever Deskhand acts as."""
    guard: Guard
    calls: Calls
    journal: Journal
    intake: Intake
    agent: Agent
    reader: Reader
    projects: Projects
    trackers: Trackers

    def set_up(self) -> str:
        """Stands for the settings on which a review card's places depend."""
        settings = self.settings.last_good()
        tracker = filter(None, [settings.team.paperclip])
        return digest(settings.connectors, settings.meetings.tasks, settings.meetings.rules, *tracker)
