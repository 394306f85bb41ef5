"""What `Tracker` promises. Each test runs unchanged on Deskhand's own tracker and on a real Paperclip server."""

import pytest

from app.base.problem import Problem
from app.protocol.items import LONGEST_COMMENT, LONGEST_DESCRIPTION, LONGEST_TITLE, Assignee, Change, NewItem
from app.trackers.tracker import Gone, Overtaken
from tests.support.team import Team
from tests.support.waiting import until

ODD = "预算 100% <b>*not bold*</b> & it's “quoted”"


@pytest.fixture(params=["own", "paperclip"])
def team(request, deskhand, model):
    paperclip = request.getfixturevalue("paperclip") if request.param == "paperclip" else None
    return Team(deskhand, model, paperclip, "[team.stalls]\non = false\n")


def states(found):
    return [each.state for each in found.attempts]


def pulse(team, item):
    return next((each for each in team.tracker.pulses() if each.item.id == item.id), None)


def test_items_are_kept_found_and_changed_as_asked_and_a_key_writes_once(team):
    tracker, (person, *_) = team.tracker, team.tracker.people()
    first = tracker.create(NewItem(title=ODD, description=f"First line\n\n{ODD}"), "add/1")
    assert (first.title, first.status, first.assignee, first.started) == (ODD, "backlog", Assignee(), None)
    assert tracker.create(NewItem(title="Said in other words"), "add/1").id == first.id
    twin = tracker.create(NewItem(title=ODD, assignee=person), "add/2")
    assert twin.id != first.id and (twin.status, twin.assignee) == ("todo", person)
    for name in (first.id, first.label, first.label.lower()):
        assert tracker.item(name).item.description == f"First line\n\n{ODD}"
    for missing in (first.label + "99", "no such/thing?"):
        with pytest.raises(Gone):
            tracker.item(missing)
        with pytest.raises(Gone):
            tracker.change(missing, Change(status="done"), "missing")

    for status in ("in_progress", "in_review", "blocked", "backlog", "todo", "cancelled", "done"):
        assert tracker.change(twin.id, Change(status=status), status).status == status
    assert tracker.item(twin.id).item.started
    for _ in range(2):
        renamed = tracker.change(first.id, Change(title="Order toner", description="", comment=ODD), "rename")
    found = tracker.item(first.id)
    assert (renamed.title, found.item.description, found.item.status) == ("Order toner", "", "backlog")
    assert [(each.text, each.by) for each in found.comments] == [(ODD, "person")]
    assert [each.id for each in tracker.items()] == [first.id, twin.id]
    assert [each.id for each in tracker.items(["done", "todo"])] == [twin.id]
    for words, wanted in (("TONER", [first.id]), (twin.label, [twin.id]), ("预算", [twin.id]), ("chairs", [])):
        assert wanted == [each.id for each in tracker.items(["done"] if words == "预算" else (), words)], words

    approve = Change(status="todo", comment="Approved", expected=("backlog",))
    assert tracker.change(first.id, approve, "approve", automatic=True).status == "todo"
    tracker.change(first.id, Change(status="done"), "finish")
    assert tracker.change(first.id, approve, "approve", automatic=True).status == "done"
    for late in (approve, Change(comment="Go on", expected_assignee=person)):
        with pytest.raises(Overtaken) as overtaken:
            tracker.change(first.id, late, "late")
        assert overtaken.value.item.status == "done"
    assert [each.by for each in tracker.item(first.id).comments] == ["person", "deskhand"]

    longest = NewItem(title="t" * LONGEST_TITLE, description="d" * LONGEST_DESCRIPTION, assignee=person)
    long = tracker.create(longest, "long")
    tracker.change(long.id, Change(comment="c" * LONGEST_COMMENT), "long comment")
    for change, words in (
        (Change(status="done", title=" "), "needs a title"),
        (Change(status="done", title=longest.title + "t"), f"{LONGEST_TITLE} characters"),
        (Change(status="done", description=longest.description + "d"), f"{LONGEST_DESCRIPTION:,} characters"),
        (Change(status="done", comment="c" * (LONGEST_COMMENT + 1)), f"{LONGEST_COMMENT:,} characters"),
        (
            Change(status="done", assignee=Assignee(kind="agent", id="0" * 8 + "-0000-4000-8000-" + "0" * 12)),
            "(?i)agent",
        ),
    ):
        with pytest.raises(Problem, match=words):
            tracker.change(long.id, change, "refused")
    found = tracker.item(long.id)
    assert (found.item.status, found.item.description) == ("todo", longest.description)
    assert [len(each.text) for each in found.comments] == [LONGEST_COMMENT]

    before = pulse(team, long)
    assert [each.item.id for each in tracker.pulses()] == [long.id] and not (before.running or before.hold)
    tracker.change(long.id, Change(comment="Any news?"), "call", automatic=True)
    assert (now := pulse(team, long)).active == before.active and now.staged == before.staged
    tracker.change(long.id, Change(comment="Half is done"), "news")
    assert (now := pulse(team, long)).active > before.active and now.staged == before.staged
    tracker.change(long.id, Change(status="blocked", comment="No paper"), "block")
    assert (now := pulse(team, long)).staged > before.staged and not now.hold
    assert tracker.change(long.id, Change(assignee=Assignee(), status="todo"), "free").assignee == Assignee()
    assert tracker.pulses() == []


@pytest.mark.timeout(300)
def test_agents_that_finish_do_nothing_hang_and_fail(team):
    """The scenarios run side by side, since each waits for its runs."""
    tracker, lead = team.tracker, team.agent("Lead")
    agents = {does: team.agent(does.title(), does, lead) for does in ("finish", "nothing", "hang", "fail")}
    waiting = team.add("Not approved", agents["finish"], status="backlog")
    unassigned = team.add("Approved, and nobody's", status="todo")
    items = {does: team.add(f"For one that does {does}", agent) for does, agent in agents.items()}
    team.change(waiting, comment="Looks good")
    assert {each.name: each.lead.id for each in tracker.agents()} == {
        "Lead": "",
        **{it.name: lead.id for it in agents.values()},
    }
    for _ in range(2):
        tracker.instruct(lead.id, "Answer within a day.")

    done = team.when(items["finish"], lambda found: found.item.status == "done" and states(found) == ["done"])
    assert done.item.started and (done.attempts[0].cause, pulse(team, done.item)) == ("assigned", None)
    team.change(done.item, comment="Thank you")

    hung = team.when(items["hang"], lambda found: found.item.started and states(found) == ["running"])
    assert hung.item.status == "in_progress" and hung.attempts[0].started and not hung.attempts[0].ended
    tracker.change(hung.item.id, Change(assignee=agents["hang"], comment="Go on"), "call/hang", automatic=True)
    assert pulse(team, hung.item).running

    failed = team.when(items["fail"], lambda found: "failed" in states(found))
    assert failed.attempts[0].error and failed.attempts[0].ended and failed.item.status != "done"

    def rests(found):
        """What a tracker's own recovery has planned for later may wait for minutes, or be dropped."""
        asked = {each.state for each in found.attempts if each.cause != "tracker"}
        return asked == {"done"} and "running" not in states(found)

    idle = team.when(items["nothing"], rests)
    active = {each.item.id: each.active for each in tracker.pulses()}
    for does in ("nothing", "hang", "fail"):
        assert active[items[does].id] <= team.full(items[does]).attempts[0].created, does
    before = active[idle.item.id]
    call = Change(assignee=agents["nothing"], comment="Please go on", expected_assignee=agents["nothing"])
    for _ in range(2):
        tracker.change(idle.item.id, call, "call/nothing", automatic=True)

    def answered(found):
        """A tracker with a recovery of its own may have given up on the item by now, and then says so."""
        return found.hold or (rests(found) and any(each.cause == "comment" for each in found.attempts))

    called = team.when(idle.item, answered)
    assert [each.by for each in called.comments].count("deskhand") == 1
    assert called.item.status != "done" and pulse(team, idle.item).active == before

    # By now, whatever was going to start has started.
    for item, status in ((waiting, "backlog"), (unassigned, "todo")):
        found = team.full(item)
        assert (found.item.status, found.item.started, found.attempts) == (status, None, [])
    done = team.full(done.item)
    assert done.item.status == "done" and states(done) == ["done"]
    assert states(team.full(hung.item)) == ["running"]

    team.change(waiting, status="todo")
    team.change(unassigned, assignee=agents["finish"])
    tracker.change(hung.item.id, Change(assignee=lead, comment="Over to you"), "escalate", automatic=True)
    team.behave(agents["nothing"], "finish")
    team.change(idle.item, status="todo", comment="The key is under the mat")
    for item in (waiting, unassigned, idle.item):
        assert team.reaches(item, "done").item.started
    taken = team.when(hung.item, lambda found: found.item.status == "done" and "done" in states(found))
    assert taken.item.assignee == lead and states(taken)[0] == "cancelled"
    until(
        lambda: all(each.active for each in tracker.agents() if each.name in ("Finish", "Lead")), what="their activity"
    )
