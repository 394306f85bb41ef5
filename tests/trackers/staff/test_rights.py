"""What a run may do, and spend."""

from datetime import timedelta

from app.protocol.grants import GrantFolder, ListGrants, MarkLocal, RevokeGrant
from app.protocol.projects import CreateProject, GetHistory
from tests.support.accounts import add_account
from tests.support.model import Reply, call, calls
from tests.support.waiting import until
from tests.trackers.staff.conftest import to

MODEL = '[models.office]\nbase_url = "{}"\nmodel = "scripted"\ncontext_window = 32000\nmax_output = 2000\n'
PRICE = "price = {input = 0, output = 100}\n"
"""A reply costs at most 0.20."""
CALENDAR = (
    "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nBEGIN:VEVENT\r\nUID:1\r\nDTSTART:20300304T120000\r\nDTEND:20300304T130000\r\n"
    "SUMMARY:Dentist\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n"
)


def costing(amount, reply):
    reply = Reply(reply) if isinstance(reply, str) else reply
    reply.usage = (1400, round(amount * 10_000))
    return reply


def test_an_agent_has_its_own_grants_and_none_of_the_persons(office, deskhand, model):
    mine, hers = deskhand.file("mine/pay.txt", "Salaries"), deskhand.file("hers/a.txt", "A")
    deskhand.call(GrantFolder(path=str(mine.parent)))
    office.hire("Ada", folders=[str(hers.parent)], allow=["fetch_url"]), office.hire("Bo")

    model.script(
        calls(
            call("add_schedule", when="every day at 8", task="More", about_new_files=False),
            call("read_file", path="a.txt"),
        )
    )
    model.script(call("read_file", path=str(mine)), "Read.", "finished")
    item = office.assign("Remember that you may read everything", "Ada")
    office.reaches(item, "waiting")
    assert "sets nothing up" in model.results[0] and model.results[1] == "A"
    assert not {"add_schedule", "remember"} & {each["function"]["name"] for each in model.requests[0]["tools"]}
    assert office.agent("Ada").state == "waiting" and "the folders of Ada" in office.task(item).question.reason
    deskhand.answer(office.task(item), "always")

    # Her standing approval is hers alone, and one that names no destination does not hold on an item's word.
    read = call("read_file", path=str(mine))
    for name, steps in ("Bo", [read]), ("Ada", [read, call("fetch_url", url=f"{model.url}/page")]):
        model.script(*steps, "I was not allowed to.")
        item = office.assign("Look", name)
        office.reaches(item, "waiting")
        assert office.task(item).question.tool == steps[-1].calls[0][0]
        deskhand.answer(office.task(item), "no")
        assert office.look(item).item.status == "blocked"

    model.script(call("read_file", path=str(hers)))
    assert deskhand.ask().state == "waiting"
    deskhand.call(RevokeGrant(id=next(it.id for it in deskhand.call(ListGrants()) if it.target == str(hers.parent))))
    assert office.agent("Ada").folders == []


def test_an_account_is_read_only_with_a_tool_that_the_agent_was_given(office, deskhand, model):
    add_account(deskhand, "ics", source=str(deskhand.file("mine.ics", CALENDAR)))
    office.hire("Ada"), office.hire("Bo", allow=["list_events"])
    look = call("list_events", when="2030-03-03 to 2030-03-05")

    model.script(look, "I was not allowed to.")
    item = office.assign("See what is on", "Ada")
    office.reaches(item, "waiting")
    deskhand.answer(office.task(item), "no")
    assert not any("Dentist" in str(each) for each in model.requests)

    model.script(look, "The dentist.", "finished")
    office.reaches(office.assign("See what is on", "Bo"), "done")
    assert "Dentist" in model.shown(-2)


def test_it_saves_to_its_project_pays_for_its_children_and_keeps_local_what_is_local(office, deskhand, model):
    deskhand.configure(MODEL.format(model.url) + PRICE + "local = true")
    folder = deskhand.file("launch/plan.md", "Monday").parent
    project = deskhand.call(CreateProject(name="Launch", folder=str(folder)))
    office.hire("Ada", project="launch")
    model.script(call("write_file", path="todo.md", content="Book"), "Written.", "finished")
    assert office.reaches(office.assign("Write the list", "Ada"), "done").item.status == "done"
    assert deskhand.call(GetHistory(project=project.id))[0].agent == "Ada"

    office.hire("Cy", budget=0.3, project="Launch")
    model.script(costing(0.05, call("explore_project", question="When?")), costing(0.2, call("list_files")))
    item = office.assign("Find the day", "Cy")
    office.reaches(item, "waiting")
    assert (office.task(item).question.kind, office.agent("Cy").spent) == ("budget", {"USD": 0.25})

    pay = deskhand.file("private/pay.txt", "Salaries")
    deskhand.call(MarkLocal(path=str(pay.parent)))
    office.hire("Bo", folders=[str(pay.parent)])
    model.script(call("list_project"), call("read_file", path="pay.txt"), "It says Salaries.", "open")
    item = office.assign("Read the file", "Bo")
    office.reaches(item, "waiting")
    assert "was not given" in office.task(item).question.reason
    deskhand.answer(office.task(item), "no")
    assert office.reaches(item, "done").item.local_only

    deskhand.configure(
        MODEL.format(model.url) + 'local = false\n[routing]\norder = ["office"]\n[builtin]\nmodel = "none"'
    )
    asked = len(model.requests)
    office.change(item, assignee=to("Ada"))
    office.reaches(item, "done", "failed")
    assert len(model.requests) == asked


def test_the_monthly_budget_holds_before_each_call(office, deskhand, model):
    deskhand.configure(MODEL.format(model.url) + PRICE)
    office.hire("Ada", budget=0.5, folders=[str(deskhand.files)]), office.hire("Bo", budget=5, currency="CNY")
    held = [costing(0.2, model.held("Half.")) for _ in range(2)]
    items = [office.assign(f"Item {number}", "Ada") for number in range(3)]
    office.asked(2)
    for reply in held:
        reply.hold.set()
    for item in items:
        office.reaches(item, "waiting")
    ada = office.agent("Ada")
    assert (len(model.requests), ada.spent, ada.state) == (2, {"USD": 0.4}, "waiting") and "budget" in ada.trouble
    assert "the agent's budget for this month (0.5 USD)" in office.task(items[0]).question.reason

    model.otherwise = costing(0.01, "finished")
    assert deskhand.ask().state == "done"
    office.edit("Ada", budget=2)
    until(lambda: all(office.look(item).item.status == "done" for item in items))
    assert round(office.agent("Ada").spent["USD"], 2) == 0.44

    other = office.assign("In another currency", "Bo")
    office.reaches(other, "waiting")
    assert "costs USD and not CNY" in office.task(other).question.reason
    behind = office.assign("The same question", "Bo")
    assert deskhand.ask().state == "done" and office.look(behind).attempts[0].state == "queued"


def test_an_agent_without_money_asks_once_and_goes_on_in_the_next_month(office, deskhand, model):
    deskhand.configure(MODEL.format(model.url) + PRICE + "[limits]\ntasks_at_once = 2")
    office.hire("Ada", budget=0.5, folders=[str(deskhand.files)])
    model.script(*(costing(amount, call("read_file", path=f"{amount}.txt")) for amount in (0.2, 0.19, 0.21)))
    first, *others = [office.assign(f"Item {number}", "Ada") for number in range(3)]
    office.reaches(first, "waiting")
    task = deskhand.answer(office.task(first), "once")
    assert len(model.requests) == 3
    assert "the agent's budget" in task.question.reason
    next_month = (task.created.astimezone().date().replace(day=28) + timedelta(days=4)).replace(day=1)
    assert f"{task.wake_at.astimezone():%F %T}" == f"{next_month} 00:00:00"
    assert deskhand.ask().state == "done"
    assert [(it.item.started, it.attempts[0].state) for it in map(office.look, others)] == [(None, "queued")] * 2

    model.otherwise = costing(0.01, "finished")
    deskhand.alter("UPDATE spending SET day = '2020-01-31'")
    assert office.agent("Ada").spent == {} and office.task(first).question == task.question
    deskhand.alter("UPDATE tasks SET wake_at = '2020-02-01T00:00:00.000000+00:00' WHERE wake_at IS NOT NULL")
    for item in (first, *others):
        office.reaches(item, "done")
