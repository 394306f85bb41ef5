"""The tools that read items."""

from dataclasses import dataclass
from datetime import datetime
from typing import Annotated

from pydantic import BeforeValidator

from app.agent.changes import first_few
from app.agent.tools import Action, Result, Scope, Tool
from app.base.language import tr
from app.protocol.items import STATUSES, Item, ItemInFull, Status, status_of, status_words
from app.protocol.messages import Marks
from app.protocol.tasks import Effect
from app.trackers.door import Trackers
from app.trackers.kit.reach import OWN_TRACKER, meant, target_of, tracker_for
from app.trackers.naming import whom
from app.trackers.tracker import OPEN

Stage = Annotated[Status, BeforeValidator(lambda given: status_of(str(given)) or given)]
"""A status, as a model may spell it."""

MOST_LISTED = 100
MOST_RUNS = 3


@dataclass(frozen=True)
class Reading:
    trackers: Trackers

    def tools(self) -> list[Tool]:
        return [Tool(Effect.READ, self.list_items), Tool(Effect.READ, self.read_item)]

    async def list_items(
        self, scope: Scope, status: Stage | None = None, assignee: str = "", search: str = ""
    ) -> Action:
        """List the items of the team's tracker: the open ones, unless a status is given or words are searched for.

        `assignee` is a name, `me` or `nobody`.
        """
        tracker = tracker_for(self.trackers, scope.run)
        statuses = (status,) if status else () if search else OPEN

        async def run() -> Result:
            whose = await meant(self.trackers, scope.run, assignee) if assignee else None
            items = [
                each
                for each in await tracker.items(statuses, search)
                if (scope.local_only or not each.local_only) and (whose is None or each.assignee.id == whose.id)
            ]
            counts = [f"{status_words(it)}: {n}" for it in STATUSES if (n := sum(each.status == it for each in items))]
            lines = first_few([*map(_line, items[:MOST_LISTED])], MOST_LISTED, len(items))
            return Result(text="\n".join([", ".join(counts), *lines]) if items else "There is no such item.")

        return Action(tr("List items in {name}", name=tracker.name), [target_of(tracker)], run, follows=OWN_TRACKER)

    async def read_item(self, scope: Scope, item: str) -> Action:
        """Read one item of the tracker with its comments. `item` is its label, such as DH-12."""
        tracker = tracker_for(self.trackers, scope.run)

        async def run() -> Result:
            found = await tracker.item(item)
            return Result(text=_in_full(found), marks=Marks(outside_text=True, local_only=found.item.local_only))

        return Action(tr("Read {item}", item=item[:40]), [target_of(tracker)], run, follows=OWN_TRACKER)


def _line(item: Item) -> str:
    return f"{item.label} [{status_words(item.status)}] {item.title} · {whom(item.assignee)} · {_when(item.updated)}"


def _in_full(found: ItemInFull) -> str:
    item = found.item
    facts = {
        "Status": status_words(item.status),
        "Assigned to": whom(item.assignee),
        "Work began": _when(item.started) if item.started else "not yet",
        "On hold": found.hold,
        "Link": item.url,
    }
    runs = [f"Run of {_when(it.created)}: {it.state} {it.error}".strip() for it in found.attempts[-MOST_RUNS:]]
    head = [f"{item.label}: {item.title}", *(f"{name}: {fact}" for name, fact in facts.items() if fact), *runs]
    comments = [f"Comment by {it.author}, {_when(it.time)}:\n{it.text}" for it in found.comments]
    return "\n\n".join(filter(None, ["\n".join(head), item.description, *comments]))


def _when(time: datetime) -> str:
    return f"{time.astimezone():%Y-%m-%d %H:%M}"
