import getpass
import hashlib
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from app.base.database import migrations
from app.protocol.conversations import GetTranscript
from app.protocol.grants import ListGrants
from app.protocol.meeting_triggers import GetWatching
from app.protocol.meetings import ListMeetings
from app.protocol.schedules import ListSchedules
from app.protocol.tasks import ListTasks
from tests.support.accounts import add_account
from tests.support.team import Team


@pytest.mark.peer_fault(1)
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


def rows(path, like=None):
    """In the tables and columns that the database `like` has."""
    with closing(sqlite3.connect(path)) as database, closing(sqlite3.connect(like or path)) as old:
        tables = old.execute(
            "SELECT tables.name, group_concat('\"' || columns.name || '\"') FROM sqlite_master tables,"
            " pragma_table_info(tables.name) columns WHERE tables.type = 'table' GROUP BY tables.name"
        )
        return {(name, *row) for name, columns in tables for row in database.execute(f"SELECT {columns} FROM {name}")}


def test_a_database_of_version_5_keeps_every_row_and_takes_meetings(deskhand, tmp_path):
    old, owner = (Path(__file__).parent / "files/version-1.sql").read_text(), getpass.getuser()
    old = old.replace("@FOLDER@", str(tmp_path)).replace("@OWNER@", owner)
    first, *later = migrations()[:5]
    with closing(sqlite3.connect(deskhand.paths.database)) as database, database:
        database.executescript(f"{first}{old}{''.join(later)}PRAGMA user_version = 5;")
        database.execute("UPDATE tasks SET state = 'done'")  # so that none goes on and changes its rows
        database.execute("INSERT INTO memory_settled VALUES (?, 'apollo', 'mark')", (owner,))
    before, backup = rows(deskhand.paths.database), deskhand.home / "backups/version-5.db"

    assert len(deskhand.call(ListTasks())) == 3
    assert deskhand.call(ListMeetings()) == [] and not deskhand.call(GetWatching()).looked
    assert len(before) > 20 and before <= rows(deskhand.paths.database, like=backup)
    assert rows(backup) == before


def test_a_database_of_version_6_keeps_every_row_and_its_meetings_and_takes_a_team(deskhand, model, tmp_path):
    old = (Path(__file__).parent / "files/version-6.sql").read_text(encoding="utf-8")
    old = old.replace("@FOLDER@", str(tmp_path)).replace("@OWNER@", getpass.getuser())
    with closing(sqlite3.connect(deskhand.paths.database)) as database:
        database.executescript(f"{''.join(migrations()[:6])}{old}PRAGMA user_version = 6;")
    before, backup = rows(deskhand.paths.database), deskhand.home / "backups/version-6.db"
    team = Team(deskhand, model)

    waiting, done = deskhand.call(ListMeetings())
    assert len(before) > 60 and before <= rows(deskhand.paths.database, like=backup) and rows(backup) == before
    assert [each.task.url[-5:] for each in done.outcome.actions] == ["OPS-1", "OPS-2", "OPS-3"]
    assert [each.text for each in deskhand.call(ListSchedules())] == ["Brief"]
    assert [grant.target for grant in deskhand.call(ListGrants())] == [str(deskhand.files)]
    # Its card offered no place for tasks, so a yes to it makes none.
    assert "The minutes are saved" in deskhand.answer(waiting.task, "once").answer and not model.requests
    assert team.reaches(team.add("Count the chairs", team.agent("Scout")), "done").item.label == "DH-1"
