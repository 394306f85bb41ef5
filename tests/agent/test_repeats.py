"""Nothing happens twice by itself."""

import asyncio
import json
from datetime import timedelta

import pytest

from app.agent.calls import Call
from app.agent.journal import Kind
from app.agent.tools import Action, Check, Result, Tool
from app.protocol.grants import Grant
from app.protocol.tasks import Effect, Target
from app.protocol.wire import Data

pytestmark = pytest.mark.anyio


def calling(world, *calls):
    async def work(run, _):
        steps = [Call(f"step{at}", tool, json.dumps(arguments), "test") for at, (tool, arguments) in enumerate(calls)]
        return " ".join([(await world.gate.call(run, step)).outcome for step in steps])

    return Kind("calling", 1, Data, work)


@pytest.fixture(autouse=True)
def always(world):
    world.grants.add(Grant(allows="send", target="team", source="approved always"))


async def test_a_repeat_within_a_task_gives_the_recorded_result_whatever_its_timestamp(world):
    async def post(scope, text: str, timestamp: str):
        """Post a message."""

        async def run():
            world.sent.append(text)
            return Result(text="Posted.")

        return Action("Post", [Target(kind="destination", name="wall")], run, key=text)

    world.gate.add(Tool(Effect.SEND, post))
    world.grants.add(Grant(allows="post", target="wall", source="approved always"))
    kind = calling(world, *(("post", {"text": text, "timestamp": str(at)}) for at, text in enumerate("AAB")))
    async with world.running(kind):
        assert (await world.reaches(world.add(kind), "done")).answer == "allowed allowed allowed"
    assert world.sent == ["A", "B"]


@pytest.mark.parametrize(("choice", "sends"), [("once", 2), ("no", 1)])
async def test_the_same_send_from_another_task_asks_again_and_the_answer_outlasts_the_five_minutes(
    world, choice, sends
):
    async with world.running(world.sender()):
        await world.reaches(world.add(world.sender()), "done")
        world.now += timedelta(minutes=4)
        second = await world.reaches(world.add(world.sender()), "waiting")
        assert "again?" in second.question.reason and second.question.choices == ["once", "no"]
        world.now += timedelta(hours=1)
        world.answer(second.id, choice)
        await world.reaches(second.id, "done")
    assert len(world.sent) == sends


async def test_after_five_minutes_the_same_send_is_a_new_one(world):
    async with world.running(world.sender()):
        await world.reaches(world.add(world.sender()), "done")
        world.now += timedelta(minutes=5)
        await world.reaches(world.add(world.sender()), "done")
    assert world.sent == ["team", "team"]


async def test_of_two_tasks_that_send_the_same_at_once_one_asks(world):
    world.after_sending = lambda: asyncio.sleep(0.05)
    async with world.running(world.sender(), slots=2):
        first, second = world.add(world.sender()), world.add(world.sender())
        await world.reaches(first, "done")
        await world.reaches(second, "waiting")
    assert world.sent == ["team"]


async def test_an_approval_given_before_another_task_sent_the_same_does_not_cover_the_repeat(world):
    kind = world.sender("boss")
    async with world.running(kind):
        ids = [(await world.reaches(world.add(kind), "waiting")).id for _ in range(2)]
        world.answer(ids[0], "once")
        await world.reaches(ids[0], "done")
        world.answer(ids[1], "once")
        assert "again?" in (await world.reaches(ids[1], "waiting")).question.reason
    assert world.sent == ["boss"]


@pytest.mark.peer_fault(17)
async def test_a_model_that_tries_an_unknown_send_again_is_asked_about_whatever_is_approved(world):
    async def break_off():
        raise TimeoutError

    kind = calling(world, ("send", {"to": "team"}), ("send", {"to": "team"}))
    world.after_sending = break_off
    async with world.running(kind):
        id = (await world.reaches(world.add(kind), "waiting")).id
        world.now += timedelta(days=1)
        world.answer(id, "no")
        assert "may have happened" in (await world.reaches(id, "waiting")).question.reason
    assert world.sent == ["team"]


@pytest.mark.parametrize(("happened", "sends", "state"), [(True, 1, "done"), (False, 2, "done"), (None, 1, "waiting")])
async def test_a_cut_off_effect_is_checked_before_anyone_is_asked(world, happened, sends, state):
    async def check(scope, arguments):
        return Check(happened, f"Looked for the message to {arguments['to']}.")

    world.gate.add(Tool(Effect.SEND, world.send, check))
    world.after_sending = asyncio.Event().wait
    async with world.running(world.sender()):
        id = world.add(world.sender())
        await world.until(lambda: world.sent)
    world.after_sending = None
    async with world.running(world.sender()):
        task = await world.reaches(id, state)
    assert len(world.sent) == sends
    assert task.answer == "allowed" or "Looked for the message to team." in task.question.calls[0].preview


@pytest.mark.peer_fault(16)
async def test_five_crashes_in_a_row_at_one_step_fail_the_task_and_progress_resets_the_count(world):
    starts = []

    async def work(run, _):
        starts.append(len(starts))
        if len(starts) > 3:
            run.value("progress", str)
        await asyncio.Event().wait()

    kind = Kind("crashing", 1, Data, work)
    id = None
    for life in range(1, 9):
        async with world.running(kind):
            id = id or world.add(kind)
            await world.until(lambda life=life: len(starts) == life)
        world.database.run("UPDATE tasks SET state = 'running'")  # as a kill leaves it
    async with world.running(kind):
        assert "5 times in a row" in (await world.reaches(id, "failed")).error
    assert len(starts) == 8
