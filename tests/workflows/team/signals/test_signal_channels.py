"""Reading the chosen channels: the daemon, the gate, our server and Slack's SDK, on the stand-in."""

import random
import re
import threading

import pytest

from app.base.problem import Problem
from app.protocol.conversations import Retry
from app.protocol.schedules import ListSchedules, RunSchedule
from app.protocol.signals import ChooseSources, GetSignals, GetSources, ReadSignals
from app.protocol.tasks import CancelTask, GetTask
from tests.support.model import Reply
from tests.support.patterns import convention, messages_in, noticing
from tests.support.slack import Slack
from tests.support.waiting import until

DAY = 24 * 3600
HISTORY, REPLIES = "conversations.history", "conversations.replies"


class Team:
    """Each message has a word of its own, by which it is found in what the model got and in the stored bytes."""

    def __init__(self, deskhand, slack, model):
        self.deskhand, self.slack, self.model, self.unread, self.count = deskhand, slack, model, set(), 0

    def say(self, channel="C01", to=None, **more):
        self.count += 1
        self.unread.add(word := f"walrus{self.count}x")
        return self.slack.say(
            channel, f"Mei Lin has the {word} ready", **({"thread_ts": to["ts"]} if to else {}), **more
        )

    def start(self):
        return self.deskhand.call(ReadSignals())

    def finish(self, task=None):
        """Each message that was new has been shown to the model, and no other, and none is left behind."""
        task = self.deskhand.wait(task or self.start())
        assert task.state == "done", task.error
        shown = "".join(map(messages_in, self.model.requests))
        assert set(re.findall(r"walrus\d+x", shown)) == self.unread
        assert "noise" not in shown and "Mei" not in shown
        signals = self.deskhand.call(GetSignals(task=task.id))
        assert signals.messages_used == len(self.unread)
        assert not re.search(rb"walrus|Omar", self.deskhand.stored_bytes())
        self.unread.clear()
        self.model.requests.clear()
        self.slack.rest(self.deskhand)
        return signals

    def read_until(self):
        return {each.name: each.read_until for each in self.deskhand.call(GetSources()).channels if each.chosen}


@pytest.fixture
def team(with_keyring, model):
    model.otherwise = noticing(convention("Work is announced when it is complete.", "ready"))
    with Slack() as slack:
        yield Team(with_keyring, slack, model)
    assert not slack.broken_rules


def test_channels_are_chosen_and_each_message_by_a_person_is_learnt_from_once(team):
    deskhand, slack = team.deskhand, team.slack
    assert "not connected" in deskhand.run("team", "signals", status=1).stderr
    slack.connect(deskhand)
    slack.fail("users.conversations", "token_revoked")
    assert all("enter a new one" in deskhand.call(GetSources()).problem for _ in "12")
    assert "No channel is chosen" in deskhand.json("team", "signals", status=1)["error"]
    with pytest.raises(Problem, match=r"no Slack channel board\. You are in: #budget, #general"):
        deskhand.call(ChooseSources(channels=["board"]))
    chosen = deskhand.json("team", "sources", "--choose", "#General,", "C04", "--when", "every Monday at 8")
    assert all(each["chosen"] for each in chosen["channels"]) and "Monday" in chosen["when"]

    slack.pages = [3, 0, 1]
    ancient = slack.say("C01", "noise from long ago", ago=200 * DAY)
    going_on, lonely, last = team.say(ago=10 * DAY), team.say(ago=3 * DAY), team.say("C04")
    build = slack.say("C01", "noise of a build", "U08", ago=DAY)
    slack.say("C01", "noise of a join", subtype="channel_join")
    slack.say("C01", "noise of a reply", "U09", bot_id="B09", thread_ts=build["ts"])
    for parent in (going_on, going_on, build, last):
        team.say(parent["channel"], to=parent, user="U01")
    team.say(to=going_on, subtype="thread_broadcast")
    signals = team.finish()
    assert [each.text for each in signals.profile.conventions] == ["Work is announced when it is complete."]
    assert deskhand.call(GetTask(id=signals.review)).state == "waiting" and all(team.read_until().values())
    calls = [each for each in deskhand.audit() if each["tool"] == "slack__read_replies"]
    assert calls and {each["approved_by"] for each in calls} == {"connected account"}

    slack.calls.clear()
    assert "no new message by a person" in deskhand.run("team", "signals").stdout
    assert REPLIES not in slack.calls and not team.model.requests
    slack.rest(deskhand)

    settings = deskhand.paths.settings
    settings.write_text(settings.read_text().replace("[team.signals]", "[team.signals]\ndays = 5"))
    team.say(to=going_on)  # it began before the time that is looked through
    team.say(to=lonely)
    team.say(to=ancient, subtype="thread_broadcast")
    team.say(to=ancient)
    team.say()
    (schedule,) = deskhand.call(ListSchedules())
    team.finish(deskhand.call(RunSchedule(id=schedule.id)))

    team.say()
    slack.fail(HISTORY, "not_in_channel")
    slack.say("C04", "noise that waits")
    deskhand.call(ChooseSources(channels=["budget", "general"]))
    assert team.finish().notes[0].startswith("#budget could not be read. Slack answers not_in_channel. Join")
    deskhand.run("team", "sources", "--choose")
    assert not deskhand.call(ListSchedules()) and not team.read_until()


def test_a_reading_goes_on_after_a_kill_a_long_pause_a_stop_and_a_failure(team):
    deskhand, slack = team.deskhand, team.slack
    slack.connect(deskhand)
    deskhand.call(ChooseSources(channels=["general"]))
    first, *_ = (team.say(ago=DAY) for _ in range(8))
    for _ in range(5):
        team.say(to=first)

    reached, killed = threading.Event(), threading.Event()
    slack.on(HISTORY, lambda: None)
    slack.on(HISTORY, lambda: (reached.set(), killed.wait(30)))
    slack.fail(HISTORY, None, times=3)
    slack.fail(HISTORY, "429", after=600)
    task = team.start()
    assert reached.wait(30) and team.start().id == task.id
    deskhand.kill_daemon()
    killed.set()
    assert until(lambda: (it := deskhand.call(GetTask(id=task.id))).wake_at and it).state == "queued"
    assert slack.calls.count(HISTORY) == 4 and team.read_until() == {"general": None}
    deskhand.call(CancelTask(id=task.id))

    slack.rest(deskhand)
    slack.calls.clear()
    slack.fail(REPLIES, None)
    slack.fail(REPLIES, "service_unavailable", times=3)
    task = deskhand.wait(deskhand.call(Retry(id=task.id)))
    assert task.state == "failed" and "the next reading goes on from there" in task.error
    assert slack.calls.count(HISTORY) == 2 and team.read_until() == {"general": None}

    slack.fail("users.conversations", "token_revoked")
    assert deskhand.answer(deskhand.wait(team.start()), "no").error == "Slack needs a token, and none was given."
    slack.cursors.clear()
    team.say()
    team.model.script(Reply("No such model.", status=404))
    assert deskhand.wait(team.start()).state == "failed"
    team.model.requests.clear()
    team.finish()

    slack.pages, slack.reduced = [200], 1
    for _ in range(16):
        team.say()
    team.finish()

    team.say()
    team.model.script(Reply("No such model.", status=404))
    assert deskhand.wait(team.start()).state == "failed" and b"walrus" in deskhand.stored_bytes()
    deskhand.call(ChooseSources(channels=["budget"]))
    assert b"walrus" not in deskhand.stored_bytes()


@pytest.mark.long
@pytest.mark.parametrize("seed", range(3))
def test_nothing_is_lost_or_repeated_whatever_is_said_and_expires_during_a_reading(team, seed):
    slack, chance = team.slack, random.Random(seed)
    slack.connect(team.deskhand)
    team.deskhand.call(ChooseSources(channels=["general", "budget"]))
    parents, later = [team.say(ago=DAY)], set()

    def talk():
        parent, kind = chance.choice(parents), chance.randrange(5)
        if kind == 0:
            parents.append(team.say(chance.choice(["C01", "C04"])))
        elif kind == 1:
            parents.append(slack.say("C01", "noise", "U08"))
        elif kind == 2:
            slack.say(parent["channel"], "noise", "U08", thread_ts=parent["ts"])
        else:
            team.say(parent["channel"], to=parent, **({"subtype": "thread_broadcast"} if kind == 3 else {}))

    def meanwhile():
        slack.cursors.clear()
        later.add(word := f"walrus{chance.randrange(10**6, 10**7)}x")
        slack.say("C01", f"the {word} is ready", **chance.choice([{}, {"thread_ts": parents[0]["ts"]}]))

    for _ in range(8):
        team.unread, later = team.unread | later, set()
        slack.pages = [chance.randrange(5), chance.randrange(3, 7)]
        for _ in range(8):
            talk()
        slack.on(HISTORY, meanwhile)
        team.finish()


@pytest.mark.long
def test_one_call_a_minute_parks_the_task_between_its_pages(team):
    team.slack.connect(team.deskhand)
    team.deskhand.call(ChooseSources(channels=["general"]))
    team.slack.pages, team.slack.reduced = [200], 60
    for _ in range(16):
        team.say()
    task = team.start()
    until(lambda: team.deskhand.call(GetTask(id=task.id)).wake_at)
    team.finish(task)
