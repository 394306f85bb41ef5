"""Whenever the daemon dies, each call and the escalation happen once."""

import os
import signal
from functools import partial
from itertools import count

import pytest

from app.workflows.team.clerk import Clerk
from app.workflows.team.stalls import watcher
from tests.support import mortal
from tests.support.stalls import Watched
from tests.support.waiting import until

RULES = {"heartbeat": 0.05, "every": 0.1, "misses": 1}


def _die():
    os.kill(os.getpid(), signal.SIGKILL)


def _die_around_a_write(made):
    change = Clerk.change

    async def dying(*values):
        if made:
            await change(*values)
        _die()

    Clerk.change = dying


def _die_before_notifying():
    tell = watcher.tell
    watcher.tell = lambda *values: _die() if any(each.untold for each in values[-1]) else tell(*values)


@pytest.mark.timeout(300)
def test_a_kill_before_and_after_each_write_and_before_the_notification_repeats_and_loses_nothing(team):
    lena = team.agent("Lena", "hang")
    team.hangs(item := team.add("Count the chairs", team.agent("Ada", "hang", lena)))
    team.stop()
    team.watch(**RULES, reassign=True)

    for first in [*(partial(_die_around_a_write, made) for made in (False, True, False, True)), _die_before_notifying]:
        team.dies(first)
    assert team.told() == []
    team.notes(item, "escalated", lena), team.sweep()

    for agent in (item.assignee, lena):
        history = team.history(item, agent)
        assert (history.count("called"), history.count("missed"), history.count("escalated")) == (1, 1, 1)
    assert ["goes from Ada" in each for each in team.written(item)] == [False, True, False]
    assert len(team.told()) == 1


@pytest.mark.parametrize("stride", [17, pytest.param(1, marks=[pytest.mark.long, pytest.mark.timeout(1500)])])
@pytest.mark.parametrize("reassign", [False, True])
def test_a_kill_at_any_commit_leaves_one_call_and_one_escalation(deskhand, model, reassign, stride):
    team = Watched(deskhand, model)
    lena = team.agent("Lena", "finish")
    item = team.stranded("Count the chairs", team.agent("Ada", "nothing", lena))
    team.stop()
    team.watch(**RULES, reassign=reassign)
    stored = {file: file.read_bytes() for file in _data(deskhand)}

    for boundary in count(5 * reassign if stride > 1 else 0, stride):
        for file in _data(deskhand):
            file.unlink()
        for file, content in stored.items():
            file.write_bytes(content)
        deskhand.file("told", "")
        team.dies(partial(mortal._die_at, boundary))
        over = bool(team.told()) or (reassign and b"Lena on " in deskhand.stored_bytes())
        shown = len(team.told())

        team.notes(item, "escalated")
        reassign or until(team.told)
        team.sweep()
        history = [kind for kind in team.history(item) if kind != "began"]
        assert history == ["called", "missed", "escalated"], boundary
        assert sum("Ada" in each for each in team.written(item)) == 1 + reassign, boundary
        runs = [(each.agent, each.cause) for each in team.full(item).attempts]
        assert (runs.count(("Ada", "comment")), runs.count(("Lena", "assigned"))) == (1, reassign), boundary
        assert reassign or len(team.told()) in (1, shown + 1), boundary  # rather twice than never
        team.stop()
        if over and (stride > 1 or boundary % 10 == 0):
            break
    assert boundary > 30


def _data(deskhand):
    paths = deskhand.paths
    return [*paths.database.parent.glob(f"{paths.database.name}*"), *paths.audit.glob("*")]
