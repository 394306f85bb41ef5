import json
import os
import pty
import select
import signal
import subprocess
from contextlib import suppress

import pytest

from tests.support.meetings import ACTIONS, DECISIONS, LINES, Office
from tests.support.minutes import action, taking_minutes
from tests.support.ports import free_port
from tests.support.waiting import until

STEERING = "Let us \x1b[2J\x9b2J\u202eclear the old store room."


def transcript(deskhand, lines=LINES):
    return deskhand.file("Budget.txt", "".join(f"{speaker}: {said}\n" for speaker, said in lines))


def spawn(deskhand, *arguments, **streams):
    command = [deskhand.command, *map(str, arguments)]
    return subprocess.Popen(command, env=deskhand.environment, stdout=subprocess.PIPE, text=True, **streams)


def test_minutes_are_one_json_value_and_ctrl_c_stops_them(deskhand, model):
    model.otherwise, file = taking_minutes(DECISIONS, ACTIONS), transcript(deskhand)
    done = deskhand.run("meeting", "minutes", file, "--date", "2026-12-01", "--zone", "Asia/Shanghai", "--json")
    minutes = json.loads(done.stdout)
    assert [(it["text"], it["quote"]) for it in minutes["decisions"]] == [("Freeze hiring until March", LINES[0][1])]
    assert [(it["owner"], it["due"]) for it in minutes["actions"]][:2] == [("Mei Chen", "2026-12-02"), ("Li Wei", None)]
    assert done.stderr and "Mei Chen · due Wed 2026-12-02" in deskhand.run("meeting", "show", minutes["task"]).stdout

    failed = deskhand.json("meeting", "minutes", "gone.vtt", status=1)
    assert (failed["decisions"], failed["actions"]) == ([], []) and "gone.vtt" in failed["error"]
    assert "YYYY-MM-DD" in deskhand.run("meeting", "minutes", file, "--date", "1/12/2026", status=2).stderr

    model.held()
    asked = len(model.requests)
    with spawn(deskhand, "meeting", "minutes", file, preexec_fn=lambda: signal.signal(2, signal.SIG_DFL)) as command:
        until(lambda: len(model.requests) > asked)
        command.send_signal(signal.SIGINT)
    assert command.returncode == 130 and deskhand.json("task", "list")[0]["state"] == "cancelled"


@pytest.fixture
def office(with_keyring, model):
    with Office(with_keyring, model, "tracker") as office:
        office.tracker.people.append({"id": 9, "display": "Li Wei", "mail": "wei@example.com"})
        model.otherwise = taking_minutes(
            DECISIONS, [*ACTIONS, action("Clear \x9b2Jthe room", "clear the old store room")]
        )
        yield office


def issues(office):
    found = [(it["summary"], it["fields"].get("who"), it["fields"].get("due")) for it in office.tracker.issues]
    office.tracker.issues.clear()
    return found


def test_the_card_is_edited_by_options_as_a_file_and_at_its_prompt(office):
    deskhand = office.deskhand
    file = transcript(deskhand, [*LINES, ("Tom Baker", STEERING)])
    waiting = deskhand.run("meeting", "follow-up", file, "--json", status=3)
    task, listed = json.loads(waiting.stdout)["task"], deskhand.run("approval", "list").stdout
    for shown in (listed, waiting.stderr):
        assert "Which Li Wei? [1] Li Wei (li@example.com), [2] Li Wei (wei@example.com)" in shown
        assert f"“{LINES[1][1]}”" in shown and "Tasks: Issues" in shown and "Minutes Budget.docx" in shown
    assert not {*"\x1b\x9b\u202e"} & {*listed, *waiting.stdout, *waiting.stderr}

    assert "It has: d1, 1, 2, 3, 4" in deskhand.run("approval", "approve", task, "--drop", "7", status=1).stderr
    office.tracker.faults = [None, "refused"]
    edits = ["--date=2026-12-01", "--pick=2=2", "--drop=3,4", "--add=Order chairs", "--owner=5=mei chen"]
    deskhand.run("approval", "approve", task, *edits, "--due=5=2026-12-24", "--text=d1=No hiring")
    ended = deskhand.run("meeting", "review", task, status=1)
    assert "d1. No hiring" in ended.stdout and "Task NOT created" in ended.stdout and "to paste" in ended.stdout
    assert f"deskhand meeting retry {task}" in ended.stderr
    assert "done but for 1 of 3 tasks" in deskhand.run("meeting", "list").stdout
    assert {it["task"]["state"] for it in deskhand.json("meeting", "retry", task)["outcome"]["actions"]} == {"made"}
    assert issues(office) == [
        ("Update the Q3 budget", ["7"], "2026-12-02"),
        ("Order chairs", ["7"], "2026-12-24"),
        ("Call the supplier", ["9"], None),
    ]

    repeated = deskhand.run("meeting", "follow-up", file)
    assert "already" in repeated.stderr and "Task created for Li Wei (wei@example.com)" in repeated.stdout
    export = deskhand.file("Export.txt", f"{file.read_text()}\n")
    repeat = deskhand.json("meeting", "follow-up", export)
    assert repeat["earlier"] == task and "a repeat" in deskhand.run("meeting", "list").stdout
    waiting = deskhand.json("meeting", "again", repeat["task"], status=3)
    card = waiting["question"]["review"]
    assert card["tasks_to"] is None and "has its tasks from another" in card["notes"][-1]
    card["tasks_to"] = "issues"
    card["held"], card["actions"] = "2026-12-03", card["actions"][:1]
    edited = deskhand.file("card.json", json.dumps(waiting).encode("utf-16"))  # as PowerShell saves it
    deskhand.run("approval", "approve", waiting["task"], "--review", edited)
    deskhand.run("task", "wait", waiting["task"])
    assert issues(office) == [("Update the Q3 budget", ["7"], "2026-12-04")]

    ours, theirs = pty.openpty()
    typed = ["drop 1 4", "due 2 Friday", "owner 3 Wei", "tasks-to Jira", "y", "3", "1", "y", "3"]
    os.write(ours, "".join(f"{line}\n" for line in typed).encode())
    with spawn(
        deskhand, "meeting", "follow-up", file, "--again", "--tasks-to=issues", stdin=theirs, stderr=theirs
    ) as command:
        os.close(theirs)
        shown = b""
        with suppress(OSError):  # once the command has ended
            while select.select([ours], [], [], 30)[0]:
                shown += os.read(ours, 1000)
        os.close(ours)
        assert "Task created" in command.stdout.read(), shown.decode()
    assert all(each in shown for each in (b"is no date", b"names no place", b"Pick a number from 1 to 2"))
    assert b"2J" in shown and b"\x1b[2J" not in shown and "\x9b".encode() not in shown
    assert issues(office) == [("Call the supplier", ["8"], None), ("Book the room", ["9"], None)]


def test_polling_and_the_webhook_are_switched(with_keyring, model):
    with Office(with_keyring, model, "meeting") as office:
        sitting = office.hold()
        code = f"{sitting.code[:3]}-{sitting.code[3:]}"
        waiting = with_keyring.json("meeting", "follow-up", "--meeting", code, status=3)
        assert waiting["question"]["review"]["title"] == "Budget"
        assert "Polling is on" in with_keyring.run("meeting", "watch", "on").stdout
        assert with_keyring.json("meeting", "watch", "now")["looked"]
        secrets = f"{'t' * 25}\n{'k' * 43}\n"
        on = with_keyring.json("meeting", "webhook", "on", "--address", free_port(), input=secrets)
        assert on["has_token"] and "127.0.0.1" in on["listens"]
        assert "The webhook is off." in with_keyring.run("meeting", "webhook", "off").stdout
