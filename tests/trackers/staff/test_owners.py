import pytest

from app.base.problem import Problem
from app.protocol.account import SignOut
from app.protocol.items import GetBoard
from app.protocol.staff import ListAgents
from tests.support.model import call


@pytest.fixture
def deskhand(with_keyring, company, model):
    with_keyring.configure(company.settings + "[limits]\ntasks_at_once = 2", model)
    return with_keyring


def test_runs_rest_while_another_person_is_signed_in_and_then_go_on_once(office, deskhand, company, model):
    company.sign_in(deskhand, "alice")
    office.hire("Ada", folders=[str(deskhand.files)])
    model.script(call("write_file", path="a.txt", content="A"))
    model.held()
    running, queued = office.assign("First", "Ada"), office.assign("Second", "Ada")
    office.asked(2)
    deskhand.call(SignOut())

    company.sign_in(deskhand, "bob")
    assert not deskhand.call(ListAgents()) and not any(each.total for each in deskhand.call(GetBoard()).columns)
    with pytest.raises(Problem, match="There is no item"):
        office.change(running, status="cancelled")
    office.hire("Ada")
    model.script(call("read_file", path=str(deskhand.files / "a.txt")))
    his = office.assign("His", "Ada")
    office.reaches(his, "waiting")
    assert his.label == running.label and len(model.requests) == 3
    deskhand.call(SignOut())

    model.script("One.", "finished", "Two.", "finished")
    company.sign_in(deskhand, "alice")
    said = [[it.text for it in office.reaches(each, "done").comments] for each in (running, queued)]
    assert said == [["One."], ["Two."]]
    assert [each["tool"] for each in deskhand.audit()].count("write_file") == 1
