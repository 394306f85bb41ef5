"""Old and new revisions, against a server on the SDK and the reference servers."""

import base64
import json

import pytest

from app.base.problem import Problem
from app.protocol.conversations import Ask
from app.protocol.tasks import CancelTask, GetTask
from tests.support.documents_server import DocumentServer
from tests.support.model import call
from tests.support.node import reference_server
from tests.support.pdf import OFFICE_MOVE
from tests.support.plain_server import tool
from tests.support.waiting import until


@pytest.fixture(params=["2026-07-28", "2025-11-25"])
def docs(request, deskhand, model):
    with DocumentServer() as server:
        old = "handshake = true\n" * (request.param < "2026")
        deskhand.configure(server.settings(auth="none") + old, model)
        yield server
        assert server.requests[-1]["mcp-protocol-version"] == request.param


def test_tools_resources_and_a_changed_list(deskhand, docs, model, use):
    assert use("docs__read_document", name="menu").state == "done" and model.results == ["Soup."]
    model.script(call("docs__list_resources"), call("docs__read_resource", uri="docs://handbook"))
    assert deskhand.ask().state == "done" and "docs://handbook" in model.results[0] and "30 days" in model.results[1]
    model.script(call("docs__read_resource", uri="docs://the-budget-is-240000"))
    assert deskhand.ask().question.kind == "approval"
    use("docs__read_document", name=5)
    assert "name takes only string" in model.results[0] and len(docs.reads) == 1


def test_progress_shows_and_stop_reaches_the_server(deskhand, docs, model):
    model.script(call("docs__archive"))
    task = deskhand.call(Ask(text="Archive", allow=["docs__archive"]))
    until(lambda: (now := deskhand.call(GetTask(id=task.id))).share == 0.25 and "Packing" in now.progress)
    assert "may or may not" in deskhand.call(CancelTask(id=task.id)).error
    assert docs.cancelled.wait(30) and deskhand.audit()[-1]["outcome"] == "unknown"


def test_a_servers_question_parks_the_task_and_its_answer_goes_back(deskhand, docs, model, use):
    deskhand.configure(deskhand.paths.settings.read_text() + "[limits]\ntasks_at_once = 1\n")
    task = use("docs__print_document", name="menu")
    assert (task.question.kind, task.question.reason) == ("form", "How many copies?")
    assert deskhand.ask("Meanwhile").state == "done"
    assert "whole number" in deskhand.run("approval", "approve", task.id, "--set", "count=two", status=1).stderr
    with pytest.raises(Problem, match="Fill in Count"):
        deskhand.answer(task, "once")
    deskhand.run("approval", "approve", task.id, "--set", "count=2")
    assert deskhand.wait(task).state == "done" and docs.printed == [("menu", 2)] and model.results == ["Printed 2."]
    assert [(each["tool"], each["outcome"]) for each in deskhand.audit()] == [
        ("answer_server", "allowed"),
        ("docs__print_document", "allowed"),
    ]
    assert deskhand.answer(use("docs__print_document", name="budget"), "no").state == "done" and len(docs.printed) == 1

    task = use("docs__print_document", name="budget")
    deskhand.kill_daemon()
    task = deskhand.answer(task, "once", values={"count": 3})
    assert task.question.kind == "unknown" and deskhand.answer(task, "once").state == "done"
    assert docs.printed[1:] == [("budget", 3)]


@pytest.mark.parametrize("revision", ["new", "old"])
def test_a_tool_that_the_server_adds_is_found(deskhand, model, program, use, revision):
    with DocumentServer() as server:
        deskhand.configure(server.settings("it", "none") if revision == "new" else program.settings("it"), model)
        use("it__upgrade" if revision == "new" else "it__change")
        until(lambda: any(each["name"] in ("it__shred", "it__brand_new") for each in deskhand.json("tool", "list")))


def test_a_lost_session_is_begun_anew_and_a_document_in_a_reply_is_read(deskhand, model, serve, use):
    files = serve(tool("get"))
    blob = {"uri": "file:///../move", "mimeType": "application/pdf", "blob": base64.b64encode(OFFICE_MOVE).decode()}
    files.replies["get"] = {"content": [{"type": "resource", "resource": blob}]}
    deskhand.configure(files.settings("files"), model)
    model.script(call("files__get"))
    task = deskhand.ask()
    files.session = "2"
    assert deskhand.answer(task, "once").state == "done" and "240,000" in model.results[0] and len(files.calls) == 1


def test_the_reference_servers_work_from_the_chat(deskhand, model, use):
    deskhand.file("plan.txt", "Move in May.")
    deskhand.run("connector", "add", "files", "--", *reference_server("filesystem", deskhand.files))
    assert deskhand.json("connector", "add", "all", *reference_server("everything"))["state"] == "connected"
    deskhand.run("connector", "trust", "files")
    read = call("files__read_text_file", path=str(deskhand.files / "plan.txt"))
    model.script(
        call("find_tools", query="read a text file"), read, call("files__read_text_file", path="/etc/hostname")
    )
    assert "you do not have access to this" in deskhand.ask().answer and model.results[1] == "Move in May."
    assert "files__read_text_file" in [each["function"]["name"] for each in model.requests[1]["tools"]]
    use("files__write_file", path=str(deskhand.files / "new.txt"), content="Written.")
    assert (deskhand.files / "new.txt").read_text() == "Written."

    use("all__get-sum", a=2, b=3)
    assert "5" in model.results[0]
    use("all__get-env")
    passed_on = {"HOME", "LANG", "DESKHAND_LANGUAGE", "LOGNAME", "PATH", "SHELL", "TERM", "USER"}
    assert json.loads(model.results[0]).keys() <= passed_on
    task = use("all__trigger-elicitation-request")
    assert {each.kind for each in task.question.form.fields} == {"string", "integer", "number", "boolean", "array"}
    assert deskhand.answer(task, "once", values={"name": "Alice"}).state == "done" and "Alice" in model.results[0]
