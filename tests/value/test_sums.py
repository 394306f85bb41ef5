"""The expected values are worked out in the comments. 1 March 2027 is a Monday."""

import random
from datetime import date, timedelta
from typing import get_args

import pytest
from pydantic import ValidationError
from pytest import approx

from app.base.problem import Problem
from app.base.sections.value import Value, Work
from app.protocol.report import Tally
from app.value.calendar import checked_range, months, named
from app.value.report import Usage, report
from app.value.sums import OUTCOMES, STARTERS

MARCH = date(2027, 3, 1), date(2027, 3, 31)


def march(day):
    return date(2027, 3, 1) + timedelta(day - 1)


def usage(person, tallies, **more):
    first = min((each.day for each in tallies if each.by_person), default=None)
    return Usage(person, tallies, **{"began": min(each.day for each in tallies), "first_active": first, **more})


def active(person, *days, **more):
    return usage(person, [Tally(day=march(day), sort="answer", accepted=1, by_person=1) for day in days], **more)


A_MONTH = [
    Tally(
        day=march(1), sort="summary", accepted=6, corrected=2, undone=1, failed=1, by_person=10, seconds=600, waited=50,
        model_calls=12, costs={"EUR": 1.5},
    ),
    Tally(
        day=march(9), sort="scheduled", accepted=3, stopped=1, by_schedule=3, by_watcher=1, seconds=1200,
        model_calls=8, connector_calls=20, costs={"USD": 5},
    ),
    Tally(day=march(9), sort="answer", accepted=5, by_person=5, seconds=100, model_calls=5, unpriced_calls=5),
    Tally(day=march(10), sort="background", model_calls=2, connector_calls=30, costs={"EUR": 0.5}),
]  # fmt: skip
STATED = Value(
    currency="EUR", hour=40, upkeep=10, connectors=3, connector_call=0.02, rates={"USD": 0.8},
    minutes={"summary": 15, "scheduled": 20, "minutes": 60},
)  # fmt: skip


def test_a_month_gives_the_four_things():
    made = report([usage("ada", A_MONTH)], STATED, *MARCH)
    # By hand: (6 + 2) x 15 min + 3 x 20 min = 3 h. Less the 30 min that those two sorts took, 2.5 h are saved.
    assert dict(made.efficiency) == {"taken": 1900, "waited": 50, "by_hand": 10800, "saved": 9000, "unestimated": 5}
    assert dict(made.quality) == {"accepted": 14, "corrected": 2, "undone": 1, "failed": 1, "stopped": 1}
    assert dict(made.adoption) == {
        "people": 1, "active_days": 2, "by_person": 15, "by_schedule": 3, "by_watcher": 1, "by_agent": 0,
    }  # fmt: skip
    # 2.5 h x 40 = 100. Models: 1.5 + 0.5 + 5 x 0.8 = 6. Connectors: 3 + 50 x 0.02 = 4. Upkeep: 10.
    sums = made.returns
    assert (sums.worth, sums.models, sums.connectors, sums.upkeep, sums.net) == approx((100, 6, 4, 10, 80))
    assert (sums.model_calls, sums.unpriced_calls, sums.connector_calls, made.uses) == (27, 5, 50, 19)
    assert made.sorts["summary"].efficiency.saved == 6600 and made.sorts["summary"].returns.upkeep is None


def test_with_nothing_stated_nothing_is_claimed():
    made = report([usage("ada", A_MONTH)], Value(currency="EUR"), *MARCH)
    assert made.efficiency.by_hand is made.efficiency.saved is made.returns.worth is made.returns.net is None
    assert made.returns.upkeep is made.returns.connectors is None


def test_a_currency_without_a_rate_is_in_no_sum_and_leaves_the_net_open():
    sums = report([usage("ada", A_MONTH)], STATED.model_copy(update={"rates": {"EUR": 7}}), *MARCH).returns
    assert (sums.models, sums.unconverted, sums.worth, sums.net) == (2, {"USD": 5}, 100, None)


def test_work_that_was_thrown_away_only_loses_time():
    lost = Tally(day=march(2), sort="summary", undone=1, failed=1, stopped=1, by_person=3, seconds=900)
    made = report([usage("ada", [lost])], STATED, *MARCH)
    assert (made.efficiency.by_hand, made.efficiency.saved, made.returns.worth) == (0, -900, -10)


def test_monthly_costs_run_from_each_persons_first_day_whether_they_work_or_not():
    idle, late = Usage("idle", [], date(2026, 1, 1), None), active("late", 22)
    gone, to_come = Usage("gone", [], date(2026, 1, 1), None, left=march(5)), active("to come", 40)
    made = report([idle, late, gone, to_come], Value(upkeep=31), *MARCH)
    assert (made.returns.upkeep, made.enrolled, made.adoption.people) == (approx(31 + 10 + 5), 3, 1)
    assert months(date(2028, 2, 15), date(2028, 4, 15)) == approx(15 / 29 + 1 + 15 / 30)


def test_cohorts_are_of_the_first_active_week_ever():
    scheduled = usage("away", [Tally(day=march(2), sort="scheduled", accepted=1, by_schedule=1)])
    people = [active("a", 1, 2, 8, 15), active("b", 7, 21), active("c", 8, 22, 29), active("old", -9, 3, 9), scheduled]
    found = report(people, Value(), *MARCH).retention
    assert [(each.week.day, each.active) for each in found.cohorts] == [(1, [2, 1, 2, 0, 0]), (8, [1, 0, 1, 1])]
    assert [(each.people, each.active_days, each.returned) for each in found.weeks] == [
        (3, 4, 0), (3, 3, 2), (2, 2, 1), (1, 1, 0), (1, 1, 1),
    ]  # fmt: skip
    assert found.share == 3 / 8  # (2 + 1 + 0) of (3 + 3 + 2); the week of the 29th is not over
    assert report(people, Value(), march(1), march(13)).retention.share is None


def test_somebody_with_two_desktops_or_two_departments_is_one_person():
    before, after = active("a", 1, 1, department="Sales", left=march(10)), active("a", 11, department="Legal")
    made = report([before, after], Value(upkeep=31), *MARCH)
    assert (made.uses, made.adoption.people, made.adoption.active_days, made.enrolled) == (3, 1, 2, 1)
    assert {name: each.returns.upkeep for name, each in made.departments.items()} == approx({"Legal": 21, "Sales": 10})


def some_tally(chance):
    outcomes = {name: chance.randrange(4) for name in OUTCOMES}
    starters = chance.choices(STARTERS, k=sum(outcomes.values()))
    return Tally(
        day=march(chance.randrange(-30, 400)),
        sort=chance.choice(get_args(Work)),
        **outcomes,
        **{name: starters.count(name) for name in STARTERS},
        seconds=chance.uniform(0, 900),
        connector_calls=chance.randrange(9),
        costs={currency: chance.random() for currency in chance.sample(["EUR", "USD"], chance.randrange(3))},
    )


def additive(figures):
    time, sums = figures.efficiency, figures.returns
    counts = [figures.uses, *dict(figures.quality).values(), *(getattr(figures.adoption, it) for it in STARTERS)]
    return [*counts, time.taken, time.by_hand or 0, time.saved or 0, time.unestimated, sums.worth or 0, sums.models]


def summed(parts, numbers=additive):
    return [sum(column) for column in zip(*map(numbers, parts), strict=True)]


@pytest.mark.parametrize("seed", range(12))
def test_periods_sorts_departments_and_halves_each_add_up_to_the_whole(seed):
    chance = random.Random(seed)
    people = [
        usage(str(number), [some_tally(chance) for _ in range(60)], department=chance.choice("AB"))
        for number in range(5)
    ]
    since = march(chance.randrange(1, 30))
    until = since + timedelta((20, 100, 300)[seed % 3])
    whole, middle = report(people, STATED, since, until), since + timedelta(chance.randrange(20))
    halves = [report(people, STATED, since, middle), report(people, STATED, middle + timedelta(1), until)]
    assert whole.step == ("day", "week", "month")[seed % 3]
    assert summed(whole.sorts.values()) == approx(additive(whole))
    for parts in (whole.periods, whole.departments.values(), halves):
        assert summed(parts) == approx(additive(whole))
        rest = summed(parts, lambda each: [each.returns.cost, each.adoption.active_days])
        assert rest == approx([whole.returns.cost, whole.adoption.active_days])
    within = [each for person in people for each in person.tallies if since <= each.day <= until]
    minutes = sum((each.accepted + each.corrected) * STATED.minutes.get(each.sort, 0) for each in within)
    assert whole.efficiency.by_hand == minutes * 60
    assert whole.returns.models == approx(sum(it.costs.get("EUR", 0) + 0.8 * it.costs.get("USD", 0) for it in within))


@pytest.mark.parametrize(
    "wrong",
    [
        {"sort": "My secret project"}, {"note": "text"}, {"costs": {"secret": 1}}, {"seconds": float("nan")},
        {"accepted": 1}, {"accepted": -1, "by_person": -1}, {"unpriced_calls": 1},
        {"sort": "background", "accepted": 1, "by_agent": 1},
    ],
)  # fmt: skip
def test_a_tally_takes_no_text_and_no_impossible_count(wrong):
    with pytest.raises(ValidationError):
        Tally(**{"day": march(1), "sort": "answer", **wrong})


def test_a_range_is_named_or_refused():
    assert checked_range(None, date.max, march(30)) == (march(1), march(30))
    assert [named(each) for each in ("2028-02", "2027-q4", "2027")] == [
        (date(2028, 2, 1), date(2028, 2, 29)), (date(2027, 10, 1), date(2027, 12, 31)),
        (date(2027, 1, 1), date(2027, 12, 31)),
    ]  # fmt: skip
    for wrong in ("2027-13", "2027-00", "2027-Q5", "0000", "March"):
        with pytest.raises(ValueError):
            named(wrong)
    for since, until, words in [(march(31), None, "lies after"), (None, date.min, "cannot begin"),
                                (date(2001, 1, 1), None, "at most 3,660 days")]:  # fmt: skip
        with pytest.raises(Problem, match=words):
            checked_range(since, until, march(30))
