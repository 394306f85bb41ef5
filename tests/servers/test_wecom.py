import json
import sys
from datetime import UTC, datetime

import pytest

from app.servers.wecom.program import find

NOW = datetime.now(UTC).isoformat()


@pytest.fixture
def server(alone, wecom):
    wecom.signed_in.add("")
    return alone("wecom", wecom, WECOM_GROUPS=json.dumps({name: wecom.address(name) for name in wecom.groups}))


def test_it_is_set_up_and_used_without_a_daemon(alone, wecom, keyring_environment):
    server = alone("wecom", wecom, DBUS_SESSION_BUS_ADDRESS=keyring_environment["DBUS_SESSION_BUS_ADDRESS"])
    assert "no webhook address" in server.run("add-group", "Sales", input="https://example.com/?key=1", status=1)
    for group in wecom.groups:
        server.run("add-group", group, input=f"Webhook地址：{wecom.address(group)}。\r\n")
    assert server("post_message", group="budget  TEAM", text="Hello") == {}
    assert wecom.messages == [{"group": "Budget team", "text": "Hello", "msgtype": "text"}]
    assert server("status")["todos"] == "signed out" and server.kind("create_todo", title="Plan") == "token"
    assert f"{wecom.url}/qr?scode=1" in server.run("login")
    assert server("create_todo", title="Plan") == {"id": "td1"}
    server.run("remove-group", "Budget team")
    assert server.run("status").startswith("Groups: 市场部.\nYou are signed in")


def test_a_notice_keeps_to_bytes_and_to_the_rate_across_a_restart(server, wecom):
    for text in ("会" * 682, "会" * 683, "会" * 1365):
        assert server("post_message", group="市场部", text=text) == {}
    assert [each["msgtype"] for each in wecom.messages] == ["text", "markdown", "markdown"]
    assert server.kind("post_message", group="市场部", text="会" * 1366) == "too long"
    assert server.kind("post_message", group="市场部", text="@a" * 1025) == "too long"  # once it is inert
    for _ in range(17):
        assert server("post_message", group="市场部", text='@all <@li> <a href="//b.example">[a](//b.example)') == {}
    server.restart()
    assert server.kind("post_message", group="市场部", text="One more").startswith("passing ")
    assert server("post_message", group="Budget team", text="Another robot") == {}
    assert len(wecom.calls) == 21


def test_each_error_of_the_robot_has_its_kind_and_none_holds_the_key(server, wecom, tmp_path):
    kinds = {"no reply": "unknown", "500": "unknown", -1: "passing", 45009: "passing 60", 45002: "too long"}
    said = []
    for fault, kind in (kinds | {48002: "refused", 93004: "failed", 42001: "failed"}).items():
        server.rest()
        wecom.fail("webhook/send", fault)
        said.append(server("post_message", group="Budget team", text=str(fault)))
        assert said[-1].startswith(f"[{kind}]")
    assert [each["text"] for each in wecom.messages] == ["no reply", "500"] and len(wecom.calls) == len(said)
    key = wecom.groups.pop("Budget team")
    said.append(server("post_message", group="Budget team", text="Hi"))
    assert "robot was removed" in said[-1]
    wecom.close()
    said.append(server("post_message", group="Budget team", text="Hi"))
    assert said[-1].startswith("[passing]")
    assert key not in "".join([*said, *(each.read_text() for each in tmp_path.rglob("*") if each.is_file())])


def test_to_dos_are_text_and_are_found_again(server, wecom):
    people = server("find_people", name="Li Wei")["people"]
    assert [each["about"] for each in people] == ["Finance, li.wei@example.com", "Sales, wei.li@example.com"]
    title = '--output=/tmp/x "a" & $(b) %c% 预算'
    made = server("create_todo", title=title, description="Ask <@woMei>\nref 7", owner_id="woLi2", due="2027-01-08")
    (todo,) = wecom.todos
    assert (todo["todo_id"], todo["title"], todo["follower_ids"]) == (made["id"], title, ["woLi2"])
    assert todo["deadline"] == {"type": "date", "value": "2027-01-08"}

    wecom.todos += [todo | {"todo_id": f"td{number}", "description": "7 ref"} for number in (2, 3)]
    wecom.fail("todo create", "no reply")
    assert server.kind("create_todo", title="Tell @all", description="ref 7") == "unknown"
    wecom.todos[-1]["status"] = "finished"
    for keyword, ids in {"ref 7": ["td1", "td4"], "Tell @all": ["td4"]}.items():
        assert [each["id"] for each in server("find_todos", keyword=keyword, since=NOW)["todos"]] == ids

    kinds = {"item": "failed", "offline": "passing", "500": "unknown", 893201: "token", 893103: "unknown"}
    kinds |= {850003: "token", 853004: "token", "offline later": "unknown", 60011: "refused", 45033: "passing 60"}
    wecom.fail("todo create", 850002)
    assert "needs your permission" in (said := server("create_todo", title="Plan")) and "/allow?bot=1" in said
    for fault, kind in kinds.items():
        wecom.fail("todo create", fault)
        assert server.kind("create_todo", title="Plan") == kind
    assert server.kind("create_todo", title="Plan", due="Friday") == "failed"
    assert server.kind("create_todo", title="Plan", description="会" * 5000) == "too long"


def test_groups_work_without_the_program_and_to_dos_name_the_fix(server, wecom):
    wecom.program.unlink()
    assert server("status")["todos"] == "missing"
    assert "npm install -g @wecom/cli" in server("create_todo", title="Plan")
    assert server("post_message", group="Budget team", text="Hello") == {}


def test_the_native_program_is_run_and_never_a_batch_file(tmp_path, monkeypatch):
    batch = tmp_path / "wecom-cli.cmd"
    batch.touch(0o700)
    monkeypatch.setenv("WECOM_CLI", str(batch))
    assert find() is None
    native = tmp_path / f"node_modules/@wecom/cli/node_modules/@wecom/cli-{sys.platform}-x64/bin/wecom-cli"
    native.parent.mkdir(parents=True)
    native.touch()
    assert find() == native
