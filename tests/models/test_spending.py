from datetime import UTC, datetime

import pytest

from app.models.profile import cost
from app.protocol.conversations import Ask
from app.protocol.messages import Usage
from tests.support.model import Reply, call
from tests.support.waiting import until

DEAR = {"price": {"input": 0, "output": 100}, "max_output": 2000}
"""A reply costs at most 0.20."""
CHEAP = {"price": {"input": 0, "output": 1}, "max_output": 2000}


def spending(amount, reply=None):
    """A reply of `DEAR` that costs so much."""
    reply = reply or Reply("dear")
    reply.usage = (1400, round(amount * 10_000))
    return reply


@pytest.mark.parametrize(
    ("provider", "name", "usage", "hour", "amount"),
    [
        ("anthropic", "claude-sonnet-5-6", Usage(input=10**6, cached=500_000, written=100_000, output=10**5), 0, 2.1),
        ("openai", "gpt-6.2-sol", Usage(input=10**6, output=10**6), 0, 19),
        ("deepseek", "deepseek-flash", Usage(input=10**6, output=10**6), 2, 1.5),
        ("deepseek", "deepseek-flash", Usage(input=10**6, output=10**6), 12, 0.75),
    ],
)
def test_a_cost_follows_the_cache_the_length_and_the_hour(line, provider, name, usage, hour, amount):
    price = line(None, provider=provider, model=name).profile.price
    assert cost(price, usage, datetime(2027, 1, 4, hour, tzinfo=UTC)) == pytest.approx(amount)


def test_an_unknown_price_stays_unknown_and_currencies_stay_apart(deskhand, office):
    servers = office(dollars=DEAR, yuan={"price": {"currency": "CNY", "input": 0, "output": 700}}, unknown={})
    for server, name in zip(servers, ("dollars", "yuan", "unknown"), strict=True):
        server.script(spending(0.1))
        deskhand.ask(model=name)
    report = [(it["currency"], it["cost"], it["output"]) for it in deskhand.json("usage", "--by", "person")]
    assert report == [("USD", pytest.approx(0.1), 1000), ("CNY", pytest.approx(0.7), 1000), (None, None, 1000)]
    assert "cost unknown" in deskhand.run("usage").stdout and len(deskhand.json("usage", "--by", "task")) == 3


def test_a_schedule_pays_for_its_runs(deskhand, office):
    [dear] = office(dear=DEAR)
    dear.script(spending(0.1))
    id = deskhand.json("schedule", "add", "Say hello", "--every", "1d", "--no-trial")["id"]
    deskhand.run("schedule", "run", id)
    assert [(it["name"], it["cost"]) for it in deskhand.json("usage", "--by", "schedule")] == [(id, pytest.approx(0.1))]


@pytest.mark.parametrize("span", ["day", "month"])
def test_past_the_soft_limit_a_cheaper_model_answers(deskhand, office, span):
    dear, _ = office({"budgets": {"USD": {span: 1, "soft": 0.3}}}, dear=DEAR, cheap=CHEAP)
    dear.otherwise = spending(0.2)
    results = [deskhand.json("ask", "Please.") for _ in range(3)]
    assert [each["answer"] for each in results] == ["dear", "dear", "cheap"]
    assert "40% spent" in results[-1]["models"][0]["why"]


@pytest.mark.parametrize("choice", ["once", "no", "raise"])
@pytest.mark.peer_fault(4)
def test_at_the_hard_limit_the_task_waits_for_the_person(deskhand, office, choice):
    [dear] = office({"budgets": {"USD": {"task": 0.3}}}, dear=DEAR)
    dear.script(spending(0.2, call("list_files")))
    task = deskhand.ask(folder=str(deskhand.files))
    assert task.question.kind == "budget" and "0.3 USD" in task.question.reason and len(dear.requests) == 1
    if choice == "raise":
        deskhand.run("budget", "usd", "--task", 5)
        assert until(lambda: deskhand.wait(task).answer) == "dear"
    else:
        assert deskhand.answer(task, choice).answer == {"once": "dear", "no": None}[choice]
    assert len(dear.requests) == 1 + (choice != "no")


def test_parallel_tasks_cannot_spend_the_same_money(deskhand, office):
    [dear] = office({"budgets": {"USD": {"day": 0.5}}}, dear=DEAR)
    held = [spending(0.2, dear.held("dear")) for _ in range(4)]
    tasks = [deskhand.call(Ask(text=f"Task {number}")) for number in range(4)]
    until(lambda: len(dear.requests) == 2)
    for reply in held:
        reply.hold.set()
    assert sorted(deskhand.wait(task).state for task in tasks) == ["done", "done", "waiting", "waiting"]
    assert deskhand.json("usage")[0]["cost"] == pytest.approx(0.4) and dear.requests[0]["max_tokens"] == 2000


def test_a_model_that_the_budget_cannot_count_is_asked_about(deskhand, office):
    office({"budgets": {"USD": {"day": 1}}}, unknown={})
    task = deskhand.ask()
    assert "price is unknown" in task.question.reason and deskhand.answer(task, "once").answer == "unknown"


def test_past_the_soft_limit_a_named_model_stays_and_a_dear_one_still_steps_in(deskhand, office):
    dear, cheap = office({"budgets": {"USD": {"day": 1, "soft": 0.1}}}, dear=DEAR, cheap=CHEAP)
    dear.otherwise, cheap.otherwise = spending(0.2), Reply(status=401)
    assert [deskhand.ask(model="dear").answer for _ in range(2)] == ["dear", "dear"] and not cheap.requests
    assert deskhand.ask().answer == "dear" and len(cheap.requests) == 1
    assert deskhand.json("budget", "usd") == {"task": None, "day": 1, "month": None}


def test_reasoning_that_goes_back_counts_and_no_option_lifts_the_limit(deskhand, office):
    settings = {"price": {"input": 10, "output": 1}, "max_output": 2000, "options": {"max_tokens": 64000}}
    [server] = office({"budgets": {"USD": {"task": 0.1}}}, thinker=settings)
    server.script(Reply(calls=[("list_files", {})], extra={"reasoning_content": "Let me think. " * 5000}))
    assert deskhand.ask(folder=str(deskhand.files)).question.kind == "budget"
    assert [each["max_tokens"] for each in server.requests] == [2000]
