"""A new table or folder fails here until exporting and erasing know of it."""

import json
import re
import sqlite3
import threading
from contextlib import closing
from datetime import UTC, datetime
from pathlib import Path
from zipfile import ZipFile

import pytest

import app
from app.base.database import Database, migrations
from app.base.paths import Paths
from app.keeping.archive import Archive
from app.keeping.erasing import erase
from app.keeping.export_rows import export_tables
from app.keeping.inventory import NOBODYS, tables
from app.keeping.order import Order
from tests.support.traces import traces

EMPTIED = {"backups", "kept", "projects", "checkouts", "aside"}
"""Of all that no other person answers for."""
SIFTED = {"database", "audit", "vaults", "forge", "logs", "run"}
NOT_DATA = {"scope", "settings", "erasing", "tray_lock", "socket", "models", "output", "skills"}


def plant(database, table, owner):
    """A row whose texts are all the owner's name, so that its foreign keys fit."""
    columns = database.execute("SELECT name, type, pk FROM pragma_table_info(?)", [table]).fetchall()
    row = {name: len(owner) if kind in ("INTEGER", "REAL") else owner for name, kind, _ in columns}
    database.execute(f'INSERT INTO "{table}" VALUES ({",".join("?" * len(row))})', [*row.values()])


@pytest.mark.anyio
async def test_every_table_is_exported_and_erased_by_its_owner(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("DESKHAND_HOME", str(tmp_path))
    paths, owners = Paths.find(), ("zqali", "zqbobby")
    with closing(Database(paths.database, migrations())) as database:
        known = tables(database.all)
    assert {name for name, condition in known.items() if not condition} == set(NOBODYS)
    personal = [name for name in known if name not in (*NOBODYS, "secrets")]
    with closing(sqlite3.connect(paths.database, isolation_level=None)) as raw:
        raw.executescript("PRAGMA ignore_check_constraints = ON; PRAGMA synchronous = OFF")
        for (trigger,) in raw.execute("SELECT name FROM sqlite_schema WHERE sql LIKE '%AFTER INSERT%'").fetchall():
            raw.execute(f"DROP TRIGGER {trigger}")
        for table in personal:
            for owner in owners:
                plant(raw, table, owner)
        assert not raw.execute("PRAGMA foreign_key_check").fetchall()
        raw.row_factory = sqlite3.Row
        with ZipFile(tmp_path / "out.zip", "w") as zip:
            export_tables(Archive(zip, [], threading.Event()), raw, "zqali")
            records = {Path(name).stem: json.loads(zip.read(name)) for name in zip.namelist()}
    assert [*records] == personal and "zqbob" not in str(records)
    (tmp_path / "out.zip").unlink()

    for folder in EMPTIED:
        (getattr(paths, folder) / "zqali").mkdir(parents=True)
    Order(owner="zqali", audit_from=None, costs_from=None, keys=[]).write(paths)
    with closing(Database(paths.database, migrations())) as database:
        await erase(paths, database, lambda: datetime.now(UTC))
        marks = database.all("DELETE FROM memory_local WHERE owner = '' RETURNING *")
        assert [tuple(each) for each in marks] == [("zqali", "", None)], "memory on a server stays local only"
        for table in personal:
            assert len(database.all(f'SELECT 1 FROM "{table}"')) == 1, table
    assert not traces(tmp_path, "zqali", [paths.audit])


def test_every_place_of_an_installation_has_its_fate():
    assert {name for name, each in vars(Paths).items() if isinstance(each, property)} == EMPTIED | SIFTED | NOT_DATA
    sources = [each.read_text(encoding="utf-8") for each in Path(app.__file__).parent.rglob("*.py")]
    beside = {found for text in sources for found in re.findall(r"paths\.(?:data|config|run) / \S+\"", text)}
    assert beside == {'paths.run / "window"'}, "a place is named in `Paths`, or `erasing.py` must know it"
