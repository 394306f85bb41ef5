"""Chats and schedules that belong to a project."""

from app.protocol.conversations import Ask
from app.protocol.projects import StopSyncing
from app.protocol.schedules import ListSchedules, RunSchedule
from app.protocol.tasks import CancelTask, GetTask
from tests.support.crew import Crew, draft
from tests.support.model import call, calls
from tests.support.waiting import until

PLAN = "Dates\n\nMonday\n\nPlace\n\nHarbour\n"


def write(path, content):
    return call("write_file", path=path, content=content)


def test_a_chat_saves_its_work_under_its_name_and_undo_takes_it_back(deskhand, model, share):
    project = share(deskhand, "Launch", {"plan.md": PLAN, "old.txt": "Old"})
    own = deskhand.file("mine.txt", "Mine")
    model.script(
        call("read_file", path="plan.md"),
        write("plan.md", PLAN.replace("Monday", "Friday")),
        call("save_project", message="Move the launch"),
        calls(write("notes/todo.md", "Book"), call("trash_file", path="old.txt"), write("a:b.txt", "x")),
        call("move_file", path=str(own), to="notes/"),
        "Done.",
    )
    done = deskhand.json("ask", "Plan the launch", "--project", "launch", "--folder", deskhand.files)
    task = deskhand.call(GetTask(id=done["task"]))
    assert task.answer == "Done." and task.project == project.id
    assert "(rule: " in model.results[5] and "deskhand-checkouts" not in str(model.requests)
    rest, first, _ = project.history()
    assert (first.message, first.agent) == ("Move the launch", "Chat")
    assert rest.message == "Added mine.txt and todo.md; deleted old.txt"
    assert project.cards(task) == [project.folder / "plan.md", project.folder / "notes/todo.md"]
    assert project.read("notes/todo.md") == "Book" and not own.exists()
    saves = [each for each in deskhand.audit() if each["tool"] == "save_project"]
    assert [(each["effect"], each["approved_by"][:31]) for each in saves] == [
        ("send", "belongs to the project “Launch”")
    ] * 2

    # The next turn has another checkout, and what the chat has seen still keeps it from writing over newer work.
    project.write("plan.md", project.read("plan.md").replace("Harbour", "Museum"))
    model.script(calls(write("plan.md", "From memory"), call("read_file", path=str(project.cards(task)[1]))), "Seen.")
    assert deskhand.ask(conversation=task.conversation).project == project.id
    assert "has changed since" in model.results[-2] and model.results[-1] == "Book"

    assert project.given_back() and not deskhand.undo(task).left
    until(lambda: project.read("plan.md") == PLAN.replace("Harbour", "Museum"))
    assert project.read("old.txt") == "Old" and not (project.folder / "notes/todo.md").exists()
    assert own.read_text() == "Mine" and not deskhand.call(GetTask(id=task.id)).undoable

    share(deskhand, "Other", {})
    refused = deskhand.run("ask", "Hi", "--project", "Other", "--conversation", task.conversation, status=1)
    assert "belongs to another project" in refused.stderr

    # Changes to the same line clash, and the answer says so. With no folder here, a card leads to a copy.
    model.script(call("read_file", path="old.txt"), write("old.txt", "The agent's"))
    model.script(lambda _: project.write("old.txt", "The person's") or "Changed.")
    task = project.ask()
    (copy,) = project.folder.glob("old (conflict *).txt")
    assert copy.name in task.answer and copy in project.cards(task)
    assert (project.read("old.txt"), copy.read_text()) == ("The person's", "The agent's")
    deskhand.call(StopSyncing(folder=str(project.folder)))
    model.script(write("far.md", "Far"))
    task = project.ask()
    assert project.given_back() and [card.read_text() for card in project.cards(task)] == ["Far"]


def test_unfinished_work_is_neither_published_nor_lost(deskhand, model, share):
    project = share(deskhand, "Launch", {"plan.md": PLAN, "old.txt": "Old"})
    model.script(calls(write("half.md", "Half"), call("trash_file", path="plan.md")), "")
    failed = project.ask()
    (copy,) = project.cards(failed)
    assert (
        failed.state == "failed"
        and str(copy.parent) in failed.error
        and "Not removed from the project: plan.md" in failed.error
    )

    model.script(write("stopped.md", "Stopped"))
    model.held("Thinking")
    working = deskhand.call(Ask(text="Work", project="Launch"))
    until(lambda: deskhand.call(GetTask(id=working.id)).draft)
    (draft_file,) = deskhand.person.rglob("stopped.md")
    model.script(call("read_file", path=str(draft_file)))
    deskhand.ask(folder=str(draft_file.parents[4]))
    assert "never opens it" in model.results[0]
    stopped = deskhand.call(CancelTask(id=working.id))
    assert "Not saved to the project: stopped.md" in stopped.error

    model.script(calls(write("Twin.md", "One"), write("twin.md", "Other"), write("fine.md", "Fine")))
    refused = project.ask()
    assert refused.state == "failed" and "(rule: " in refused.error and len(project.cards(refused)) == 3

    model.script(write("secret.md", "Secret"), call("save_project", message="Secret"))
    local = project.ask(local_only=True)
    assert local.state == "done" and "local only" in local.answer and "local only" in model.results[1]
    assert len(project.history()) == 1 and project.given_back()
    assert [card.read_text() for task in (failed, stopped, local) for card in project.cards(task)] == [
        "Half",
        "Stopped",
        "Secret",
    ]

    model.script(call("trash_files", paths="*"), call("copy_files", paths=str(copy), to="./"))
    task = deskhand.ask("Save it after all", conversation=failed.conversation)
    assert task.question.calls[0].places == ["Launch/*"] and deskhand.answer(task, "no").state == "done"
    assert project.read("half.md") == "Half" and project.read("plan.md") == PLAN
    deskhand.run("conversation", "delete", failed.conversation)
    assert not copy.exists()


def test_a_team_saves_once_and_a_schedule_inherits_the_project(deskhand, model, share):
    project = share(deskhand, "Launch", {"Inbox/first.txt": "First"})
    steps = {
        "One": [write("one.md", "1"), call("save_project", message="Early"), call("list_files")],
        "Two": [write("two.md", "2")],
    }
    Crew(model, [draft(["One"], ["Two"])], steps)
    assert project.ask("Both", mode="team").state == "done"
    assert [[file.path for file in each.files] for each in project.history()][:-1] == [["one.md", "two.md"]]
    summary = deskhand.json("summarize", project.folder / "one.md", "--project", project.folder)
    assert deskhand.call(GetTask(id=summary["task"])).project == project.id

    def reply(request):
        asked = request["messages"][-1]["content"]
        if request["messages"][-1]["role"] == "tool":
            return "Done."
        if asked.endswith("Watch"):
            return call("add_schedule", when="when a file lands", task="Note it", about_new_files=True, folder="Inbox")
        return write(str(project.folder / "Inbox/noted.txt"), f"Noted {len(model.requests)}")

    model.otherwise = reply
    assert deskhand.answer(project.ask("Watch"), "once").state == "done"
    (schedule,) = deskhand.call(ListSchedules())
    assert (schedule.project, schedule.folder) == (project.id, str(project.folder / "Inbox"))
    assert deskhand.wait(schedule.last).reach == "trial" and len(project.history()) == 2
    (project.folder / "Inbox/second.txt").write_text("Second")
    until((project.folder / "Inbox/noted.txt").exists, 40)
    change = project.history()[0]
    assert (change.agent, change.message) == ("Schedule: Note it", "Added noted.txt")
    deskhand.wait(deskhand.call(ListSchedules())[0].last)
    assert "Nothing is new" in deskhand.wait(deskhand.call(RunSchedule(id=schedule.id))).answer
    assert deskhand.json("schedule", "edit", schedule.id, "--project", "")["project"] is None
