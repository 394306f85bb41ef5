"""The explorer, which looks through one project on a small budget."""

from app.protocol.tasks import Task
from app.protocol.wire import Data, Request


class Quest(Data):
    project: str
    """As in `protocol.projects.Named`."""
    question: str
    model: str | None = None


class Explore(Request[Task], Quest):
    """Without a chat around it. The answer is JSON: `chosen` and `others`, each a list of `Found`, and `ending`."""

    method = "explorer.start"
