import pytest

from app.protocol.slack import plain
from tests.support.slack import PERSON, PRESET


def pages(server, tool, **arguments):
    found = [server(tool, **arguments)]
    while found[-1]["cursor"]:
        found.append(server(tool, cursor=found[-1]["cursor"], **arguments))
    return found


def texts(found):
    return sorted(each["text"] for page in found for each in page["messages"])


def test_it_reads_reactions_people_and_only_what_people_wrote(alone, slack):
    server, slack.pages = alone("slack", slack, SLACK_TOKEN=PERSON), [2, 0, 3]
    post = slack.say("C01", "Proposal", "U09", bot_id="B09")
    assert server("read_reactions", channel="general", ts=[post["ts"]])["reactions"] == {post["ts"]: []}
    for name, user in ("+1", "U03"), ("+1", "U01"), ("+1::skin-tone-3", "U02"), ("x", "U08"):
        slack.react(post, name, user)
    reactions = [{"name": "+1", "users": ["U01", "U02", "U03"]}, {"name": "x", "users": ["U08"]}]
    found = server("read_reactions", channel="C01", ts=["1.000001", post["ts"]])
    assert found == {"reactions": {post["ts"]: reactions}, "deleted": ["1.000001"]}
    assert "reactions:write" not in PRESET["manifest"]["oauth_config"]["scopes"]["user"]

    omar = {"id": "U02", "name": "Omar Haddad", "also": ["omar"], "bot": False}
    assert server("find_people", name="@OMAR") == {"people": [omar]}
    found = server("find_people", name="王", ids=["U08", "USLACKBOT", "U77"])["people"]
    assert [(each["id"], each["bot"]) for each in found] == [("U03", False), ("U08", True), ("USLACKBOT", True)]

    slack.say("C01", "old", ago=7200)
    slack.say("C01", "*Tests* first &amp; small PRs, <@U01>")
    slack.say("C01", "from another company", "U77", subtype="me_message")
    for user, more in {"U08": {}, "USLACKBOT": {}, "U01": {"bot_id": "B01"}, "U02": {"subtype": "new_kind"}}.items():
        slack.say("C01", "noise", user, **more)
        slack.say("C01", "noise", user, thread_ts=post["ts"], **more)
    slack.say("C01", "reply", thread_ts=post["ts"])
    last = slack.say("C01", "to all", thread_ts=post["ts"], subtype="thread_broadcast")
    history = pages(server, "read_history", channel="C01", oldest=f"{int(post['ts'][:10]) - 60}")
    assert texts(history) == ["Tests first & small PRs, @someone", "from another company", "to all"]
    assert [each for page in history for each in page["threads"]] == [{"ts": post["ts"], "latest_reply": last["ts"]}]
    assert "noise" not in str(history) and "U08" not in str(history)
    assert texts(pages(server, "read_replies", channel="C01", ts=post["ts"])) == ["reply", "to all"]
    assert texts(pages(server, "read_replies", channel="C01", ts=post["ts"], latest=last["ts"])) == ["reply"]
    assert texts(pages(server, "read_history", channel="C01", latest="2020-01-01")) == []
    assert texts(pages(server, "read_replies", channel="C01", ts="1.000001")) == []

    slack.cursors.clear()
    assert "Begin again" in server("read_history", channel="C01", cursor=history[0]["cursor"])
    slack.reduced = 60
    assert server("read_history", channel="C01")["cursor"]
    assert [server.kind("read_history", channel="C01").split()[0] for _ in "12"] == ["passing"] * 2
    slack.scopes.remove("reactions:read")
    assert "the scope reactions:read" in server("read_reactions", channel="C01", ts=[post["ts"]])


@pytest.mark.parametrize(
    ("marked", "text"),
    [
        ("<@U01|mei> <!subteam^S01|@ops> <!here> <#C01|general> <#C02|>", "@someone @someone @here #general #channel"),
        ("<https://a.example/_x_?a=1&amp;b=2> <https://a.example|a doc>", "https://a.example/_x_?a=1&b=2 a doc"),
        ("<mailto:a@b.example|a@b.example> <!date^1798700000^{date}|1 January>", "a@b.example 1 January"),
        ("&gt; *_Always_* ~never~ test, 请*先写测试*再合并", "Always never test, 请先写测试再合并"),
        ("2 * 3 * 4 in snake_case_name, `_kept_` ```*.py *x*```", "2 * 3 * 4 in snake_case_name, _kept_ *.py *x*"),
        ("if a < b and c > d, use <b>", "if a < b and c > d, use <b>"),
        ("&amp;lt;b&amp;gt; &lt;@U01&gt; \ud83d", "&lt;b&gt; <@U01> ?"),
    ],
    ids=range(7),
)
def test_markup_becomes_plain_text(marked, text):
    assert plain(marked) == text
