from contextlib import suppress
from itertools import count

import pytest

from app.protocol.audit import VerifyAudit
from app.protocol.client import Disconnected
from app.protocol.proposals import Decide
from app.protocol.tasks import CancelTask, ListQuestions
from app.servers.slack import marks
from tests.support.proposals import Council
from tests.support.waiting import until


def test_a_post_that_was_cut_off_is_looked_for_and_only_the_person_has_it_made_again(with_keyring, model, slack):
    team = Council(with_keyring, model, slack=slack)
    slack.fail("chat.postMessage", "no reply")
    slack.fail("chat.postMessage", "lost")
    slack.on("chat.postMessage", lambda: None)
    slack.on("chat.postMessage", lambda: None)
    slack.on("chat.postMessage", team.kill)
    with suppress(Disconnected):
        team.propose("Unanswered", "Lost", "Killed")
    until(lambda: not with_keyring._forked.is_alive())
    killed, lost, unanswered = (each.item for each in team.check())
    assert team.posted(unanswered) and team.posted(killed)
    assert not team.posts(lost) and "looks for it" in team.proposal(lost).trouble and not team.call(ListQuestions())

    with_keyring.alter("UPDATE unsure_posts SET sent = '2020-01-01T00:00:00+00:00'")
    slack.scopes.remove("channels:history")
    team.check()
    assert not team.posts(lost) and "channels:history" in team.proposal(lost).trouble
    slack.scopes.add("channels:history")
    slack.react(team.posted(killed), "white_check_mark")
    slack.on("chat.postMessage", team.kill)
    team.check()
    team.check()
    (question,) = team.call(ListQuestions())
    assert f"Post {lost.label} in #general" in question.reason and "Lost" in question.calls[0].preview
    assert not team.posts(lost) and "Tasks page" in team.proposal(lost).trouble
    with_keyring.run("approval", "approve", question.id)
    assert team.posted(lost) and len(team.thread(team.posted(killed))) == 1
    audit = with_keyring.audit()
    assert sum(each["detail"] == "A check found that it had happened." for each in audit) == 3
    assert sum(each["approved_by"] == "approved after it was cut off" for each in audit) == 1

    for _ in range(3):
        slack.fail("chat.postMessage", "lost")
    late, stopped, decided = items = team.propose("Late", "Stopped", "Decided")
    until(lambda: all(team.proposal(each).trouble for each in items))
    with_keyring.alter("UPDATE unsure_posts SET sent = '2020-01-01T00:00:00+00:00'")
    team.check()
    asked = {each.calls[0].title.split()[1]: each for each in team.call(ListQuestions())}
    mark = marks.metadata(asked[late.label].calls[0].arguments["key"])
    slack.say("C01", f"Proposal {late.label} arrives after all", "U01", metadata=mark)
    team.call(CancelTask(id=asked[stopped.label].task))
    team.decide(decided)
    team.check()
    until(lambda: not team.call(ListQuestions()) and not team.rows("SELECT * FROM unsure_posts"))
    assert team.posted(late) and not team.posts(stopped) and not team.posts(decided)
    assert "only here" in team.proposal(stopped).trouble and team.decide(stopped).state == "approved"


def _sweep(team, boundaries, in_the_window=False):
    """Each boundary gets a proposal of its own, which is posted, approved and answered."""
    deskhand, slack = team.deskhand, team.slack
    for boundary in boundaries:
        slack.rest(deskhand)
        doomed, title = team.doom(boundary), f"Boundary {boundary}"
        with suppress(Disconnected, OSError):
            team.propose(title)
        if not (found := [each.item for each in team.check() if each.item.title == title]):
            continue  # filing has kills of its own
        (item,) = found
        until(lambda item=item: team.agree_to_post_again() or team.proposal(item).posted)
        message = team.posted(item)
        team.call(Decide(item=item.id, approve=True)) if in_the_window else slack.react(message, "white_check_mark")
        told = "SELECT min(told = 'approved') FROM proposals"
        until(lambda told=told: team.agree_to_post_again() or (team.check() and team.rows(told) == [(1,)]))
        survived = doomed.is_alive()
        if survived:
            team.doom(None)
        full = team.full(item)
        assert full.item.status == "todo" and len(full.comments) == 1, boundary
        assert len(team.posts(item)) == 1 and len(team.thread(message)) == 1, boundary
        assert not team.call(ListQuestions()) and not team.proposal(item).trouble, boundary
        if survived:
            return boundary
    return None


def test_a_kill_at_some_commits_leaves_one_post_one_approval_and_one_reply(with_keyring, model, slack):
    assert _sweep(Council(with_keyring, model, slack=slack, arrives=0), (21, 59)) is None


@pytest.mark.long
@pytest.mark.timeout(3600)
@pytest.mark.parametrize("in_the_window", [False, True], ids=["reaction", "window"])
def test_a_kill_at_any_commit_leaves_one_post_one_approval_and_one_reply(
    with_keyring, model, either, slack, in_the_window
):
    team = Council(with_keyring, model, either, slack, arrives=0)
    assert _sweep(team, count(), in_the_window) > 50
    assert not team.call(VerifyAudit()).faults
