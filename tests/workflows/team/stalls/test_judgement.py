import random
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from functools import partial

import pytest

from app.protocol.items import Assignee, Item
from app.protocol.stalls import Rules
from app.trackers.tracker import Pulse
from app.workflows.team.stalls.judgement import cause, judge, made, noticed, refused
from app.workflows.team.stalls.moment import MOST_GAPS, Moment
from app.workflows.team.stalls.record import Write
from app.workflows.team.stalls.store import RECORD

START, MINUTE = datetime(2027, 3, 1, 9, tzinfo=UTC), timedelta(minutes=1)
ADA, MEI = Assignee(kind="agent", id="a1", name="Ada"), Assignee(kind="person", id="梅", name="梅")
RULES = Rules(on=True, heartbeat_minutes=30, misses=3, reassign=False, cooldown_hours=24, stage_hours=72)


class Days:
    """One item under a sweep a minute. `did` has what the watcher did, with the minutes that it had been awake."""

    def __init__(self, rules=RULES, assignee=ADA, status="in_progress"):
        item = Item(id="i", label="DH-1", title="报告", status=status, assignee=assignee, created=START, updated=START)
        self.rules, self.pulse, self.moment, self.record = rules, Pulse(item, START, START), Moment(START), None
        self.awake, self.did = 0, []

    def now_it(self, status=None, **changes):
        if status and status != self.pulse.item.status:
            changes |= {"item": self.pulse.item.model_copy(update={"status": status}), "staged": self.moment.now}
        self.pulse = replace(self.pulse, **changes)

    def sweep(self, asleep=0, write=made):
        self.moment, self.awake = self.moment.next(self.moment.now + (1 + asleep) * MINUTE, 60), self.awake + 1
        record, step = judge(self.pulse, self.record, self.rules, self.moment)
        now = self.moment.now
        if step == "call" and write:
            record = write(record, Write(now), now)
        elif step == "escalate":
            record = noticed(record, now, cause(self.pulse, record, self.moment))
        kinds = [each.kind for each in record.news]
        self.did += [(self.awake, kind) for kind in kinds]
        self.record = replace(record, news=())
        return kinds

    def pass_(self, minutes):
        before = len(self.did)
        for _ in range(minutes):
            self.sweep()
        return self.did[before:]


ROUND = [(30, "called"), (60, "missed"), (60, "called"), (90, "missed"), (90, "called"), (120, "missed")]


@pytest.mark.peer_fault(16)
def test_three_calls_one_escalation_and_a_day_of_rest():
    days = Days()
    assert days.pass_(120 + 24 * 60 - 1) == [*ROUND, (120, "escalated")]
    assert (days.record.state, days.record.misses) == ("escalated", 3)
    assert days.sweep() == ["called"]
    assert (days.record.state, days.record.misses) == ("calling", 0)


def test_a_night_asleep_counts_for_nothing():
    days = Days()
    days.pass_(10), days.sweep(asleep=600), days.pass_(29), days.sweep(asleep=600), days.pass_(79)
    assert days.did == [*ROUND, (120, "escalated")]


def test_a_run_that_waited_for_its_turn_gets_its_full_time():
    days = Days()
    days.now_it(queued=True)
    assert days.pass_(100) == []
    days.now_it(queued=False, running=True, began=days.moment.now)
    assert days.pass_(30) == [(130, "called")]


def test_a_hold_is_escalated_once_however_long_it_lasts_and_a_short_pause_is_not():
    days = Days()
    days.now_it(hold="Ada is paused.", held=START)
    assert days.pass_(29) == []
    days.now_it("blocked", hold="Its run failed.")
    assert days.pass_(5) == [(30, "escalated")]
    days.now_it("todo", active=days.moment.now)
    assert days.pass_(2) + days.sweep(asleep=10_000) == []
    days.now_it(hold="", held=None, active=days.moment.now, staged=days.moment.now)
    assert days.sweep() == ["recovered"]


@pytest.mark.parametrize(
    ("assignee", "status", "warned"),
    [(MEI, "todo", True), (ADA, "in_review", True), (ADA, "backlog", False), (ADA, "blocked", False)],
)
def test_what_is_not_an_agents_to_do_gets_one_warning_at_most(assignee, status, warned):
    days = Days(assignee=assignee, status=status)
    days.now_it(awaits_person=status == "in_review")
    days.pass_(40), days.sweep(asleep=72 * 60), days.pass_(40)
    assert (days.did, days.record.state) == (([(41, "warned")], "slow") if warned else ([], "over"))
    days.now_it("in_progress", active=days.moment.now)
    assert (days.sweep(), days.record.state) == (["recovered"] * warned, "over")


def test_the_gaps_are_bounded_and_a_clock_that_is_put_back_leaves_none_ahead():
    moment = Moment(START)
    for _ in range(2 * MOST_GAPS):
        moment = moment.next(moment.now + 10 * MINUTE, 60)
    assert len(moment.gaps) == MOST_GAPS
    assert moment.next(START + MINUTE, 60).gaps == ()


@pytest.mark.parametrize("seeds", [range(40), pytest.param(range(40, 2000), marks=pytest.mark.long)])
def test_whatever_happens_the_calls_are_spaced_and_counted_and_escalation_is_single(seeds):
    assert sum(_live_through(seed) for seed in seeds) > len(seeds)


def _live_through(seed):
    """Gives the escalations."""
    chance = random.Random(seed)
    beat, misses, cooldown = chance.randint(2, 6), chance.randint(1, 4), chance.choice([10, 60])
    changes = {"heartbeat_minutes": beat, "misses": misses, "cooldown_hours": cooldown / 60, "stage_hours": 1}
    days = Days(RULES.model_copy(update=changes))
    calls, since, escalated, one_hold, warned = 0, 0, None, False, set()
    for _ in range(400):
        now, pulse, event = days.moment.now, days.pulse, chance.randrange(120)
        if event < 3 and not pulse.hold:
            days.now_it(chance.choice(["todo", "in_progress", "in_progress", "blocked", "backlog"]), active=now)
            calls, since, escalated = (0, days.awake, None) if now > pulse.active else (calls, since, escalated)
        elif event == 3 and not pulse.hold and pulse.item.status in ("todo", "in_progress"):
            days.now_it(chance.choice([None, "blocked"]), hold="Held.", held=now)
        elif event < 10 and pulse.hold:
            days.now_it("todo", hold="", held=None)
            one_hold = False
        elif 10 <= event < 16:
            days.now_it(awaits_person=event == 10, queued=event == 11)
        if days.pulse.item.status == "backlog" or (days.pulse.item.status == "blocked" and not days.pulse.hold):
            calls, escalated = 0, None
        kinds = days.sweep(
            chance.choice([0] * 30 + [7, 500]), chance.choice([made] * 6 + [partial(refused, problem="No."), None])
        )
        now, pulse = days.moment.now, days.pulse
        resting = escalated and now - escalated < cooldown * MINUTE
        if {"called", "failed"} & set(kinds):
            assert pulse.item.status in ("todo", "in_progress"), seed
            assert not (pulse.hold or pulse.awaits_person or pulse.queued or resting), seed
            assert days.awake - since >= beat, seed
            calls, since = calls + 1, days.awake
        if "missed" in kinds:
            assert days.record.misses <= calls, seed
        if "escalated" in kinds:
            assert not (resting or one_hold), seed
            assert pulse.hold or (days.record.misses == misses <= calls and days.awake - since >= beat), seed
            calls, escalated, one_hold = 0, now, bool(pulse.hold)
        if "warned" in kinds:
            assert now - pulse.staged >= 60 * MINUTE and pulse.staged not in warned, seed
            warned.add(pulse.staged)
        assert days.record.misses <= misses, seed
        assert judge(pulse, days.record, days.rules, days.moment)[0].news == (), seed
    assert RECORD.validate_json(RECORD.dump_json(days.record, exclude_defaults=True)) == days.record
    days.now_it("todo", hold="", held=None, awaits_person=False, queued=False)
    last = [kind for _, kind in days.pass_(cooldown + (misses + 1) * beat + 2)]
    assert "escalated" in last, seed
    return sum(kind == "escalated" for _, kind in days.did) - 1
