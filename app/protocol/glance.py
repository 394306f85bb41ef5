"""What a view may ask at its start about projects and memory. Unlike their own requests, it wakes nothing."""

from app.protocol.wire import Data, Request


class Glance(Data):
    learns: bool = True
    """Whether memory is kept current in the background."""
    projects: int = 0
    proposals: dict[str, int] = {}
    """How many wait, by the id of their project. The person's own are under the empty one."""


class TakeGlance(Request[Glance]):
    method = "glance"
