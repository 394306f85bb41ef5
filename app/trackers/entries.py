"""The gate's tools by which recipes write to a tracker. No model can call them: they could approve a proposal."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass

from app.agent.guard import Refused
from app.agent.tools import Action, Result, Scope, Tool
from app.base.deadline import awake
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.protocol.items import Change, Item, NewItem
from app.protocol.messages import Marks
from app.protocol.tasks import Effect
from app.trackers.door import Trackers
from app.trackers.kit.reach import target_of
from app.trackers.limits import checked_change, checked_item
from app.trackers.tracker import OWN, Gone, Overtaken, Tracker, effect_on

GONE = "gone"
SECONDS = 90


@dataclass(frozen=True)
class Entries:
    """A result's `state` is the item as the tracker has it, or `GONE`."""

    trackers: Trackers

    def tools(self) -> list[Tool]:
        return [Tool(Effect.SEND, each) for each in (self.tracker_create, self.tracker_change, self.tracker_instruct)]

    async def tracker_create(self, scope: Scope, tracker: str, item: NewItem, key: str) -> Action:
        """Add an item to the tracker. Only Deskhand's own recipes call this."""
        new = checked_item(item)
        return self._action(scope, tracker, tr("Add the item {title}", title=new.title), lambda to: to.create(new, key))

    async def tracker_change(
        self, scope: Scope, tracker: str, id: str, change: Change, key: str, automatic: bool
    ) -> Action:
        """Change an item of the tracker. Only Deskhand's own recipes call this."""
        change = checked_change(change)
        return self._action(scope, tracker, tr("Change an item"), lambda to: to.change(id, change, key, automatic))

    async def tracker_instruct(self, scope: Scope, tracker: str, agent: str, text: str) -> Action:
        """Give an agent its directives. Only Deskhand's own recipes call this."""
        local = scope.run.marks.local_only
        return self._action(
            scope, tracker, tr("Give an agent its directives"), lambda to: to.instruct(agent, text, local)
        )

    def _action(self, scope: Scope, key: str, title: str, write: Callable[[Tracker], Awaitable[Item | None]]) -> Action:
        if (scope.run.id, scope.step) not in self.trackers.entering:
            raise Refused("Only Deskhand's own recipes call this. Use the tools of the team kit.")
        tracker = self.trackers.current()
        if tracker.key != key:
            raise Problem(tr("Another tracker is in use now, so this was left undone."))
        tracker = self.trackers.own.within(scope.run) if key == OWN else tracker

        async def run() -> Result:
            try:
                async with awake(SECONDS):
                    item = await write(tracker)
            except TimeoutError:  # it is keyed, so there is no doubt to put to the person
                raise Passing(tr("{name} did not answer in time.", name=tracker.name)) from None
            except Overtaken as error:
                return Result(text=str(error), outcome="skipped", state=error.item.model_dump_json())
            except Gone as error:
                return Result(text=str(error), outcome="failed", state=GONE)
            self.trackers.ground.changed()
            if item is None:
                return Result(text="Done.", marks=Marks())
            return Result(text=item.label, title=f"{title} ({item.label})", state=item.model_dump_json())

        effect = effect_on(tracker)
        return Action(title, [target_of(tracker)], run, effect=effect, harmless_twice=True, seconds=2 * SECONDS)
