import io
import json
import re
from contextlib import suppress
from itertools import count

import docx
import pytest

from app.base.problem import Problem
from app.protocol.client import Disconnected
from app.protocol.conversations import DeleteConversation, KeepLocal
from app.protocol.messages import Marks
from app.protocol.proposals import Examine, ListProposals, PostProposals
from app.protocol.schedules import AddSchedule, EditSchedule, Job, ListSchedules, RunSchedule, Timing
from app.protocol.tasks import GetTask, ListTasks
from tests.support.model import Reply, call, calls
from tests.support.projects import BY_HAND, Folder
from tests.support.proposals import Council
from tests.support.waiting import until

OFFER = "The offer holds until 1 March 2020."
RATE = {"title": "Read the tax rate from the settings", "text": "rates.py fixes it.", "paths": ["src/rates.py"]}
DATE = {"title": "Renew the date of the offer", "text": "It is past.", "paths": ["offer.docx"], "quote": OFFER}


def word_file(*paragraphs):
    document, file = docx.Document(), io.BytesIO()
    for each in paragraphs:
        document.add_paragraph(each)
    document.save(file)
    return file.getvalue()


def report(*proposals):
    return json.dumps({"proposals": proposals})


def set_model(deskhand, line):
    settings = deskhand.paths.settings
    settings.write_text(settings.read_text().replace("[models.office]\n", f"{BY_HAND}[models.office]\n{line}\n"))


def examined(team, schedule, **how):
    task = team.call(RunSchedule(id=schedule.id, **how))
    return until(lambda: (now := team.call(GetTask(id=task.id))).state not in ("queued", "running") and now)


def test_the_agent_reads_one_project_and_files_only_what_is_new_and_names_real_paths(deskhand, model, either):
    team = Council(deskhand, model, either)
    set_model(deskhand, "")
    files = {"src/rates.py": "RATE = 0.19\n", "Sales/Offer.docx": word_file(OFFER), "db/migrate.sh": "touch migrated"}
    launch = Folder.create(deskhand, "Launch", files | {"uv.lock": "generated"})
    Folder.create(deskhand, "Payroll", {"pay.md": "Salary of the director"})
    team.add("Write the handbook")
    deskhand.run("team", "proposal", "examine", "Launch", "--when", "every Monday at 9")
    (schedule,) = deskhand.call(ListSchedules())

    invented = {"title": "Merge the offers", "text": "See Sales/Offer 2019.docx.", "paths": ["Sales/Offer.docx"]}
    model.script(
        calls(
            call("run_command", command="sh db/migrate.sh"),
            call("write_file", path=str(launch / "src/rates.py"), content=""),
            call("tracker_change", tracker="own", id="DH-1", change={"status": "todo"}, key="k", automatic=True),
            call("grep_project", pattern="Salary", project="Payroll"),
        ),
        call("read_project", path=str(deskhand.files / "Payroll/pay.md")),
        report(
            invented,
            {"title": "Test the rates", "paths": ["tests/test_rates.py"]},
            {"title": "Remove the key", "text": "It is sk-ant-abcdefghijklmnopqrstuvwx12.", "paths": ["src"]},
            {"title": "write the Handbook", "paths": ["src"]},
            "nonsense",
            RATE | {"quote": "RATE = 0.25"},
        ),
        report(DATE | {"assignee": "Scout", "status": "todo"}, invented),
    )
    task = examined(team, schedule)
    assert task.state == "done", task
    assert "Salary of" not in model.shown() and "generated" not in model.shown() and OFFER in model.shown(0)
    assert "The project has no tests/test_rates.py" in model.shown() and launch.read().keys() == {*files, "uv.lock"}
    offered = {each["function"]["name"] for each in model.requests[0]["tools"]}
    called = {each["tool"] for each in deskhand.audit() if each["task"] not in (None, "", task.id)}
    assert called <= offered == {"search_project", "list_project", "grep_project", "read_project"}
    assert team.rows("SELECT reach FROM tasks WHERE parent IS NOT NULL") == [("read",)]
    date, rate = team.call(ListProposals())
    assert (date.paths, rate.paths, date.project) == (["Sales/Offer.docx"], ["src/rates.py"], "Launch")
    assert {(each.state, each.item.status, each.item.assignee.kind) for each in (date, rate)} == {
        ("waiting", "backlog", "nobody")
    }
    assert OFFER in date.item.description and "0.25" not in rate.item.description and date.item.label in task.answer

    assert deskhand.call(ListSchedules())[0].last.id == task.id
    assert [each["task"] for each in deskhand.json("schedule", "history", schedule.id)] == [task.id]

    asked = len(model.requests)
    assert examined(team, schedule).answer == "Nothing has changed since the last run." and len(model.requests) == asked

    team.decide(rate.item, approve=False)
    team.change(date.item, status="cancelled")
    launch.write({"src/rates.py": "RATE = 0.19\nFEE = 3\n"}).save()
    more = [{"title": title, "paths": ["src/rates.py"]} for title in ("Name the fee", "Add tests", "Round up", "Log")]
    again = RATE | {"title": "Read the tax rate from settings instead"}, DATE | {"title": "Extend what is offered"}
    model.script(report(*again, *more), *[Reply("Gone.", status=404)] * 2, report(*again, *more))
    assert "nothing was filed" in examined(team, schedule, trial=True).answer and len(team.call(ListProposals())) == 2
    assert examined(team, schedule).state == "failed"
    task = examined(team, schedule)
    assert "FEE" in model.shown() and OFFER not in model.shown() and RATE["title"] in model.shown()
    states = [(each.item.title, each.state) for each in team.call(ListProposals())]
    assert states[:3] == [(title, "waiting") for title in ("Round up", "Add tests", "Name the fee")]
    assert [state for _, state in states[3:]] == ["overtaken", "rejected"] and "rejected: 2" in task.answer


def guide(request):
    """A model without tools, which takes every date for past."""
    first, last = (request["messages"][at]["content"] for at in (0, -1))
    if first.startswith("You check passages"):
        return "outdated" if "2020" in last else "unfinished" if "待定" in last else "fine"
    if "Which line shows that" in last:
        return json.dumps({"line": int(re.search(r"(\d+)\. .*2020", last)[1])})
    return json.dumps({"title": "确定年会地点" if "待定" in last else "Move the offer to 2031"})


def test_a_small_model_is_led_through_a_project_and_what_is_local_only_stays_here(with_keyring, model, slack):
    deskhand, model.otherwise = with_keyring, guide
    team = Council(deskhand, model, slack=slack, channel="")
    set_model(deskhand, "tools = false\nlocal = true")
    rules = [f"Rule {number}. {'Visitors sign in at the desk. ' * 18}" for number in range(30)]
    files = {"年会.md": "时间：周五下午\n地点：待定\n", "offer.md": f"Thank you for asking. {OFFER}"}
    launch = Folder.create(deskhand, "Launch", files | {"rules.md": "\n\n".join(rules)})
    (schedule,) = team.call(Examine(project="Launch", when="every day at 7")).schedules

    model.script(lambda request: team.kill() or "")
    first = examined(team, schedule)
    assert "goes on with them" in first.answer, first
    assert {each.item.title: each.paths for each in team.call(ListProposals())} == {
        "确定年会地点": ["年会.md"],
        f"Look at “{OFFER}”": ["offer.md"],  # the model's own title has a year that the line does not
    }
    assert "nothing new" in examined(team, schedule).answer and "Nothing has changed" in examined(team, schedule).answer
    shown = "\n".join(each["messages"][-1]["content"] for each in model.requests[1:])
    assert all(shown.count(f"Rule {number}. ") == 1 for number in range(30))

    team.call(KeepLocal(id=first.conversation))
    team.call(DeleteConversation(id=first.conversation))
    assert team.rows("SELECT local_only FROM proposals") == [(1,), (1,)]
    deskhand.alter("UPDATE proposals SET local_only = 0")
    team.call(EditSchedule(id=schedule.id, job=Job(text=schedule.text, marks=Marks(local_only=True))))
    assert team.rows("SELECT local_only FROM proposals") == [(1,), (1,)]
    assert team.call(Examine(project="Launch", when="every day at 8")).schedules[0].id == schedule.id
    rules[7] = rules[7].replace("Rule 7.", "Badges end in 2020.")
    launch.write({"rules.md": "\n\n".join(rules)}).save()
    asked = len(model.requests)
    assert "Badges end in 2020" in examined(team, schedule).answer and len(model.requests) == asked + 3
    team.call(PostProposals(channel="general", approvers=["mei"]))
    (public,) = team.propose("Anybody may know this")
    assert slack.messages == [team.posted(public)] and team.check()[1].item.local_only


def test_a_local_only_examination_files_nothing_in_paperclip(deskhand, model, paperclip):
    team = Council(deskhand, model, paperclip)
    set_model(deskhand, "local = true")
    Folder.create(deskhand, "Launch", {"src/rates.py": "RATE = 0.19\n"})
    (schedule,) = team.call(Examine(project="Launch", when="every day at 7", local_only=True)).schedules
    model.script(report(RATE))
    answer = examined(team, schedule).answer
    assert "nothing was filed in Paperclip" in answer and RATE["title"] in answer and not paperclip.issues()


def test_only_the_person_makes_a_schedule_a_recipe_and_it_takes_no_rights(deskhand, model):
    model.script(
        call("add_schedule", when="every day at 7", task="Tidy", about_new_files=False, recipe="team-examination")
    )
    task = deskhand.ask("Tidy every day at 7")
    assert task.state == "done" and "recipe" in model.results[0] and not deskhand.call(ListSchedules())

    timing = Timing(when="every day at 7")
    for job in (Job(text="Tidy", recipe="chat"), Job(text="Tidy", recipe="team-examination", allow=["run_command"])):
        with pytest.raises(Problem, match=r"cannot run|no approvals"):
            deskhand.call(AddSchedule(timing=timing, job=job))
    made = deskhand.call(AddSchedule(timing=timing, job=Job(text="Tidy", recipe="team-examination"), trial=False))
    assert deskhand.call(EditSchedule(id=made.id, job=Job(text="Sweep"))).recipe == "team-examination"


@pytest.mark.long
@pytest.mark.timeout(3600)
def test_a_kill_at_any_commit_of_an_examination_files_its_proposal_once(deskhand, model, either):
    team = Council(deskhand, model, either)
    set_model(deskhand, "")
    Folder.create(deskhand, "Launch", {"src/rates.py": "RATE = 0.19\n"})
    for boundary in count():
        title = f"Check rate {boundary}"
        model.otherwise = report({"title": title, "paths": ["src"]})
        (schedule,) = team.call(Examine(project="Launch", when="0 0 29 2 *", focus=title)).schedules
        runs, doomed = team.call(ListTasks(children=False, limit=1)), team.doom(boundary)
        with suppress(Disconnected, OSError):
            deskhand.call(RunSchedule(id=schedule.id))
        if team.call(ListTasks(children=False, limit=1)) == runs:
            continue
        until(lambda: not team.call(ListTasks(unfinished=True)))
        survived = doomed.is_alive()
        team.doom(None)
        (filed,) = [each for each in team.call(ListProposals()) if each.item.title == title]
        assert [each.title for each in team.tracker.items()].count(title) == 1, boundary
        team.decide(filed.item, approve=False)
        if survived:
            break
    assert boundary > 40
