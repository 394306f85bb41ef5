"""What each agent is told of the team's ways, and the person's review of a change."""

from datetime import datetime

from app.protocol.profile import Profile
from app.protocol.wire import Data, Request


class Directives(Data):
    agent: str
    name: str
    version: int = 0
    """0 while it has none."""
    text: str = ""
    time: datetime | None = None
    by: str = ""
    trouble: str = ""
    """Why the tracker does not have this version yet."""


class Ways(Data):
    """The profile and the directives: as they apply, as they are proposed, or as the person edited them."""

    version: int = 0
    """Of the profile that applies, or on which the change is based."""
    profile: Profile = Profile()
    directives: list[Directives] = []


class Standing(Data):
    now: Ways
    proposed: Ways | None = None
    question: str | None = None
    """Answer it with `once` and the edited `Answer.ways` to apply the change, or with `no`."""


class GetWays(Request[Standing]):
    method = "team.ways"


class PreviewWays(Request[Ways]):
    """The directives that would follow from these edits. Nothing is stored."""

    method = "team.ways.preview"
    edited: Ways


class SaveWays(Request[Standing]):
    """The person's own edits to what applies."""

    method = "team.ways.save"
    edited: Ways


class ListVersions(Request[list[Directives]]):
    """Newest first."""

    method = "team.ways.versions"
    agent: str
