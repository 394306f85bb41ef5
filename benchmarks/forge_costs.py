"""What each thing costs the server, for sizing on paper.

CPU is that of the replica with its Git, and of PostgreSQL. It leaves out TLS and the parse workers.
"""

import asyncio
import random
from collections import Counter
from contextlib import closing, suppress

import psutil

from benchmarks import forge_sizing
from benchmarks.forge_push import git, prose, with_password
from tests.forge.clerk import Clerk

PROJECTS, FILES, CHANGES = 20, 200, 240
TABLES = "SELECT SUM(pg_total_relation_size(relid)) AS size FROM pg_stat_user_tables"


class Meter:
    def __init__(self, site):
        self.site = site
        self.replica = psutil.Process(site.replicas[0].process.pid)
        self.postgres = psutil.Process(site.stores[0].process.pid)

    def seconds(self):
        """A parse worker would count once it has ended, so no measurement spans the end of one."""
        database = sum(self.postgres.cpu_times()[:4])
        for child in self.postgres.children():
            with suppress(psutil.Error):
                database += sum(child.cpu_times()[:2])
        return Counter(replica=sum(self.replica.cpu_times()[:4]), database=database)

    def workers(self):
        with suppress(psutil.Error):
            return [each for each in self.replica.children() if "app.forge.parsing.child" in each.cmdline()]
        return [self.replica]

    async def rest(self):
        while self.workers():  # noqa: ASYNC110
            await asyncio.sleep(0.5)

    async def cpu(self, what, times, work):
        before = self.seconds()
        for at in range(times):
            await work(at)
        spent = {name: (now - before[name]) / times * 1000 for name, now in self.seconds().items()}
        print(f"  {what}: {spent['replica']:.1f} ms in the replica, {spent['database']:.1f} ms in PostgreSQL")
        return spent

    def stored(self):
        with closing(self.site.stores[0].sql(self.site.settings["database"].rpartition("/")[2])) as sql:
            [row] = sql.all(TABLES)
        paths = list((self.site.folder / "data").rglob("*"))
        return Counter(database=row["size"], disk=sum(each.stat().st_blocks * 512 for each in paths), inodes=len(paths))

    def grown(self, what, before, times):
        each = {name: (now - before[name]) / times for name, now in self.stored().items()}
        print(f"  {what}: {each['disk'] / 1000:.1f} kB on disk in {each['inodes']:.1f} files and folders, ", end="")
        print(f"{each['database'] / 1000:.1f} kB in the database")
        return each

    def memory(self, when):
        print(f"  Memory of a replica {when}: {self.replica.memory_info().rss / 1e6:.0f} MB")


async def parsed(remote):
    number, cursor = (await remote.head()).number, 0
    while (parses := await remote.parses(cursor)).done_to < number:
        cursor = parses.cursor
        await asyncio.sleep(0.2)


async def measure(site):
    ada, chance, meter = site.start().forge("ada"), random.Random(1), Meter(site)
    meter.memory("at its start")
    costs = {}

    def note(at):
        return {f"part {at % 10}/note {at % FILES}.md": prose(chance, 400)}

    before = meter.stored()
    for at in range(PROJECTS):
        project = await ada.create(f"Project {at}")
        memory = Clerk(ada.repository(project.memory), site.folder / project.memory)
        await memory.push({"index.md": prose(chance, 400)})
        clerk = Clerk(ada.repository(project.id), site.folder / project.id)
        await clerk.push({path: text for each in range(FILES) for path, text in note(each).items()})
    await parsed(clerk.remote)
    await meter.rest()
    costs["project"] = meter.grown(f"A project of {FILES} notes of 2.4 kB, with its memory", before, PROJECTS)

    costs["check"] = await meter.cpu("A head check", 2000, lambda _: clerk.remote.head())
    costs["credential"] = await meter.cpu("A credential", 500, lambda _: clerk.remote.git_access())
    costs["clone"] = await meter.cpu(
        "A clone by Deskhand", 100, lambda at: Clerk(clerk.remote, site.folder / f"own {at}").refresh()
    )
    follower = Clerk(clerk.remote, site.folder / "follower")
    await follower.refresh()
    await meter.cpu("A push to memory, which is not parsed", CHANGES, lambda at: memory.push(note(at)))
    before = meter.stored()
    costs["push"] = await meter.cpu("A push, with handing it to the parser", CHANGES, lambda at: clerk.push(note(at)))
    await parsed(clerk.remote)
    print(
        f"  Memory of a parse worker: {max((it.memory_info().rss for it in meter.workers()), default=0) / 1e6:.0f} MB"
    )
    await meter.rest()
    costs["change"] = meter.grown("A change that rewrites one note", before, CHANGES)
    first = clerk.base
    await clerk.push(note(0))
    await follower.refresh()
    costs["fetch"] = await meter.cpu("Fetching one change", 100, lambda _: clerk.remote.fetch(follower.folder, first))
    access = await clerk.remote.git_access()
    url = with_password(access.url, access.password)
    await meter.cpu(
        f"A clone by stock Git, of {CHANGES} changes",
        20,
        lambda at: asyncio.to_thread(git, site.folder, "clone", "--bare", url, f"stock {at}"),
    )
    await meter.rest()
    costs["large"] = await meter.cpu(
        "A large file of 1 MB, uploaded", 50, lambda _: clerk.large(chance.randbytes(10**6))
    )
    meter.memory("after all that")
    forge_sizing.report(costs)
