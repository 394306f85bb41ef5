"""What desktops send, through the real sign-in to the real server."""

import json
import shutil
import time
from datetime import date, timedelta

import httpx
import pytest

from app.base.problem import Problem
from app.forge.usage.wire import Claim, Counts
from app.protocol.account import SignOut
from app.protocol.reporting import Disclose, GetCompanyReport, ReportNow
from tests.support.model import call
from tests.support.reporting import Firm, costing
from tests.support.waiting import until


def company_uses(viewer):
    return viewer.call(GetCompanyReport(since=date.today() - timedelta(days=200))).report.uses  # noqa: DTZ011


def rests(desktop):
    """Each look is a task, and so a write."""
    log = desktop.paths.database.with_name("deskhand.db-wal")
    return time.time() - log.stat().st_mtime > 1


def test_counts_go_without_content_exactly_as_shown_and_make_the_report_of_a_viewer(firm):
    firm.rule(more=f'[models.PLANTEDmodel]\nbase_url = "{firm.model.url}"\nmodel = "PLANTED"\n')
    ann, bob = firm.desktop("ann.Sales"), firm.desktop("bob.Sales")
    note = ann.file("PLANTED name.txt", "PLANTED content")
    firm.model.script(call("read_file", path=str(note)), costing(0.1, "PLANTED answer"))
    assert ann.ask("PLANTED request", [note], model="PLANTEDmodel").state == "done"
    ann.run("schedule", "run", ann.json("schedule", "add", "PLANTED plan", "--every", "1d", "--no-trial")["id"])
    assert bob.ask("PLANTED too").state == "done"

    coming = ann.json("reporting")["next"]
    assert [each["kind"] for each in coming] == ["counts", "budget"] and not firm.proxy.bodies("/counts")
    after = ann.json("reporting", "send")
    sent = firm.proxy.bodies("/counts") + firm.proxy.bodies("/shares")
    assert [each["body"] for each in coming] == sent == [each["body"] for each in after["last"]]
    assert not after["next"] and sent[0] in ann.run("reporting").stdout
    lines = [each for each in ann.audit() if each["approved_by"] == "company policy"]
    assert [(each["tool"], each["outcome"]) for each in lines] == [
        ("claim_budget", "allowed"),
        ("report_usage", "allowed"),
    ]

    with pytest.raises(Problem, match="Too few people"):
        ann.call(GetCompanyReport())
    assert bob.call(ReportNow()).standing.viewer is False
    with pytest.raises(Problem, match="those whom the server names"):
        bob.call(GetCompanyReport())
    made = ann.call(GetCompanyReport())
    sales = made.report.departments["Sales"]
    assert (sales.uses, sales.adoption.people, sales.quality.accepted) == (3, 2, 3)
    assert (sales.returns.models, sales.returns.unpriced_calls) == (pytest.approx(0.02), 2)
    assert "By department" in (told := firm.forge.run("report", "", "")) and "Sales" in told
    assert "Sales" in ann.run("report", "--company").stdout
    stored = b"".join(each.read_bytes() for each in (firm.forge.folder / "data").glob("control.db*"))
    for place in (str(firm.proxy.seen), stored.decode("latin-1"), made.model_dump_json()):
        assert "PLANTED" not in place and "ann.Sales" not in place and "bob.Sales" not in place


def test_no_field_that_a_desktop_sends_takes_free_text():
    def texts(schema):
        if isinstance(schema, dict):
            if schema.get("type") == "string":
                yield schema
            if schema.get("type") == "object":
                assert schema.get("additionalProperties") is False or list(schema["patternProperties"]) == [
                    "^[A-Z]{3}$"
                ]
        for each in schema.values() if isinstance(schema, dict) else schema if isinstance(schema, list) else ():
            yield from texts(each)

    found = [*texts(Counts.model_json_schema()), *texts(Claim.model_json_schema())]
    assert found and all(each.keys() & {"enum", "const", "pattern", "format"} for each in found)


def test_the_server_refuses_whatever_is_not_counts_of_a_signed_in_person(firm):
    tally = {"day": "2026-12-01", "sort": "answer", "accepted": 1, "by_person": 1}
    right = {"desktop": "a" * 32, "number": 1, "after": 0, "tallies": [tally]}
    wrong = [right | each for each in ({"department": "Board"}, {"desktop": "Ann's"}, {"format": 2}, {"number": 2**70})]
    faults = {"title": "x"}, {"sort": "x"}, {"accepted": -1}, {"costs": {"text": 1}}, {"seconds": 1e300}, {"day": "x"}
    wrong += [right | {"tallies": each} for each in ([], [tally, tally], *([tally | it] for it in faults))]
    with httpx.Client(base_url=f"{firm.behind}/api/v1/usage", trust_env=False, verify=False) as http:
        assert {http.get("/me").status_code, http.put("/counts", json=right).status_code} == {401}
        http.headers["authorization"] = f"Bearer {firm.forge.token('ann.Sales')}"
        assert {http.put("/counts", json=each).status_code for each in wrong} == {400}
        assert http.put("/counts", content=json.dumps(right) + " " * 2**19).status_code == 413
        assert http.get("/report", params={"since": "May"}).status_code == 400
        assert http.put("/counts", json=right).json()["standing"]["department"] == "Sales"


def test_nothing_is_sent_without_the_policy_or_without_new_work(firm):
    firm.rule(reporting=False)
    ann = firm.desktop("ann.Sales")
    assert ann.ask().state == "done" and "No counts or costs" in ann.run("reporting", "send").stdout
    assert not firm.proxy.seen
    firm.rule(every=0.2)
    assert "Sign in again" in ann.run("reporting", "send", status=1).stdout and not firm.proxy.seen
    firm.sign_in(ann, "ann.Sales")
    ann.ask()
    until(lambda: '"accepted":2' in "".join(firm.proxy.bodies("/counts")) and not ann.call(Disclose()).next)
    until(lambda: rests(ann), what="the looks to end")
    before = len(firm.proxy.bodies("/counts"))
    ann.call(ReportNow())
    assert len(firm.proxy.bodies("/counts")) == before
    ann.call(SignOut())
    assert "nobody is signed in" in ann.call(Disclose()).problem


@pytest.mark.parametrize("database", ["sqlite", pytest.param("postgresql", marks=pytest.mark.long)])
def test_weeks_offline_lost_answers_and_kills_count_once(
    database, request, tmp_path, issuer, keyring_environment, model
):
    stores = request.getfixturevalue("stores") if database == "postgresql" else None
    with Firm(tmp_path, issuer, keyring_environment, model, stores) as firm:
        ann, bob = firm.desktop("ann.Sales"), firm.desktop("bob.Sales")
        ann.ask()
        ann.call(ReportNow())
        firm.proxy.down = True
        bob.alter(
            "WITH RECURSIVE ago(n) AS (SELECT 1 UNION SELECT n + 1 FROM ago WHERE n < 70)"
            " INSERT INTO uses (task, owner, day, sort, starter, outcome)"
            " SELECT n, owner, date('now', -n || ' days'), 'summary', 'person', 'accepted' FROM ago, reporting"
        )
        waiting = bob.call(ReportNow())
        assert waiting.problem and len(waiting.next) == 3
        daemon, answers = bob.daemon, ["lost", "given", "killed"]

        def fate(path):
            what = answers.pop(0) if answers and path.endswith("/counts") else "given"
            if what == "killed":
                daemon.kill()
            return what == "given"

        firm.proxy.before_answering, firm.proxy.down = fate, False
        with pytest.raises(Problem):
            bob.call(ReportNow())
        bob.disconnect()
        until(lambda: not daemon.is_running())
        firm.forge.replicas[0].kill()
        firm.forge.start()
        assert not bob.call(ReportNow()).next and company_uses(ann) == 71
        outcomes = [each["outcome"] for each in bob.audit() if each["tool"] == "report_usage"]
        assert outcomes == ["failed", "allowed", "unknown", "allowed", "allowed"]


@pytest.mark.long
def test_a_restored_server_gets_its_days_again_and_an_erased_desktop_lowers_nothing(firm):
    ann, bob = firm.desktop("ann.Sales"), firm.desktop("bob.Sales")
    for each in (ann, bob):
        each.ask()
        each.call(ReportNow())
    bob.alter(
        "INSERT INTO uses (task, owner, day, sort, starter, outcome)"
        " SELECT 1, owner, date('now', '-3 days'), 'summary', 'person', 'accepted' FROM reporting"
    )
    bob.call(ReportNow())
    firm.forge.replicas[0].kill()
    shutil.rmtree(firm.forge.folder / "data")
    firm.forge.start()
    for each in (ann, bob):
        each.ask()
        assert not each.call(ReportNow()).problem
    assert company_uses(ann) == 5
    daemon = bob.daemon
    bob.run("data", "erase", "--confirm", "erase")
    bob.disconnect()
    until(lambda: not daemon.is_running())
    firm.sign_in(bob, "bob.Sales")
    bob.ask()
    bob.call(ReportNow())
    assert company_uses(ann) == 6 and ann.call(GetCompanyReport()).report.returns.models == pytest.approx(0.05)
    assert firm.budget()[0]["spent"] == 0.05
