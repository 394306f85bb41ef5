"""The explorer, which looks through one project on a small budget."""

from app.protocol.projects import Found
from app.protocol.tasks import Task
from app.protocol.wire import Data, Request


class Quest(Data):
    project: str
    """As in `protocol.projects.Named`."""
    question: str
    model: str | None = None


class Findings(Data):
    """The answer of its task, as JSON. Each excerpt stands on that page of that file."""

    chosen: list[Found] = []
    others: list[Found] = []
    """The best of what its searches gave besides."""
    ending: str = ""
    """Why it stopped before it was done."""


class Explore(Request[Task], Quest):
    """Without a chat around it."""

    method = "explorer.start"
