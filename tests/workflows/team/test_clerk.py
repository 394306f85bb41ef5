from tests.support.clerk import start_recipe
from tests.support.team import Team


def test_a_recipes_writes_are_on_record_happen_once_and_fail_alike_on_each_replay(deskhand, model):
    team = Team(deskhand, model)
    task = deskhand.wait(team.tracker.inside(start_recipe))

    # By its last replay the item is to do, so only the journal can still say that the early change was overtaken.
    assert task.answer == "Overtaken Gone Problem todo"
    (item,) = team.tracker.items()
    assert item.status == "todo" and [(it.text, it.by) for it in team.full(item).comments] == [("Yes", "deskhand")]
    records = [each for each in deskhand.audit() if each["task"] == task.id]
    assert [each["outcome"] for each in records] == ["allowed", "skipped", *["failed"] * 4, "allowed"]
    assert records[-1]["approved_by"] == "the test's setting"
