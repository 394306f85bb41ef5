"""Adding, changing and removing agents, from the command line."""

import pytest

from app.base.problem import Problem
from app.protocol.grants import ListGrants
from app.protocol.items import Assignee
from tests.trackers.staff.conftest import to


def test_agents_are_added_changed_and_removed(office, deskhand):
    def agent(*words):
        return deskhand.json("team", "agent", *words)

    office.hire("Ada", lead=Assignee(name="Lena Berg"))
    agent("add", "小王", "--role", "管发票", "--lead", "ada", "--folder", ".", "--budget", 5, "--currency", "cny")
    office.hire("Cy", lead=to("小王"))
    with pytest.raises(Problem, match="Cy, who reports to Ada"):
        office.edit("Ada", lead=to("Cy"))

    changed = agent("edit", "小王", "--allow", "run_command", "--name", "Wang")
    assert (changed["role"], changed["folders"], changed["allow"]) == ("管发票", [str(deskhand.files)], ["run_command"])
    assert office.agent("Cy").lead.name == "Wang"
    assert "0.00 of 5.00 CNY spent" in deskhand.run("team", "agent", "list").stdout

    item = office.assign("Hang", "Wang")
    office.reaches(item, "waiting")  # its budget cannot count a model without a price
    agent("remove", "wang")
    left = office.reaches(item, "cancelled").item
    assert (left.status, left.assignee, office.agent("Cy").lead.name) == ("todo", Assignee(), "Ada")
    assert deskhand.call(ListGrants()) == []
    assert [each["outcome"] for each in deskhand.audit() if each["tool"] == "edit_agent"] == ["failed", "allowed"]

    for wrong, words in [
        ({"name": " ＡＤＡ "}, "is taken"),
        ({"name": "me"}, "is taken"),
        ({"name": " "}, "a name"),
        ({"lead": to("Cy")}, "led by itself"),
        ({"lead": to("Zed")}, "Zed"),
        ({"budget": -1}, "not below zero"),
        ({"currency": "$"}, "three letters"),
        ({"folders": [str(deskhand.files / "none")]}, "not a folder"),
        ({"folders": [str(deskhand.home)]}, "Deskhand"),
        ({"allow": ["fly"]}, "no tool"),
        ({"model": "none"}, "none"),
    ]:
        with pytest.raises(Problem, match=words):
            office.edit("Cy", **wrong)
