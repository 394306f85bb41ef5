"""What is marked local only reaches no other model, by any way."""

import json

import pytest

from app.protocol.conversations import KeepLocal, Retry
from tests.support.crew import draft
from tests.support.model import Reply, call

SECRET = "The merger closes in May."


@pytest.fixture
def marked(deskhand, office):
    cloud, here = office(
        {"routing": {"order": ["cloud", "here"]}}, cloud={"provider": "freellmapi"}, here={"local": True}
    )
    deskhand.file("private/plan.txt", SECRET)
    deskhand.file("open.txt", "The merger is no topic here.")
    deskhand.run("grant", "add", deskhand.files)
    deskhand.run("local-only", "add", "private")
    yield cloud, here
    assert "closes in May" not in json.dumps(cloud.requests)


def test_a_marked_conversation_stays_here_through_failure_auto_and_a_named_model(deskhand, marked):
    cloud, here = marked
    task = deskhand.ask(SECRET, local_only=True)
    assert task.answer == "here"
    for model in (None, "auto", "cloud"):
        assert deskhand.ask("More.", conversation=task.conversation, model=model).answer == "here"
    assert deskhand.wait(deskhand.call(Retry(id=task.id, stronger=True))).answer == "here"
    here.otherwise = Reply(status=401)
    assert deskhand.ask("More.", conversation=task.conversation).state == "failed" and not cloud.requests


def test_a_loopback_address_is_not_local(deskhand, model):
    assert "no listed model runs on this computer" in deskhand.ask(local_only=True).error and not model.requests


def test_reading_or_attaching_a_marked_file_hands_over_to_the_local_model(deskhand, marked):
    cloud, here = marked
    cloud.script(call("read_file", path="private/plan.txt"))
    task = deskhand.ask(folder=str(deskhand.files))
    assert (task.answer, task.local_only) == ("here", True) and SECRET in here.results[0]
    (deskhand.files / "link.txt").symlink_to("private/plan.txt")
    for name in ("private/plan.txt", "link.txt"):
        assert "here" in deskhand.summarize(deskhand.files / name).answer
    assert len(cloud.requests) == 1


def test_searches_lists_and_commands_do_not_come_upon_it(deskhand, marked):
    cloud, _ = marked
    cloud.script(call("search_files", query="merger"), call("list_files"), call("run_command", command="cat */*"))
    deskhand.ask(folder=str(deskhand.files), allow=["run_command"])
    assert "no topic" in json.dumps(cloud.requests) and "plan.txt" not in json.dumps(cloud.requests)


def test_what_derives_from_it_is_local_only_too_until_the_person_releases_it(deskhand, marked):
    _, here = marked
    here.script(call("write_file", path="notes.txt", content="Soon."), call("move_file", path="notes.txt", to="n.txt"))
    deskhand.ask(files=[deskhand.files / "private/plan.txt"], folder=str(deskhand.files))
    assert deskhand.ask(files=[deskhand.files / "n.txt"]).answer == "here"
    assert [each["derived"] for each in deskhand.json("local-only", "list")] == [False, True]
    deskhand.run("local-only", "remove", "n.txt")
    assert deskhand.ask(files=[deskhand.files / "n.txt"]).answer == "cloud"


def test_the_workers_of_a_plan_and_the_classifier_keep_to_it(deskhand, office):
    routing = {"default": "auto", "classifier": "cloud"}
    cloud, here = office({"routing": routing}, cloud={"level": "strong"}, here={"local": True, "level": "light"})
    here.script(draft(["Think."]))
    task = deskhand.ask("Book a room", mode="plan", local_only=True)
    assert deskhand.answer(task, "once").state == "done" and not cloud.requests


def test_marking_a_folder_catches_a_conversation_that_has_run_a_command_above_it(deskhand, office):
    cloud, here = office({"routing": {"order": ["cloud", "here"]}}, cloud={}, here={"local": True})
    deskhand.file("private/plan.txt", SECRET)
    here.script(call("run_command", command="cat private/plan.txt"))
    task = deskhand.ask(model="here", folder=str(deskhand.files), allow=["run_command"])
    deskhand.run("local-only", "add", "private")
    assert deskhand.ask(conversation=task.conversation).answer == "here" and not cloud.requests


def test_a_task_at_work_moves_to_the_local_model_at_once(deskhand, marked):
    cloud, _ = marked
    cloud.script(call("read_clipboard"))
    task = deskhand.ask()
    deskhand.call(KeepLocal(id=task.conversation))
    assert deskhand.answer(task, "no").answer == "here"
