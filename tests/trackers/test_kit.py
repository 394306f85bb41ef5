"""What a model can do with items, and when the person is asked."""

import pytest

from app.protocol.items import Assignee, GetItem
from app.protocol.tasks import GetTask
from tests.support.model import call, calls
from tests.support.team import Team, propose

QUIET = "[team.stalls]\non = false\n"


def chat(team, *replies, **options):
    team.model.script(*replies)
    return team.deskhand.ask(**options)


def local_model(team):
    settings = team.deskhand.paths.settings
    settings.write_text(settings.read_text().replace("[models.office]", "[models.office]\nlocal = true"))


def test_local_writes_need_no_question_happen_once_and_can_be_undone(deskhand, model):
    team = Team(deskhand, model, settings=QUIET)
    toner = team.add("Order toner", Assignee(name="Ana"), description="The black one")
    adding = call("add_item", title="订会议室", assignee="me")
    task = chat(
        team,
        call("find_tools", query="tracker"),
        *(adding, adding),
        call("change_item", item="dh-1", status="In progress", assignee="Tom", title="Order paper", comment="Urgent"),
        call("comment_on_item", item="DH-1", text="Two boxes"),
        call("change_item", item="DH-1", status="in_progress"),
        calls(call("list_items", assignee="tom"), call("read_item", item="DH-1"), call("read_item", item="DH-7")),
    )
    found, added, *_, same, listed, read, missing = model.results
    assert task.state == "done" and "add_item" in found and "tracker_change" not in found and "Added DH-2" in added
    assert "already" in same and "DH-1 [In progress] Order paper · Tom (person)" in listed and "DH-2" not in listed
    assert all(each in read for each in ("The black one", "Urgent", "Two boxes")) and "no item DH-7" in missing
    assert len(team.tracker.items()) == 2 and model.sizes[0] < 6000

    assert not deskhand.undo(task).left
    back = team.full(toner)
    assert (back.item.model_copy(update={"updated": toner.updated}), back.comments) == (toner, [])
    assert [each.label for each in team.tracker.items()] == ["DH-1"]

    task = chat(team, call("add_item", title="Paint"), call("change_item", item="DH-1", status="done"))
    team.change(toner, status="blocked")
    team.change(deskhand.call(GetItem(id="DH-3")).item, comment="Blue, please")
    assert len(deskhand.undo(task).left) == 2 and {it.status for it in team.tracker.items()} == {"blocked", "backlog"}


def test_starting_an_agent_is_asked_and_the_backlog_is_left_only_by_a_persons_answer(deskhand, model):
    team = Team(deskhand, model, settings=QUIET)
    scout, idea = team.agent("Scout"), team.add("An idea")
    task = chat(team, call("add_item", title="Count the chairs", assignee="Scout"))
    (card,) = task.question.calls
    assert card.effect == "run" and "Scout" in card.reason and "Count the chairs" in card.preview
    assert len(team.tracker.items()) == 1 and deskhand.answer(task, "always").state == "done"
    team.reaches(team.tracker.item("DH-2").item, "done")

    allow = ["change_item", "tracker_change"]
    recipes = call("tracker_change", tracker="own", id=idea.id, change={"status": "todo"}, key="k", automatic=True)
    task = chat(team, recipes, call("change_item", item="DH-1", assignee="Scout"), allow=allow)
    assert "Only Deskhand's own recipes" in model.results[0] and team.full(idea).item.assignee == scout
    for choice, status in (("no", "backlog"), ("once", "done")):
        task = chat(team, call("change_item", item="DH-1", status="todo"), allow=allow)
        assert task.question.choices == ["once", "no"] and "Backlog → To do" in task.question.calls[0].preview
        assert not team.full(idea).attempts and deskhand.answer(task, choice).state == "done"
        team.reaches(idea, status)

    proposal = team.add("Drop the old index")
    team.tracker.inside(propose, proposal)
    changes = [{"status": "todo"}, {"status": "cancelled"}, {"assignee": "Scout"}, {"description": "Drop all"}]
    task = chat(team, calls(*(call("change_item", item="DH-3", **each) for each in [*changes, {"comment": "Why?"}])))
    assert task.state == "done" and ["is a proposal" in each for each in model.results] == [True] * 4 + [False]
    after = team.full(proposal)
    assert after.item.model_copy(update={"updated": proposal.updated}) == proposal and len(after.comments) == 1
    team.change(proposal, status="cancelled")
    chat(team, call("change_item", item="DH-3", status="todo"))
    assert "is a proposal" in model.results[0] and team.full(proposal).item.status == "cancelled"


def test_an_agent_reports_on_its_own_item_and_is_asked_about_any_other(deskhand, model):
    team = Team(deskhand, model, settings=QUIET)
    scout, idea, other = team.agent("Scout"), team.add("An idea"), team.add("Hers", Assignee(name="Ana"))
    model.script(
        call("change_item", item="DH-1", status="todo"),
        call("change_item", item="DH-3", status="in_review", comment="Please check the sums"),
        call("change_item", item="DH-2", status="done"),
    )
    found = team.when(team.add("Count", scout), lambda found: found.attempts[0].state == "waiting")
    assert "Only a person" in model.results[0] and team.full(idea).item == idea
    assert (found.item.status, found.comments[0].by, found.comments[0].author) == ("in_review", "agent", "Scout")
    deskhand.answer(deskhand.call(GetTask(id=found.attempts[0].id)), "no")
    assert team.full(other).item == other and len(team.full(found.item).attempts) == 1


def test_what_a_local_only_chat_writes_stays_local_only(deskhand, model):
    team = Team(deskhand, model, settings=QUIET)
    local_model(team)
    shared = team.add("Order toner")
    writes = calls(
        call("add_item", title="Merger", assignee="Zed"), call("comment_on_item", item="DH-1", text="Merger")
    )
    chat(team, writes, call("list_items"), local_only=True)
    assert "Merger" in model.results[-1] and team.full(shared).item.local_only

    tries = (call("list_items"), call("list_items", search="merger"), call("comment_on_item", item="DH-2", text="Hi"))
    task = chat(team, calls(*tries))
    assert not task.local_only and "Merger" not in model.shown() and "Zed" not in model.shown()
    assert chat(team, call("read_item", item="DH-2")).local_only and "Merger" in model.results[0]


@pytest.mark.parametrize("local_only", [False, True])
def test_paperclip_is_read_freely_written_after_a_yes_and_told_nothing_local(deskhand, model, paperclip, local_only):
    team = Team(deskhand, model, paperclip, QUIET)
    local_model(team)
    label = team.add("Order toner", status="todo").label
    writes = calls(call("add_item", title="Merger"), call("comment_on_item", item=label, text="Merger"))
    task = chat(team, call("list_items", search="toner"), writes, local_only=local_only)
    if local_only:
        assert task.state == "done" and all("local only" in each for each in model.results)
    else:
        assert label in model.results[0] and {each.effect for each in task.question.calls} == {"send"}
        assert len(paperclip.issues()) == 1
        while task.question:
            task = deskhand.answer(task, "once")
    assert (len(paperclip.issues()), len(paperclip.comments(label))) == ((1, 0) if local_only else (2, 1))
