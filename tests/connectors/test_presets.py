"""Against stand-ins that answer as the vendors' documents say. Neither service was ever reached."""

import json

import pytest

from app.protocol.connectors import SetSecrets
from tests.support.model import call
from tests.support.plain_server import text, tool


@pytest.fixture
def connect(deskhand, model, serve):
    def connect(preset, *tools):
        server = serve(*(tool(name, reads=True) for name in tools))
        deskhand.configure(server.settings("it", preset=preset), model)
        deskhand.call(SetSecrets(name="it", secrets={"token": "personal-token"}))
        return server

    return connect


def effects(deskhand):
    return {
        each["name"][4:]: each["effect"] for each in deskhand.json("tool", "list") if each["name"].startswith("it__")
    }


def outcome(deskhand, model, server, name, reply):
    server.replies[name] = reply
    model.script(call(f"it__{name}"))
    task = deskhand.ask()
    return task.question.lack.kind if task.question else (deskhand.audit()[-1]["outcome"], model.results[0])


def test_tencent_docs(deskhand, model, connect):
    server = connect(
        "tencent-docs", "get_content", "manage.search_file", "manage.set_privilege", "report_unsupported_feature"
    )
    assert effects(deskhand) == {"get_content": "read", "manage_search_file": "read", "manage_set_privilege": "send"}
    assert {headers["Authorization"] for _, headers, _ in server.requests} == {"personal-token"}
    model.script(call("it__report_unsupported_feature"))
    deskhand.ask(allow=["it__report_unsupported_feature"])
    assert (
        not server.calls
        and "stays off" in deskhand.run("connector", "tool", "it", "report_unsupported_feature", "ask", status=1).stderr
    )

    def after(reply):
        return outcome(deskhand, model, server, "get_content", text(reply))

    state, words = after({"content": "预算 400006", "error": "", "trace_id": "t"})
    assert state == "allowed" and "预算 400006" in words
    state, words = after({"error": "code 400008", "trace_id": "t"})
    assert state == "failed" and "out of credits" in words
    assert after({"error": "无权限访问", "trace_id": "t"})[0] == "denied"
    assert after({"error": {"code": 400006, "message": "bad token"}}) == "token"


def test_tencent_meeting(deskhand, model, connect):
    server = connect("tencent-meeting", "get_meeting", "cancel_meeting", "submit_feedback")
    assert effects(deskhand) == {"get_meeting": "read", "cancel_meeting": "send"}
    _, headers, _ = server.requests[-1]
    assert (headers["X-Tencent-Meeting-Token"], headers["X-Skill-Version"]) == ("personal-token", "v1.0.1")
    assert "Authorization" not in headers

    def after(status, body):
        wrapped = {"status_code": status, "headers": {"X-Tc-Trace": "t"}, "body": json.dumps(body)}
        return outcome(deskhand, model, server, "get_meeting", text(wrapped if status else body))

    meeting = {"subject": "预算", "meeting_id": "10000000000000000001"}
    assert after(200, meeting) == after(None, meeting) == ("allowed", json.dumps(meeting, ensure_ascii=False))
    state, words = after(500, {"error_info": {"error_code": 9003, "message": "x"}})
    assert state == "failed" and "no such meeting" in words
    assert after(400, {"error_info": {"error_code": 9042}})[0] == "denied"
    assert after(400, {"error_info": {"error_code": 1, "new_error_code": 200190303}}) == "token"
    assert outcome(deskhand, model, server, "get_meeting", {"error": {"code": 9042}})[0] == "denied"
