"""The tools that add and change items."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any

from app.agent.calls import digest
from app.agent.tools import Action, Check, Result, Scope, Tool
from app.base.language import tr, tr_as
from app.base.problem import Problem
from app.protocol.items import Assignee, Change, Item, NewItem, status_words
from app.protocol.tasks import Effect
from app.trackers.door import Trackers
from app.trackers.kit.reach import meant, tracker_for
from app.trackers.kit.reading import Stage
from app.trackers.kit.undoing import Undoing
from app.trackers.kit.weighing import Weighing, Weight
from app.trackers.limits import checked_change, checked_item
from app.trackers.naming import whom

ADDED = "added"
"""As the state after adding, it makes the same call a duplicate for the rest of the task."""


@dataclass(frozen=True)
class Writing:
    trackers: Trackers

    def tools(self) -> list[Tool]:
        return [
            Tool(Effect.SEND, each, self._check, undo=Undoing(self.trackers.own).undo)
            for each in (self.add_item, self.change_item, self.comment_on_item)
        ]

    async def add_item(
        self, scope: Scope, title: str, description: str = "", assignee: str = "", status: Stage | None = None
    ) -> Action:
        """Add an item to the team's tracker. `assignee` is a person's or an agent's name, or `me`.

        Without one it waits in the backlog.
        """
        tracker = tracker_for(self.trackers, scope.run)
        who = await meant(self.trackers, scope.run, assignee)
        status = status or ("backlog" if who.kind == "nobody" else "todo")
        new = checked_item(NewItem(title=title, description=description, status=status, assignee=who))
        weight = Weighing(self.trackers, tracker, scope.run).of_new(status, who)
        key = digest(scope.run.root, new.model_dump())

        async def run() -> Result:
            if weight.effect is Effect.WRITE:
                item = Undoing(self.trackers.own.within(scope.run)).add(scope, new, key)
            else:
                item = await tracker.create(new, key)
            return Result(
                text=f"Added {_standing(item)}",
                title=tr("Added {label}: {title}", label=item.label, title=item.title),
                state=ADDED,
            )

        lines = [
            new.title,
            tr("Status: {status}", status=status_words(status)),
            tr("For: {who}", who=_for_people(who)),
            new.description,
        ]
        return self._action(tr("Add an item"), weight, run, lines, ADDED)

    async def change_item(
        self,
        scope: Scope,
        item: str,
        status: Stage | None = None,
        assignee: str = "",
        title: str = "",
        description: str = "",
        comment: str = "",
    ) -> Action:
        """Change an item of the tracker. `item` is its label, such as DH-12. Give only what changes.

        `assignee` is a name, `me` or `nobody`.
        """
        tracker = tracker_for(self.trackers, scope.run)
        now = (await tracker.item(item)).item
        who = await meant(self.trackers, scope.run, assignee) if assignee else None
        wished = checked_change(Change(title=title or None, description=description or None, comment=comment))
        if wished.is_empty and not (status or who):
            raise Problem(tr("Say what to change, or write a comment."))
        wished.status, wished.assignee = status, who
        # Trying again after a lost reply adds no second comment. The rest does no harm twice, and may be meant twice.
        key = digest(scope.run.root, now.id, wished.model_dump(), "" if comment else (scope.run.id, scope.step))
        change = _news(now, wished)
        weight = Weighing(self.trackers, tracker, scope.run).of_change(now, change)

        async def run() -> Result:
            if weight.effect is Effect.WRITE:
                made = Undoing(self.trackers.own.within(scope.run)).change(scope, now, change, key)
            else:
                made = await tracker.change(now.id, change, key)
            return Result(text=f"Done. It is now {_standing(made)}", state=_state(made))

        async def leave() -> Result:
            return Result(text=f"It is already {_standing(now)}", state=_state(now))

        only_words = wished.model_copy(update={"comment": ""}).is_empty
        title = tr("Comment on {label}", label=now.label) if only_words else tr("Change {name}", name=now.label)
        if change.is_empty:
            return Action(
                tr("Look at {label}", label=now.label),
                [weight.target],
                leave,
                effect=Effect.READ,
                follows="it changes nothing",
            )
        return self._action(title, weight, run, _told(now, change), _state(now))

    async def comment_on_item(self, scope: Scope, item: str, text: str) -> Action:
        """Write a comment on an item of the tracker. `item` is its label, such as DH-12."""
        return await self.change_item(scope, item, comment=text)

    def _action(
        self, title: str, weight: Weight, write: Callable[[], Awaitable[Result]], lines: list[str], state: str
    ) -> Action:
        async def run() -> Result:
            result = await write()
            self.trackers.ground.changed()
            return result

        return Action(
            title,
            [weight.target],
            run,
            preview="\n".join(filter(None, lines)),
            state=state,
            about=weight.about,
            undoable=weight.effect is Effect.WRITE,
            effect=weight.effect,
            follows=weight.follows,
        )

    async def _check(self, scope: Scope, arguments: dict[str, Any]) -> Check:
        """A call that was cut off can simply run again, since a tracker takes its key only once."""
        return Check(happened=False)


def _news(item: Item, wished: Change) -> Change:
    """What would really change, and only of the item as it was weighed."""
    fields = ("title", "description", "status", "assignee")
    same = {name: None for name in fields if getattr(wished, name) == getattr(item, name)}
    return wished.model_copy(update={**same, "expected": (item.status,), "expected_assignee": item.assignee})


def _told(item: Item, change: Change) -> list[str]:
    facts = {
        tr("Status"): change.status and f"{status_words(item.status)} → {status_words(change.status)}",
        tr_as("assignee", "For"): change.assignee and f"{_for_people(item.assignee)} → {_for_people(change.assignee)}",
        tr("Title"): change.title,
        tr("Description"): change.description,
        tr_as("noun", "Comment"): change.comment,
    }
    return [
        f"{item.label}: {item.title}",
        *(tr("{name}: {value}", name=name, value=fact) for name, fact in facts.items() if fact),
    ]


def _for_people(assignee: Assignee) -> str:
    if assignee.kind == "nobody":
        return tr("nobody")
    return (
        tr("{name} (agent)", name=assignee.name)
        if assignee.kind == "agent"
        else tr("{name} (person)", name=assignee.name)
    )


def _standing(item: Item) -> str:
    """Without its texts, and so also fit for a conversation that may not read a local-only one."""
    whose = "" if item.local_only else f", for {whom(item.assignee)}"
    return f"{item.label}: {status_words(item.status)}{whose}. {item.url}".strip()


def _state(item: Item) -> str:
    return digest(item.status, item.assignee.id, item.title, item.description)
