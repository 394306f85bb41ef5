"""What a view may ask at its start about projects, memory and the team. Unlike their own requests, it wakes nothing."""

from app.protocol.wire import Data, Request


class Glance(Data):
    learns: bool = True
    """Whether memory is kept current in the background."""
    projects: int = 0
    proposals: dict[str, int] = {}
    """How many wait, by the id of their project. The person's own are under the empty one."""


class TakeGlance(Request[Glance]):
    method = "glance"


class TeamGlance(Data):
    """What waits for the person in the tracker that is in use."""

    paperclip: str = ""
    """The address and company. It is empty for Deskhand's own tracker."""
    agents: int = 0
    """Those whose run asks something."""
    proposals: int = 0
    stalls: int = 0
    reviews: int = 0


class GlanceAtTeam(Request[TeamGlance]):
    method = "glance.team"
