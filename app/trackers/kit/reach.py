"""Which tracker a task's tools mean, and how the gate sees it."""

from app.agent.guard import Refused
from app.agent.policy import STAYS_HERE
from app.agent.run import Run
from app.protocol.tasks import Target
from app.trackers.door import Trackers
from app.trackers.tracker import OWN, Tracker

OWN_TRACKER = "Deskhand's own tracker"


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
        return Target(kind="tracker", name=OWN_TRACKER)
    return Target(kind="account", name=tracker.key, shown=tracker.name)
