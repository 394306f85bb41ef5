"""How much a model's write to an item is: a local change, the start of an agent, a send, or the person's alone."""

from dataclasses import dataclass

from app.agent.guard import Refused
from app.agent.run import Run
from app.base.language import tr
from app.base.phrases import and_joined
from app.protocol.items import CLOSED, Assignee, Change, Item, Status
from app.protocol.tasks import Effect, Target
from app.trackers.door import Trackers
from app.trackers.kit.reach import OWN_TRACKER, target_of
from app.trackers.tracker import OWN, Tracker

REPORTED: tuple[Status | None, ...] = (None, "in_progress", "in_review", "blocked", "done")
"""What an agent may say of its own item."""
OUT_OF_BACKLOG = tr("Only a person takes an item out of the backlog, so this is asked every time.")
PROPOSAL = tr("{} is a proposal, which only a person decides: on the Team page, or with a reaction in Slack.")


@dataclass(frozen=True)
class Weight:
    effect: Effect
    target: Target
    about: str = ""
    follows: str = ""
    """What allows it without a question."""


@dataclass(frozen=True)
class Weighing:
    trackers: Trackers
    tracker: Tracker
    run: Run

    def of_new(self, status: Status, assignee: Assignee) -> Weight:
        return self._weight(_at_work((status, assignee)))

    def of_change(self, item: Item, change: Change) -> Weight:
        staff, reports = self.trackers.own.staff(), change.model_copy(update={"comment": "", "status": None}).is_empty
        if not (reports and change.status is None) and self._is_proposal(item):
            raise Refused(PROPOSAL.format(item.label))
        agents = _at_work(
            (item.status, item.assignee), (change.status or item.status, change.assignee or item.assignee)
        )
        if item.status == "backlog" and change.status:
            if staff.acting(self.run) or self.run.schedule:
                raise Refused(tr("Only a person takes an item out of the backlog."))
            return self._weight(agents, OUT_OF_BACKLOG)
        own = staff.item_of(self.run) == item.id and staff.acting(self.run) == item.assignee
        if own and reports and change.status in REPORTED and item.status not in CLOSED:
            return Weight(Effect.WRITE, target_of(self.tracker), follows="the agent's own item")
        return self._weight(agents)

    def _weight(self, agents: list[str], caution: str = "") -> Weight:
        """A standing approval names its target, so one for an agent covers no other."""
        own, names = self.tracker.key == OWN, " and ".join(agents)
        steers = tr(
            "This can start, steer or stop the work of {names}, an agent with grants of its own.",
            names=and_joined(agents),
        ) * bool(agents)
        about, shown = f"{caution} {steers}".strip(), tr(OWN_TRACKER) if own else self.tracker.name
        name = " for ".join(filter(None, [target_of(self.tracker).name, names]))
        if agents:
            shown = tr("{tracker} for {agents}", tracker=shown, agents=and_joined(agents))
        target = Target(kind="tracker" if own else "destination", name=name, shown=shown, caution=caution)
        if not own:
            return Weight(
                Effect.SEND,
                target,
                tr(
                    "This goes to {name}, where your team sees it. {about}", name=self.tracker.name, about=about
                ).strip(),
            )
        if agents:
            return Weight(Effect.RUN, target, about)
        if self.trackers.own.staff().acting(self.run):
            return Weight(Effect.WRITE, target, tr("This goes beyond the item that the agent was given."))
        return Weight(Effect.WRITE, target, about, OWN_TRACKER)

    def _is_proposal(self, item: Item) -> bool:
        """Reopening one that was rejected would approve it too."""
        return item.status in ("backlog", "cancelled") and bool(
            self.trackers.ground.journal.database.one(
                "SELECT 1 FROM proposals WHERE owner = ? AND tracker = ? AND item = ?",
                *(self.run.owner, self.tracker.key, item.id),
            )
        )


def _at_work(*states: tuple[Status, Assignee]) -> list[str]:
    """The agents who have the item to do in any of these states."""
    names = (who.name for status, who in states if who.kind == "agent" and status not in ("backlog", *CLOSED))
    return list(dict.fromkeys(names))
