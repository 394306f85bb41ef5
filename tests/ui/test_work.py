"""Plans, undo and the pages of tasks, schedules and activity."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox

from app.protocol.schedules import ListSchedules
from app.protocol.tasks import ListTasks
from tests.support.crew import Crew, draft
from tests.support.model import call


def write(name, content="new"):
    return call("write_file", path=name, content=content)


def test_a_message_that_is_typed_while_it_works_goes_to_the_same_task(seat, deskhand, model):
    first = model.held("In euros")
    seat.send("How much?")
    seat.see("In euros")
    seat.send("In dollars")
    seat.see("In dollars")
    first.hold.set()
    seat.see("Done.")
    assert len(deskhand.call(ListTasks())) == 1 and "In dollars" in model.shown()


def test_a_plan_is_edited_on_its_card_and_its_changes_are_undone_with_a_click(seat, deskhand, model):
    crew = Crew(model, [draft(["Look"], ["Delete", 1], ["Write", 2])], {"Write it": [write("a.txt")]})
    seat.control("Mode").setCurrentText("Plan")
    seat.send("Tidy up")
    seat.click("Remove step 2")
    assert seat.control("Step 3 comes after").text() == "after 1"
    seat.control("Step 3").setPlainText("Write it")
    seat.click("Add a step")
    seat.click("Run this plan")
    seat.see("Step 3 must say what to do")
    seat.fill("Step 4", "Check")
    seat.click("Run this plan")
    seat.see("All done.")
    assert list(crew.briefs) == ["planner", "Look", "Write it", "Check", "closing"]
    file = deskhand.person / "Documents/Deskhand/a.txt"
    assert file.exists() and seat.named("2. Write it") and seat.named("Create a.txt")
    seat.click("Undo its changes")
    seat.until(lambda: seat.named("Undone") and not seat.named("Undo its changes"))
    assert not file.exists() and seat.named("2. Write it") and "Tidy up" in seat.text


def test_the_card_at_a_limit_lets_the_task_go_on(seat, deskhand, model):
    deskhand.configure("[limits]\ntask_rounds = 1", model)
    model.script(write("a.txt"))
    seat.send("Write")
    seat.click("Go on")
    seat.see("Done.")


def test_the_tasks_page_shows_changes_and_undoes_a_step_or_all(seat, deskhand, model):
    seat.click("Tasks")
    seat.see("Whatever you ask")
    files = [deskhand.file(name, "old") for name in ("a.txt", "b.txt", "c.txt")]
    model.script(*(write(file.name) for file in files))
    deskhand.ask("Change them", folder=str(deskhand.files))
    seat.click("Undo: Change b.txt")
    seat.see("Undone: Changed")
    assert [file.read_text() for file in files] == ["new", "old", "new"]
    files[2].write_text("mine")
    seat.click("Undo all")
    seat.see("It was changed afterwards")
    assert [file.read_text() for file in files] == ["old", "old", "mine"]
    seat.click("Open its conversation")
    seat.control("Undone in part")


def test_a_schedule_is_made_in_the_form_tried_changed_and_removed(seat, deskhand, model):
    model.script(call("run_command", command="ls"))
    seat.click("Schedules")
    seat.see("Nothing is scheduled yet")
    seat.click("New schedule")
    seat.see("08:00; ")
    seat.control("How often").setCurrentText("In words, or cron")
    seat.fill("When, in words or cron", "now and then")
    seat.see("is not clear")
    seat.control("How often").setCurrentText("Every week")
    seat.control("Day").setCurrentText("Friday")
    seat.see("Next: Friday")
    seat.click("Save")
    seat.see("Write what the schedule should do")
    seat.fill("What to do", "List it")
    seat.fill("Folder", str(deskhand.files))
    seat.click("Save")
    seat.click("For this schedule")
    seat.see("Next run: Friday")
    assert "Run command: In the sandbox" in seat.text
    seat.click("Edit")
    assert seat.control("Day").currentText() == "Friday"
    seat.control("How often").setCurrentText("When a file lands")
    seat.click("Save")
    seat.see("It is watching its folder")
    seat.click("Pause")
    seat.see("You paused it")
    seat.click("Remove")
    (box,) = seat.shown(QMessageBox)
    seat.qtbot.mouseClick(next(each for each in box.buttons() if each.text() == "Remove"), Qt.LeftButton)
    seat.see("Nothing is scheduled yet")
    assert not deskhand.call(ListSchedules())


def test_start_at_login_is_one_switch(seat, deskhand):
    seat.click("Settings")
    seat.control("Start Deskhand at login").click()
    seat.until(lambda: list(deskhand.person.glob(".config/autostart/*.desktop")))
    seat.click("Schedules")
    seat.until(seat.control("Start Deskhand at login").isChecked)


def test_the_activity_page_follows_filters_and_exports_the_log(seat, deskhand, model):
    seat.click("Activity")
    seat.see("Every step that Deskhand takes")
    model.script(write("a.txt"), call("read_file", path="<b>none.txt"))
    deskhand.ask("Write and read", folder=str(deskhand.files))
    table = seat.control("Records")
    seat.until(lambda: table.topLevelItemCount() == 2)
    seat.control("Outcome").setCurrentText("Failed")
    seat.until(lambda: table.topLevelItemCount() == 1)
    assert table.topLevelItem(0).text(1) == "Read file: <b>none.txt"
    seat.see("Request: Write and read")
    seat.window.pages._pages["Activity"].export(str(deskhand.files / "log.csv"))
    seat.see("Exported 1 record")
    seat.click("Check the log")
    seat.see("The audit log is whole")
    seat.fill("Search the activity", "zebra")
    seat.see("Nothing matches")
