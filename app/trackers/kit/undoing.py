"""A model's local writes to the own tracker, each committed together with its way back."""

from dataclasses import dataclass
from typing import Any

from app.agent import changes
from app.agent.tools import Scope
from app.base.language import tr
from app.base.problem import Problem
from app.protocol.items import Change, Item, NewItem
from app.trackers.own.tracker import OwnTracker
from app.trackers.tracker import Gone

UNDOER = "change_item"
FIELDS = {"title", "description", "status", "assignee"}


@dataclass(frozen=True)
class Undoing:
    own: OwnTracker

    def add(self, scope: Scope, new: NewItem, key: str) -> Item:
        with self.own.books.database.transaction():
            if made := self.own.books.written(key):
                return made
            item = self.own.add(new, key)
            self._note(scope, tr("Added {label}", label=item.label), {"id": item.id, "after": _fields(item)})
        return item

    def change(self, scope: Scope, before: Item, change: Change, key: str) -> Item:
        books = self.own.books
        with books.database.transaction():
            if made := books.written(key):
                return made
            item = self.own.alter(before.id, change, key)
            old, new = _fields(before), _fields(item)
            changed = [name for name in FIELDS if old[name] != new[name]]
            way_back = {
                "id": item.id,
                "before": {name: old[name] for name in changed},
                "after": {name: new[name] for name in changed},
                "started": item.started != before.started,
                "comment": change.comment and books.comments(item.id)[-1].id,
            }
            words = tr("Changed {label}") if changed else tr("Commented on {label}")
            self._note(scope, words.format(label=item.label), way_back)
        return item

    async def undo(self, way_back: dict[str, Any]) -> None:
        books, before = self.own.books, way_back.get("before")
        try:
            item = books.get(way_back["id"])
        except Gone:
            return
        now = {name: value for name, value in _fields(item).items() if name in way_back["after"]}
        if now not in (way_back["after"], before) or (before is None and books.comments(item.id)):
            raise Problem(tr("It was changed again since, and stays."))
        with books.database.transaction():
            if before is None:
                books.remove(item.id)
            else:
                self.own.alter(item.id, Change(**before), "")
                books.remove_comment(way_back["comment"])
                if way_back["started"]:
                    books.forget_start(item.id)
        self.own.ground.changed()

    def _note(self, scope: Scope, words: str, way_back: dict[str, Any]) -> None:
        change = changes.Change(words, "", "", tool=UNDOER, way_back=way_back)
        changes.Changes(self.own.books.database).add(scope.run.id, scope.step, [change])


def _fields(item: Item) -> dict[str, Any]:
    return item.model_dump(include=FIELDS)
