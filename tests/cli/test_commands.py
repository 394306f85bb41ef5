import json
import os
import pty
import signal
import subprocess

import pytest

from tests.support.model import Reply, call
from tests.support.pdf import OFFICE_MOVE
from tests.support.waiting import until


def spawn(deskhand, *arguments, **streams):
    streams = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, **streams}
    return subprocess.Popen([deskhand.command, *map(str, arguments)], env=deskhand.environment, text=True, **streams)


def test_without_a_display_it_says_so_and_the_commands_work(deskhand):
    assert "no display" in deskhand.run().stdout
    assert deskhand.run("ask", "Hello").stdout == "Done.\n"
    assert "no display" in deskhand.run("capture", "--print", status=1).stderr
    lacks = {each["topic"]: each["fix"] for each in deskhand.json("doctor") if not each["ok"]}
    assert {"display", "keyring"} <= lacks.keys() and all(lacks.values())


def test_json_is_one_value_and_progress_goes_to_standard_error(deskhand):
    deskhand.file("move.pdf", OFFICE_MOVE)
    done = deskhand.run("--json", "summarize", "move.pdf")
    result = json.loads(done.stdout)
    assert (result["state"], result["error"]) == ("done", None) and "Summarising move.pdf" in done.stderr
    assert deskhand.json("task", "wait", result["task"]) == result
    assert [task["id"] for task in deskhand.json("task", "list")] == [result["task"]]
    assert "Read move.pdf" in deskhand.run("task", "show", result["task"]).stdout
    assert "[page 2]\nBudget" in deskhand.run("extract", "move.pdf").stdout


@pytest.mark.parametrize("arguments", [["nonsense"], ["ask"], ["task"], ["capture", "--region", "1,2"]])
def test_wrong_usage_is_status_2(deskhand, arguments):
    assert "usage" in deskhand.run(*arguments, status=2).stderr


def test_a_failure_is_status_1_with_the_same_json(deskhand, model):
    model.script(Reply("overloaded", status=400))
    for options, words in (
        ([], "overloaded"),
        (["--model", "other"], "no model other"),
        (["--folder", "gone"], "not a folder"),
    ):
        result = deskhand.json("ask", "Hello", *options, status=1)
        assert {"task", "answer"} <= result.keys() and result["state"] == "failed" and words in result["error"]
    assert "not valid Unicode" in deskhand.run("ask", os.fsdecode(b"caf\xe9"), status=1).stderr


def test_a_mistake_in_the_settings_is_named_and_mending_it_needs_no_restart(deskhand, model):
    deskhand.configure("[limits]\ntasks_at_onse = 1", model)
    assert "limits.tasks_at_onse" in deskhand.run("start", status=1).stderr
    assert "limits.tasks_at_onse" in deskhand.run("ask", "Hello", status=1).stderr
    deskhand.configure(model=model)
    assert deskhand.json("ask", "Hello")["answer"] == "Done."


@pytest.mark.parametrize(("verb", "written"), [("approve", True), ("deny", False)])
def test_without_a_terminal_a_question_is_status_3_and_can_be_answered_later(deskhand, model, verb, written):
    model.script(call("write_file", path=str(deskhand.files / "a.txt"), content="x"))
    result = deskhand.json("ask", "Write", status=3)
    (question,) = deskhand.json("approval", "list")
    assert (result["state"], question["task"], question["tool"]) == ("waiting", result["task"], "write_file")
    assert "outside the folders" in question["reason"]
    deskhand.run("approval", verb, question["id"])
    assert deskhand.json("task", "wait", result["task"])["state"] == "done"
    assert (deskhand.files / "a.txt").exists() == written
    assert "answered already" in deskhand.run("approval", verb, question["id"], status=1).stderr


def test_a_terminal_is_asked_and_outside_text_cannot_steer_it(deskhand, model):
    model.script(call("write_file", path=str(deskhand.files / "a.txt"), content="\x1b[2Jx"))
    ours, theirs = pty.openpty()
    with spawn(deskhand, "ask", "Write", stdin=theirs, stderr=theirs) as command:
        shown = b""
        while b"Allow?" not in shown:
            shown += os.read(ours, 1000)
        os.write(ours, b"o\n")
        assert command.stdout.read() == "Done.\n"
    assert b"\x1b[2J" not in shown and (deskhand.files / "a.txt").exists()


def test_allow_approves_a_tool_for_one_task(deskhand, model):
    write = call("write_file", path=str(deskhand.files / "a.txt"), content="x")
    model.script(write, "Done.", write)
    deskhand.run("ask", "Write", "--allow", "write_file")
    deskhand.run("ask", "Write", status=3)


def test_a_command_that_waits_outlasts_a_crash_and_ctrl_c_stops_its_task(deskhand, model):
    model.held()
    with spawn(deskhand, "ask", "Hello") as command:
        until(lambda: model.requests)
        deskhand.kill_daemon()
        assert command.stdout.read() == "Done.\n"
    model.held()
    with spawn(deskhand, "ask", "Hello", preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)) as command:
        until(lambda: len(model.requests) == 3)
        command.send_signal(signal.SIGINT)
    assert deskhand.json("task", "list")[0]["state"] == "cancelled"


def test_a_detached_task_goes_on_after_stop_and_start(deskhand, model):
    model.held()
    task = deskhand.json("ask", "Hello", "--detach")["task"]
    until(lambda: model.requests)
    deskhand.run("stop")
    assert deskhand.json("task", "wait", task)["answer"] == "Done."


def test_tools_grants_and_conversations_are_managed_from_the_command_line(deskhand):
    effects = {tool["name"]: tool["effect"] for tool in deskhand.json("tool", "list")}
    assert (effects["read_file"], effects["write_file"], effects["screenshot"]) == ("read", "write", "read")
    grant = deskhand.json("grant", "add", ".")
    assert str(deskhand.files) in deskhand.run("grant", "list").stdout
    deskhand.run("grant", "revoke", grant["id"])
    assert deskhand.json("grant", "list") == []
    conversation = deskhand.json("ask", "Hello")["conversation"]
    deskhand.run("conversation", "rename", conversation, "Greeting")
    assert deskhand.json("conversation", "show", conversation)["conversation"]["title"] == "Greeting"
    deskhand.run("conversation", "delete", conversation)
    assert deskhand.json("conversation", "list") == []
    assert [line["tool"] for line in deskhand.audit()] == ["grant_folder", "revoke_grant", "delete_conversation"]


def test_a_budget_is_shown_to_the_cent_and_an_unclear_amount_is_refused(deskhand):
    assert "12345.67 a month" in deskhand.run("budget", "USD", "--month", "12345.67").stdout
    assert "without commas" in deskhand.run("budget", "USD", "--month", "1,500", status=2).stderr
    deskhand.run("budget", "USD", "--month", "nan", status=2)
    assert deskhand.json("budget", "USD")["month"] == 12345.67
