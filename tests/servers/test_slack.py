from datetime import UTC, datetime

import pytest

from tests.support.slack import BOT, PERSON, PRESET

NOW = datetime.now(UTC).isoformat()


@pytest.fixture
def server(alone, slack):
    return alone("slack", slack, SLACK_TOKEN=PERSON)


def test_it_is_signed_in_and_used_without_a_daemon(alone, slack, keyring_environment):
    server = alone("slack", slack, DBUS_SESSION_BUS_ADDRESS=keyring_environment["DBUS_SESSION_BUS_ADDRESS"])
    assert "invalid_auth" in server.run("login", input="xoxp-mistyped", status=1)
    assert server("whoami").startswith("[token] There is no Slack token")
    assert server.run("login", input=f"\ufeff {BOT}\r\n") == "Posts in Example as the bot deskhand.\n"
    assert server("whoami")["bot"]
    tools = {each["name"]: each["annotations"]["readOnlyHint"] for each in server.request("tools/list")["tools"]}
    assert not tools.pop("post_message") and all(tools.values()) and sorted(tools) == PRESET["reads"]
    assert server("list_channels") == {"channels": [{"id": "C04", "name": "budget"}, {"id": "C01", "name": "general"}]}

    posted = server("post_message", channel="#Budget", text="<!channel> R&D: <https://b.example|https://a.example>")
    (message,) = slack.messages
    assert posted == {"channel": "C04", "ts": message["ts"]}
    assert message["text"] == "&lt;!channel&gt; R&amp;D: &lt;https://b.example|https://a.example&gt;"
    server.run("logout")
    assert "no Slack token" in server.run("status", status=1)


def test_each_error_says_whether_the_post_may_have_happened_and_none_is_sent_twice(server, slack):
    kinds = {
        **dict.fromkeys(["no reply", "lost", "500", "fatal_error"], "unknown"),
        "429": "passing 7",
        "rate_limited": "passing 30",
        "service_unavailable": "passing",
        "token_revoked": "token",
        "not_in_channel": "refused",
        "msg_too_long": "too long",
        "new_code": "failed",
    }
    for fault, kind in kinds.items():
        server.rest()
        slack.fail("chat.postMessage", fault, after=7)
        assert server.kind("post_message", channel="C01", text=fault) == kind
    assert slack.calls == ["chat.postMessage"] * len(kinds)
    assert [each["text"] for each in slack.messages] == ["no reply", "500"]

    slack.fail("users.conversations", "lost", times=2)
    assert server.kind("list_channels") == server.kind("post_message", channel="general", text="Hi") == "passing"
    slack.calls.clear()
    assert server.kind("post_message", channel="C01", text="&" * 801) == "too long"
    assert server.kind("post_message", channel="C01", text="\u200b ") == "failed"
    assert server.kind("post_message", channel="C01", text="Hi", colour="red") == "failed"
    assert not slack.calls
    slack.users[PERSON] = {"app_id": "A01"}  # as for an app-level token
    assert server.kind("whoami") == "token"
    slack.close()
    assert server.kind("post_message", channel="C01", text="Hi") == "passing"
    assert PERSON not in server.log.read_text()


@pytest.mark.long
def test_a_post_that_is_never_answered_is_given_up_as_unknown(server, slack):
    slack.fail("chat.postMessage", "slow")
    assert server.kind("post_message", channel="C01", text="Hi") == "unknown"
    assert len(slack.messages) == 1


def test_it_keeps_to_the_rate_and_to_a_pause_across_a_restart(server, slack):
    assert all("ts" in server("post_message", channel="C01", text=text) for text in ("One", "Two"))
    slack.fail("chat.postMessage", "429", after=600)
    assert server.kind("post_message", channel="C04", text="Three") == "passing 600"
    server.restart()
    assert server.kind("post_message", channel="C04", text="Three").startswith("passing ")
    assert len(slack.calls) == 3


@pytest.mark.parametrize("token", [PERSON, BOT], ids=["person", "bot"])
def test_a_post_whose_reply_was_lost_is_found_and_nobody_elses_is(alone, slack, token):
    server = alone("slack", slack, SLACK_TOKEN=token)
    slack.fail("chat.postMessage", "no reply")
    assert server.kind("post_message", channel="C01", text="Minutes", key="run-1") == "unknown"
    (ours,) = slack.messages
    for _ in range(3):
        slack.say("C01", "Minutes run-1")
        slack.say("C01", "Minutes", metadata=ours["metadata"], bot_id="B01")  # a colleague, through the same app
    found = {"messages": [{"ts": ours["ts"]}]}
    assert server("find_message", channel="GENERAL", key="run-1", since=NOW) == found
    assert server("find_message", channel="C01", key="run-2", since=NOW) == {"messages": []}

    slack.calls.clear()
    slack.fail("conversations.history", None, times=2)
    slack.fail("conversations.history", "429", after=60)
    assert server.kind("find_message", channel="C01", key="run-1", since=NOW) == "passing 60"
    server.rest()
    assert server("find_message", channel="C01", key="run-1", since=NOW) == found
    assert slack.calls.count("conversations.history") == 4 + 1

    reply = server("post_message", channel="C01", text="More", key="run-3", thread_ts=ours["ts"])
    in_thread = server("find_message", channel="C01", key="run-3", since=NOW, thread_ts=ours["ts"])
    assert in_thread == {"messages": [{"ts": reply["ts"]}]}


def test_where_slack_refuses_metadata_the_post_goes_out_whole_and_is_still_found(server, slack):
    slack.fail("chat.postMessage", "metadata_must_be_sent_from_app")
    text = "\n".join(f"{number}. Update the sheet at https://docs.example/{number}" for number in range(70))
    posted = server("post_message", channel="C01", text=text, key="run-1")
    (message,) = slack.messages
    assert "".join(each["text"]["text"] for each in message["blocks"]) == text
    assert server("find_message", channel="C01", key="run-1", since=NOW) == {"messages": [{"ts": posted["ts"]}]}
