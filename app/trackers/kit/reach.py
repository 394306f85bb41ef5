"""Which tracker and whom a task's tools mean, and how the gate sees that tracker."""

from app.agent.guard import Refused
from app.agent.policy import STAYS_HERE
from app.agent.run import Run
from app.base.language import tr, tr_later
from app.protocol.items import Assignee
from app.protocol.tasks import Target
from app.trackers.door import Trackers
from app.trackers.naming import resolved
from app.trackers.tracker import OWN, Tracker

OWN_TRACKER = tr_later("Deskhand's own tracker")


def tracker_for(trackers: Trackers, run: Run) -> Tracker:
    """Deskhand's own agents stay with their tracker. Even preparing a call would tell another what is sought."""
    tracker = trackers.own if trackers.own.staff().acting(run) else trackers.current()
    if tracker.key == OWN:
        return trackers.own.within(run)
    if run.marks.local_only:
        raise Refused(STAYS_HERE)
    return tracker


def target_of(tracker: Tracker) -> Target:
    if tracker.key == OWN:
        return Target(kind="tracker", name=OWN_TRACKER, shown=tr(OWN_TRACKER))
    return Target(kind="account", name=tracker.key, shown=tracker.name)


async def meant(trackers: Trackers, run: Run, name: str) -> Assignee:
    """To an agent, `me` is itself."""
    return await resolved(tracker_for(trackers, run), Assignee(name=name), trackers.own.staff().acting(run))
