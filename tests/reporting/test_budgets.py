"""One department's budget, spent by several real daemons."""

import json

import pytest

from app.protocol.account import SignOut
from app.protocol.conversations import Ask
from app.protocol.reporting import Disclose, ReportNow
from app.protocol.tasks import GetTask
from tests.support.reporting import Firm, costing
from tests.support.waiting import until


def done(desktop, task):
    return until(lambda: desktop.call(GetTask(id=task.id)).state == "done", 60)


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.long)])
def test_desktops_that_spend_at_once_stop_at_the_budget_and_go_on_when_it_is_raised(
    database, request, tmp_path, issuer, keyring_environment, model
):
    stores = request.getfixturevalue("stores") if database == "postgresql" else None
    with Firm(tmp_path, issuer, keyring_environment, model, stores) as firm:
        firm.budget("Sales", "USD", "1")
        model.otherwise = costing(0.2)
        desktops = [firm.desktop("ann.Sales"), firm.desktop("ann.Sales", "laptop"), firm.desktop("bob.Sales")]
        firm.rule(every=0.3)
        tasks = [(each, each.call(Ask(text="Please."))) for _ in range(3) for each in desktops]

        def resting():
            found = [each.call(GetTask(id=task.id)) for each, task in tasks]
            return sorted(each.state for each in found) == ["done"] * 5 + ["waiting"] * 4 and found

        waiting = next(each for each in until(resting, 60) if each.question)
        assert "department's budget for this month (1 USD)" in waiting.question.reason
        again = desktops[0].answer(desktops[0].ask(), "once")
        assert again.state == "waiting" and desktops[0].answer(again, "no").state == "cancelled"
        assert len(model.requests) == 5
        firm.budget("Sales", "USD", "2")
        assert all(done(*each) for each in tasks) and len(model.requests) == 9
        until(lambda: not any(each.call(Disclose()).next for each in desktops))
        assert [(each["spent"], each["held"]) for each in firm.budget()] == [(1.8, 0)]


def test_a_share_serves_many_calls_outlasts_a_kill_and_an_outage_and_goes_back_at_signing_out(firm):
    firm.budget("*", "USD", "100")
    ann = firm.desktop("ann.Sales")
    assert [ann.ask().state for _ in range(4)] == ["done"] * 4 and len(firm.proxy.bodies("/shares")) == 1
    assert {each["max_tokens"] for each in firm.model.requests} == {2000}
    firm.proxy.down = True
    firm.model.held()
    task = ann.call(Ask(text="Please."))
    until(lambda: len(firm.model.requests) == 5)
    ann.kill_daemon()
    assert done(ann, task)
    firm.proxy.down = False
    ann.call(SignOut())
    assert [(each["spent"], each["held"]) for each in firm.budget() if each["department"] == "Sales"] == [(0.25, 0)]
    assert "Sign in to use paid" in ann.ask().error and len(firm.model.requests) == 6


def test_what_the_budget_cannot_check_or_count_waits_and_a_local_model_works(firm):
    models = {"free": "local = true", "unknown": "", "yuan": 'price = { currency = "CNY", input = 1, output = 1 }'}
    more = "".join(
        f'[models.{name}]\nbase_url = "{firm.model.url}"\nmodel = "x"\n{it}\n' for name, it in models.items()
    )
    firm.rule(more=more)
    firm.budget("Sales", "USD", "1")
    ann, cy = firm.desktop("ann.Sales"), firm.desktop("cy.Legal")
    assert "price is unknown" in ann.ask(model="unknown").question.reason
    assert "costs CNY" in ann.ask(model="yuan").question.reason
    firm.proxy.down = True
    task = ann.ask(model="paid")
    assert "can be checked" in task.question.reason and not firm.model.requests
    assert ann.ask(model="free").state == cy.ask(model="paid").state == cy.ask(model="unknown").state == "done"
    assert ann.ask().state == "done" and firm.model.requests[-1]["model"] == "x", "the free one steps in"
    firm.proxy.down = False
    ann.call(ReportNow())
    assert done(ann, task)


@pytest.mark.long
@pytest.mark.parametrize("moment", ["granted", "given back"])
def test_a_kill_before_the_answer_about_a_share_loses_no_money_and_makes_none(firm, moment):
    firm.budget("Sales", "USD", "0.3")
    ann, bob = firm.desktop("ann.Sales"), firm.desktop("bob.Sales")
    firm.model.otherwise = costing(0.05)
    daemon = ann.daemon
    if moment == "given back":
        ann.ask()

    def fate(path):
        claim = path.endswith("/shares") and json.loads(firm.proxy.bodies("/shares")[-1])
        return not (claim and claim["keep"] == claim["spent"]) or daemon.kill()

    firm.proxy.before_answering = fate
    if moment == "granted":
        ann.call(Ask(text="Please."))
    else:
        firm.rule(every=0.2)
        ann.run("reporting", "send", status=None)
    ann.disconnect()
    until(lambda: not daemon.is_running())
    firm.proxy.before_answering = lambda path: True
    firm.rule(every=0.2)
    task = bob.ask()
    assert task.state == "done" if moment == "given back" else "other computers" in task.question.reason
    ann.start()
    assert done(bob, task)
    until(lambda: len(firm.model.requests) == 2 and not any(each.call(Disclose()).next for each in (ann, bob)))
    assert [(each["spent"], each["held"]) for each in firm.budget()] == [(0.1, 0)]


@pytest.mark.long
def test_a_share_of_last_month_is_not_spent_and_a_reply_is_cut_to_what_is_left(firm):
    firm.rule(
        more=f'[models.long]\nbase_url = "{firm.model.url}"\nmodel = "x"\nprice = {{ input = 0, output = 100 }}\n'
    )
    firm.budget("Sales", "USD", "0.5")
    ann = firm.desktop("ann.Sales")
    ann.ask(model="long")
    assert firm.model.requests[-1]["max_tokens"] == 5000
    firm.proxy.down = True
    ann.alter("UPDATE reporting_shares SET ends = '2020'")
    task = ann.ask(model="long")
    assert task.state == "waiting"
    firm.proxy.down = False
    ann.call(ReportNow())
    assert done(ann, task) and firm.model.requests[-1]["max_tokens"] in (4899, 4900)
