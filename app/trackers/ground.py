"""What the trackers work with."""

from collections.abc import Callable
from dataclasses import dataclass

from app.agent.agent import Agent
from app.agent.calls import Calls
from app.agent.intake import Intake
from app.agent.journal import Journal, Publish
from app.base.settings import SettingsFile
from app.identity.session import Session
from app.protocol.events import Changed


@dataclass(frozen=True)
class Ground:
    settings: SettingsFile
    publish: Publish
    notify: Callable[[str, str], None]
    """A desktop notification, by its title and text."""
    person: Callable[[], str]
    """The name of whoever Deskhand acts as."""
    session: Session
    calls: Calls
    journal: Journal
    intake: Intake
    agent: Agent

    def changed(self) -> None:
        """Tells the views and the watcher. Call it after the commit."""
        self.publish(Changed(what="team"))
