import pytest

from app.protocol.schedules import AddSchedule, GetSchedule, Job, Timing
from app.protocol.tasks import ENDED, ListTasks
from tests.support.waiting import until


class Planner:
    def __init__(self, deskhand):
        self.deskhand = deskhand

    def add(self, when, text="Do it", trial=False, **job):
        job = Job(text=text, folder=str(self.deskhand.files), **job)
        return self.deskhand.call(AddSchedule(timing=Timing(when=when), job=job, trial=trial))

    def get(self, schedule):
        return self.deskhand.call(GetSchedule(id=schedule.id))

    def runs(self, schedule):
        """Oldest first."""
        return self.deskhand.call(ListTasks(schedule=schedule.id))[::-1]

    def ended(self, schedule, count):
        until(lambda: sum(run.state in ENDED for run in self.runs(schedule)) >= count)
        return self.runs(schedule)

    def miss(self, days):
        """As if the computer had been off, since that many days ago."""
        self.deskhand.alter(
            "UPDATE schedules SET due = strftime('%Y-%m-%dT03:00:00.000000+00:00', 'now', ?)", f"-{days} days"
        )


@pytest.fixture
def planner(deskhand):
    return Planner(deskhand)
