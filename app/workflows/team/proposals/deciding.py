"""Keeps proposals and their items in step: a decision goes to the tracker, and a move there comes back."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from app.base.database import StorageProblem
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.items import CLOSED, STATUSES, Change, Item, Status
from app.protocol.proposals import ProposalState
from app.trackers.tracker import Gone, Overtaken, Tracker
from app.workflows.team.ground import Ground
from app.workflows.team.proposals.store import UNCONFIRMED, UNDECIDED, Filed, Store
from app.workflows.team.proposals.texts import decided

Write = Callable[[Change, str], Awaitable[Item]]
"""Makes the change under this key."""

NOT_CONFIRMED = tr("The tracker has not confirmed it, and Deskhand keeps trying.")


@dataclass(frozen=True)
class Deciding:
    ground: Ground
    tracker: Tracker

    @property
    def store(self) -> Store:
        return Store(self.ground.journal, self.tracker.key)

    async def confirm(self, filed: Filed, write: Write) -> Problem | None:
        """One try. The change is keyed, so one that was cut off is simply made again."""
        approves = filed.state == "approving"
        wanted: Status = "todo" if approves else "cancelled"
        state: ProposalState = "approved" if approves else "rejected"
        change = Change(status=wanted, comment=decided(approves, filed.by), expected=("backlog",))
        try:
            item = await write(change, f"{filed.key}/decision")
        except Overtaken as overtaken:
            item = overtaken.item
            state = state if item.status == wanted else "overtaken"
        except Gone:
            item, state = _deleted(filed.item), "overtaken"
        except StorageProblem:
            raise
        except Problem as problem:
            self.store.fail(filed, NOT_CONFIRMED, problem)
            self.ground.changed()
            return problem
        nobody = {"decider": "", "decided": None} if state == "overtaken" else {}
        self.store.move(filed.id, UNCONFIRMED, state, seen=item.model_dump_json(), **nobody)
        self.ground.changed()
        return None

    async def follow(self, proposals: Sequence[Filed]) -> None:
        """Reads their items anew. One that has left the backlog without a decision here takes none any more."""
        if not proposals:
            return
        in_backlog = all(each.item.status == "backlog" for each in proposals)
        statuses = [status for status in STATUSES if (status == "backlog" if in_backlog else status not in CLOSED)]
        listed = {item.id: item for item in await self.tracker.items(statuses)}
        for filed in proposals:
            item = listed.get(filed.item.id)
            if not (_is_same(item, filed.item) if item else filed.item.status in CLOSED):
                self._see(filed, await self._read(filed.item))

    async def _read(self, known: Item) -> Item:
        try:
            return (await self.tracker.item(known.id)).item
        except Gone:
            return _deleted(known)

    def _see(self, filed: Filed, item: Item) -> None:
        """What a decision has stored meanwhile is newer."""
        seen, unmoved = item.model_dump_json(), f"state = '{filed.state}'"
        moved = item.status != "backlog" and self.store.move(filed.id, UNDECIDED, "overtaken", seen=seen)
        if moved or (item != filed.item and self.store.set(filed.id, unmoved, seen=seen)):
            self.ground.changed()


def _is_same(listed: Item, known: Item) -> bool:
    """A list may give only the beginning of a description."""
    return listed.model_copy(update={"description": known.description}) == known


def _deleted(item: Item) -> Item:
    return item.model_copy(update={"status": "cancelled", "url": ""})
