import getpass
import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

from app.base.database import migrations
from app.protocol.conversations import GetTranscript
from app.protocol.grants import ListGrants
from app.protocol.meeting_triggers import GetWatching
from app.protocol.meetings import ListMeetings
from app.protocol.schedules import ListSchedules
from app.protocol.tasks import ListTasks
from tests.support.accounts import add_account


def test_a_database_of_version_1_opens_whole_and_its_tasks_go_on(deskhand, model, tmp_path):
    rows = (Path(__file__).parent / "files/version-1.sql").read_text()
    rows = rows.replace("@FOLDER@", str(tmp_path)).replace("@OWNER@", getpass.getuser())
    with closing(sqlite3.connect(deskhand.paths.database)) as database:
        database.executescript(f"{migrations()[0]}{rows}PRAGMA user_version = 1;")
        ((conversation,),) = database.execute("SELECT conversation FROM tasks WHERE state = 'done'")
    changed, written = deskhand.file("a.txt", "new"), deskhand.file("b.txt", "edited since")
    (deskhand.paths.kept / conversation).mkdir(parents=True)
    (deskhand.paths.kept / conversation / hashlib.sha256(b"old").hexdigest()).write_text("old")

    cut, waiting, done = deskhand.call(ListTasks())
    assert deskhand.wait(cut).answer == "Done." and written.read_text() == "edited since"
    assert len(model.requests) == 1 and model.results == [f"Saved {written}."]
    while waiting.question:  # the card is shown once more if what it covers is worked out differently now
        waiting = deskhand.answer(waiting, "once")
    assert waiting.state == "done" and (deskhand.files / ".envrc").exists()
    assert len(deskhand.call(GetTranscript(id=conversation)).entries) == 5
    assert [grant.target for grant in deskhand.call(ListGrants())] == [str(deskhand.person)]
    assert not deskhand.undo(done).left and changed.read_text() == "old"
    assert deskhand.ask("And now?", conversation=conversation).state == "done" and "Changed it." in model.shown()
    assert (deskhand.home / "backups/version-1.db").exists()


def test_a_database_of_version_3_keeps_its_schedules_and_takes_accounts(deskhand):
    body = '{"when": {"kind": "cron", "zone": "UTC", "cron": "0 8 * * *"}, "job": {"text": "Brief", "name": "Brief"}}'
    with closing(sqlite3.connect(deskhand.paths.database)) as database, database:
        database.executescript(f"{''.join(migrations()[:3])}PRAGMA user_version = 3;")
        database.execute(
            "INSERT INTO schedules VALUES ('old', ?, ?, '2026-12-01', NULL, NULL, 0)", (getpass.getuser(), body)
        )

    (schedule,) = deskhand.call(ListSchedules())
    assert (schedule.text, schedule.when.phrase) == ("Brief", "0 8 * * *")
    file = deskhand.file("Holidays.ics", "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nPRODID:test\r\nEND:VCALENDAR\r\n")
    assert add_account(deskhand, "ics", source=str(file)).name == "Holidays"
    assert (deskhand.home / "backups/version-3.db").exists()


def test_a_database_of_version_5_keeps_every_row_and_takes_meetings(deskhand, tmp_path):
    def rows(path):
        with closing(sqlite3.connect(path)) as database:
            return {line for line in database.iterdump() if line.startswith("INSERT")}

    old, owner = (Path(__file__).parent / "files/version-1.sql").read_text(), getpass.getuser()
    old = old.replace("@FOLDER@", str(tmp_path)).replace("@OWNER@", owner)
    first, *later = migrations()[:5]
    with closing(sqlite3.connect(deskhand.paths.database)) as database, database:
        database.executescript(f"{first}{old}{''.join(later)}PRAGMA user_version = 5;")
        database.execute("UPDATE tasks SET state = 'done'")  # so that none goes on and changes its rows
        database.execute("INSERT INTO memory_settled VALUES (?, 'apollo', 'mark')", (owner,))
    before = rows(deskhand.paths.database)

    assert len(deskhand.call(ListTasks())) == 3
    assert deskhand.call(ListMeetings()) == [] and not deskhand.call(GetWatching()).looked
    assert len(before) > 20 and before <= rows(deskhand.paths.database)
    assert rows(deskhand.home / "backups/version-5.db") == before
