import shlex
import subprocess
from datetime import UTC, datetime, timedelta
from functools import partial
from zoneinfo import ZoneInfo

import pytest

from app.base.clock import local_now
from app.daemon import wiring
from app.protocol.conversations import ListConversations
from app.protocol.grants import ListGrants
from app.protocol.schedules import ListSchedules, RunSchedule
from app.protocol.tasks import ListQuestions
from app.schedules import timers
from tests.support.model import Reply, call
from tests.support.person import Person
from tests.support.waiting import until


def test_a_schedule_for_one_time_runs_once_with_its_folder(deskhand, model, planner):
    model.script(call("write_file", path="a.txt", content="x"))
    schedule = planner.add("in 1 second")
    assert planner.ended(schedule, 1)[0].state == "done" and (deskhand.files / "a.txt").exists()
    assert deskhand.audit()[-1]["approved_by"] == "granted to the schedule"
    deskhand.kill_daemon()
    assert planner.get(schedule).next is None and len(planner.runs(schedule)) == 1
    assert not deskhand.call(ListConversations()) and not deskhand.call(ListGrants())


@pytest.mark.peer_fault(5)
def test_missed_runs_fold_into_one_and_a_due_time_never_runs_twice(deskhand, planner):
    schedule = planner.add("0 3 * * *")
    planner.miss(days=5)
    planner.ended(schedule, 1)
    assert planner.get(schedule).next > datetime.now(UTC)
    planner.miss(days=5)  # the clock was set back
    until(lambda: planner.get(schedule).next > datetime.now(UTC))
    assert len(planner.runs(schedule)) == 1


def test_runs_never_overlap_and_those_held_up_fold_into_one(deskhand, model, planner):
    first, _second = model.held("One"), model.held("Two")
    schedule, clock = planner.add("every 1 second"), planner.add("in 3 seconds", text="Tell the time")
    until(lambda: planner.runs(clock))
    assert [run.state for run in planner.runs(schedule)] == ["running"]
    assert "has not ended" in deskhand.run("schedule", "run", schedule.id, status=1).stderr
    model.held("Three")
    first.hold.set()
    until(lambda: len(planner.runs(schedule)) == 2 and len(model.requests) == 3)
    assert [run.state for run in planner.runs(schedule)] == ["done", "running"]


@pytest.mark.peer_fault(20)
def test_a_trial_changes_nothing_and_what_it_asks_for_is_granted_to_that_schedule_alone(deskhand, model, planner):
    steps = [call("write_file", path="a.txt", content="x"), call("run_command", command="echo x >> log"), "Done."]
    model.script(*steps * 3)
    schedule = planner.add("every day at 3", trial=True)
    trial = deskhand.wait(schedule.last)
    assert trial.question.choices == ["schedule", "no"]
    assert deskhand.answer(trial, "schedule").state == "done" and not list(deskhand.files.iterdir())
    assert deskhand.json("schedule", "run", schedule.id)["state"] == "done"
    assert sorted(file.name for file in deskhand.files.iterdir()) == ["a.txt", "log"]
    assert deskhand.ask(folder=str(deskhand.files)).state == "waiting"


@pytest.mark.peer_fault(20)
def test_a_run_that_needs_more_waits_where_it_is_seen_also_after_a_restart(deskhand, model, planner):
    model.script(call("write_file", path=str(deskhand.person / "a.txt"), content="x"))
    schedule = planner.add("in 1 second")
    until(lambda: deskhand.call(ListQuestions()))
    deskhand.kill_daemon()
    assert deskhand.json("start")["tasks"]["waiting"] == 1
    assert "waiting for your answer" in deskhand.run("schedule", "list").stdout
    deskhand.run("schedule", "remove", schedule.id)
    assert not deskhand.call(ListQuestions()) and len(deskhand.call(ListConversations())) == 1


def test_three_failures_in_a_row_pause_it_until_it_is_resumed(deskhand, model, planner):
    model.otherwise = Reply("Out of order", status=400)
    schedule = planner.add("every 1 second")
    assert "Out of order" in until(lambda: planner.get(schedule).paused)
    assert len(planner.runs(schedule)) == 3 and planner.get(schedule).next is None
    model.script(model.otherwise)
    model.otherwise = "Done."
    deskhand.run("schedule", "resume", schedule.id)
    assert [run.state for run in planner.ended(schedule, 5)[3:5]] == ["failed", "done"]


def test_a_run_gets_what_is_new_in_the_folder_and_with_nothing_new_calls_no_model(deskhand, model, planner):
    deskhand.file("old.txt", "OLD NEWS")
    schedule = planner.add("every weekday at 8", new_files=True)
    deskhand.file("new.txt", "FRESH NEWS")
    model.script(Reply("Out of order", status=400), call("write_file", path="summary.md", content="Sum"))
    states = [deskhand.wait(deskhand.call(RunSchedule(id=schedule.id))).answer for _ in range(3)]
    assert states == [None, "Done.", "Nothing is new in the folder."] and len(model.requests) == 3
    assert "FRESH NEWS" in model.shown() and "OLD NEWS" not in model.shown()


def test_a_schedule_is_made_in_the_chat_on_a_card_that_shows_its_next_runs(deskhand, model):
    make = call(
        "add_schedule", when="every weekday at 8", task="Summarise what is new", about_new_files=True, zone="Asia/Tokyo"
    )
    model.script(make, make)
    task = deskhand.ask(folder=str(deskhand.files), allow=["add_schedule"])
    (card,) = task.question.calls
    assert task.question.choices == ["once", "no"] and not deskhand.call(ListSchedules())
    assert card.preview.count("08:00") == 4 and "Asia/Tokyo" in card.preview and str(deskhand.files) in card.preview
    assert deskhand.answer(task, "once").state == "done"
    (schedule,) = deskhand.call(ListSchedules())
    assert (schedule.when.cron, schedule.last.reach) == ("0 8 * * 1-5", "trial")
    model.script(make)
    deskhand.ask(folder=str(deskhand.files))
    assert "such a schedule already" in model.results[0]


def test_a_schedule_inherits_local_only_and_its_runs_make_no_schedules(deskhand, model):
    deskhand.configure(f'[models.here]\nbase_url = "{model.url}"\nmodel = "m"\nlocal = true\n', model)
    make = call("add_schedule", when="in 1 hour", task="Again", about_new_files=False)
    model.otherwise = lambda request: make if len(request["messages"]) == 2 else "Done."
    deskhand.answer(deskhand.ask(local_only=True), "once")
    (schedule,) = deskhand.call(ListSchedules())
    assert deskhand.wait(schedule.last).state == "done" and len(deskhand.call(ListSchedules())) == 1
    deskhand.run("model", "use", "office")
    deskhand.wait(deskhand.call(RunSchedule(id=schedule.id)))
    assert {request["model"] for request in model.requests} == {"m"}


def test_the_commands_add_once_edit_pause_and_remove(deskhand, planner):
    add = ("schedule", "add", "Look", "--cron", "0 8 * * 1-5", "--zone", "Asia/Tokyo", "--folder", ".", "--no-trial")
    id = deskhand.json(*add)["id"]
    again = deskhand.run(*add)
    assert again.stdout.strip() == id and again.stderr.count("08:00") == 6
    edited = deskhand.json("schedule", "edit", id, "--zone", "Asia/Shanghai", "--allow", "run_command")
    assert edited["next"].endswith("T08:00:00+08:00") and edited["folder"] == str(deskhand.files)
    assert {each["allows"] for each in edited["grants"]} == {"folder", "run_command"}
    assert deskhand.json("schedule", "edit", id, "--every", "2h")["words"] == "Every 2 hours"
    assert deskhand.json("schedule", "pause", id)["next"] is None
    deskhand.run("schedule", "remove", id)
    assert deskhand.json("schedule", "list") == []
    assert [line["tool"] for line in deskhand.audit()][-2:] == ["pause_schedule", "remove_schedule"]


def test_one_switch_makes_an_entry_that_starts_this_installation_at_login(deskhand):
    assert deskhand.json("autostart") == {"on": False} and deskhand.json("autostart", "on") == {"on": True}
    (entry,) = (deskhand.person / ".config/autostart").iterdir()
    deskhand.run("stop")
    environment = {name: value for name, value in deskhand.environment.items() if name != "DESKHAND_HOME"}
    subprocess.run(shlex.split(entry.read_text().split("\nExec=")[1]), env=environment, check=True)
    until(lambda: deskhand.json("status")["running"])
    assert deskhand.json("autostart", "off") == {"on": False} and not entry.exists()


@pytest.mark.peer_fault(20)
def test_the_person_is_told_of_a_pause_and_reminded_of_a_run_that_waits(on_desktop, model):
    def told():
        return [title for title, _ in Person(on_desktop.environment).notifications()]

    model.script(call("read_clipboard"))
    model.otherwise = Reply("Out of order", status=400)
    on_desktop.run("schedule", "add", "Ask", "--when", "in 1 second", "--no-trial")
    until(lambda: "Deskhand needs your answer" in told())
    on_desktop.alter("UPDATE tasks SET created = '2020-01-01T00:00:00+00:00'")
    on_desktop.run("schedule", "add", "Fail", "--every", "1s", "--no-trial")
    until(lambda: {"A schedule is still waiting for your answer", "A schedule was paused"} <= set(told()))


def sleeping(file):
    """For a daemon: its wall clock jumps by the days in that file, and no other clock does."""
    timers.WALL_CLOCK_SECONDS = 0.1
    wiring.local_now = lambda: local_now() + timedelta(days=int(file.read_text() or 0))


@pytest.mark.peer_fault(5)
def test_days_of_sleep_give_one_run_on_waking(deskhand, planner):
    deskhand.start(partial(sleeping, slept := deskhand.file("slept", "0")))
    schedule = planner.add("0 3 * * *")
    slept.write_text("5")
    planner.ended(schedule, 1)
    assert planner.get(schedule).next > datetime.now(UTC) + timedelta(days=5) and len(planner.runs(schedule)) == 1


@pytest.mark.peer_fault(6)
def test_a_schedule_keeps_the_zone_in_which_it_was_made(deskhand, planner):
    deskhand.environment["TZ"] = "America/New_York"
    schedule = planner.add("0 8 * * *")
    deskhand.environment["TZ"] = "Asia/Shanghai"
    planner.miss(days=1)
    planner.ended(schedule, 1)
    now = planner.get(schedule)
    assert now.when.zone == "America/New_York" and now.next.astimezone(ZoneInfo(now.when.zone)).hour == 8
