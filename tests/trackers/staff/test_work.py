from app.protocol.conversations import ListConversations, Retry
from app.protocol.items import Assignee
from app.protocol.tasks import Answer, AnswerQuestion, CancelTask
from tests.support.model import Reply, call
from tests.support.waiting import until
from tests.trackers.staff.conftest import to


def said(found):
    return [(each.by, each.author, each.text) for each in found.comments]


def test_a_run_moves_its_item_by_what_came_of_it(office, deskhand, model):
    office.hire(
        "Ada", role="Keeps the books.", lead=Assignee(kind="person", name="Lena"), folders=[str(deskhand.files)]
    )

    model.script(call("write_file", path="hours.txt", content="9 to 5"), "It is in hours.txt.", "finished")
    found = office.reaches(office.assign("Write down the hours", "ada", description="From 9 to 5."), "done")
    assert (deskhand.files / "hours.txt").read_text() == "9 to 5"
    assert (found.item.status, said(found)) == ("done", [("agent", "Ada", "It is in hours.txt.")])
    assert found.item.started and found.attempts[0].started <= found.attempts[0].ended
    assert all(each in model.shown(0) for each in ("You are Ada", "Keeps the books.", "Lena", "From 9 to 5."))
    assert deskhand.call(ListConversations()) == []
    active = office.agent("Ada").active

    model.script(call("write_file", path="hours.txt", content="9 to 5"), "I will see to it.", "open")
    found = office.reaches(office.assign("Do nothing new", "Ada"), "done")
    assert (found.item.status, office.agent("Ada").active) == ("in_progress", active)

    model.script(call("read_file", path="lease.pdf"), "All done.", "finished")
    assert office.reaches(office.assign("Summarise the lease", "Ada"), "done").item.status == "in_progress"

    model.script("哪一天？", "blocked")
    item = office.assign("订会议室", "Ada")
    assert office.reaches(item, "done").item.status == "blocked"
    model.script("订好了。", "finished")
    office.change(item, comment="周五")
    assert office.reaches(item, "done", "done").item.status == "done"
    assert "哪一天？" in model.shown(-2) and model.shown(-2).endswith("wrote: 周五")
    assert office.agent("Ada").active > active

    model.script(Reply("No such model", status=404))
    item = office.assign("Fail", "Ada")
    found = office.reaches(item, "failed")
    assert (found.item.status, office.agent("Ada").state) == ("in_progress", "failed")
    assert found.comments[0].by == "tracker" and found.attempts[0].error in found.comments[0].text
    model.script("Now it worked.", "finished")
    deskhand.call(Retry(id=found.attempts[0].id))
    assert office.reaches(item, "failed", "done").item.status == "done"


def test_a_comment_reaches_the_run_or_makes_one_more(office, model):
    office.hire("Ada")
    first = model.held("In dollars.")
    item = office.assign("Name the price", "Ada")
    office.asked(1)
    office.change(item, description="Of the large one.")
    office.change(item, comment="In euros, please.")
    model.script("In euros.")
    verdict = model.held("finished")
    first.hold.set()
    office.asked(3)
    assert "Of the large one." in model.shown(1) and model.shown(1).endswith("wrote: In euros, please.")

    office.change(item, comment="And in yuan.")
    office.change(item, comment="And in yen.")
    model.script("In all three.", "finished")
    verdict.hold.set()
    found = office.reaches(item, "done", "done")
    assert [each.text for each in found.comments if each.by == "agent"] == ["In euros.", "In all three."]
    assert "And in yuan." in model.shown(3) and "And in yen." in model.shown(3)
    assert found.item.status == "done"


def test_reassigning_closing_pausing_and_stop_end_a_run(office, deskhand, model):
    office.hire("Ada"), office.hire("Bo", paused=True)
    for _ in range(4):
        model.held()
    item = office.assign("Hang", "Ada")
    office.asked(1)
    office.change(item, assignee=to("Bo"))
    assert office.reaches(item, "cancelled").hold == "Bo is paused."

    office.edit("Bo", paused=False)
    office.asked(2)
    office.change(item, assignee=to("Ada"))
    office.asked(3)
    old, new = office.reaches(item, "cancelled", "cancelled", "running").attempts[1:]
    assert (old.agent, new.agent) == ("Bo", "Ada") and old.ended <= new.started

    office.edit("Ada", paused=True)
    assert office.reaches(item, *["cancelled"] * 3).attempts[-1].error == "Ada was paused."
    office.edit("Ada", paused=False)
    office.asked(4)
    deskhand.call(CancelTask(id=office.task(item).id))
    assert office.look(item).item.status == "blocked"

    model.held()
    office.change(item, comment="Go on.")
    office.asked(5)
    office.change(item, status="cancelled")
    assert office.reaches(item, *["cancelled"] * 5).item.status == "cancelled"


def test_a_run_that_cannot_start_yet_is_owed_whatever_the_items_status(office, deskhand, model):
    deskhand.configure("[limits]\ntasks_at_once = 2", model)
    office.hire("Ada", allow=["change_item"]), office.hire("Bo")
    names = ("queued", "paused", "silent", "withdrawn")
    queued, paused, silent, withdrawn = (office.assign(name, "Bo", status="blocked") for name in names)
    model.script(call("change_item", item="DH-5", assignee="Bo", status="in_review"))
    last_word = model.held("It is with Bo.")
    handed = office.assign("Draft it", "Ada")
    office.reaches(handed, "waiting")
    deskhand.call(AnswerQuestion(id=office.task(handed).id, answer=Answer(choice="once")))
    office.asked(2)

    for item in (queued, withdrawn):
        office.change(item, comment="Here is the key.")
    office.change(withdrawn, status="in_review")
    office.reaches(withdrawn, "cancelled")
    office.edit("Bo", paused=True)
    office.change(paused, comment="Here is the key.")
    office.edit("Bo", paused=False)
    model.otherwise = "finished"
    last_word.hold.set()
    assert [each.agent for each in office.reaches(handed, "done", "done").attempts] == ["Ada", "Bo"]
    office.reaches(queued, "cancelled", "done"), office.reaches(paused, "done")
    assert office.reaches(withdrawn, "cancelled").item.status == "in_review" and not office.look(silent).attempts


def test_a_killed_run_goes_on_and_one_that_waits_for_its_turn_has_not_started(office, deskhand, model):
    deskhand.configure("[limits]\ntasks_at_once = 2", model)
    office.hire("Ada", folders=[str(deskhand.files)])
    model.script(call("write_file", path="a.txt", content="A"))
    model.held()
    first, second = office.assign("First", "Ada"), office.assign("Second", "Ada")
    office.asked(2)
    waiting = office.look(second)
    assert (waiting.item.status, waiting.item.started, waiting.attempts[0].state) == ("todo", None, "queued")

    office.change(second, title="Second, as it reads now")
    model.script("One.", "finished", "Two.", "finished")
    deskhand.kill_daemon()
    assert [said(office.reaches(each, "done")) for each in (first, second)] == [
        [("agent", "Ada", "One.")],
        [("agent", "Ada", "Two.")],
    ]
    assert model.shown(-2).endswith("Second, as it reads now")
    assert [each["tool"] for each in deskhand.audit()].count("write_file") == 1


def test_the_watchers_call_replaces_a_hung_run_and_leaves_one_that_waits_for_the_person(office, deskhand, model):
    deskhand.configure("[team.stalls]\nheartbeat_minutes = 0.02\nsweep_seconds = 0.1", model)
    office.hire("Ada")
    model.script(call("read_file", path=str(deskhand.file("a.txt", "A"))))
    asking = office.assign("Ask first", "Ada")
    office.reaches(asking, "waiting")
    model.held()
    model.otherwise = "finished"
    item = office.assign("Hang once", "Ada")
    found = until(lambda: (now := office.look(item)).item.status == "done" and now)
    assert "It hung" in found.attempts[0].error and found.comments[0].by == "deskhand"
    assert office.reaches(asking, "waiting").comments == []
