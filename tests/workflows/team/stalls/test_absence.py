"""What happens while the watcher cannot look, and while it has nothing to look at."""

import sqlite3
from contextlib import closing

import pytest

from app.protocol.tasks import SWEEP, ListTasks
from app.workflows.team.stalls import store
from tests.support.ports import free_port
from tests.support.stalls import Watched
from tests.support.waiting import until


def _short_history():
    store.MOST_HAPPENINGS = 15


def test_a_night_asleep_earns_no_miss_and_neither_history_nor_journal_grows_without_end(own):
    own.start_with_clock(_short_history)
    own.watch(heartbeat=1800, every=900, cooldown_hours=0.1)
    item = own.stranded("Count the chairs", own.agent("Ada", "nothing"))

    def after(*minutes):
        for each in minutes:
            own.after(each), own.rests(item)
        return [kind for kind in own.history(item) if kind != "began"]

    assert after(0, 600, 14) == []
    assert after(2, 600, 14) == ["called"]
    assert after(2) == ["called", "missed", "called"]
    assert after(15, 15, 15, 15)[3:] == ["missed", "called", "missed", "escalated"]
    assert after(15)[-1] == "called" and own.stall(item).misses == 0

    own.watch(heartbeat=1, every=900, misses=99)
    after(1, 1)
    assert len(own.history(item)) == 15
    with closing(sqlite3.connect(own.deskhand.paths.database)) as database:
        until(lambda: not database.execute("SELECT 1 FROM tasks WHERE kind = ?", [SWEEP]).fetchall())


def test_a_tracker_that_does_not_answer_earns_no_miss_and_is_named(deskhand, model, paperclip):
    team = Watched(deskhand, model, paperclip)
    team.start_with_clock()
    team.hangs(item := team.add("Count the chairs", team.agent("Ada", "hang")))
    team.watch(heartbeat=1800, every=2400), team.sweep(), team.after(31)
    settings = paperclip.settings

    paperclip.settings = settings.replace(paperclip.url, f"http://127.0.0.1:{free_port()}")
    team.watch(heartbeat=1800, every=60)
    team.skip(300)
    assert "Paperclip" in deskhand.run("team", "stall", "sweep", status=1).stderr
    paperclip.settings = settings
    team.watch(heartbeat=1800, every=60)
    team.sweep()

    assert team.history(item) == ["called", "failed"]
    assert len(team.written(item)) == 1 and team.told() == []


def test_each_stall_gets_one_escalation_across_cooldowns_and_restarts(team):
    team.start_with_clock()
    team.hangs(item := team.add("Count the chairs", team.agent("Ada", "hang")))
    team.watch(heartbeat=1800, misses=1, cooldown_hours=2)
    team.sweep()

    def after(*minutes):
        for each in minutes:
            team.after(each), team.hangs(item)
        return len(team.written(item)), team.history(item).count("escalated"), len(team.told())

    assert after(31) == (1, 0, 0)
    assert any(after(31)[1] for _ in range(2))  # the run that was called may begin only after the first
    assert after(55) == (1, 1, 1)
    team.stop(), team.start_with_clock(), team.hangs(item)
    assert after(55) == (1, 1, 1)
    assert after(35) == (2, 1, 1)
    assert after(31, 31) == (2, 2, 2)


@pytest.mark.peer_fault(4)
def test_with_nothing_assigned_no_look_is_made(own):
    own.watch(every=0.01)
    own.add("Nobody's"), own.add("Later", own.agent("Ada"), status="backlog")
    assert own.sweep().swept is None and own.deskhand.call(ListTasks(background=True)) == []

    own.add("Mine", own.tracker.people()[0])
    until(lambda: own.stalls().swept)
    assert own.deskhand.call(ListTasks()) == []
