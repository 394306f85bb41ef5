import pytest

from app.base.problem import Problem
from app.protocol.audit import ExportAudit
from app.protocol.connectors import CheckConnector
from app.protocol.conversations import Ask, ListConversations
from app.protocol.documents import Extract
from app.protocol.health import GetStatus
from app.protocol.keeping import DescribeData, EraseData, ExportData
from app.protocol.models import FindModels
from app.protocol.tasks import CancelTask, GetTask
from tests.support.model import call
from tests.support.plain_server import tool
from tests.support.waiting import until

STOPPED = "does no work until"


def test_a_broken_policy_holds_all_work_loses_none_and_lets_it_go_on_when_mended(deskhand, model, admin, serve):
    server = serve(tool("search"))
    deskhand.configure(f'[connectors.notes]\nurl = "{server.url}"\nauth = "none"', model)
    model.script(lambda _: (admin.write("version = 1\n[forbid"), call("write_file", path="a.txt", content="x"))[1])
    at_work = deskhand.call(Ask(text="Write.", folder=str(deskhand.files)))
    assert "Ask the service desk. There is a mistake in" in until(lambda: deskhand.call(GetStatus()).problem)
    new, unwanted = deskhand.json("ask", "Hello", status=1), deskhand.call(Ask(text="Never mind."))
    assert new["state"] == "queued" and STOPPED in new["error"]
    for request in (
        CheckConnector(name="notes"),
        Extract(path=str(deskhand.file("b.txt", "b"))),
        FindModels(settings={"base_url": model.url}),
        EraseData(confirmation="erase"),
    ):
        with pytest.raises(Problem, match=STOPPED):
            deskhand.call(request)

    deskhand.kill_daemon()
    assert deskhand.call(CancelTask(id=unwanted.id)).state == "cancelled"
    assert len(deskhand.call(ListConversations())) == deskhand.call(DescribeData()).conversations == 3
    assert deskhand.call(ExportData(path=str(deskhand.files / "all.zip"))).conversations == 3
    assert deskhand.call(ExportAudit(path=str(deskhand.files / "audit.csv")))
    assert STOPPED in deskhand.run("policy", status=1).stderr
    assert len(model.requests) == 1 and not server.requests and not (deskhand.files / "a.txt").exists()

    admin.rules("[allow]")
    until(lambda: {deskhand.call(GetTask(id=id)).state for id in (at_work.id, new["task"])} == {"done"})
    assert (deskhand.files / "a.txt").read_text() == "x" and deskhand.call(GetStatus()).problem is None


@pytest.mark.long
def test_status_and_doctor_say_why(deskhand, admin):
    admin.write("version = 9")
    deskhand.start()
    assert "newer Deskhand" in deskhand.run("start", status=1).stderr + deskhand.run("status", status=1).stderr
    found = {each["topic"]: each for each in deskhand.json("doctor")}
    assert "newer Deskhand" in found["company policy"]["detail"] and found["data and settings"]["ok"]


def test_an_administrator_checks_a_file(deskhand):
    good = deskhand.file("good.toml", "version = 1\n[forbid]\ntools = ['send_mail']")
    assert "forward_mail" in deskhand.run("policy", "check", good.name).stdout
    bad = deskhand.file("bad.toml", "version = 1\n[budgets.USD]\nweek = 1")
    assert "budgets.USD.week" in deskhand.json("policy", "check", bad, status=1)["error"]
    assert "No company policy holds" in deskhand.run("policy").stdout
