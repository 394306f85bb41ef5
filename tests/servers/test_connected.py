"""The servers as the daemon runs them, through the chat and the gate."""

import asyncio

import pytest

from app.base.problem import Problem
from app.base.settings import SettingsFile
from app.connectors import own
from app.protocol.account import AwaitSignIn, CancelSignIn
from app.protocol.connectors import TOKEN, Authorize, CheckConnector, RemoveConnector, SetGroup, SetSecrets
from tests.support.model import call
from tests.support.slack import BOT, PERSON
from tests.support.waiting import until


@pytest.fixture
def deskhand(with_keyring):
    return with_keyring


@pytest.fixture
def use(deskhand, model):
    def use(tool, /, **arguments):
        model.script(call(tool, **arguments), "Done.")
        task = deskhand.ask()
        use.card = task.question and task.question.calls[0]
        return deskhand.answer(task, "once") if task.question and task.question.kind == "approval" else task

    return use


def test_slack_posts_as_the_person_or_names_them_and_each_error_takes_its_way(deskhand, slack, use):
    added = slack.connect(deskhand, "xoxp-mistyped")
    assert added.state == "needs you"
    deskhand.call(SetSecrets(name="slack", secrets={TOKEN: PERSON}))
    assert deskhand.call(CheckConnector(name="slack")).standing == "Posts in Example as mei."

    slack.fail("users.conversations", "lost")
    assert use("slack__list_channels").state == "done" and not use.card
    assert deskhand.audit()[-1]["outcome"] == "allowed"
    slack.fail("chat.postMessage", "no reply")
    task = use("slack__post_message", channel="C01", text="One")
    assert "as you" in use.card.reason and task.question.kind == "unknown"
    deskhand.answer(task, "no")
    for fault, outcome in {"not_in_channel": "denied", "service_unavailable": "failed"}.items():
        slack.rest(deskhand)
        slack.fail("chat.postMessage", fault)
        assert use("slack__post_message", channel="C01", text=fault).state == "done"
        assert deskhand.audit()[-1]["outcome"] == outcome

    slack.rest(deskhand)
    del slack.users[PERSON]
    task = use("slack__post_message", channel="C04", text="Two")
    assert task.question.lack.secrets == [TOKEN]
    deskhand.call(SetSecrets(name="slack", secrets={TOKEN: BOT}))
    task = deskhand.wait(task)
    signed = f"Two\nSent for {deskhand.audit()[-1]['user']} by Deskhand"
    assert "from a bot" in task.question.calls[0].reason and "Sent for" in task.question.calls[0].preview
    assert deskhand.answer(task, "once").state == "done"
    assert [each["text"] for each in slack.messages] == ["One", signed]
    assert not any(token.encode() in deskhand.stored_bytes() for token in (PERSON, BOT))


def test_wecom_posts_before_the_sign_in_and_a_to_do_waits_for_it(deskhand, wecom, use):
    wecom.connect(deskhand, sign_in=False)
    shown = deskhand.call(CheckConnector(name="wecom"))
    assert (shown.groups, shown.sign_in) == ([*wecom.groups], "needed")
    assert use("wecom__post_message", group="市场部", text="你好").state == "done"
    assert wecom.messages[0]["text"].startswith("你好\nSent for ")

    task = use("wecom__create_todo", title="Plan")
    assert task.question.lack.kind == "consent"
    wecom.scanned.clear()
    invitation = deskhand.call(Authorize(name="wecom"))
    assert invitation.url == f"{wecom.url}/qr?scode=1" and deskhand.processes("login")
    deskhand.call(CancelSignIn(id=invitation.id))
    until(lambda: not deskhand.processes("login"))
    wecom.scanned.set()
    deskhand.call(AwaitSignIn(id=deskhand.call(Authorize(name="wecom")).id))
    assert deskhand.wait(task).state == "done" and len(wecom.todos) == 1

    with pytest.raises(Problem, match="is a secret"):
        deskhand.call(SetGroup(name="wecom", group=wecom.address("市场部"), address="市场部"))
    deskhand.run("connector", "group", "wecom", "市场部", "--remove")
    use("wecom__post_message", group="市场部", text="再见")
    assert len(wecom.messages) == 1
    assert not any(key.encode() in deskhand.stored_bytes() for key in wecom.groups.values())
    wecom.program.unlink()
    (finding,) = asyncio.run(own.findings(SettingsFile(deskhand.paths.settings).read()))
    assert not finding.ok and "npm install" in finding.fix
    (folder,) = wecom.signed_in
    assert folder.startswith(str(deskhand.paths.vaults))
    deskhand.call(RemoveConnector(name="wecom"))
    assert not [*deskhand.paths.vaults.glob("*/*")]
