"""What a team's chat shows of how it works."""

from datetime import datetime

from app.protocol.profile import Profile
from app.protocol.tasks import Task
from app.protocol.wire import Data, Request


class Signals(Data):
    messages_used: int
    """How many were by people."""
    profile: Profile
    """As proposed."""
    review: str | None = None
    """The task that waits for the person's review, where anything would change."""
    notes: list[str] = []


class Channel(Data):
    id: str
    name: str
    chosen: bool = False
    read_until: datetime | None = None


class Sources(Data):
    connector: str | None
    """None until Slack is connected."""
    channels: list[Channel] = []
    when: str = ""
    """In words, when they are read by themselves."""
    model: str | None = None
    local_only: bool = False
    """Both are of those readings."""
    last: Task | None = None
    problem: str = ""


class GetSources(Request[Sources]):
    method = "team.signals.sources"


class ChooseSources(Request[Sources]):
    method = "team.signals.choose"
    channels: list[str]
    """Names or ids."""
    when: str | None = None
    """As for a schedule. Empty, they are read only on request; unset, it stays."""
    model: str | None = None
    """Of the scheduled readings. Empty, it is the usual one; unset, it stays."""
    local_only: bool = False
    """The schedule then stays so."""


class ReadSignals(Request[Task]):
    """Of the chosen channels, or of an unpacked export."""

    method = "team.signals.read"
    export: str | None = None
    model: str | None = None
    local_only: bool = False


class GetSignals(Request[Signals]):
    method = "team.signals.result"
    task: str
