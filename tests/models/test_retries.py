from datetime import UTC, datetime, timedelta

import pytest

from app.base import retry
from app.protocol.conversations import GetTranscript, Retry
from app.protocol.tasks import GetTask
from tests.support.model import Reply, call
from tests.support.waiting import until

BUSY = Reply(status=503, headers={"Retry-After": "0"})


@pytest.mark.parametrize(("failures", "seconds"), [(1, 0.5), (2, 1), (3, 2)])
def test_the_wait_doubles_with_jitter_up_to_a_limit_and_the_providers_comes_first(failures, seconds):
    waits = [retry.delay(failures, retry.Passing("")) / seconds for _ in range(500)]
    assert 0.8 <= min(waits) < 0.9 and 1.1 < max(waits) <= 1.2
    assert (retry.delay(20, retry.Passing("")), retry.delay(failures, retry.Passing("", 90))) == (30, 90)


@pytest.mark.peer_fault(17)
def test_there_are_three_attempts_and_no_unlisted_model_steps_in(deskhand, model):
    model.script(Reply(reset=True), BUSY, "Third time.", BUSY, BUSY, BUSY, Reply("No key", status=401))
    assert deskhand.ask().answer == "Third time."
    assert "try again later" in deskhand.ask().error and len(model.requests) == 6
    assert "Its key" in deskhand.ask().error and len(model.requests) == 7
    assert [each["calls"] for each in deskhand.json("usage")] == [1] and not deskhand.processes("builtin")


def test_a_long_wait_parks_the_task_across_a_restart(deskhand, model):
    model.script(Reply(status=429, headers={"Retry-After": "600"}), "Another task.", "At last.")
    id = deskhand.json("ask", "Please.", "--detach")["task"]
    task = until(lambda: (found := deskhand.call(GetTask(id=id))).wake_at and found)
    assert task.state == "queued" and task.wake_at > datetime.now(UTC) + timedelta(minutes=8)
    assert deskhand.ask().answer == "Another task."
    past = (datetime.now(UTC) - timedelta(seconds=1)).isoformat()
    deskhand.alter("UPDATE tasks SET wake_at = ? WHERE id = ?", past, id)
    deskhand.alter("UPDATE steps SET result = ? WHERE task = ? AND name LIKE '%/wait1'", past, id)
    assert deskhand.wait(task).answer == "At last."


def test_shown_text_is_never_replayed_but_stays_as_cut_until_the_person_retries(deskhand, office):
    first, second = office(first={}, second={})
    first.script(call("write_file", path="a.txt", content="x"), Reply("The total is", finish=None))
    task = deskhand.ask(folder=str(deskhand.files))
    last = deskhand.call(GetTranscript(id=task.conversation)).entries[-1].message
    assert (task.state, last.text, last.cut) == ("failed", "The total is", True)
    assert (len(first.requests), len(second.requests)) == (2, 0)
    assert deskhand.wait(deskhand.call(Retry(id=task.id))).answer == "second"
    assert "a.txt" in second.results[0] and [it["tool"] for it in deskhand.audit()].count("write_file") == 1


def test_a_long_wait_parks_the_task_also_when_no_other_model_can_step_in(deskhand, office):
    first, second = office(first={}, second={})
    first.otherwise, second.otherwise = Reply(status=429, headers={"Retry-After": "600"}), Reply(status=401)
    id = deskhand.json("ask", "Please.", "--detach")["task"]
    assert until(lambda: deskhand.call(GetTask(id=id)).wake_at) and len(second.requests) == 1
