import asyncio
from contextlib import closing

import httpx
import pytest

from app.forge.terms import Unreachable
from app.protocol.forge import Sieve
from tests.forge.behaviour import Office
from tests.support.forge_server import TeamForge
from tests.support.ports import free_port
from tests.support.waiting import until

pytestmark = pytest.mark.anyio


def name_of(settings):
    return settings["database"].rpartition("/")[2]


def health(url):
    reply = httpx.get(f"{url}/health", trust_env=False, verify=False, timeout=30)
    return reply.status_code, reply.json()


async def test_losing_a_cell_leaves_the_other_working_and_new_projects_avoid_it(tmp_path, issuer, stores):
    database, there = stores[0], f"http://127.0.0.1:{free_port()}"
    with TeamForge(tmp_path, issuer, stores, quick=True, cells={}, database=database.url(database.new())) as site:
        cells = site.settings["cells"]
        cells |= {name: site.new_stores(name) | {"url": there} for name in ("east", "west")}
        control, both = site.replica('--set=serves=["control"]'), site.replica('--set=serves=["east", "west"]')
        control.ready(), both.ready()
        office = Office(site, tmp_path)
        ada = office.forge("ada")
        projects = [await ada.create(name) for name in ("One", "Two")]
        east, west = [office.clerk(ada, each.id) for each in projects]
        assert [each.cell for each in projects] == ["east", "west"]
        for clerk in (east, west):
            await clerk.push({"a.bin": await clerk.large(b"\0a")})
        assert [len(list(tmp_path.glob(f"*/repositories/*/{each.id}"))) for each in projects] == [1, 1]
        assert httpx.get(f"{there}/api/v1/greeting", trust_env=False, verify=False).status_code == 404  # noqa: ASYNC210

        database.cut_off(name_of(cells["east"]))
        with pytest.raises(Unreachable):
            await east.push({"b.txt": "b"})
        await west.push({"b.txt": "b"})
        assert [(await ada.create(name)).cell for name in ("Three", "Four")] == ["west", "west"]
        assert health(there) == (200, {"control": True, "east": False, "west": True})
        assert len(await ada.projects()) == 4

        database.cut_off(name_of(cells["east"]), False)
        (tmp_path / "west").rename(tmp_path / "not mounted")
        (tmp_path / "west").mkdir()
        assert (await east.push({"b.txt": "b"})).number == 2
        with pytest.raises(Unreachable, match="cannot find the folder"):
            await west.push({"c.txt": "c"})
        assert not list((tmp_path / "west").iterdir())
        both.kill()
        with pytest.raises(Unreachable):
            await ada.create("Five")
        await site.close_clients()


async def test_a_replica_that_is_killed_or_stopped_in_mid_push_loses_nothing(office, site):
    doomed, leaving = site.beside(), site.beside()
    clerk = await office.alone()
    await clerk.push({"a.txt": "one"})
    [project] = await office.forge("ada").projects()
    waiting = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event_type = 'Lock'"
    waiting += " AND starts_with(query, 'UPDATE repositories SET head')"  # the push, and not a replica's upkeep

    async def interrupted(replica, key, interrupt):
        """The pack is stored, and the head is about to move."""
        remote = site.forge(office.login("ada"), replica.ready().url).repository(project.id)
        commit = clerk.commit({f"{key}.txt": key})
        with closing(site.stores[0].sql(name_of(site.settings))) as sql, sql.transaction() as statements:
            statements.run("UPDATE repositories SET number = number WHERE id = ?", project.id)
            push = asyncio.create_task(remote.push(clerk.folder, clerk.base, commit, key))
            await asyncio.to_thread(until, lambda: sql.all(waiting))
            await asyncio.to_thread(interrupt)
        return await push

    with pytest.raises(Unreachable):
        await interrupted(doomed, "killed", doomed.kill)
    assert await clerk.remote.accepted("killed") is None
    assert (await clerk.push({"killed.txt": "killed"}, key="killed")).number == 2

    def stop():
        leaving.process.terminate()
        until(lambda: "Stopping" in leaving.log.read_text())

    assert (await interrupted(leaving, "stopped", stop)).number == 3
    assert await asyncio.to_thread(leaving.process.wait, 60) == 0
    assert await clerk.files() == {"a.txt": "one", "killed.txt": "killed", "stopped.txt": "stopped"}
    assert [each.number for each in await clerk.remote.changes(Sieve())] == [3, 2, 1]


async def test_erasing_and_deleting_wait_for_no_other_projects_push(office, site):
    clerk = await office.alone()
    await clerk.push({"a.txt": "one"})
    [project] = await office.forge("ada").projects()
    with closing(site.stores[0].sql(name_of(site.settings))) as sql, sql.transaction() as statements:
        statements.run("LOCK changes, change_files, names IN ROW EXCLUSIVE MODE")
        await clerk.remote.erase("a.txt")
        await office.forge("ada").delete(project.id)
        assert statements.all("SELECT dropped FROM repositories WHERE id = ?", project.id) == [{"dropped": 1}]
