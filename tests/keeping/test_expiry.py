"""Old data goes, by a clock that the tests move."""

import os
import sqlite3
import time
from contextlib import closing
from datetime import UTC, timedelta
from functools import partial

import pytest

from app.base.clock import local_now
from app.base.problem import Problem
from app.daemon import wiring
from app.protocol import launch
from app.protocol.audit import VerifyAudit
from app.protocol.conversations import Ask, ListConversations
from app.protocol.keeping import DescribeData, EraseData, SetKeep
from app.protocol.schedules import AddSchedule, GetSchedule, Job, RunSchedule, Timing
from app.protocol.tasks import ENDED, ListTasks
from tests.support.model import Reply, call
from tests.support.traces import traces
from tests.support.waiting import until


def set_clock(now):
    ahead = now - local_now()
    wiring.local_now = lambda: local_now() + ahead


class Calendar:
    """It begins on the second of next month, so that files are older than its days and no month ends by chance."""

    def __init__(self, deskhand):
        self.deskhand = deskhand
        self.first = (local_now().replace(day=1) + timedelta(days=32)).replace(day=2, hour=12)
        self.go_to(0)

    def go_to(self, day):
        self.deskhand.disconnect()
        self.deskhand.run("stop")
        self.deskhand.start(partial(set_clock, self.first + timedelta(days=day)))


@pytest.fixture
def calendar(deskhand):
    return Calendar(deskhand)


def rows(deskhand, sql):
    with closing(sqlite3.connect(deskhand.paths.database)) as database:
        return database.execute(sql).fetchall()


def titles(deskhand):
    return {title for (title,) in rows(deskhand, "SELECT title FROM conversations")}


def schedule(deskhand, when, text, **job):
    job = Job(text=text, folder=str(deskhand.files), **job)
    return deskhand.call(AddSchedule(timing=Timing(when=when), job=job, trial=False))


def run(deskhand, schedule):
    return deskhand.wait(deskhand.call(RunSchedule(id=schedule.id)))


def test_conversations_and_audit_days_expire_and_unfinished_work_stays(deskhand, model, calendar):
    deskhand.file("a.txt", "zqoldbytes")
    model.script(call("write_file", path="a.txt", content="zqoldtext"), "Done.", call("read_clipboard"))
    deskhand.ask("zqoldquestion", folder=str(deskhand.files))
    waiting, continued = deskhand.ask("Waiting"), deskhand.ask("Continued")
    model.held(), model.held()
    deskhand.call(Ask(text="Running"))
    until(lambda: len(model.requests) == 5)
    calendar.go_to(9)
    until(lambda: len(model.requests) == 6)  # the running one has taken the second reply that is held
    deskhand.ask("More", conversation=continued.conversation)
    assert len(titles(deskhand)) == 4 and len(traces(deskhand.home, "zqold")) >= 3, "by default nothing expires"

    deskhand.configure("[keep]\nconversations_days = 7\naudit_days = 7\n", model)
    deskhand.call(DescribeData())
    until(lambda: not traces(deskhand.home, "zqold"), what="the old words to go")
    assert titles(deskhand) == {"Waiting", "Continued", "Running"} and len(rows(deskhand, "SELECT * FROM uses")) == 5
    assert deskhand.answer(waiting, "no").state == "done"
    verdict = deskhand.call(VerifyAudit())
    assert verdict.gone and not verdict.faults and deskhand.json("audit", "verify")["ok"]
    (today,) = deskhand.paths.audit.iterdir()
    today.write_text(today.read_text().partition("\n")[2])
    assert deskhand.call(VerifyAudit()).faults


def test_an_expired_run_is_not_made_again_and_the_next_gets_what_it_would_have(deskhand, model, calendar):
    daily = schedule(deskhand, "every day at 3", "Daily")
    due = daily.next.astimezone(UTC).isoformat(timespec="microseconds")
    calendar.go_to(1)
    until(lambda: [each for each in deskhand.call(ListTasks(schedule=daily.id)) if each.state in ENDED])
    deskhand.run("schedule", "pause", daily.id)
    deskhand.ask("By hand")
    sums = schedule(deskhand, "in 300 days", "Sums", new_files=True)
    deskhand.file("first.txt", "FIRST")
    model.script(call("write_file", path="sum.txt", content="OWN OUTPUT"), "Done.")
    run(deskhand, sums)
    deskhand.call(SetKeep(sort="runs", days=2))
    calendar.go_to(5)
    until(lambda: titles(deskhand) == {"By hand"})
    assert run(deskhand, sums).answer == "Nothing is new in the folder."

    deskhand.file("second.txt", "SECOND")
    model.script(Reply("Out of order", status=400))
    failed = run(deskhand, sums)
    deskhand.alter("UPDATE schedules SET paused = NULL, due = ? WHERE id = ?", due, daily.id)  # the clock was set back
    calendar.go_to(9)
    until(lambda: deskhand.call(GetSchedule(id=daily.id)).next > calendar.first + timedelta(days=9))
    until(lambda: [each.id for each in deskhand.call(ListTasks(schedule=sums.id))] == [failed.id])
    assert not deskhand.call(ListTasks(schedule=daily.id))
    assert run(deskhand, sums).state == "done" and "SECOND" in model.shown()


def test_undo_copies_backups_and_usage_expire_but_not_this_months_costs(deskhand, model, calendar):
    def overwrite(name, *then):
        deskhand.file(name, name)
        model.script(call("write_file", path=name, content="new"), *then)
        return deskhand.ask(name, folder=str(deskhand.files))

    def kept():
        return [each.read_text() for each in deskhand.paths.kept.glob("*/*")]

    overwrite("done.txt", "Done.")
    calendar.go_to(1)
    waiting = overwrite("waiting.txt", call("read_clipboard"))
    calendar.go_to(35)
    recent = deskhand.ask("This month")
    deskhand.paths.backups.mkdir()
    for name, day in (("version-6.db", 0), ("version-7.db", 39)):
        (backup := deskhand.paths.backups / name).touch()
        os.utime(backup, (time.time(), (calendar.first + timedelta(days=day)).timestamp()))
    deskhand.configure("[keep]\nundo_days = 2\nbackups_days = 2\nusage_days = 2\n", model)
    calendar.go_to(40)
    for table in ("spending", "uses"):
        sql = f"SELECT DISTINCT task FROM {table}"
        until(lambda sql=sql: {task for (task,) in rows(deskhand, sql)} == {waiting.id, recent.id})
    assert kept() == ["waiting.txt"] and [each.name for each in deskhand.paths.backups.iterdir()] == ["version-7.db"]
    assert len(deskhand.call(ListConversations())) == 3


def test_the_policy_bounds_the_times_and_erasing_resets_neither_its_budget_nor_its_audit(deskhand, model):
    rules = "version = 1\n[keep]\nconversations_days = 90\naudit_least_days = 30\n[budgets.USD]\nmonth = 1\n"
    rules += deskhand.paths.settings.read_text() + "price = { input = 1, output = 1 }\n"
    deskhand.environment["DESKHAND_POLICY"] = str(deskhand.file("policy.toml", rules))
    deskhand.configure()
    for sort, days in (("conversations", 91), ("runs", 91), ("audit", 29), ("undo", 0)):
        with pytest.raises(Problem, match="can be kept for"):
            deskhand.call(SetKeep(sort=sort, days=days))
    shown = deskhand.run("data", "keep", "conversations", 60).stdout
    assert "60 days" in shown and "at most 90 days" in shown and "at least 30 days" in shown
    assert "60 days" not in deskhand.run("data", "keep", "conversations").stdout

    model.script(Reply("Dear.", usage=(2_000_000, 1)))
    deskhand.ask("zqquestion")
    lines = deskhand.audit()
    assert "budgets rest on them" in " ".join(deskhand.call(EraseData(confirmation=" Erase ")))
    deskhand.disconnect()
    until(lambda: not launch.supervision(deskhand.paths).active())
    task = deskhand.ask()
    assert task.state != "done" and "budget" in str(task) and len(model.requests) == 1
    assert deskhand.audit()[: len(lines)] == lines and not traces(deskhand.home, "zq")
    deskhand.run("task", "cancel", task.id, status=None)
    Calendar(deskhand)
    until(lambda: not rows(deskhand, "SELECT * FROM spending WHERE model = 'erased'"))
