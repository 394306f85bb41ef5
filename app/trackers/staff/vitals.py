"""How the runs are doing: for the watcher by item, and for the person by agent."""

from dataclasses import dataclass
from datetime import datetime

from app.base.language import tr
from app.protocol.staff import NamedAgent
from app.trackers.staff.holds import WITHOUT_END, Holds
from app.trackers.staff.runs import Runs, Stored

OUT_OF_MONEY = tr("A run has a question about the budget, and no further one starts until that is settled.")


@dataclass(frozen=True)
class Vital:
    running: bool = False
    awaits_person: bool = False
    active: datetime | None = None
    hold: str = ""
    held: datetime | None = None
    queued: bool = False
    """Its run waits for a free slot."""
    began: datetime | None = None


def vitals(runs: Runs, holds: Holds) -> dict[str, Vital]:
    held = {item: Vital(hold=WITHOUT_END, held=since) for item, since in holds.all().items()}
    return held | {each.item: _vital(each) for each in runs.select("live")}


def _vital(run: Stored) -> Vital:
    queued = run.state == "queued" and not (run.awaits or run.wake_at)
    return Vital(run.at_work, bool(run.asked), run.changed, queued=queued, began=run.resumed if run.at_work else None)


def standing(agent: NamedAgent, runs: Runs) -> NamedAgent:
    live, last = runs.select("staff = ? AND live", agent.id), runs.newest("staff = ? AND NOT live", agent.id)
    agent.active = max(filter(None, [agent.active, *(each.changed for each in live)]), default=None)
    if agent.paused:
        agent.state = "paused"
    elif asked := [each.asked for each in live if each.asked]:
        agent.state, agent.trouble = "waiting", OUT_OF_MONEY * ("budget" in asked)
    elif live:
        agent.state = "working"
    elif last and last.state == "failed":
        agent.state = "failed"
    return agent
