from itertools import count

import pytest

from app.agent.changes import Changes
from app.base.database import Database, migrations
from app.protocol.conversations import GetTranscript
from app.protocol.schedules import RunSchedule
from app.schedules.arrivals import Arrivals
from app.schedules.landing import listing
from app.schedules.provenance import Provenance
from tests.support.model import Reply, call
from tests.support.waiting import until


class Inbox:
    """A watched folder on a clock that the test moves."""

    def __init__(self, folder):
        self.now, self.folder = 0, folder / "inbox"
        self.folder.mkdir()
        (self.folder / "old.txt").write_text("old")
        self.database = Database(folder / "test.db", migrations())
        self.database.run("INSERT INTO schedules (id, owner, body, created) VALUES ('s', '', '', '')")
        self.arrivals = Arrivals(self.database, Provenance(self.database, Changes(self.database)), lambda: self.now)
        self.arrivals.begin("s", listing(self.folder))

    async def look(self, looks=2):
        for _ in range(looks):
            self.now += 10
            files = await self.arrivals.landed("s", self.folder)
        self.arrivals.hand_over("s", files, None)
        return list(files)


@pytest.fixture
def inbox(tmp_path):
    made = Inbox(tmp_path)
    yield made
    made.database.close()


@pytest.mark.anyio
async def test_a_file_has_landed_only_when_it_has_stopped_growing_and_is_closed(inbox):
    with (inbox.folder / "scan.pdf").open("wb", buffering=0) as file:
        for _ in range(3):
            file.write(b"page")
            assert await inbox.look(1) == []
        assert await inbox.look() == []
    assert await inbox.look(1) == ["scan.pdf"] and await inbox.look() == []


@pytest.mark.anyio
async def test_a_download_counts_once_under_its_final_name(inbox):
    (inbox.folder / "a.pdf").touch()
    (inbox.folder / "a.pdf.part").write_text("half")
    (inbox.folder / "~$old.txt").write_text("lock")
    assert await inbox.look() == []
    (inbox.folder / "a.pdf.part").replace(inbox.folder / "a.pdf")
    assert await inbox.look() == ["a.pdf"]


@pytest.mark.anyio
async def test_a_rename_a_link_and_a_folder_are_no_arrivals_but_a_new_version_is(inbox, tmp_path):
    (inbox.folder / "old.txt").rename(inbox.folder / "renamed.txt")
    (inbox.folder / "link.db").symlink_to(tmp_path / "test.db")
    (inbox.folder / "folder").mkdir()
    assert await inbox.look() == []
    (inbox.folder / "renamed.txt").write_text("a new scan")
    assert await inbox.look() == ["renamed.txt"]


@pytest.mark.anyio
async def test_a_file_that_is_put_back_into_an_emptied_folder_lands_again(inbox, tmp_path):
    (inbox.folder / "other.txt").write_text("other")
    await inbox.look()
    for name in ("old.txt", "other.txt"):
        (inbox.folder / name).rename(tmp_path / name)
    assert await inbox.look() == []
    (tmp_path / "old.txt").rename(inbox.folder / "old.txt")
    assert await inbox.look() == ["old.txt"]


def attached(deskhand, run):
    return [each.name for each in deskhand.call(GetTranscript(id=run.conversation)).entries[0].attachments]


def test_a_file_that_lands_while_a_command_runs_is_told_from_that_commands_output(deskhand, model, planner):
    wait = "while [ ! -e *2.txt ]; do sleep 0.05; done"
    model.script(call("run_command", command=f'for f in scan1.txt; do cp $f "${{f%.txt}}-ocr.txt"; done; {wait}'))
    schedule = planner.add("when a file lands", allow=["run_command"])
    deskhand.file("scan1.txt", "one")
    until((deskhand.files / "scan1-ocr.txt").exists)
    deskhand.file("scan2.txt", "two")
    assert attached(deskhand, planner.ended(schedule, 2)[1]) == ["scan2.txt"]


def test_a_failed_run_hands_on_the_files_that_it_did_not_get_to(deskhand, model, planner):
    model.script(call("move_file", path="a.txt", to="done/"), Reply("Out of order", status=400))
    schedule = planner.add("every day at 3", new_files=True)
    for name in ("a.txt", "b.txt"):
        deskhand.file(name, name)
    runs = [deskhand.wait(deskhand.call(RunSchedule(id=schedule.id))) for _ in range(2)]
    assert attached(deskhand, runs[1]) == ["b.txt"]


def test_two_schedules_on_one_folder_do_not_feed_each_other_for_ever(deskhand, model, planner):
    numbers = count()
    model.otherwise = lambda request: (
        "Done." if len(request["messages"]) > 2 else call("write_file", path=f"{next(numbers)}.txt", content="x")
    )
    first, second = (planner.add("every day at 3", text=text, new_files=True) for text in ("Translate", "Summarise"))
    deskhand.file("a.txt", "a")
    runs = [deskhand.wait(deskhand.call(RunSchedule(id=each.id))) for each in (first, second, first)]
    assert [attached(deskhand, run) for run in runs] == [["a.txt"], ["0.txt", "a.txt"], []]


def test_a_backlog_fits_a_small_window(deskhand, model, planner):
    deskhand.configure(model=model, window=8000)
    schedule = planner.add("every day at 3", new_files=True)
    for number in range(450):
        deskhand.file(f"invoice 2027-{number:05}.txt", f"Invoice {number}")
    assert deskhand.wait(deskhand.call(RunSchedule(id=schedule.id))).state == "done"


def test_the_trial_of_an_empty_folder_says_that_nothing_was_tried(deskhand, planner):
    assert "Nothing was tried" in deskhand.wait(planner.add("when a file lands", trial=True).last).answer


def test_a_watcher_runs_for_a_new_file_and_not_for_its_own_output(deskhand, model, planner):
    deskhand.file("old.txt", "OLD")
    model.script(
        call("write_file", path="summary.md", content="Sum"),
        call("run_command", command="cp first.txt copy.txt"),
        call("move_file", path="first.txt", to="done-first.txt"),
    )
    schedule = planner.add("when a file lands", allow=["run_command"])
    deskhand.file("first.txt", "FIRST")
    assert planner.ended(schedule, 1)[0].state == "done" and "FIRST" in model.shown(0) and "OLD" not in model.shown(0)
    deskhand.disconnect()
    deskhand.run("stop")
    deskhand.file("second.txt", "SECOND")
    planner.ended(schedule, 2)
    assert len(model.requests) == 5 and model.shown().count("[Attached: ") == 1 and "SECOND" in model.shown()


def test_a_folder_that_is_gone_is_said(deskhand, planner):
    schedule = planner.add("when a file lands")
    deskhand.files.rename(deskhand.person / "away")
    assert "cannot be read" in until(lambda: planner.get(schedule).trouble)
    (deskhand.person / "away").rename(deskhand.files)
    until(lambda: not planner.get(schedule).trouble)
