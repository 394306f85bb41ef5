"""A server that hangs, dies or floods affects only its own calls, and none outlives its use."""

import gzip
import json
import sys

import psutil
import pytest

from app.protocol.connectors import SetSecrets
from app.protocol.conversations import Ask
from app.protocol.tasks import CancelTask
from tests.support.model import call
from tests.support.plain_server import tool
from tests.support.waiting import until

KEY = "plain0words0as0a0key"


def gone(pid):
    try:
        return psutil.Process(int(pid)).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.peer_fault(19)
def test_a_program_starts_on_demand_with_its_secret_alone_and_stops_when_idle(deskhand, model, program, use):
    limits = "[limits]\nconnector_idle_seconds = 1\n"
    deskhand.configure(program.settings() + 'secrets = ["API_KEY"]\nenv = { REGION = "north" }\n' + limits, model)
    assert deskhand.ask("Hello").state == "done" and not program.heard()
    task = use("local__about")
    assert task.question.lack.secrets == ["API_KEY"] and not program.heard()
    deskhand.run("connector", "token", "local", input=f"{KEY}\n")
    deskhand.answer(deskhand.wait(task), "once")
    about = json.loads(model.results[0])
    assert about["environment"]["API_KEY"] == "***" and about["environment"]["REGION"] == "north"
    assert not {"DESKHAND_HOME", "DBUS_SESSION_BUS_ADDRESS"} & about["environment"].keys()
    assert not any("***" in each for each in about["arguments"])
    until(lambda: gone(about["pid"]) and not deskhand.daemon.children())
    heard = len(program.heard())
    model.script(call("find_tools", query="spawn"))
    assert deskhand.ask().state == "done" and "local__spawn" in model.results[0] and len(program.heard()) == heard

    task = use("local__die")
    assert task.question.kind == "unknown" and "Lost the database, with the key ***" in task.question.calls[0].preview
    assert KEY.encode() not in deskhand.stored_bytes() and KEY not in str(model.requests)


@pytest.mark.peer_fault(19)
def test_a_program_and_its_children_die_with_the_daemon(deskhand, model, program, use):
    deskhand.configure(program.settings("local", "exit-at-discover"), model)
    use("local__spawn")
    deskhand.kill_daemon()
    until(lambda: gone(model.results[0]) and all(gone(pid) for pid, _ in program.heard()))


def test_a_program_that_hangs_holds_up_no_other_and_is_replaced(deskhand, model, program, serve, use):
    notes = serve(tool("add"))
    deskhand.configure(program.settings() + notes.settings("notes") + "[limits]\ncall_seconds = 9\n", model)
    model.script(call("local__hang"))
    hanging = deskhand.call(Ask(text="Hang", allow=["local__hang"]))
    until(lambda: any(method == "tools/call" for _, method in program.heard()))
    assert use("notes__add").state == "done" and notes.calls
    assert deskhand.call(CancelTask(id=hanging.id)).state == "cancelled"
    assert use("local__about").state == "done" and str(json.loads(model.results[0])["pid"]) != program.heard()[0][0]
    until(lambda: gone(program.heard()[0][0]))


def test_a_program_that_floods_or_grows_is_cut_off(deskhand, model, program, use):
    deskhand.configure(program.settings() + "[limits]\nconnector_memory_mb = 80\n", model)
    daemon = deskhand.daemon.pid
    reasons = {"long_line": "16 MB", "chatter": "far more", "noise": "far more", "grow": "connector_memory_mb"}
    for name, why in reasons.items():
        task = use(f"local__{name}")
        assert task.question and why in task.question.calls[0].preview, (name, model.results)
    assert use("local__about").state == "done" and deskhand.daemon.pid == daemon
    assert len(deskhand.logs()) < 1000


def test_a_server_that_floods_or_fails_over_http_is_cut_off(deskhand, model, serve, use):
    def endless(event):
        def reply(http):
            http.send(200, kind="text/event-stream")
            while not server.closed.is_set():
                http.wfile.write(event)

        return reply

    packed = gzip.compress(b" " * 10**8)
    server = serve(*map(tool, ["packed", "layers", "line", "chatter", "gateway", "busy", "drop"]))
    server.replies = {
        "packed": lambda http: http.send(200, packed, Content_Encoding="gzip"),
        "layers": lambda http: http.send(200, gzip.compress(packed), Content_Encoding="gzip, gzip"),
        "line": endless(b"data: " + b"x" * 2**16),
        "chatter": endless(b'data: {"jsonrpc": "2.0", "method": "notifications/tools/list_changed"}\n\n'),
        "gateway": 504,
        "busy": 429,
        "drop": lambda http: None,
    }
    deskhand.configure(server.settings("web"), model)
    for name, why in {
        "packed": "16 MB",
        "layers": "16 MB",
        "line": "16 MB",
        "chatter": "far more",
        "gateway": "504",
        "drop": "broke",
    }.items():
        task = use(f"web__{name}")
        assert task.question and why in task.question.calls[0].preview, (name, model.results)
    assert use("web__busy").state == "done" and "too often" in model.results[0]
    assert len(server.calls) == 7


@pytest.mark.parametrize(
    "settings, words",
    [('command = ["no-such-program"]', "cannot be started"), ('url = "http://127.0.0.1:1/mcp"', "cannot be reached")],
)
def test_one_that_cannot_start_says_why_and_the_others_are_still_found(deskhand, model, serve, settings, words):
    deskhand.configure(f"[connectors.broken]\n{settings}\n" + serve(tool("add_note")).settings("notes"), model)
    assert words in deskhand.json("connector", "show", "broken", status=1)["detail"]
    model.script(call("find_tools", query="add a note"))
    assert deskhand.ask().state == "done" and "notes__add_note" in model.results[0] and words in model.results[0]


def test_nobody_without_a_connector_in_use_pays_for_the_sdk(deskhand, model, serve, use):
    deskhand.quick = False

    def loaded():
        return any("rpds" in each.path for each in deskhand.daemon.memory_maps())  # the SDK's schema checker brings it

    deskhand.configure(serve(tool("add")).settings("notes", auth="token"), model)
    deskhand.ask("Hello")
    deskhand.run("connector", "list")
    deskhand.call(SetSecrets(name="notes", secrets={"token": KEY}))
    assert not loaded()
    use("notes__add")
    assert loaded()


def test_a_program_is_not_pointed_at_what_is_local_only(deskhand, model, program, use):
    deskhand.configure(program.settings(), model)
    secret = deskhand.file("private/plan.txt", "The merger closes in May.")
    deskhand.run("local-only", "add", secret.parent)
    for path in (secret, deskhand.files):
        use("local__about", text=str(path))
        assert "marked local only" in model.results[0]


@pytest.mark.peer_fault(15)
def test_the_last_words_of_a_program_are_read_in_their_encoding(deskhand, model):
    words = "不是内部或外部命令，也不是可运行的程序或批处理文件。"
    script = deskhand.file("broken.py", f"import os; os.write(2, {words.encode('gbk')})")
    deskhand.configure(f"[connectors.broken]\ncommand = {json.dumps([sys.executable, str(script)])}\n", model)
    assert words in deskhand.json("connector", "show", "broken", status=1)["detail"]
