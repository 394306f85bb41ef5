"""`deskhand report`, from real use to the figures."""

import csv
import tomllib

from pytest import approx

from app.base.sections.value import Value
from app.usage.estimates import holding
from tests.support.model import Reply, call
from tests.support.usage import price_the_model


def test_a_days_work_is_reported_with_what_the_person_states(deskhand, model):
    price_the_model(deskhand)
    assert "Nothing was counted" in deskhand.run("report").stdout
    model.otherwise = Reply("Done.", usage=(1000, 200))
    deskhand.summarize(deskhand.file("notes.txt", "The fair is in Lisbon."))
    deskhand.run("report", "mark", deskhand.ask().id, "corrected")
    model.script(Reply(calls=call("write_file", path="a.txt", content="x").calls, usage=(1000, 200)))
    deskhand.undo(deskhand.ask(folder=str(deskhand.files)))
    said = deskhand.run("report")
    assert "no time saved is claimed" in said.stdout and "report estimates" in said.stderr

    minutes = "summary=20", "answer=10", "action=30"
    deskhand.run("report", "estimates", "--minutes", *minutes, "--hour", "60", "--upkeep", "0")
    report = deskhand.json("report", "--days", "2")
    taken = report["efficiency"]["taken"]
    assert report["quality"] == {"accepted": 1, "corrected": 1, "undone": 1, "failed": 0, "stopped": 0}
    assert report["efficiency"]["by_hand"] == 30 * 60 and taken > 0  # the undone file saves nothing
    assert report["returns"]["net"] == approx(30 - taken / 60 - 4 * 0.02)  # a minute is worth 1 EUR
    assert (report["estimates"]["currency"], report["adoption"]["by_person"], len(report["periods"])) == ("EUR", 3, 2)
    assert "By hand (estimate) 30 min" in " ".join(deskhand.run("report").stdout.split())

    deskhand.run("report", "--period", report["until"][:4], "--export", "report.csv")
    whole = next(csv.DictReader((deskhand.files / "report.csv").read_text(encoding="utf-8-sig").splitlines()))
    assert (whole["Uses"], whole["By hand (estimate), hours"], whole["Models, EUR"]) == ("3", "0.5", "0.08")


def test_a_wrong_estimate_is_explained_and_changes_nothing(deskhand):
    before = deskhand.paths.settings.read_text()
    for wrong, status, words in [
        (["--minutes", "summary=5", "coffee=3"], 1, "These exist: answer, action"),
        (["--minutes", "summary=-1"], 1, "0 to 10,000 minutes"),
        (["--hour", "1,200"], 2, "without commas"),
        (["--currency", "euro"], 1, "three capital letters"),
        (["--rate", "USD=0"], 1, "above 0"),
    ]:
        assert words in deskhand.run("report", "estimates", *wrong, status=status).stderr
    assert deskhand.paths.settings.read_text() == before


def test_the_companys_estimates_hold_and_no_sum_passes_into_its_currency(deskhand, model, tmp_path):
    (policy := tmp_path / "policy.toml").write_text(
        'version = 1\n[value]\ncurrency = "CNY"\nhour = 200\nminutes.summary = 12\n'
    )
    deskhand.environment["DESKHAND_POLICY"] = str(policy)
    own = 'currency = "EUR"\nupkeep = 9\nrates.USD = 0.9\nminutes = { summary = 99, answer = 3 }'
    deskhand.configure(f"[value]\n{own}\n", model)
    assert "policy sets value.hour" in deskhand.run("report", "estimates", "--hour", "1", status=1).stderr
    now = deskhand.json("report", "estimates", "--connectors", "30")
    expected = Value(currency="CNY", hour=200, connectors=30, minutes={"summary": 12, "answer": 3})
    assert Value(**now["stated"]) == expected and set(now["locked"]) == {"currency", "hour", "minutes.summary"}
    assert "upkeep" not in tomllib.loads(deskhand.paths.settings.read_text())["value"]


def test_the_currency_follows_the_models_only_until_a_sum_is_stated():
    def currency(own, *spent_in):
        return holding(own, Value(minutes={"answer": 1}), list(spent_in)).stated.currency

    assert currency(Value(minutes={"plan": 5}), "CNY") == "CNY"
    assert currency(Value(hour=50), "CNY") == currency(Value(), "CNY", "EUR") == "USD"
