"""The board and its items, for the views, from whichever tracker is in use."""

from dataclasses import dataclass

from app.base.database import new_id
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.items import STATUSES, AddItem, Board, ChangeItem, Column, GetBoard, GetItem, Item, ItemInFull
from app.trackers.door import Trackers
from app.trackers.limits import checked_change, checked_item
from app.trackers.naming import assignees, resolved
from app.trackers.tracker import OWN, effect_on


@dataclass(frozen=True)
class ItemMethods:
    trackers: Trackers

    async def board(self, request: GetBoard) -> Board:
        tracker = self.trackers.current()
        items, most = await tracker.items(search=request.search.strip()), max(request.most, 0)
        sorted_out = {status: [each for each in items if each.status == status] for status in STATUSES}
        return Board(
            tracker=tracker.name,
            own=tracker.key == OWN,
            columns=[Column(status=status, items=its[:most], total=len(its)) for status, its in sorted_out.items()],
            assignees=await assignees(tracker),
        )

    async def item(self, request: GetItem) -> ItemInFull:
        return await self.trackers.current().item(request.id)

    async def add(self, request: AddItem) -> Item:
        tracker, new = self.trackers.current(), checked_item(request.item)
        new.assignee = await resolved(tracker, new.assignee)
        fields = new.model_dump(exclude_defaults=True)
        with self.trackers.ground.calls.own_command("add_item", effect_on(tracker), tracker=tracker.name, **fields):
            item = await tracker.create(new, request.key or new_id())
        self.trackers.ground.changed()
        return item

    async def change(self, request: ChangeItem) -> Item:
        tracker, change = self.trackers.current(), checked_change(request.change)
        if change.is_empty:
            raise Problem(tr("Say what to change, or write a comment."))
        change.assignee = change.assignee and await resolved(tracker, change.assignee)
        label = (await tracker.item(request.id)).item.label
        fields = {"tracker": tracker.name, "item": label, **change.model_dump(exclude_defaults=True)}
        with self.trackers.ground.calls.own_command("change_item", effect_on(tracker), **fields):
            item = await tracker.change(request.id, change, request.key or new_id())
        self.trackers.ground.changed()
        return item
