import asyncio
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import psutil
import pytest

from app.base.problem import Problem
from app.forge.embedded import EmbeddedForge
from app.forge.schema import NewerFormat, migrate
from app.forge.sqlite import Sqlite
from app.forge.terms import Person
from tests.forge.behaviour import LIMITS, ForgeBehaviour
from tests.forge.clerk import Clerk


class Site:
    def __init__(self, folder):
        self.folder = folder
        self.opened = []

    def forge(self, login):
        self.opened.append(EmbeddedForge(self.folder, Person(f"subject of {login}", login), LIMITS, parse=False))
        return self.opened[-1]


@pytest.fixture
async def site(tmp_path):
    site = Site(tmp_path / "my forge: 文件")
    yield site
    await asyncio.gather(*(forge.close() for forge in site.opened))


class TestEmbedded(ForgeBehaviour):
    pass


@pytest.mark.anyio
async def test_it_opens_no_port_leaves_no_thread_and_is_restored_from_a_copy_of_its_folder(site, tmp_path):
    ports = psutil.Process().net_connections()
    forge = site.forge("ada@example.com")
    project = await forge.create("Budget")
    clerk = Clerk(forge.repository(project.id), tmp_path / "one")
    pointer = await clerk.large(b"\0large")
    await clerk.push({"a.txt": "one", "b.bin": pointer})
    with pytest.raises(Problem, match="team's server"):
        await clerk.remote.git_access()
    assert not [each for each in psutil.Process().net_connections() if each not in ports]
    await forge.close()
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("forge")]

    site.folder = site.folder.rename(tmp_path / "restored")
    clerk = Clerk(site.forge("ada@example.com").repository(project.id), tmp_path / "two")
    assert (await clerk.files())["a.txt"] == "one"
    await clerk.remote.download({tmp_path / "b.bin": pointer})
    assert (tmp_path / "b.bin").read_bytes() == b"\0large"


@pytest.mark.anyio
async def test_a_newer_or_damaged_database_is_refused_and_left_untouched(site):
    await site.forge("ada@example.com").create("Budget")
    await site.opened[0].close()
    with closing(sqlite3.connect(database := site.folder / "cell.db")) as connection, connection:
        connection.execute("UPDATE formats SET version = 99 WHERE part = 'cell'")
    for content, words in ((database.read_bytes(), "newer Deskhand"), (b"no database" * 500, "damaged")):
        database.write_bytes(content)
        with pytest.raises(Problem, match=words):
            await site.forge("ada@example.com").projects()
        assert database.read_bytes() == content


def test_migrations_run_once_for_replicas_that_start_together_and_wholly_or_not_at_all(tmp_path):
    steps = ["CREATE TABLE notes (text TEXT); INSERT INTO notes VALUES ('kept');", "ALTER TABLE notes ADD n BIGINT;"]

    def start(steps):
        with closing(Sqlite(tmp_path / "some.db")) as sql:
            migrate(sql, "notes", steps)
            return sql.all("SELECT * FROM notes")

    with ThreadPoolExecutor(4) as threads:
        assert list(threads.map(start, [steps[:1]] * 4)) == [[{"text": "kept"}]] * 4
    with pytest.raises(RuntimeError):
        start([*steps, "DELETE FROM notes; NONSENSE;"])
    assert start(steps[:1]) == [{"text": "kept"}]
    assert start(steps) == [{"text": "kept", "n": None}]
    with pytest.raises(NewerFormat):
        start(steps[:1])
