import sqlite3
from contextlib import closing

import pytest

from app.base.database import Database, StorageProblem

FIRST = "CREATE TABLE notes (text TEXT);"
SECOND = "ALTER TABLE notes ADD COLUMN pinned INTEGER DEFAULT 0;"


@pytest.fixture
def path(tmp_path):
    with closing(Database(tmp_path / "a.db", [FIRST])) as database, database.transaction():
        for number in range(500):
            database.run("INSERT INTO notes VALUES (?)", f"note {number} " * 20)
    return tmp_path / "a.db"


@pytest.mark.peer_fault(1)
def test_a_migration_keeps_the_data_and_backs_it_up_first(path):
    with closing(Database(path, [FIRST, SECOND])) as database:
        assert tuple(database.one("SELECT count(*), sum(pinned) FROM notes")) == (500, 0)
    backup = path.parent / "backups/version-1.db"
    with closing(Database(backup, [FIRST])) as old:
        assert old.one("SELECT count(*) FROM notes")[0] == 500
    assert {each.stat().st_mode & 0o777 for each in (path, backup)} == {0o600}


def test_a_migration_that_fails_changes_nothing(path):
    with pytest.raises(sqlite3.Error):
        Database(path, [FIRST, "DELETE FROM notes;", "NOT SQL;"])
    with closing(Database(path, [FIRST])) as database:
        assert database.one("SELECT count(*) FROM notes")[0] == 500


@pytest.mark.peer_fault(1)
def test_data_from_a_newer_version_is_refused_untouched(path):
    Database(path, [FIRST, SECOND]).close()
    before = path.read_bytes()
    with pytest.raises(StorageProblem, match="newer Deskhand"):
        Database(path, [FIRST])
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: b"",
        lambda data: data[:9000],
        lambda data: b"garbage" * 999,
        lambda data: data[:20480] + bytes(4096) + data[24576:],
    ],
)
@pytest.mark.peer_fault(3)
def test_damage_is_said_aloud_and_left_untouched(path, damage):
    path.write_bytes(damaged := damage(path.read_bytes()))
    with pytest.raises(StorageProblem, match="damaged"):
        Database(path, [FIRST])
    assert path.read_bytes() == damaged


@pytest.mark.peer_fault(3)
def test_a_full_disk_is_said_aloud_and_its_transaction_leaves_no_trace(path):
    with closing(Database(path, [FIRST])) as database:
        database.all("PRAGMA max_page_count = 1")
        with pytest.raises(StorageProblem, match="is full"), database.transaction():
            database.run("DELETE FROM notes WHERE rowid = 1")
            database.run("INSERT INTO notes VALUES (?)", "x" * 100_000)
        assert database.one("SELECT count(*) FROM notes")[0] == 500
