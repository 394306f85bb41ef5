import asyncio
from datetime import timedelta

import pytest

from app.agent.journal import Kind, Origin
from app.base.problem import Problem
from app.protocol.grants import Grant
from app.protocol.messages import Marks
from app.protocol.tasks import Question
from app.protocol.wire import Data

pytestmark = pytest.mark.anyio


async def test_a_waiting_task_holds_no_slot_and_replays_its_steps_by_name(world):
    done = []

    async def work(run, _):
        async def step(name):
            done.append(name)
            return name

        names = ["b", "a"] if done else ["a", "b"]
        values = {name: await run.step(name, str, lambda name=name: step(name)) for name in names}
        answer = run.ask("sure", Question(kind="approval", reason="Sure?", choices=["once", "no"]))
        return f"{values['a']}{values['b']} {answer.choice}"

    async def quick(run, _):
        return "quick"

    asking, other = Kind("asking", 1, Data, work), Kind("quick", 1, Data, quick)
    async with world.running(asking, other):
        first, second = world.add(asking), world.add(other)
        await world.reaches(second, "done")
        world.answer((await world.reaches(first, "waiting")).question.id, "no")
        assert (await world.reaches(first, "done")).answer == "ab no"
    assert done == ["a", "b"]


async def test_a_task_is_queued_while_it_waits_for_a_time_or_a_child(world):
    async def child_work(run, _):
        run.sleep("pause", 3600)
        run.mark(Marks(outside_text=True))
        return f"child local_only={run.marks.local_only}"

    async def parent_work(run, _):
        answer = run.join(run.start_child("child", child, Data(), "Child")).answer
        return f"{answer}, parent outside_text={run.marks.outside_text}"

    child, parent = Kind("child", 1, Data, child_work), Kind("parent", 1, Data, parent_work)
    async with world.running(child, parent):
        id = world.add(parent, local_only=True)
        await world.until(lambda: world.database.one("SELECT 1 FROM tasks WHERE wake_at IS NOT NULL"))
        assert [task.state for task in world.journal.select("TRUE")] == ["queued", "queued"]
        world.now += timedelta(hours=1)
        world.runner.wake()
        assert (await world.reaches(id, "done")).answer == "child local_only=True, parent outside_text=True"


async def test_agents_go_after_the_other_unasked_runs_and_their_children_leave_the_persons_slot_free(world):
    began, over = [], asyncio.Event()

    async def work(run, _):
        began.append(world.journal.get(run.id).title)
        await over.wait()
        return ""

    kind = Kind("held", 1, Data, work)
    origins = {"agent": Origin(key="a", staff="ada"), "its child": Origin(staff="ada"), "meeting": Origin(key="m")}
    ids = [world.journal.add(kind, Data(), title, Marks(), origin=origin) for title, origin in origins.items()]
    async with world.running(kind, slots=2):
        await world.until(lambda: began)
        await world.reaches(world.add(kind), "running")
        over.set()
        await world.reaches(ids[1], "done")
    assert began == ["meeting", "Test", "agent", "its child"]


async def cut_off_in_sending(world):
    world.grants.add(Grant(allows="send", target="team", source="approved always"))
    world.after_sending = asyncio.Event().wait
    async with world.running(world.sender()):
        id = world.add(world.sender())
        await world.until(lambda: world.sent)
    world.after_sending = None
    return id


@pytest.mark.parametrize(("choice", "sends", "outcome"), [("once", 2, "allowed"), ("no", 1, "unknown")])
@pytest.mark.peer_fault(17)
async def test_no_standing_approval_settles_a_cut_off_effect(world, choice, sends, outcome):
    id = await cut_off_in_sending(world)
    async with world.running(world.sender()):
        question = (await world.reaches(id, "waiting")).question
        assert (question.kind, question.tool, world.sent) == ("unknown", "send", ["team"])
        world.answer(question.id, choice)
        assert (await world.reaches(id, "done")).answer == outcome
    assert len(world.sent) == sends and await world.outcomes() == ["unknown", outcome]


async def test_an_effect_that_times_out_or_is_stopped_has_an_unknown_outcome(world):
    async def time_out():
        raise TimeoutError

    world.grants.add(Grant(allows="send", source="--allow"))
    async with world.running(world.sender()):
        world.after_sending = time_out
        assert (await world.reaches(world.add(world.sender()), "waiting")).question.kind == "unknown"
        world.after_sending = asyncio.Event().wait
        world.now += timedelta(minutes=6)
        id = world.add(world.sender())
        await world.until(lambda: len(world.sent) == 2)
        stopped = await world.runner.cancel(id)
    assert stopped.state == "cancelled" and "may or may not" in stopped.error
    assert await world.outcomes() == ["unknown", "unknown"]


@pytest.mark.parametrize("changed", [{"version": 2}, {"to": "everyone"}])
async def test_a_task_that_no_longer_matches_its_record_fails_and_lists_what_it_did(world, changed):
    id = await cut_off_in_sending(world)
    async with world.running(world.sender(**changed)):
        assert "Send to team" in (await world.reaches(id, "failed")).error
    assert world.sent == ["team"]


async def test_local_only_blocks_a_send_whatever_is_approved(world):
    world.grants.add(Grant(allows="send", target="team", source="approved always"))
    async with world.running(world.sender()):
        assert (await world.reaches(world.add(world.sender(), local_only=True), "done")).answer == "denied"
    assert not world.sent


async def test_another_owner_sees_and_runs_nothing_of_the_first(world):
    id = await cut_off_in_sending(world)
    conversation = world.conversations.add("Private")
    world.owner = "second"
    async with world.running(world.sender()):
        await world.reaches(world.add(world.sender()), "waiting")
    assert world.sent == ["team"] and not world.grants.listed() and not world.conversations.search("", 10)
    for find, name in ((world.journal.get, id), (world.conversations.get, conversation)):
        with pytest.raises(Problem):
            find(name)
    world.owner = "first"
    assert world.journal.get(id).state == "queued"
