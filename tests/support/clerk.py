"""A recipe that meets each of a clerk's failures, for `Team.tracker.inside`."""

from app.agent.journal import Kind
from app.base.problem import Problem
from app.base.retry import Passing
from app.protocol.items import Change, NewItem
from app.protocol.messages import Marks
from app.protocol.wire import Data
from app.trackers.own.tracker import OwnTracker
from app.workflows.team.clerk import Clerk


async def start_recipe(ground):
    """The tracker takes the first two tries of its last write, but their replies are lost."""
    change, losses = OwnTracker.change, [1, 2]

    async def lossy(tracker, id, wished, key, automatic):
        item = await change(tracker, id, wished, key, automatic)
        if key == "approve" and losses:
            raise Passing(f"Reply {losses.pop()} was lost.", after=0.05)
        return item

    async def work(run, _):
        clerk, met = Clerk(ground, run, "the test's setting"), []
        item = await clerk.create("add", NewItem(title="Paint the hall"), "add")
        writes = {
            "early": (clerk, item.id, Change(status="done", expected=("todo",))),
            "missing": (clerk, "DH-9", Change(status="done")),
            "elsewhere": (Clerk(ground, run, "the test's setting", tracker="other"), item.id, Change(status="done")),
            "approve": (clerk.patiently(60), item.id, Change(status="todo", comment="Yes", expected=("backlog",))),
        }
        for key, (writer, id, wished) in writes.items():
            try:
                met.append((await writer.change(key, id, wished, key)).status)
            except Problem as problem:
                met.append(type(problem).__name__)
        return " ".join(met)

    OwnTracker.change, kind = lossy, Kind("recipe", 1, Data, work)
    ground.intake.runner.add(kind)
    task = ground.journal.add(kind, Data(), "A recipe", Marks())
    ground.intake.runner.wake()
    return ground.journal.get(task)
