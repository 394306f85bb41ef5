import gc
import re
from itertools import count

import pytest

from app.documents import reader
from app.protocol.conversations import Ask, GetTranscript
from app.protocol.tasks import AddMessage, ListTasks
from tests.support.crew import Crew, draft
from tests.support.model import Reply, call, calls
from tests.support.team import Team
from tests.support.waiting import until


def endless(model):
    numbers = count()
    model.otherwise = lambda _: call("write_file", path="n.txt", content=str(next(numbers)))


def test_after_a_hundred_rounds_the_person_is_asked(deskhand, model):
    endless(model)
    task = deskhand.ask(folder=str(deskhand.files))
    assert task.question.kind == "limit" and "100 rounds" in task.question.reason
    assert len(model.requests) == 100


def test_each_yes_gives_as_many_rounds_again_and_no_ends_the_task(deskhand, model):
    deskhand.configure("[limits]\ntask_rounds = 2", model)
    endless(model)
    task = deskhand.ask(folder=str(deskhand.files))
    deskhand.kill_daemon()
    task = deskhand.answer(task, "once")
    assert len(model.requests) == 4
    task = deskhand.answer(task, "no")
    assert task.state == "cancelled" and "4 rounds" in task.error and "Create n.txt" in task.error
    assert len(model.requests) == 4


def test_time_has_a_limit_too(deskhand, model):
    deskhand.configure("[limits]\ntask_seconds = 0.3", model)
    model.script(call("run_command", command="sleep 0.4"))
    task = deskhand.ask(folder=str(deskhand.files), allow=["run_command"])
    while task.state == "waiting" and not model.requests:  # a slow machine may use it up before the first round
        task = deskhand.answer(task, "once")
    assert task.question.kind == "limit" and len(model.requests) == 1
    assert deskhand.answer(task, "once").answer == "Done."


@pytest.mark.peer_fault(4)
def test_nothing_calls_the_model_without_a_task(deskhand, model):
    for when in ("every day at 3", "when a file lands"):
        deskhand.run("schedule", "add", "Look", "--when", when, "--folder", deskhand.files, "--no-trial")
    deskhand.kill_daemon()
    assert deskhand.ask().state == "done"
    assert len(model.requests) == len(deskhand.call(ListTasks())) == 1


def test_a_message_that_is_added_during_the_answer_is_answered_too(deskhand, model):
    first = model.held("In euros it is 5.")
    model.script("In dollars it is 6.")
    task = deskhand.call(Ask(text="How much?"))
    until(lambda: model.requests)
    deskhand.run("task", "tell", task.id, "In dollars, please.")
    first.hold.set()
    assert deskhand.wait(task).answer == "In dollars it is 6."
    assert [each["role"] for each in model.requests[1]["messages"]] == ["system", "user", "assistant", "user"]
    assert "no more messages" in deskhand.run("task", "tell", task.id, "Late", status=1).stderr


def test_calls_that_the_model_made_before_it_saw_the_message_do_not_run(deskhand, model):
    first = model.held()
    first.calls = call("trash_file", path="a.txt").calls
    file = deskhand.file("a.txt", "keep")
    task = deskhand.call(Ask(text="Delete a.txt", folder=str(deskhand.files)))
    until(lambda: model.requests)
    deskhand.call(AddMessage(id=task.id, text="No, keep it!"))
    first.hold.set()
    assert deskhand.wait(task).state == "done" and file.exists()
    assert model.requests[1]["messages"][-1]["content"] == "No, keep it!" and "did not run" in model.results[0]


def test_a_message_that_is_added_at_a_card_survives_a_kill_and_splits_no_call_from_its_result(deskhand, model):
    model.script(Reply(calls=call("read_file", path=str(deskhand.file("a.txt", "alpha"))).calls))
    task = deskhand.ask("Read it")
    deskhand.call(AddMessage(id=task.id, text="And be brief."))
    deskhand.kill_daemon()
    assert deskhand.answer(task, "once").state == "done"
    assert [each["content"] for each in model.requests[1]["messages"][-2:]] == ["alpha", "And be brief."]
    assert len(deskhand.call(GetTranscript(id=task.conversation)).entries) == 5


def test_a_message_also_stops_the_calls_of_a_round_that_have_not_begun(deskhand, model):
    file = deskhand.file("a.txt", "keep")
    wait = call("run_command", command="touch begun; while [ ! -e go ]; do sleep 0.05; done")
    model.script(calls(wait, call("trash_file", path="a.txt")))
    task = deskhand.call(Ask(text="Tidy", folder=str(deskhand.files), allow=["run_command"]))
    until((deskhand.files / "begun").exists)
    deskhand.call(AddMessage(id=task.id, text="Keep a.txt!"))
    deskhand.file("go", "")
    assert deskhand.wait(task).state == "done" and file.exists()


def test_the_rounds_of_a_team_count_together(deskhand, model):
    deskhand.configure("[limits]\ntask_rounds = 3", model)
    Crew(model, [draft(["A"], ["B", 1], ["C", 2], ["D", 3], ["E", 4], ["F", 5])])
    task = deskhand.ask(mode="team")
    assert task.question.kind == "limit" and len(model.requests) == 3
    task = deskhand.answer(deskhand.answer(task, "once"), "no")
    assert task.state == "failed" and "6 rounds" in task.error and len(model.requests) == 6


def hasty():
    reader.IDLE_SECONDS = 0.1


async def texts_held(ground, word):
    gc.collect()
    found = (each for holder in gc.get_objects() for each in gc.get_referents(holder))
    found = (each for it in found for each in (it, *(gc.get_referents(it) if isinstance(it, dict | tuple) else ())))
    return {each for each in found if isinstance(each, str) and word in each and each != word}


@pytest.mark.peer_fault(13)
def test_what_is_over_stays_on_disk_alone_and_its_worker_goes(deskhand, model):
    team = Team(deskhand, model)
    deskhand.start(hasty)
    for number in range(6):
        model.script(call("list_files"), f"Walrus answer {number}")
        letter = deskhand.file("letter.txt", f"Walrus letter {number}")
        assert deskhand.ask(f"Walrus question {number}", files=[letter], folder=str(deskhand.files)).state == "done"
    until(lambda: not deskhand.daemon.children())
    assert not [each for each in team.tracker.inside(texts_held, "Walrus") if not re.search(r"Walrus \w+ 5", each)]
    assert b"Walrus letter 0" in deskhand.stored_bytes()
