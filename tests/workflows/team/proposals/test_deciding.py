import threading
from datetime import timedelta

import pytest

from app.agent.journal import UNFINISHED
from app.base.problem import Problem
from app.base.retry import Passing
from app.protocol.proposals import GetProposing, PostProposals
from app.workflows.team.proposals import reactions
from app.workflows.team.proposals.rounds import Rounds
from tests.support.proposals import Council
from tests.support.waiting import until


def test_only_a_listed_person_s_reaction_decides_and_the_thread_hears_of_it_once(with_keyring, model, either, slack):
    team = Council(with_keyring, model, either, slack, channel="")
    scout = team.agent("Scout", "nothing")
    items = team.propose("Tell <!channel> & @all", "Drop the annex", "Rename the deck", "Moved", "Decided early")
    yes, no, both, moved, early = items
    assert "Approved by" in with_keyring.run("team", "proposal", "approve", early.label.lower()).stdout
    assert not slack.messages

    said = with_keyring.run("team", "proposal", "post", "#General", "--approver", "@mei", "--approver", "omar haddad")
    assert "posted in #general. Approvers: Mei Lin (U01), Omar Haddad (U02)" in said.stdout
    messages = {item.id: team.posted(item) for item in items[:4]}
    assert not team.posts(early) and "Mei Lin and Omar Haddad" in messages[no.id]["text"]

    settings = with_keyring.paths.settings
    settings.write_text(settings.read_text().replace('"U02"]', '"U02", "U08"]'))
    for name, user in (("white_check_mark", "U03"), ("x", "U08"), ("eyes", "U02")):
        slack.react(messages[yes.id], name, user)
    assert [each.state for each in team.check()] == ["waiting"] * 4 + ["approved"]

    with_keyring.disconnect()
    with_keyring.run("stop")
    slack.react(messages[yes.id], "thumbsup::skin-tone-3", "U01")  # the person whose token posts
    slack.react(messages[no.id], "-1", "U02")
    slack.react(messages[both.id], "white_check_mark", "U01")
    slack.react(messages[both.id], "x", "U02")
    with_keyring.start()
    until(lambda: all(team.thread(messages[each.id]) for each in (yes, no, both)))
    approved, full = team.proposal(yes), team.full(yes)
    assert (approved.state, approved.by, full.item.status) == ("approved", "Mei Lin", "todo")
    assert full.item.assignee.kind == "nobody" and not full.item.started and not full.attempts
    assert (team.proposal(no).state, team.full(no).item.status) == ("rejected", "cancelled")
    assert team.proposal(both).trouble == "The reactions conflict: yes from Mei Lin, no from Omar Haddad."
    sources = [each["approved_by"] for each in with_keyring.audit() if each["tool"] == "tracker_change"]
    assert sorted(sources) == ["reaction in Slack by Mei Lin (U01)", "reaction in Slack by Omar Haddad (U02)"]

    either.change(moved.id, status="done") if either else team.change(moved, status="done")
    slack.react(messages[moved.id], "white_check_mark")
    slack.react(messages[no.id], "white_check_mark", "U01")
    slack.unreact(messages[both.id], "x", "U02")
    assert team.check()[0].state == "conflict"
    assert [team.full(each).item.status for each in (no, both, moved)] == ["cancelled", "backlog", "done"]
    assert team.proposal(moved).state == "overtaken" and team.decide(both, approve=False).state == "rejected"
    with pytest.raises(Problem, match=r"decided already\. Rejected by Omar Haddad"):
        team.decide(no)

    team.check()
    assert team.thread(messages[yes.id]) == [
        f"Approved by Mei Lin. {yes.label} is now: To do. Nobody is assigned, and work has not started."
    ]
    assert [len(team.thread(messages[each.id])) for each in (no, both, moved)] == [1, 2, 1]
    assert sum("needs your decision" in each for each in team.notices()) == 1 and not slack.broken_rules

    slack.calls.clear()
    team.change(yes, assignee=scout)
    until(lambda: team.proposal(yes).item.started)
    team.check()
    listed = with_keyring.run("team", "proposal").stdout
    assert all(fact in listed for fact in ("Approved by Mei Lin", "Assigned to Scout", "Work has started"))
    assert not slack.calls and not team.rows("SELECT * FROM tasks WHERE kind IN ('team-reactions', 'team-approvers')")


async def _fail_changes(ground, times, after_writing=False):
    tracker = ground.trackers.current()
    change, left = type(tracker).change, iter(range(times))

    async def failing(self, *values, **options):
        if next(left, None) is None:
            type(tracker).change = change
            return await change(self, *values, **options)
        if after_writing:
            await change(self, *values, **options)
        raise Passing("The tracker cannot be reached.")

    type(tracker).change = failing


def test_it_is_approved_only_once_the_tracker_has_confirmed_and_a_race_gives_one_decision(
    with_keyring, model, either, slack
):
    team = Council(with_keyring, model, either, slack)
    unconfirmed, raced, late = team.propose("Unconfirmed", "Raced", "Finished meanwhile")
    messages = [team.posted(each) for each in (unconfirmed, raced, late)]

    team.tracker.inside(_fail_changes, 2, after_writing=True)
    slack.react(messages[0], "heavy_check_mark")
    for _ in range(2):
        team.check()
        shown = team.proposal(unconfirmed)
        assert shown.state == "approving" and "cannot be reached" in shown.trouble and not team.thread(messages[0])
    with pytest.raises(Problem, match="Approval by Omar Haddad not confirmed yet"):
        team.decide(unconfirmed, approve=False)
    slack.fail("chat.postMessage", "service_unavailable")
    team.check()
    shown = team.proposal(unconfirmed)
    assert shown.state == "approved" and "thread in Slack has not been told" in shown.trouble
    assert [each.text for each in team.full(unconfirmed).comments] == ["Approved by Omar Haddad."]
    assert len(team.notices()) == 1

    team.tracker.inside(_fail_changes, 1)
    failed = with_keyring.run("team", "proposal", "approve", late.label, status=1)
    assert "not confirmed yet" in failed.stdout and team.full(late).item.status == "backlog"
    team.change(late, status="done")

    slack.react(messages[1], "white_check_mark")
    clicked = threading.Thread(target=with_keyring.run, args=("team", "proposal", "reject", raced.label))
    slack.on("reactions.get", lambda: (clicked.start(), clicked.join()))
    team.check()
    assert [team.proposal(each).state for each in (raced, late)] == ["rejected", "overtaken"]
    assert [team.full(each).item.status for each in (raced, late)] == ["cancelled", "done"]
    assert [len(team.thread(each)) for each in messages] == [1, 1, 1] and "Rejected" in team.thread(messages[1])[0]
    assert not any(each.trouble for each in team.check())


async def _pause(ground):
    rounds, now = Rounds(ground), ground.journal.clock()
    rounds._reactions._turns = {each.id: now for each in rounds.deciding.store.select("TRUE")}
    return rounds.due(now) - now


async def _is_idle(ground):
    return not ground.journal.select(UNFINISHED)


async def _allow_a_minute(ground, most):
    reactions.MOST_A_MINUTE = most


def test_setting_up_says_what_is_wrong_and_those_that_wait_take_turns(with_keyring, model, slack):
    team = Council(with_keyring, model, slack=slack)
    for channel, approvers, words in [
        ("board", ["mei"], "no Slack channel called board"),
        ("general", [" "], "at least one approver"),
        ("general", ["Builds"], "is a bot"),
        ("general", ["Lin"], r"Nobody in Slack is called Lin.*Mei Lin \(U01\)"),
    ]:
        with pytest.raises(Problem, match=words):
            team.call(PostProposals(channel=channel, approvers=approvers))
    assert team.call(GetProposing()).channel == "general"

    slack.fail("chat.postMessage", "not_in_channel")
    items = team.propose("One", "Two", "Three")
    until(lambda: all("invite the app" in team.proposal(each).trouble for each in items))
    assert slack.calls.count("chat.postMessage") == 1
    assert team.call(PostProposals(channel="C04", approvers=["王芳"])).channel == "budget"
    first, _, third = (team.posted(each) for each in items)

    slack.messages.remove(first)
    slack.react(third, "+1", "U03")
    team.tracker.inside(_allow_a_minute, 2)
    team.check(), team.check()
    assert sum(each["tool"] == "slack__read_reactions" for each in with_keyring.audit()) == 1
    assert slack.calls.count("reactions.get") == 2 and "was deleted" in team.proposal(items[0]).trouble
    team.tracker.inside(_allow_a_minute, 3)  # as when a place in the minute comes free
    team.check()
    assert team.proposal(items[2]).by == "王芳" and slack.calls.count("reactions.get") == 3

    (fourth,) = team.propose("Four")
    slack.react(team.posted(fourth), "no_entry", "U03")
    team.tracker.inside(_allow_a_minute, 40)
    settings = with_keyring.paths.settings
    settings.write_text(settings.read_text().replace("poll_seconds = 3600", "poll_seconds = 0.5"))
    until(lambda: team.thread(team.posted(fourth)))  # with nobody asking for a look

    settings.write_text(settings.read_text().replace("poll_seconds = 0.5", "poll_seconds = 60"))
    team.call(GetProposing())
    until(lambda: team.tracker.inside(_pause) == timedelta(minutes=1))  # once the reply in the thread is on record
    with_keyring.alter(
        "UPDATE proposals SET decided = NULL, ts = (CAST(ts AS INTEGER) - 86400) || '.000001' WHERE ts != ''"
    )
    assert team.tracker.inside(_pause) == timedelta(minutes=15)

    with_keyring.run("team", "proposal", "post", "--off")
    until(lambda: team.tracker.inside(_is_idle))  # the look that began with the daemon
    slack.calls.clear()
    assert team.decide(items[1]).state == "approved" and team.check() and not slack.calls
