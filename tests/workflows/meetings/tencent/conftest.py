import os
import signal
import sqlite3
from contextlib import closing
from functools import partial

import pytest

from app.daemon import views
from app.protocol.meeting_triggers import LookNow
from app.protocol.meetings import FOLLOW_UP, FollowUp, MakeMinutes, Occurrence
from app.protocol.minutes import Record
from app.protocol.tasks import GetTask, ListTasks
from tests.support.minutes import action, taking_minutes
from tests.support.tencent_meeting import TencentMeeting
from tests.support.waiting import until


def _notifying(file, then):
    def notify(title, body):
        with file.open("a") as told:
            print(f"{title}: {body}", file=told)

    views._notify = notify
    if then:
        then()


class Organiser:
    """Mei, with her Deskhand and her account at Tencent Meeting."""

    def __init__(self, deskhand, model, service):
        self.deskhand, self.model, self.service, self.call = deskhand, model, service, deskhand.call
        model.otherwise = taking_minutes(actions=[action("Update the sheet", "Li updates the sheet by Friday.", "Li")])
        self.configure()
        self._told = deskhand.file("told", "")
        self.start()
        service.sign_in(deskhand)

    def start(self, first=None):
        self.deskhand.start(partial(_notifying, self._told, first))

    def killer(self):
        """A fault for the stand-in."""
        return partial(os.kill, self.deskhand._forked.pid, signal.SIGKILL)

    def died(self):
        self.deskhand.disconnect()
        self.deskhand._forked.join(60)
        assert self.deskhand._forked.exitcode == -signal.SIGKILL

    def told(self):
        return self._told.read_text().splitlines()

    def look(self):
        """The titles of the runs that it starts."""
        before = len(self.runs())
        assert self.call(LookNow()).problem == ""
        return [each.title.removeprefix("Follow up: ") for each in self.runs()[before:]]

    def card(self, task):
        task = self.deskhand.wait(task)
        assert task.question and task.question.kind == "review", (task, self.deskhand.logs())
        return task.question.review

    def configure(self, more="", **meetings):
        lines = [f"{key} = {value!r}".lower() for key, value in {"rejoin_minutes": 0, **meetings}.items()]
        self.deskhand.configure("\n".join([self.service.settings(), "[meetings]", *lines, more]), self.model)

    def minutes(self, sitting=None, **more):
        occurrence = more.pop("occurrence", None) or Occurrence(meeting=sitting.meeting, began=sitting.began)
        return self.call(MakeMinutes(occurrence=occurrence, **more))

    def follow_up(self, **more):
        return self.deskhand.wait(self.call(FollowUp(**more)))

    def record(self, task):
        task = self.deskhand.wait(task)
        rows = self.select("SELECT result FROM steps WHERE task = ? AND name = 'record/fetched'", task.id)
        assert rows, (task, self.deskhand.logs())
        return Record.model_validate_json(rows[0][0])

    def failure(self, task):
        task = self.deskhand.wait(task)
        assert task.state == "failed", task
        return task.error

    def asleep(self, task):
        return until(lambda: (found := self.call(GetTask(id=task.id))).wake_at and found, what="the task to sleep")

    def runs(self):
        """Oldest first."""
        return [task for task in reversed(self.call(ListTasks())) if task.kind == FOLLOW_UP]

    def select(self, sql, *values):
        with closing(sqlite3.connect(self.deskhand.paths.database)) as database:
            return database.execute(sql, values).fetchall()


@pytest.fixture
def service():
    with TencentMeeting() as service:
        yield service


@pytest.fixture
def mei(with_keyring, model, service):
    return Organiser(with_keyring, model, service)
