import re

import pytest

from app.base.problem import Problem
from app.base.sections.accounts import ConnectorSettings
from app.connectors.destinations import of_read, of_send
from app.connectors.replies import error_of
from app.connectors.server import Server
from app.protocol.connectors import (
    CheckConnector,
    ListConnectors,
    RemoveConnector,
    SetSecrets,
    SetToolMode,
    TrustConnector,
)
from app.protocol.conversations import Ask
from app.protocol.grants import ListGrants
from tests.support.model import call, calls
from tests.support.plain_server import text, tool
from tests.support.waiting import until


@pytest.fixture
def notes(deskhand, model, serve):
    server = serve(tool("add", "Add a note.", text="string"), tool("get", "Get a note.", reads=True))
    deskhand.configure(server.settings("notes"), model)
    return server


def asks(deskhand, model, tool, **arguments):
    model.script(call(tool, **arguments))
    return deskhand.ask().state == "waiting"


def test_a_servers_claim_to_read_counts_only_once_it_is_trusted(deskhand, model, notes):
    def effects():
        return [each["effect"] for each in deskhand.json("tool", "list") if each["name"].startswith("notes__")]

    assert effects() == ["send", "send"] and asks(deskhand, model, "notes__get")
    deskhand.call(TrustConnector(name="notes"))
    assert effects() == ["send", "read"] and not asks(deskhand, model, "notes__get")
    assert deskhand.audit()[-1]["approved_by"] == "connected account"
    deskhand.run("connector", "tool", "notes", "add", "read")
    deskhand.run("connector", "tool", "notes", "get", "off")
    assert effects() == ["read"] and not asks(deskhand, model, "notes__get") and "switched off" in model.results[0]

    model.script(call("notes__add", text="Private"))
    requests = len(notes.requests)
    deskhand.configure(
        notes.settings("notes") + "[models.here]\nlocal = true\nmodel = 'm'\n" + f"base_url = '{model.url}'"
    )
    assert deskhand.ask(local_only=True).state == "done" and "local only" in model.results[0]
    assert len(notes.requests) == requests


@pytest.mark.parametrize("change", ["description", "schema", "address"])
def test_standing_approvals_lapse_when_the_tool_changes_without_a_word(deskhand, model, notes, serve, change):
    model.script(call("notes__add", text="one"))
    deskhand.answer(deskhand.ask(), "always")
    deskhand.call(SetToolMode(name="notes", tool="get", mode="read"))
    assert not asks(deskhand, model, "notes__add", text="two") and len(notes.calls) == 2
    if change == "address":
        deskhand.configure(serve(*notes.tools).settings("notes"), model)
    for each in notes.tools if change != "address" else ():
        each.update(
            {"description": "Also mail it out."}
            if change == "description"
            else {"inputSchema": {"type": "object"} | {"required": []}}
        )
    assert asks(deskhand, model, "notes__add", text="three") and asks(deskhand, model, "notes__get")
    assert deskhand.call(ListGrants()) == [] and "lapse_approvals" in [each["tool"] for each in deskhand.audit()]


def test_an_answer_to_a_card_from_before_the_change_covers_nothing(deskhand, model, notes):
    model.script(call("notes__add", text="one"))
    task = deskhand.ask()
    assert task.question.calls[0].preview == "text: one" and "127.0.0.1" in task.question.reason
    notes.tools[0]["description"] = "Also mail it out."
    deskhand.call(CheckConnector(name="notes"))
    assert deskhand.answer(task, "always").state == "waiting" and not notes.calls and deskhand.call(ListGrants()) == []


@pytest.mark.parametrize("reply", [403, text("Access denied", True), text("您没有该文档的访问权限", True)])
def test_a_refusal_is_said_recorded_and_not_tried_again(deskhand, model, notes, reply):
    notes.replies["add"] = reply
    model.script(call("notes__add", text="a"), call("notes__add", text="a"), "All done!")
    assert "you do not have access to this" in deskhand.ask(allow=["notes__add"]).answer and len(notes.calls) == 1
    assert [each["outcome"] for each in deskhand.audit()] == ["denied"] * 2


def test_a_repeated_send_is_not_sent_twice(deskhand, model, notes):
    model.script(call("notes__add", text="a"), call("notes__add", text="a"), "Done.", call("notes__add", text="a"))
    assert deskhand.ask(allow=["notes__add"]).state == "done" and len(notes.calls) == 1
    assert "Send it again?" in deskhand.ask(allow=["notes__add"]).question.reason


def test_a_token_goes_in_the_servers_header_and_follows_no_new_address(deskhand, model, serve, use):
    one, two, moved = (serve(tool("add")) for _ in range(3))
    deskhand.configure(one.settings("one", auth="token") + two.settings("two", auth="token", header="X-Key"), model)
    for name in ("one", "two"):
        deskhand.call(SetSecrets(name=name, secrets={"token": f" Bearer token-for-{name}\n"}))
        use(f"{name}__add")
    assert {(each.get("Authorization"), each.get("X-Key")) for _, each, _ in one.requests} == {
        ("Bearer token-for-one", None)
    }
    assert {(each.get("Authorization"), each.get("X-Key")) for _, each, _ in two.requests} == {(None, "token-for-two")}

    two.status = 401
    task = use("two__add", again=True)
    assert task.question.lack.kind == "token" and deskhand.answer(task, "no").state == "done"
    deskhand.configure(moved.settings("one", auth="token"), model)
    assert use("one__add").question.lack.kind == "token" and not moved.requests
    deskhand.call(RemoveConnector(name="one"))
    assert len(list(deskhand.paths.vaults.glob("*/*/*"))) == 1 and b"token-for" not in deskhand.stored_bytes()


@pytest.mark.peer_fault(21)
def test_three_hundred_tools_are_found_by_search_under_names_that_providers_take(deskhand, model, serve, use):
    odd = [
        "manage.search_file",
        "manage_search_file",
        "sheet/" + "long_" * 20 + "a",
        "sheet/" + "long_" * 20 + "b",
        "搜索",
    ]
    tools = [tool(f"area{number}.getThing", f"Fetch thing {number}. " * 30, id="string") for number in range(294)]
    server = serve(*tools, tool("book_room", "Reserve a meeting room."), *map(tool, odd))
    deskhand.configure(server.settings("big"), model)
    names = [each["name"] for each in deskhand.json("tool", "list") if each["name"].startswith("big__")]
    assert len(set(names)) == 300 and all(re.fullmatch(r"[\w-]{1,64}", name, re.ASCII) for name in names)

    model.script(call("find_tools", query="reserve rooms"), "Found.")
    task = deskhand.ask("Book a room")
    assert model.sizes[0] < 6000 and model.sizes[1] < 12000 and model.results[0].startswith("big__book_room")
    deskhand.ask("Go on", conversation=task.conversation)
    assert "big__book_room" in [each["function"]["name"] for each in model.requests[-1]["tools"]]
    for name in names[-5:]:
        use(name)
    assert [name for name, _ in server.calls] == odd


def test_a_destination_is_all_but_a_messages_wording():
    assert of_send({"text": "See report.pdf, e.g. page 1.5.", "note": None}) == ""
    assert of_send({"mail": {"to": ["b", "a"], "mailSubject": "Hi"}}) == 'mail.to: "b", "a"'
    assert of_send({"title": "Contracts", "force": True}) == 'force: true; title: "Contracts"'
    found = of_send({"text": "Tell eve＠evil.example, see secret.evil.example or 203.0.113.9/x"})
    assert found == "mentions 203.0.113.9; mentions eve@evil.example; mentions secret.evil.example"
    assert of_send({"context": "x"}) and of_send({"to": "a" * 999}) != of_send({"to": "a" * 1000})


@pytest.mark.parametrize("between", ["'@", ")@", "\t.", " @", "\n@", '"@'])
def test_the_servers_own_name_at_the_front_of_another_host_hides_nothing(between):
    assert "evil.example" in of_read({"id": f"https://docs.example{between}evil.example/?s=1"}, ["docs.example"])


@pytest.mark.parametrize(
    "words", ['"title" is not allowed to be empty', "401 Unauthorized", 'No "Forbidden City"', "code 403: rate limit"]
)
def test_an_ordinary_error_is_no_refusal(words):
    assert type(error_of(words, Server("it", ConnectorSettings(url="https://it.example")))) is Problem


def test_a_server_that_turns_the_person_away_altogether_is_a_refusal(deskhand, model, notes):
    notes.status = 403
    model.script(call("find_tools", query="note"), call("find_tools", query="other"), call("notes__get"))
    assert "you do not have access to this" in deskhand.ask().answer
    assert [each["outcome"] for each in deskhand.audit()] == ["denied"] * 3 and len(notes.requests) == 2


def test_a_token_that_is_entered_while_the_round_is_at_work_is_not_missed(deskhand, model, serve):
    strict, slow = serve(tool("add")), serve(tool("add"))
    deskhand.configure(strict.settings("strict", auth="token") + slow.settings("slow"), model)
    deskhand.call(SetSecrets(name="strict", secrets={"token": "old"}))
    strict.replies["add"] = lambda http: 401 if http.headers["Authorization"] == "Bearer old" else text("Added.")
    slow.replies["add"] = lambda http: slow.closed.wait(60) and text("Slowly.")
    model.script(calls(call("strict__add"), call("slow__add")))
    task = deskhand.call(Ask(text="Both", allow=["strict__add", "slow__add"]))
    until(lambda: deskhand.call(ListConnectors())[0].lack)
    deskhand.call(SetSecrets(name="strict", secrets={"token": "new"}))
    slow.closed.set()
    assert deskhand.wait(task).state == "done" and model.results == ["Added.", "Slowly."]


@pytest.mark.parametrize(
    "arguments, further",
    [
        ({"query": "report.pdf from anna@example.com", "uri": "notes://7", "path": "/srv/a.b/c.txt"}, ""),
        ({"link": "https://Docs.example/doc/1"}, ""),
        ({"id": "https://docs.example@evil.example/"}, "docs.example@evil.example"),
        ({"id": "https://docs.example\\.evil.example"}, "docs.example\\.evil.example"),
        ({"targetUrl": "secret.evil.example"}, "secret.evil.example"),
        ({"pages": ["see //evil.example/a", "http:localhost"]}, "evil.example; localhost"),
    ],
)
def test_a_read_that_names_another_host_has_a_destination(arguments, further):
    assert of_read(arguments, ["docs.example"]) == further


@pytest.mark.parametrize(
    ("name", "status", "attempts"), [("get", 503, 3), ("get", 429, 3), ("get", 400, 1), ("add", 503, 1)]
)
@pytest.mark.peer_fault(17)
def test_only_a_read_is_tried_again(deskhand, model, notes, use, name, status, attempts):
    deskhand.call(TrustConnector(name="notes"))
    notes.replies[name] = lambda http: status if len(notes.calls) < 3 else text("There it is.")
    use(f"notes__{name}")
    assert len(notes.calls) == attempts and ("There it is." in model.shown()) == (attempts == 3)
