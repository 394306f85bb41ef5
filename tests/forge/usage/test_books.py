"""The server's sums, on both of its databases, with a clock that moves."""

import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, date, datetime, timedelta
from time import perf_counter, process_time
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from pydantic import ValidationError

from app.base.problem import Problem
from app.base.sections.value import Value
from app.forge.schema import NewerFormat
from app.forge.server.postgres import Postgres, Where
from app.forge.sqlite import Sqlite
from app.forge.terms import Person
from app.forge.usage import commands
from app.forge.usage.books import Books
from app.forge.usage.people import Reporter
from app.forge.usage.settings import Reporting
from app.forge.usage.wire import UNIT, Claim, Counts
from app.protocol.report import Tally

TODAY = date(2027, 3, 31)
ESTIMATES = Value(hour=60, upkeep=31, minutes={"summary": 10})


@pytest.fixture(params=["sqlite", "postgresql"])
def sql(request, tmp_path):
    if request.param == "sqlite":
        made = Sqlite(tmp_path / "control.db")
    else:
        database = request.getfixturevalue("stores")[0]
        url = urlsplit(database.url(database.new()))
        made = Postgres(Where(url.hostname, url.port, url.username, url.path[1:], database.password))
    with closing(made):
        yield made


@pytest.fixture
def time():
    return SimpleNamespace(now=datetime(2027, 3, 31, 12, tzinfo=UTC))


@pytest.fixture
def books(sql, time):
    return Books(sql, Reporting(smallest=3), ESTIMATES, lambda: time.now)


def who(name, department="Sales"):
    return Reporter(str(name), department, False)


def tally(ago=0, uses=1, sort="summary"):
    day = TODAY - timedelta(days=ago)
    return Tally(day=day, sort=sort, accepted=uses, by_person=uses, model_calls=uses, costs={"USD": uses / 4})


def counts(*tallies, desktop=1, number=1, after=0):
    return Counts(desktop=f"{desktop:032x}", number=number, after=after, tallies=tallies)


def claim(number=1, spent=0, keep=None, need=0, month=None, currency="USD"):
    sums = {"spent": spent, "keep": spent if keep is None else keep, "least": need, "most": need}
    sums = {name: round(amount * UNIT) for name, amount in sums.items()}
    return Claim(share="0" * 32, number=number, month=month, currency=currency, **sums)


def staff(books, **sizes):
    for department, size in sizes.items():
        for each in range(size):
            books.take(who(f"{department}{each}", department.strip("_")), counts(tally()))


def uses(books):
    made = books.report(None, None).report
    return made.uses, {name: each.uses for name, each in made.departments.items()}


def test_a_day_counts_once_however_often_and_in_whatever_order_it_arrives(books):
    staff(books, Sales=3)
    ann = who("ann")
    first, second = counts(tally(uses=2), tally(sort="answer")), counts(tally(uses=5), number=2)
    assert [books.take(ann, each).taken for each in (first, first, second, second, first)] == [True] * 4 + [False]
    assert uses(books) == (8, {"Sales": 8})
    books.take(ann, counts(tally(uses=10), desktop=2))
    made = books.report(None, None).report
    assert (made.uses, made.adoption.people, made.adoption.active_days, made.returns.models) == (18, 4, 4, 4.5)
    assert made.efficiency.by_hand == 18 * 600 and made.returns.upkeep == pytest.approx(4)


def test_a_server_that_lacks_what_it_confirmed_says_so(books):
    receipt = books.take(who("ann"), counts(tally(), number=8, after=7))
    assert (receipt.taken, receipt.number) == (False, 0)


@pytest.mark.parametrize(
    ("sizes", "shown"),
    [
        ({"Sales": 4, "Legal": 3}, {"Sales": 4, "Legal": 3}),
        ({"Sales": 4, "Legal": 2, "_": 1}, {"Sales": 4, "": 3}),
        ({"Sales": 4, "Legal": 3, "Board": 1}, {"Sales": 4, "": 4}),
        ({"Sales": 4, "Board": 1}, {"": 5}),
    ],
)
def test_no_few_people_can_be_told_from_a_report_even_by_subtracting(books, sizes, shown):
    staff(books, **sizes)
    books.budgets.set("*", "USD", 10)
    assert uses(books)[1] == shown
    assert {each.department for each in books.report(None, None).budgets} == shown.keys() - {""}


def test_a_range_with_too_few_people_has_no_report(books):
    staff(books, Sales=3)
    books.take(who("ann"), counts(tally(ago=5)))
    with pytest.raises(Problem, match="Fewer than 3 people"):
        books.report(None, TODAY - timedelta(days=1))


def test_days_stay_with_the_department_in_which_they_were_first_reported(books):
    staff(books, Sales=3, Legal=3)
    books.take(who("ann"), counts(tally(ago=9)))
    books.take(who("ann", "LEGAL"), counts(tally(ago=9, uses=2), tally(uses=4), number=2))
    assert uses(books) == (12, {"Sales": 5, "LEGAL": 7})
    assert books.report(None, None).report.returns.upkeep == pytest.approx(6 + 10)


def test_days_to_come_are_refused_and_old_ones_expire(books, time):
    with pytest.raises(Problem, match="clock"):
        books.take(who("ann"), counts(tally(ago=-3)))
    books.take(who("ann"), counts(tally(ago=801), tally(ago=800), tally()))
    time.now += timedelta(days=1)
    books.days.expire()
    assert books.days.sql.all("SELECT day FROM usage_days") == [{"day": "2027-03-31"}]


def test_the_department_is_the_settings_or_else_the_tokens():
    settings = Reporting(viewers=["Ann <ANN@example.com>"], departments={"Board": ["ann@example.com"]})

    def of(login, claimed):
        found = Reporter.of(Person("id", login), {"department": claimed}, settings)
        return found.department_name, found.viewer

    assert of("Ann@example.com", "Sales") == ("Board", True)
    assert of("bob@example.com", ["West", "Sales\n"]) == ("Sales, West", False)
    assert of("bob@example.com", None) == of("bob@example.com", "*") == of("bob@example.com", {}) == ("", False)
    with pytest.raises(ValidationError, match="in both"):
        Reporting(departments={"A": ["ann@example.com"], "B": ["ann@example.com"]})


def test_desktops_that_spend_at_once_and_lose_answers_never_pass_the_budget(books):
    books.budgets.set("sales", "USD", 10)

    def desktop(seed):
        dice, spent, allowed = random.Random(seed), 0, 0
        for number in range(1, 200):
            if dice.random() < 0.2:
                allowed = spent
            asked = claim(number, spent / 4, allowed / 4, need=(spent + 1) / 4)
            granted = books.budgets.claim(who(seed), asked).allowed
            if granted < asked.least:
                break
            if dice.random() < 0.8:
                spent = allowed = granted * 4 // UNIT
        books.budgets.claim(who(seed), claim(200, spent / 4))
        return spent / 4

    with ThreadPoolExecutor(6) as threads:
        spent = sum(threads.map(desktop, range(6)))
    [budget] = books.budgets.all().values()
    assert 8 <= spent <= 10 and (budget.spent, budget.held) == (spent, 0)


def test_a_share_counts_until_it_comes_back_and_a_late_claim_changes_nothing(books):
    books.budgets.set("*", "USD", 1)
    ann, bob, ask = who("ann"), who("bob"), books.budgets.claim
    assert ask(ann, claim(2, need=0.8)).allowed >= 0.8 * UNIT
    assert ask(ann, claim(1)).closed
    refusal = ask(bob, claim(1, need=0.5))
    assert (refusal.allowed, refusal.held) == (0, True)
    assert ask(who("cy", "Legal"), claim(need=1)).allowed == UNIT
    ask(ann, claim(3, spent=0.6))
    assert ask(ann, claim(9, spent=0.1)).closed, "a desktop that was put back to an older backup"
    refusal = ask(bob, claim(2, need=0.5))
    assert (refusal.allowed, refusal.held) == (0, False)
    assert ask(bob, claim(3, need=0.4)).allowed == 0.4 * UNIT


def test_a_lowered_budget_shrinks_a_share_which_counts_until_the_desktop_agrees(books):
    books.budgets.set("Sales", "USD", 100)
    books.budgets.claim(who("ann"), claim(need=5))
    books.budgets.set("Sales", "USD", 2)
    assert books.budgets.claim(who("ann"), claim(2, spent=1, keep=5)).allowed == 2 * UNIT
    assert books.budgets.all()["sales", "USD"].held == 4


def test_a_share_ends_with_its_month_and_when_the_person_moves(books, time):
    books.budgets.set("*", "USD", 1)
    ask = books.budgets.claim
    grant = ask(who("ann"), claim(need=1))
    assert (grant.month, grant.seconds) == ("2027-03", 12 * 3600)
    assert ask(who("ann", "Legal"), claim(2, spent=0.5, need=1)).closed
    assert books.budgets.all()["sales", "USD"].spent == 0.5
    time.now += timedelta(hours=12)
    assert ask(who("ann"), claim(3, spent=0.9, need=1)).closed
    assert ask(who("cy"), claim(spent=0.7, month="2027-03")).closed
    assert ask(who("bob"), claim(need=1)).allowed == UNIT


def test_a_budget_that_is_set_late_counts_what_the_month_has_cost(books):
    books.budgets.claim(who("ann"), claim(spent=3))
    assert "Nobody of Sails" in commands.budget(books, "Sails", "usd", "5")[1]
    commands.budget(books, "sails", "USD", "none")
    assert commands.budget(books, " SALES", "usd", "5")[1] == "Sales: 3.00 of 5.00 USD spent, and 0.00 set aside"
    assert books.budgets.claim(who("bob"), claim(need=2.01)).allowed == 0
    for words in (["Sales"], ["Sales", "$", "5"], *(["Sales", "USD", it] for it in ("1,500", "-1", "nan", "1e30"))):
        with pytest.raises(Problem, match=r"^(Give|Write) a"):
            commands.budget(books, *words)


def test_tables_of_a_newer_version_are_left_alone(books, sql):
    sql.run("UPDATE formats SET version = 99 WHERE part = 'usage'")
    with pytest.raises(NewerFormat):
        Books(sql, Reporting(), ESTIMATES)


@pytest.mark.long
def test_a_thousand_people_and_a_quarter(books):
    """`-s` shows the times."""
    days = [ago for ago in range(91) if (TODAY - timedelta(days=ago)).weekday() < 5]
    tallies = [tally(ago, sort=sort) for ago in days for sort in ("answer", "action", "summary", "scheduled")]
    batches = [counts(*tallies[at : at + 124], number=at + 1) for at in range(0, len(tallies), 124)]
    for person in range(1000):
        for batch in batches:
            books.take(who(person, f"Department {person % 20}"), batch)
        books.budgets.claim(who(person), claim(spent=1))
    books.budgets.set("*", "USD", 5000)
    works = {
        "report": lambda: books.report(TODAY - timedelta(days=90), None).report.uses == 1000 * len(tallies),
        "counts": lambda: books.take(who(0), counts(*tallies[:4], number=999)).taken,
        "share": lambda: books.budgets.claim(who(0), claim(2, spent=1, need=2)).allowed >= 2 * UNIT,
    }
    for name, work in works.items():
        began, cpu = perf_counter(), process_time()
        assert work()
        print(f"{name}: {perf_counter() - began:.3f} s, {process_time() - cpu:.3f} s of CPU")
