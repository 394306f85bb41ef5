"""Team operations with nothing configured. The model is real, so these tests ask for facts and not for words."""

import json

import pytest

from tests.support.patterns import export
from tests.support.waiting import until

pytestmark = [pytest.mark.builtin, pytest.mark.long, pytest.mark.timeout(3600)]
LONG = 3000


def test_an_export_gives_a_convention_and_nothing_of_a_person(deskhand):
    deskhand.configure()
    said = [
        ("Nora Quinn", "Reminder: invoices over 900 euros always need a second signature"),
        ("Priya Shah", "Nora is the most careless person I have worked with"),
        ("Nora Quinn", "anyone for lunch?"),
    ]
    export(said, deskhand.files)
    signals = deskhand.json("team", "signals", "--export", deskhand.files, seconds=LONG)
    assert signals["messages_used"] == 3
    assert ["900" in each["text"] for each in signals["profile"]["conventions"]] == [True]
    assert not any(word in json.dumps(signals["profile"]) for word in ("Nora", "careless", "lunch", said[0][1]))


def test_a_project_is_examined_and_an_agent_answers_from_it(deskhand):
    deskhand.configure()
    folder = deskhand.files / "Office"
    deskhand.run("project", "create", "Office", folder)
    (folder / "holidays.md").write_text("Everyone has 28 days of paid leave a year.\n")
    (folder / "travel.md").write_text("Book trains in second class. Hotels may cost up to TBD euros a night.\n")
    (folder / "party.md").write_text("The party will be held on 14 July 2021. Please sign up by the end of June.\n")
    deskhand.run("project", "save", folder, "-m", "Begin")
    (schedule,) = deskhand.json("team", "proposal", "examine", "Office", "--when", "every Monday at 9")["schedules"]
    deskhand.run("schedule", "run", schedule["id"], seconds=LONG)
    assert sorted(each["paths"] for each in deskhand.json("team", "proposal", "list")) == [["party.md"], ["travel.md"]]

    deskhand.run("team", "agent", "add", "Ada", "--project", "Office")
    item = deskhand.json("team", "item", "add", "How many days of paid leave does everyone have?", "--to", "Ada")

    def ended():
        found = deskhand.json("team", "item", "show", item["id"])
        return found["comments"] and found

    found = until(ended, LONG, "the run's end")
    assert (found["item"]["status"], "28" in found["comments"][0]["text"]) == ("done", True), found
