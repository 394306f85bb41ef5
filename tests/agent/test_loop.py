import pytest

from app.protocol.conversations import Ask, GetTranscript
from app.protocol.tasks import CancelTask, GetTask, ListSteps
from app.protocol.views import Subscribe
from tests.support.model import Reply, call
from tests.support.waiting import until


def texts(deskhand, task):
    return [entry.message.text for entry in deskhand.call(GetTranscript(id=task.conversation)).entries]


@pytest.mark.peer_fault(21)
def test_a_plain_turn_is_one_small_request_that_streams(deskhand, model):
    model.script("Good morning to you, and welcome.")
    deskhand.call(Subscribe())
    task = deskhand.ask("Hello")
    written = []
    while (event := deskhand._client.event()).type != "task" or event.task.state != "done":
        written += [event.text] if event.type == "wrote" else []
    assert (task.state, task.answer) == ("done", "Good morning to you, and welcome.")
    assert len(written) > 1 and "".join(written) == task.answer
    assert len(model.requests) == 1 and model.sizes[0] < 6000


def test_steps_are_named_and_results_reach_the_model(deskhand, model):
    deskhand.file("a.txt", "alpha")
    deskhand.file("b.txt", "beta")
    model.script(Reply(calls=[("read_file", {"path": "a.txt"}), ("read_file", {"path": "b.txt"})]), "Both read.")
    task = deskhand.ask(folder=str(deskhand.files))
    assert model.results == ["alpha", "beta"]
    steps = [step.name for step in deskhand.call(ListSteps(id=task.id))]
    assert steps == ["changed", "need", "round1", "round1/call1", "round1/call2", "round2"]


@pytest.mark.parametrize(
    ("bad", "words"),
    [
        (("teleport", {}), "no such tool"),
        (("read_file", '{"path": '), "not a valid JSON"),
        (("read_file", {"file": "a.txt"}), "path: Field required"),
        (("read_file", {"path": "a\0b"}), "not a valid path"),
    ],
)
def test_a_bad_call_comes_back_as_a_result_and_is_on_record(deskhand, model, bad, words):
    model.script(Reply(calls=[bad]), "Sorry.")
    assert deskhand.ask().answer == "Sorry."
    assert words in model.results[0]
    assert [(line["tool"], line["outcome"]) for line in deskhand.audit()] == [(bad[0], "failed")]


@pytest.mark.peer_fault(16)
def test_a_killed_daemon_goes_on_without_paying_for_finished_steps_again(deskhand, model):
    model.script(call("write_file", path="out.txt", content="once"))
    model.held("Half an ans")
    task = deskhand.call(Ask(text="Write it", folder=str(deskhand.files)))
    until(lambda: len(model.requests) == 2)
    (deskhand.files / "out.txt").write_text("the person's edit")
    deskhand.kill_daemon()
    assert deskhand.wait(task).answer == "Done."
    assert len(model.requests) == 3
    assert (deskhand.files / "out.txt").read_text() == "the person's edit"
    assert len(deskhand.audit()) == 1


def test_stop_keeps_what_was_written_and_the_conversation_goes_on(deskhand, model):
    model.held("The first half")
    task = deskhand.call(Ask(text="Tell me"))
    until(lambda: deskhand.call(GetTask(id=task.id)).draft == "The first half")
    assert deskhand.call(CancelTask(id=task.id)).state == "cancelled"
    last = deskhand.call(GetTranscript(id=task.conversation)).entries[-1].message
    assert (last.text, last.cut) == ("The first half", True)
    assert deskhand.ask("Go on", conversation=task.conversation).state == "done"


@pytest.mark.peer_fault(7)
def test_a_turn_that_is_stopped_at_its_card_does_not_break_the_next(deskhand, model):
    model.script(call("read_file", path=str(deskhand.file("a.txt", "x"))))
    task = deskhand.ask()
    deskhand.call(CancelTask(id=task.id))
    assert deskhand.ask("Never mind", conversation=task.conversation).state == "done"
    assert [line["outcome"] for line in deskhand.audit()] == ["denied"]


def test_a_broken_stream_fails_the_task_and_its_text_stays(deskhand, model):
    model.script(Reply("The start of it", finish=None))
    task = deskhand.ask("Tell me")
    assert task.state == "failed" and "broke" in task.error
    assert texts(deskhand, task) == ["Tell me", "The start of it"]


def test_a_model_that_repeats_itself_is_stopped(deskhand, model):
    model.otherwise = call("list_files")
    task = deskhand.ask(folder=str(deskhand.files))
    assert task.state == "failed" and "same step" in task.error
    assert len(model.requests) == 3


def test_turns_of_one_conversation_run_in_order(deskhand, model):
    first = model.held("First answer")
    one = deskhand.call(Ask(text="One"))
    two = deskhand.call(Ask(text="Two", conversation=one.conversation))
    until(lambda: model.requests)
    assert deskhand.call(GetTask(id=two.id)).state == "queued"
    first.hold.set()
    deskhand.wait(two)
    assert "Two" not in model.shown(0) and "First answer" in model.shown(1)
    assert texts(deskhand, one) == ["One", "First answer", "Two", "Done."]


def test_marks_pass_to_everything_that_follows(deskhand, model):
    deskhand.configure(f'[models.here]\nbase_url = "{model.url}"\nmodel = "m"\nlocal = true\n', model)
    model.script("Hi.", call("read_file", path="a.txt"), "Read.")
    deskhand.file("a.txt", "outside words")
    task = deskhand.ask("Hello", local_only=True)
    deskhand.ask("Read", conversation=task.conversation, folder=str(deskhand.files))
    marks = [entry.message.marks for entry in deskhand.call(GetTranscript(id=task.conversation)).entries]
    assert [each.outside_text for each in marks] == [False, False, False, False, True, True]
    assert all(each.local_only for each in marks)
    deskhand.ask("And now?", conversation=task.conversation, model="office")
    assert [request["model"] for request in model.requests] == ["m"] * 4


def test_a_message_beyond_the_window_is_refused_and_not_cut(deskhand, model):
    deskhand.configure(model=model, window=4000)
    task = deskhand.ask("word " * 10_000)
    assert task.state == "failed" and "more than the model can take" in task.error
    assert not model.requests


def test_a_question_about_an_unreadable_file_is_not_left_to_the_models_guess(deskhand, model):
    task = deskhand.ask(files=[deskhand.file("report.pdf", b"")])
    assert task.state == "failed" and "empty" in task.error
    assert not model.requests
