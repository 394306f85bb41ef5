import asyncio
import json

import pytest

from app.agent.calls import Call
from app.agent.journal import Kind
from app.agent.rounds import run_round
from app.agent.tools import Action, Result, Tool
from app.protocol.grants import FOLDER, Grant
from app.protocol.tasks import Effect, Target
from app.protocol.wire import Data
from tests.support.model import call, calls


class Bench:
    """Tools whose calls end only when the test lets them."""

    def __init__(self, world):
        self.begun, self.may_end = [], {}
        world.gate.add(Tool(Effect.READ, self.look), Tool(Effect.WRITE, self.change))
        world.grants.add(Grant(allows=FOLDER, target="/granted", source="test"))
        self.gate = world.gate

    async def look(self, scope, path: str, label: str, seconds: float = 60):
        """Look."""

        async def run():
            self.begun.append(label)
            await self.may_end.setdefault(label, asyncio.Event()).wait()
            return Result(text=label)

        return Action(label, [Target(kind="file", name=path)], run, seconds=seconds)

    async def change(self, scope, path: str, label: str):
        """Change."""
        return await self.look(scope, path, label)

    def end(self, *labels):
        for label in labels:
            self.may_end.setdefault(label, asyncio.Event()).set()

    def kind(self, *wanted, **more):
        async def work(run, _):
            made = [
                Call(label, tool, json.dumps({"path": path, "label": label, **more}), "")
                for tool, path, label in wanted
            ]
            return "|".join(each.text for each in await run_round(self.gate, run, made, lambda *_: None))

        return Kind("round", 1, Data, work)


@pytest.mark.anyio
async def test_independent_calls_run_at_once_and_those_on_one_target_in_order(world):
    bench = Bench(world)
    kind = bench.kind(
        ("change", "/granted/a", "first"),
        ("change", "/granted/b/c", "apart"),
        ("look", "/granted/a", "second"),
        ("look", "/granted/a", "beside"),
        ("change", "/granted/b", "folder"),
        ("change", "/granted/a", "third"),
    )
    async with world.running(kind):
        id = world.add(kind)
        for ending, begun in (([], 2), (["first"], 4), (["apart", "second"], 5), (["beside"], 6)):
            bench.end(*ending)
            await world.until(lambda begun=begun: len(bench.begun) >= begun)
            assert len(bench.begun) == begun
        bench.end("folder", "third")
        assert (await world.reaches(id, "done")).answer == "first|apart|second|beside|folder|third"
    assert bench.begun == ["first", "apart", "second", "beside", "folder", "third"]


@pytest.mark.anyio
async def test_a_call_that_asks_holds_back_only_what_depends_on_it_and_they_share_a_card(world):
    bench = Bench(world)
    kind = bench.kind(("change", "/other/a", "asked"), ("change", "/granted/a", "free"), ("look", "/other/a", "held"))
    bench.end("asked", "free", "held")
    async with world.running(kind):
        task = await world.reaches(world.add(kind), "waiting")
        assert bench.begun == ["free"] and [card.title for card in task.question.calls] == ["asked", "held"]
        world.answer(task.id, "once")
        await world.reaches(task.id, "done")
    assert bench.begun == ["free", "asked", "held"]


@pytest.mark.anyio
async def test_a_read_that_hangs_times_out_as_a_result_and_the_others_are_unharmed(world):
    bench = Bench(world)
    kind = bench.kind(("look", "/granted/a", "hangs"), ("look", "/granted/b", "ends"), seconds=0.2)
    bench.end("ends")
    async with world.running(kind):
        hung, ended = (await world.reaches(world.add(kind), "done")).answer.split("|")
    assert "took longer" in hung and ended == "ends"


def test_a_round_may_write_a_file_then_move_it_and_read_it_where_it_went(deskhand, model):
    model.script(
        calls(
            call("write_file", path="a.txt", content="one"),
            call("read_file", path="none.txt"),
            call("write_file", path="a.txt", content="two"),
            call("move_file", path="a.txt", to="done/"),
            call("read_file", path="done/a.txt"),
        )
    )
    assert deskhand.ask(folder=str(deskhand.files)).state == "done"
    assert "none.txt" in model.results[1] and model.results[-1] == "two"
