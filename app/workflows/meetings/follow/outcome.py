"""What has come of a follow-up and its retries. It is read from the journal, so it is also right after Stop."""

import json
from dataclasses import dataclass

from pydantic import TypeAdapter

from app.base.language import tr
from app.protocol.conversations import Made
from app.protocol.meetings import FOLLOW_UP, RETRY, Assigned, Delivery, Outcome
from app.protocol.review import Item
from app.protocol.tasks import ENDED, Task
from app.workflows.meetings.follow.plan import PLAN, Plan
from app.workflows.meetings.follow.texts import Notice
from app.workflows.meetings.ground import Ground

ITEMS, SAVED, CAME = "kept/items", "kept/saved", "kept/came"
"""Steps. The last two are followed by a name."""
OPEN = ("failed", "unknown")
MAYBE = tr("It was cut off, and may have arrived.")


class Saved(Made):
    problem: str = ""


@dataclass(frozen=True)
class Standing:
    ground: Ground
    plan: Plan
    tasks: list[Task]
    """The follow-up and its retries, oldest first."""
    kept: list[tuple[str, str]]

    @classmethod
    def of(cls, ground: Ground, id: str) -> "Standing | None":
        """By the id of any of those tasks. None until the card is answered."""
        journal, task = ground.journal, ground.journal.get(id)
        first = json.loads(journal.input(id))["follow_up"] if task.kind == RETRY else id
        row = journal.database.one("SELECT result FROM steps WHERE task = ? AND name = ?", first, PLAN)
        if task.kind not in (FOLLOW_UP, RETRY) or row is None:
            return None
        family = "conversation = ? AND (id = ? OR kind = ? AND json_extract(input, '$.follow_up') = ?)"
        tasks = journal.select(family, task.conversation, first, RETRY, first)[::-1]
        steps = "SELECT name, result FROM steps WHERE task = ? AND name GLOB 'kept/*' ORDER BY number"
        kept = [(name, result) for each in tasks for name, result in journal.database.all(steps, each.id)]
        return cls(ground, Plan.model_validate_json(row["result"]), tasks, kept)

    def outcome(self, ending: str = "") -> Outcome:
        """`ending` is the task that asks, and that makes nothing more."""
        plan, latest = self.plan, dict(self.kept)
        items = {each.number: each for each in plan.actions}
        for result in (result for name, result in self.kept if name == ITEMS):
            items |= {each.number: each for each in TypeAdapter(list[Item]).validate_json(result)}
        busy = any(each.state not in ENDED and each.id != ending for each in self.tasks)
        actions = [
            Assigned(**dict(item), task=self._came(latest, number, bool(plan.tracker), busy))
            for number, item in items.items()
        ]
        saves = [Saved.model_validate_json(result) for name, result in self.kept if name.startswith(SAVED)]
        return Outcome(
            title=plan.title,
            held=plan.held,
            decisions=plan.decisions,
            actions=actions,
            tasks_to=plan.tracker and plan.tracker.place,
            notice_to=plan.group and plan.group.place,
            notice=self._came(latest, None, bool(plan.group), busy),
            notice_text=Notice(plan, actions).text(),
            minutes=next((Made(**dict(each)) for each in reversed(saves) if each.path), None),
            notes=[*plan.notes, *(each.problem for each in saves[-1:] if each.problem)],
        )

    def _came(self, latest: dict[str, str], number: int | None, asked: bool, busy: bool) -> Delivery:
        if not asked:
            return Delivery(state="not asked")
        marker = self.plan.marker(number)
        noted = Delivery.model_validate_json(found) if (found := latest.get(f"{CAME}/{marker}")) else None
        if noted and noted.state == "made":
            return noted
        if (
            number
            and self.plan.tracker
            and not self.plan.tracker.mapping
            and (item := self.ground.trackers.own.books.written(marker))
        ):
            return Delivery(state="made", item=item.label)
        gate = self.ground.calls.came_of(marker)
        if gate == "allowed":
            return Delivery(state="made")
        if busy and not noted:
            return Delivery(state="pending")
        if gate:
            return Delivery(state="unknown", words=MAYBE)
        return noted or Delivery(state="failed", words=tr("The follow-up was stopped before this."))


def outcome_so_far(ground: Ground, id: str, ending: bool = True) -> Outcome:
    standing = Standing.of(ground, id)
    assert standing
    return standing.outcome(id * ending)
