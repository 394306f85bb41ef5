"""Real use of the real daemon, and what the report then counts."""

import sqlite3
from contextlib import closing, suppress
from datetime import UTC, date, datetime, timedelta
from itertools import count
from zoneinfo import ZoneInfo

import pytest

from app.base.problem import Problem
from app.protocol.client import Client, Disconnected
from app.protocol.conversations import Ask, DeleteConversation, Retry
from app.protocol.keeping import SetKeep
from app.protocol.plans import PlanStep
from app.protocol.report import GetReport, RateTask
from app.protocol.schedules import AddSchedule, Job, RunSchedule, Timing
from app.protocol.tasks import ENDED, AddMessage, Answer, AnswerQuestion, CancelTask, ListTasks, UndoTask
from tests.support import mortal
from tests.support.crew import Crew, draft
from tests.support.installation import Installation
from tests.support.meetings import LINES, Office
from tests.support.model import Reply, call
from tests.support.plain_server import tool
from tests.support.team import Team
from tests.support.usage import outcomes, outcomes_in, price_the_model, starters
from tests.support.waiting import until


def write(name="a.txt"):
    return call("write_file", path=name, content="new")


def ended(deskhand, how_many):
    def enough():
        tasks = [each for each in deskhand.call(ListTasks()) if each.state in ENDED]
        return tasks if len(tasks) == how_many else None

    return until(enough)


def test_undoing_a_step_is_a_correction_and_undoing_all_throws_the_work_away(deskhand, model):
    model.script(write("a.txt"), write("b.txt"))
    task = deskhand.ask(folder=str(deskhand.files))
    assert outcomes(deskhand) == {"action": {"accepted": 1}}
    deskhand.undo(task, "round1/call1")
    assert outcomes(deskhand) == {"action": {"corrected": 1}}
    deskhand.undo(task)
    assert outcomes(deskhand) == {"action": {"undone": 1}}
    assert deskhand.call(RateTask(id=task.id, verdict="accepted")).outcome == "undone"


def test_work_that_the_person_wanted_gone_is_undone_also_where_it_had_to_stay(deskhand, model):
    model.script(write())
    task = deskhand.ask(folder=str(deskhand.files))
    deskhand.file("a.txt", "changed since")
    assert deskhand.undo(task).left
    assert outcomes(deskhand) == {"action": {"undone": 1}}


def test_a_denial_stops_the_work_or_corrects_it_where_the_rest_was_done(deskhand, model):
    elsewhere = str(deskhand.person / "elsewhere.txt")
    model.script(write(elsewhere))
    assert deskhand.answer(deskhand.ask(), "no").state == "done"
    assert outcomes(deskhand) == {"action": {"stopped": 1}}
    model.script(write(elsewhere), write())
    deskhand.answer(deskhand.ask(folder=str(deskhand.files)), "no")
    model.script(write(elsewhere))
    deskhand.answer(deskhand.ask(), "once")
    assert outcomes(deskhand) == {"action": {"accepted": 1, "corrected": 1, "stopped": 1}}


def test_an_apology_after_calls_that_all_failed_is_no_accepted_work(deskhand, model):
    model.script(call("read_file", path="missing.txt"), "Sorry.", call("write_file", content="no path"), "Sorry.")
    assert {deskhand.ask(folder=str(deskhand.files)).state for _ in range(2)} == {"done"}
    assert outcomes(deskhand) == {"answer": {"failed": 1}, "action": {"failed": 1}}


def test_steering_corrects_and_stop_stops_and_the_time_of_both_counts(deskhand, model):
    held = model.held("So far")
    task = deskhand.call(Ask(text="Count."))
    until(lambda: model.requests)
    deskhand.call(AddMessage(id=task.id, text="In French."))
    assert deskhand.call(GetReport()).uses == 0
    held.hold.set()
    deskhand.wait(task)
    taken, asked = deskhand.call(GetReport()).efficiency.taken, len(model.requests)
    model.held()
    task = deskhand.call(Ask(text="Count."))
    until(lambda: len(model.requests) > asked)
    deskhand.call(CancelTask(id=task.id))
    assert outcomes(deskhand) == {"answer": {"corrected": 1, "stopped": 1}}
    assert deskhand.call(GetReport()).efficiency.taken > taken > 0


def test_work_that_is_done_again_or_marked_counts_as_the_person_found_it(deskhand, model):
    second = deskhand.wait(deskhand.call(Retry(id=deskhand.ask().id)))
    assert outcomes(deskhand) == {"answer": {"accepted": 1, "failed": 1}}
    deskhand.call(RateTask(id=second.id, verdict="corrected"))
    assert outcomes(deskhand) == {"answer": {"corrected": 1, "failed": 1}}
    deskhand.call(RateTask(id=second.id, verdict=None))
    model.script(Reply("No such model.", status=404))
    failed = deskhand.ask()
    with pytest.raises(Problem, match="Only work that is done"):
        deskhand.call(RateTask(id=failed.id, verdict="accepted"))
    assert outcomes(deskhand) == {"answer": {"accepted": 1, "failed": 2}}


def test_a_plan_is_one_use_and_its_wait_for_the_person_is_no_work(deskhand, model):
    Crew(model, [draft(("One",), ("Two",))])
    task = deskhand.ask(mode="plan")
    an_hour_ago = (datetime.now(UTC) - timedelta(hours=1)).isoformat()
    with closing(sqlite3.connect(deskhand.paths.database, timeout=30)) as database, database:
        assert database.execute("UPDATE uses SET waiting_since = ? WHERE waiting_since", [an_hour_ago]).rowcount == 1
    assert deskhand.answer(task, "once", plan=[PlanStep(text="One"), PlanStep(text="Three")]).state == "done"
    report = deskhand.call(GetReport())
    assert outcomes_in(report) == {"plan": {"corrected": 1}}
    assert report.efficiency.taken < 600 and 3600 <= report.efficiency.waited < 4200
    assert report.returns.model_calls == report.returns.unpriced_calls == len(model.requests)


def test_runs_count_by_what_started_them_and_trials_and_idle_runs_not_at_all(deskhand, model):
    def add(when, trial=False, **job):
        return deskhand.call(AddSchedule(timing=Timing(when=when), job=Job(text=when, **job), trial=trial)).id

    idle = add("0 3 1 7 *", folder=str(deskhand.files), new_files=True)
    deskhand.wait(deskhand.call(RunSchedule(id=idle)))
    yearly = add("0 4 1 7 *", trial=True)
    ended(deskhand, 2)
    assert outcomes(deskhand) == {}
    deskhand.wait(deskhand.call(RunSchedule(id=yearly)))
    deskhand.alter("UPDATE schedules SET due = '2020-01-01T00:00:00.000000+00:00' WHERE id = ?", yearly)
    ended(deskhand, 4)
    assert starters(deskhand) == {"by_person": 1, "by_schedule": 1}
    assert outcomes(deskhand) == {"scheduled": {"accepted": 2}}


@pytest.mark.long
def test_a_watched_folder_starts_a_use_that_makes_nobody_active(deskhand):
    job = Job(text="File it.", folder=str(deskhand.files))
    deskhand.call(AddSchedule(timing=Timing(when="when a file lands"), job=job, trial=False))
    deskhand.file("new.txt", "An invoice.")
    ended(deskhand, 1)
    assert starters(deskhand) == {"by_watcher": 1}
    assert deskhand.call(GetReport()).adoption.active_days == 0


def test_an_agent_that_is_blocked_has_not_done_the_work(deskhand, model):
    team = Team(deskhand, model)
    team.reaches(team.add("Count the chairs", team.agent("Ada")), "done")
    team.reaches(team.add("Order more", team.agent("Bo", "block")), "blocked")
    assert outcomes(deskhand) == {"agent": {"accepted": 1, "stopped": 1}}
    assert starters(deskhand) == {"by_agent": 2}


@pytest.mark.long
def test_a_follow_up_saves_time_once_and_only_when_all_of_it_was_made(deskhand, model):
    with Office(deskhand, model, "tracker") as office:
        office.answer(office.follow_up(tasks_to="issues"))
        assert outcomes(deskhand) == {"follow_up": {"accepted": 1}}
        office.clear()
        task = office.follow_up(tasks_to="issues")
        office.answer(task, actions=task.question.review.actions[:2])
        office.clear()
        office.answer(office.follow_up(tasks_to="issues"), "no")
        assert outcomes(deskhand) == {"follow_up": {"accepted": 1, "corrected": 1, "stopped": 1}}
        office.clear()
        office.tracker.faults = ["refused"]
        task = office.follow_up(tasks_to="issues")
        while task.state == "waiting":
            task = office.answer(task, "once" if task.question.review else "no")
        assert outcomes(deskhand)["follow_up"]["failed"] == 1
        assert office.retry(task).state == "done"
        assert outcomes(deskhand) == {"follow_up": {"accepted": 1, "corrected": 2, "failed": 1, "stopped": 1}}
        assert deskhand.call(GetReport()).returns.connector_calls == len(office.tracker.calls)


@pytest.mark.long
def test_one_meeting_saves_time_once_however_often_it_is_followed_up(deskhand, model):
    with Office(deskhand, model, "tracker") as office:
        office.answer(office.follow_up())
        office.answer(office.follow_up())
        renamed = office.request(name="Copy 2026-12-01.txt", lines=[(who, f"{said}..") for who, said in LINES])
        assert office.rest(deskhand.call(renamed.model_copy(update={"again": False}))).state == "done"
        assert outcomes(deskhand) == {"follow_up": {"accepted": 1, "failed": 1}}


@pytest.mark.long
def test_only_calls_that_reach_a_connector_count(deskhand, model, serve):
    server = serve(tool("post", text="string"))
    deskhand.configure(server.settings("notes", auth="none"), model)
    model.script(call("notes__post", text="a"), call("notes__post", text="b"))
    deskhand.answer(deskhand.answer(deskhand.ask(), "once"), "no")
    assert deskhand.call(GetReport()).returns.connector_calls == len(server.calls) == 1


def test_counts_outlast_their_conversation_and_go_with_their_own_term(deskhand, model):
    price_the_model(deskhand)
    model.script(Reply("Paris.", usage=(1000, 200)))
    task = deskhand.ask()
    before = deskhand.call(GetReport())
    deskhand.call(DeleteConversation(id=task.conversation))
    assert deskhand.call(GetReport()) == before
    assert (before.uses, before.returns.models, before.estimates.currency) == (1, pytest.approx(0.02), "EUR")
    with closing(sqlite3.connect(deskhand.paths.database, timeout=30)) as database, database:
        database.executescript("UPDATE uses SET day = '2024-05-06'; UPDATE spending SET day = '2024-05-06'")
    then = GetReport(until=date(2024, 5, 31))
    assert deskhand.call(then).uses == 1
    deskhand.call(SetKeep(sort="usage", days=90))
    until(lambda: not deskhand.call(then).sorts)


def test_a_day_is_the_persons_own(tmp_path, model):
    """At any moment, one of these two zones is in another day than UTC."""
    zone = "Pacific/Kiritimati" if datetime.now(UTC).hour >= 11 else "Etc/GMT+12"
    with Installation(tmp_path) as deskhand:
        deskhand.environment["TZ"] = zone
        deskhand.configure(model=model)
        day = deskhand.ask().created.astimezone(ZoneInfo(zone)).date()
        assert day != datetime.now(UTC).date()
        assert [each.since for each in deskhand.call(GetReport()).periods if each.uses] == [day]


@pytest.mark.long
@pytest.mark.timeout(600)
def test_a_kill_at_any_commit_neither_loses_nor_doubles_a_use(tmp_path, model):
    model.otherwise = lambda request: "Done." if request["messages"][-1]["role"] == "tool" else write(str(target))

    def see_through(daemon):
        def connected():
            with suppress(Disconnected):
                return Client(deskhand.paths.socket)
            return None if daemon.is_alive() else "dead"

        if (client := until(connected)) == "dead":
            raise Disconnected("It died at its start.")

        def over():
            task = next(iter(client.call(ListTasks())), None) or client.call(Ask(text="Write."))
            if task.question:
                client.call(AnswerQuestion(id=task.question.id, answer=Answer(choice="once")))
            return task if task.state in ENDED else None

        with client:
            client.call(UndoTask(id=until(over).id))
            return client.call(GetReport())

    for boundary in count():
        with Installation(tmp_path / str(boundary)) as deskhand:
            deskhand.configure(model=model)
            target, daemon = deskhand.files / "a.txt", mortal.start(deskhand.environment, boundary)
            try:
                with suppress(Disconnected):
                    see_through(daemon)
                    assert boundary > 20
                    return
                daemon.join()
                report = see_through(daemon := mortal.start(deskhand.environment))
                assert (outcomes_in(report), report.adoption.by_person) == ({"action": {"undone": 1}}, 1), boundary
            finally:
                daemon.kill()
