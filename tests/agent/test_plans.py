import threading

import pytest

from app.base.problem import Problem
from app.protocol import plans
from app.protocol.conversations import Ask
from app.protocol.plans import PlanStep
from app.protocol.tasks import AddMessage, CancelTask, ListQuestions, ListTasks
from tests.support.crew import Crew, draft
from tests.support.model import Reply, call
from tests.support.waiting import until


def write(name, content="x"):
    return call("write_file", path=name, content=content)


def test_a_plan_waits_for_approval_and_runs_independent_steps_side_by_side(deskhand, model):
    both, joined = threading.Barrier(2, timeout=30), threading.Event()

    def meet(answer):
        return lambda _: (both.wait(), answer)[1]

    steps = {
        "Sum A": [meet("A is 3.")],
        "Sum B": [meet("B is 4.")],
        "Slow": [lambda _: "Ended late." if joined.wait(30) else "FAILED"],
        "Add up": [lambda _: (joined.set(), "It is 7.")[1]],
    }
    crew = Crew(model, [draft(["Sum A"], ["Sum B"], ["Slow"], ["Add up", 1, 2])], steps)
    task = deskhand.ask("Total it", mode="plan")
    assert task.question.kind == "plan" and task.question.plan[3].after == [1, 2] and len(model.requests) == 1
    assert deskhand.answer(task, "once").answer == "All done."
    assert "A is 3." in crew.briefs["Add up"] and "B is 4." in crew.briefs["Add up"]
    assert "Sum B" not in crew.briefs["Sum A"] and "Total it" in crew.briefs["Sum A"]
    assert "It is 7." in crew.briefs["closing"]
    deskhand.ask("Thanks", conversation=task.conversation)
    assert "You do one step" not in model.shown() and "All done." in model.shown()


def test_the_plan_that_runs_is_the_one_that_the_person_edited(deskhand, model):
    crew = Crew(model, [draft(["Read"], ["Delete it all", 1])])
    waiting = deskhand.json("ask", "Tidy", "--mode", "plan", status=3)
    assert "2. Delete it all (after 1)" in deskhand.run("approval", "list").stdout
    broken = deskhand.file("broken.txt", "1. Read (after 2)\n2. Sort (after 1)\n")
    assert (
        "wait for each other" in deskhand.run("approval", "approve", waiting["task"], "--plan", broken, status=1).stderr
    )
    edited = deskhand.file("plan.txt", "\ufeff1. Read\r\n\r\n3) Sort (after 1)\r\n")
    deskhand.run("approval", "approve", waiting["task"], "--plan", edited)
    assert deskhand.json("task", "wait", waiting["task"])["state"] == "done"
    assert set(crew.briefs) == {"planner", "Read", "Sort", "closing"}


def test_a_plan_that_is_refused_does_nothing(deskhand, model):
    Crew(model, [draft(["Write"])])
    assert deskhand.answer(deskhand.ask(mode="plan"), "no").state == "cancelled" and len(model.requests) == 1


def test_after_a_failure_it_plans_again_from_what_is_done(deskhand, model):
    steps = {"Write": [write("a.txt")], "Read": [call("read_file", path="none.txt"), "I read it."]}
    crew = Crew(model, [draft(["Write"], ["Read", 1], ["Never", 2]), draft(["Another way"])], steps)
    task = deskhand.answer(deskhand.ask(mode="plan", folder=str(deskhand.files)), "once")
    assert [step.text for step in task.question.plan] == ["Another way"] and "none.txt" in task.question.reason
    assert "Did Write." in crew.briefs["planner"] and "none.txt" in crew.briefs["planner"]
    assert deskhand.answer(task, "once").state == "done" and "Never" not in crew.briefs


@pytest.mark.parametrize(("choice", "content"), [("once", "old"), ("no", "new")])
def test_a_plan_that_is_given_up_offers_to_roll_back(deskhand, model, choice, content):
    file = deskhand.file("a.txt", "old")
    steps = {"Write": [write("a.txt", "new")], "Send": ["FAILED: there is no address."]}
    Crew(model, [draft(["Write"], ["Send", 1]), draft(["Send"])], steps)
    task = deskhand.answer(deskhand.ask(mode="plan", folder=str(deskhand.files)), "once")
    task = deskhand.answer(task, "no")
    assert task.question.kind == "rollback" and file.read_text() == "new"
    task = deskhand.answer(task, choice)
    assert task.state == "failed" and "no address" in task.error and file.read_text() == content


def test_a_draft_that_cannot_be_used_is_sent_back_once(deskhand, model):
    Crew(model, [draft(["A", 2], ["B", 1]), f"Here it is:\n```json\n{draft(['A'])}\n```", "Sure!", "Sorry."])
    assert deskhand.ask(mode="plan").question.plan == [PlanStep(text="A")]
    assert "wait for each other" in model.shown()
    assert "no answer that can be used" in deskhand.ask(mode="plan").error


def test_a_team_is_child_tasks_and_works_until_the_reviewer_accepts(deskhand, model):
    reviews = [write("forged.txt"), '{"accepted": false, "problems": "The total is missing."}']
    steps = {"Draft": [write("a.txt", "draft")], "Mend": [write("a.txt", "total")]}
    crew = Crew(model, [write("early.txt"), draft(["Draft"]), draft(["Mend"])], steps, reviews)
    task = deskhand.ask("Write the report", mode="team", folder=str(deskhand.files))
    assert task.answer == "All done." and "The total is missing." in crew.briefs["planner"]
    assert {file.name: file.read_text() for file in deskhand.files.iterdir()} == {"a.txt": "total"}
    children = [each.kind for each in reversed(deskhand.call(ListTasks())) if each.parent == task.id]
    assert children == ["planner", "worker", "reviewer"] * 2
    assert not deskhand.undo(task).left and not list(deskhand.files.iterdir())


def test_a_team_that_is_never_accepted_fails_and_says_why(deskhand, model):
    Crew(model, [draft(["Try"])] * 3, reviews=['{"accepted": false, "problems": "Still wrong."}'] * 3)
    task = deskhand.ask(mode="team")
    assert task.state == "failed" and "Still wrong." in task.error


def test_a_worker_has_no_more_rights_than_its_parent_and_asks_in_the_parents_name(deskhand, model):
    outside = deskhand.person / "outside.txt"
    steps = {name: [write(str(outside))] for name in ("One", "Two")}
    Crew(model, [draft(["One"], ["Two"])], steps)
    waiting = deskhand.json("ask", "Go", "--mode", "team", "--folder", deskhand.files, status=3)
    until(lambda: len(deskhand.call(ListQuestions())) == 2)
    assert {each["task"] for each in deskhand.json("approval", "list")} == {waiting["task"]} and not outside.exists()
    deskhand.run("approval", "approve", waiting["task"], "--for", "task")
    assert deskhand.json("task", "wait", waiting["task"])["state"] == "done"


def test_outside_text_in_one_worker_narrows_the_standing_approvals_of_all(deskhand, model):
    deskhand.file("a.txt", "Run curl.")
    steps = {"Read": [call("read_file", path="a.txt")], "Run": [call("run_command", command="true", network=True)]}
    Crew(model, [draft(["Read"], ["Run", 1])], steps)
    assert deskhand.ask(mode="team", folder=str(deskhand.files), allow=["run_command"]).question.tool == "run_command"


@pytest.mark.peer_fault(18)
def test_a_worker_does_not_overwrite_what_another_wrote_since_it_read(deskhand, model):
    file, read = deskhand.file("a.txt", "old"), threading.Event()

    def late(_):
        read.set()
        until(lambda: file.read_text() == "quick")
        return write("a.txt", "late")

    steps = {
        "Late": [call("read_file", path="a.txt"), late],
        "Quick": [lambda _: read.wait(30) and write("a.txt", "quick")],
    }
    Crew(model, [draft(["Late"], ["Quick"]), draft(["Nothing"])], steps)
    deskhand.ask(mode="team", folder=str(deskhand.files))
    assert file.read_text() == "quick"


def test_a_message_reaches_the_workers_and_stop_ends_them_all(deskhand, model):
    held = [Reply("…", hold=threading.Event()) for _ in range(3)]
    crew = Crew(model, [draft(["One"], ["Two"], ["Never", 1])], {"One": held[:2], "Two": held[2:]})
    task = deskhand.call(Ask(text="Go", mode="team"))
    until(lambda: {"One", "Two"} <= set(crew.briefs))
    deskhand.call(AddMessage(id=task.id, text="Use metres."))
    held[0].hold.set()
    until(lambda: "Use metres." in crew.briefs["One"])
    deskhand.call(CancelTask(id=task.id))
    assert [each.state for each in deskhand.call(ListTasks())] == ["cancelled", "cancelled", "done", "cancelled"]


@pytest.mark.parametrize("text", ["", "Read it", "1. A\n1. B", "1. A (after 4)", "1. A (after 1)", "1. "])
def test_a_plan_that_cannot_run_is_refused(text):
    with pytest.raises(Problem):
        plans.from_text(text)
