import sys
import zipfile

import pytest

from app.agent.offlimits import OffLimits
from app.base.policy import Policy
from app.base.problem import Problem
from app.protocol.conversations import Ask
from app.protocol.documents import Extract
from app.protocol.grants import GrantFolder
from app.protocol.schedules import AddSchedule, Job, ListSchedules, RunSchedule, Timing
from tests.support import plain_server
from tests.support.model import call
from tests.support.policy import WHOM, denied
from tests.support.projects import Folder
from tests.support.waiting import until

SECRET = "salary 9876"


@pytest.fixture
def staff(deskhand):
    deskhand.file("office/notes.txt", "The salary round is in May.")
    return deskhand.file("office/Staff/pay.txt", SECRET).parent


@pytest.mark.parametrize(
    ("rule", "path", "held"),
    [
        ("/srv/HR/", "/srv/hr/a/b.txt", True),
        ("/srv//HR", "/srv/HR", True),
        ("/srv/HR", "/srv/HRM", False),
        ("/srv/HR [old]", "/srv/HR [old]/a", True),
        ("/home/*/HR", "/home/ann/HR/a", True),
        ("/home/*/HR", "/home/ann/x/HR", False),
        ("**/Pay*", "/a/b/Payroll 2026/c", True),
        ("**\\Payroll", "/Payroll", True),
        ("**/Payroll", "/a/No Payroll", False),
        ("/srv/**/HR", "/srv/HR/a", True),
        ("/srv/Caf\u00e9", "/srv/Cafe\u0301/a", True),
        ("\\\\files\\board", "//files/board/a", True),
        ("D:\\HR", "D:/hr/a", True),
    ],
)
def test_a_rule_is_read_as_an_administrator_means_it(rule, path, held):
    assert OffLimits(Policy(forbid={"folders": [rule]})).holds(path) == held


def test_a_rule_in_the_home_folder_follows_its_link(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "HR").symlink_to(tmp_path / "disk")
    assert OffLimits(Policy(forbid={"folders": ["~/HR"]})).holds(tmp_path / "disk" / "a")


def test_no_tool_gets_in_by_name_by_a_link_or_from_above(deskhand, model, admin, staff):
    office = staff.parent
    (office / "link").symlink_to(staff)
    (office / "linked.txt").symlink_to(staff / "pay.txt")
    deskhand.call(GrantFolder(path=str(staff)))
    admin.forbid(folders=[staff])
    refused = [
        call("read_file", path="Staff/pay.txt"),
        call("read_file", path="link/../staff/pay.txt"),
        call("read_file", path="linked.txt"),
        call("write_file", path="Staff/new.txt", content="x"),
        call("move_file", path=str(office), to=str(deskhand.files / "moved")),
        call("copy_files", paths=["notes.txt"], to="Staff/"),
    ]
    around = [
        call("search_files", query="salary"),
        call("find_files", containing="salary"),
        call("list_files"),
        call("zip_files", paths=["**/*.txt"], to="all.zip"),
    ]
    model.script(*refused, *around)
    assert deskhand.ask(folder=str(office)).state == "done"
    assert denied(deskhand) == [each.calls[0][0] for each in refused]
    assert "in May" in model.results[6] and "notes.txt" in model.results[7] and "Staff" not in model.results[8]
    assert SECRET not in model.shown() and [each.name for each in staff.iterdir()] == ["pay.txt"]
    assert not any("pay" in name for name in zipfile.ZipFile(office / "all.zip").namelist())


def test_the_persons_own_gestures_are_refused_on_record(deskhand, model, admin, staff):
    admin.forbid(folders=["**/staff"])
    for request in (
        Extract(path=str(staff / "pay.txt")),
        GrantFolder(path=str(staff)),
        Ask(text="?", folder=str(staff)),
    ):
        with pytest.raises(Problem, match=f"keeps Deskhand out of .*Staff.* {WHOM}"):
            deskhand.call(request)
    assert WHOM in deskhand.summarize(staff / "pay.txt").error and not model.requests
    assert denied(deskhand) == ["read_file", "grant_folder", "chat.ask", "read_file"]


def test_a_command_finds_it_empty_and_cannot_write_or_uncover_it(deskhand, model, admin, staff):
    deskhand.file("office/node_modules/Staff/pay.txt", SECRET)
    deskhand.file("office/a/Staff/pay.txt", SECRET)
    admin.forbid(folders=["**/Staff", "/usr/share/doc"])
    command = "mv a b; mv Staff open; echo x > Staff/new; grep -r salary .; echo docs $(ls /usr/share/doc | wc -l)"
    model.script(call("run_command", command=command))
    deskhand.ask(folder=str(staff.parent), allow=["run_command"])
    if "only in a sandbox" in model.results[0]:
        pytest.skip("needs bubblewrap")
    assert "in May" in model.results[0] and "docs 0" in model.results[0] and SECRET not in model.shown()
    assert [each.name for each in staff.iterdir()] == ["pay.txt"] and (staff.parent / "a").exists()


def test_without_a_sandbox_no_command_runs(deskhand, model, admin, staff):
    deskhand.environment["PATH"] = str(deskhand.files)
    admin.forbid(folders=[staff])
    model.script(call("run_command", command="echo"))
    assert deskhand.ask().state == "done" and "only in a sandbox" in model.results[0]


def test_a_schedule_and_a_change_from_before_the_rule_keep_out(deskhand, model, admin, staff):
    model.script(call("write_file", path="new.txt", content="x"))
    written = deskhand.ask(folder=str(staff))
    job = Job(text="Sum up the new files.", folder=str(staff))
    schedule = deskhand.call(AddSchedule(timing=Timing(when="when a file arrives"), job=job, trial=False))
    admin.forbid(folders=[staff])
    model.requests.clear()
    (staff / "dismissal.txt").write_text(SECRET)
    assert WHOM in until(lambda: deskhand.call(ListSchedules())[0].trouble)
    assert WHOM in deskhand.wait(deskhand.call(RunSchedule(id=schedule.id))).error and not model.requests
    assert WHOM in deskhand.undo(written).left[0] and (staff / "new.txt").exists()


def test_a_projects_folder_neither_sends_nor_receives_it(deskhand, admin):
    mine = Folder.create(deskhand, "Plans", {"plan.txt": "1", "Staff/old.txt": "old"})
    other = Folder.clone(deskhand, "Plans", "other")
    admin.forbid(folders=[mine / "Staff"])
    other.write({"Staff/theirs.txt": "theirs"}).save()
    saved = mine.write({"plan.txt": "2", "Staff/old.txt": SECRET, "Staff/pay.txt": SECRET}).save()
    other.sync()
    assert [(each.path, each.rule) for each in saved.left_out] == [("Staff", "policy")]
    assert other.read() == {"plan.txt": b"2", "Staff/old.txt": b"old", "Staff/theirs.txt": b"theirs"}
    assert not (mine / "Staff/theirs.txt").exists()
    admin.forbid(folders=[mine])
    with pytest.raises(Problem, match=WHOM):
        mine.sync()
    admin.write("broken")
    with pytest.raises(Problem, match="does no work"):
        mine.sync()
    admin.forbid(tools=["save_project"])
    with pytest.raises(Problem, match=WHOM):
        mine.sync()
    assert other.read()["Staff/old.txt"] == b"old" and len(other.history()) == 3


@pytest.mark.long
def test_a_connectors_program_is_not_pointed_at_it(deskhand, model, admin, staff, tmp_path):
    command = [sys.executable, plain_server.__file__, str(tmp_path / "log")]
    deskhand.configure(f"[connectors.local]\ncommand = {command}", model)
    admin.forbid(folders=[staff])
    model.script(call("local__about", path=str(staff.parent)), call("local__about", path=f"file://{staff}/pay.txt"))
    assert deskhand.ask(allow=["local__about"]).state == "done"
    assert denied(deskhand) == ["local__about"] * 2
