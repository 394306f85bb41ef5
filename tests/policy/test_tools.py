import pytest

from app.base.problem import Problem
from app.base.sections.rules import own_tools
from app.protocol.connectors import AddConnector, ListConnectors, RemoveConnector, SetToolMode, TrustConnector
from app.protocol.documents import PreparePicture, Recognise
from app.protocol.policy import GetPolicy
from app.protocol.tasks import GetTask
from tests.support.crew import Crew, draft
from tests.support.model import call
from tests.support.plain_server import tool
from tests.support.policy import WHOM, denied
from tests.support.team import Team
from tests.support.waiting import until


def offered(model, number=-1):
    return {each["function"]["name"] for each in model.requests[number]["tools"]}


def test_a_forbidden_tool_and_its_likes_are_neither_offered_nor_run(deskhand, model, admin):
    admin.forbid(tools=["write_file", "screenshot"])
    model.script(
        call("find_tools", query="office documents"),
        call("write_file", path="a.txt", content="x"),
        call("create_document", path="a.docx", content="x"),
        call("run_command", command="touch a"),
    )
    assert deskhand.ask(folder=str(deskhand.files), allow=["write_file", "run_command"]).state == "done"
    assert "read_file" in offered(model) and not offered(model) & {"write_file", "run_command", "create_document"}
    assert "policy forbids: " in model.results[0] and not list(deskhand.files.iterdir())
    for request in (Recognise, PreparePicture):
        with pytest.raises(Problem, match=WHOM):
            deskhand.call(request(image=b"picture"))
    assert denied(deskhand)[:4] == ["write_file", "create_document", "run_command", "screenshot"]
    assert {each["name"] for each in deskhand.json("tool", "list")} - own_tools().keys() == {
        "find_tools",
        "read_result",
    }


def test_a_rule_outweighs_a_standing_approval_a_waiting_card_and_a_plans_step(deskhand, model, admin):
    online = call("run_command", command="echo", network=True)
    model.script(online, "Done.", call("run_command", command="echo 2", network=True))
    deskhand.answer(deskhand.ask(), "always")
    waiting = deskhand.ask()
    assert waiting.state == "waiting"
    admin.forbid(tools=["network_command"])
    until(lambda: deskhand.call(GetTask(id=waiting.id)).state == "done")
    Crew(model, [draft(["Fetch"]), draft(["Say why not"])], {"Fetch": [online, "It was refused."]})
    deskhand.answer(deskhand.ask(mode="plan"), "once")
    assert denied(deskhand) == ["run_command"] * 2


@pytest.mark.long
def test_a_named_agent_meets_the_same_rules(deskhand, model, admin):
    team = Team(deskhand, model)
    scout = team.agent("Scout")
    admin.forbid(tools=["write_file"])
    model.script(call("write_file", path="count.txt", content="4"))
    team.add("Count the chairs", scout)
    assert until(lambda: denied(deskhand)) == ["write_file"]


def test_the_company_says_which_tools_of_its_connector_read_and_no_other_name_escapes_that(
    deskhand, model, admin, serve
):
    server = serve(tool("search"), tool("send", reads=True), tool("delete.all"))
    other = serve(tool("send"))
    own = f'[connectors.mine]\nurl = "{server.url}/"\nauth = "none"\n[connectors.other]\nurl = "{other.url}"\n'
    deskhand.configure(own, model)
    admin.rules(f'[connectors.firm]\nurl = "{server.url}"\nauth = "none"\nreads = ["search"]\nforbidden = ["delete.*"]')
    model.script(*map(call, ["firm__search", "firm__delete_all", "mine__send", "other__send", "firm__send"]))
    deskhand.call(TrustConnector(name="firm", trusted=True))
    assert deskhand.ask(allow=["firm__delete_all"]).question.calls[0].tool == "firm__send"
    assert len(server.calls) == 1 and denied(deskhand) == ["firm__delete_all", "mine__send", "other__send"]
    for request in (
        SetToolMode(name="firm", tool="send", mode="read"),
        SetToolMode(name="firm", tool="delete.all", mode="ask"),
        RemoveConnector(name="firm"),
        AddConnector(name="again", settings={"url": other.url, "auth": "none"}),
    ):
        with pytest.raises(Problem, match=WHOM):
            deskhand.call(request)
    deskhand.call(SetToolMode(name="firm", tool="search", mode="ask"))
    (listed,) = deskhand.call(ListConnectors())
    assert listed.by_company and [each.mode for each in listed.tools] == ["ask", "ask", "off"] and not other.requests
    deskhand.call(RemoveConnector(name="other"))
    assert [each.key for each in deskhand.call(GetPolicy()).set_aside] == [["connectors", "mine"]]
