"""32 writers in one project on two replicas, one of which is killed in mid-push, with compactions on the way.

Each saves again as soon as its last change is acknowledged. A save is timed from its first try to its acknowledgement.
"""

import asyncio
import statistics
import time
from collections import Counter

import psutil

from app.forge.terms import StaleBase, Unreachable
from app.protocol.forge import Sieve
from tests.forge.clerk import Clerk

WRITERS, CHANGES, COMPACT_AFTER = 32, 12, 150


class Writer:
    """It goes to the other replica when its own fails, as a load balancer would send it."""

    def __init__(self, name, remotes, folder, tally):
        self.name, self.remotes, self.tally = name, remotes, tally
        self.clerk = Clerk(remotes[0], folder)
        self.acknowledged, self.seconds, self.tries = {}, [], []

    async def work(self):
        for at in range(CHANGES):
            began, path = time.perf_counter(), f"{self.name}/{at}.md"
            self.tries.append(0)
            self.acknowledged[path] = await self._save(path)
            self.seconds.append(time.perf_counter() - began)

    async def _save(self, path):
        clerk = self.clerk
        while True:
            try:
                if self.tries[-1]:
                    await clerk.refresh()
                self.tries[-1] += 1
                commit = await asyncio.to_thread(clerk.commit, {path: f"The words of {path}"}, path)
                change = await clerk.remote.push(clerk.folder, clerk.base, commit, path)
            except StaleBase:
                self.tally["stale"] += 1
            except Unreachable:
                self.tally["cut off"] += 1
                self.remotes.reverse()
                clerk.remote = self.remotes[0]
            else:
                self.tally["accepted"] += 1
                if change.commit == commit:
                    clerk.base = commit
                return change


async def measure(site):
    site.settings["limits"] = {"compact_after": COMPACT_AFTER, "compact_keep": 20}
    second = site.start().beside().ready()
    sql = site.stores[0].sql(site.settings["database"].rpartition("/")[2])
    owner, tally, writers = site.forge("owner"), Counter(), []
    project = await owner.create("Budget")
    for at in range(WRITERS):
        name, urls = f"writer{at}", [site.url, second.url][:: 1 if at % 2 else -1]
        await owner.set_member(project.id, f"{name}@example.com", "writer")
        remotes = [site.forge(name, url).repository(project.id) for url in urls]
        await remotes[0].head()
        writers.append(Writer(name, remotes, site.folder / name, tally))

    def kill_in_mid_push():
        """At a moment when one of its Git processes is taking a pack."""
        replica = psutil.Process(second.process.pid)
        while tally["accepted"] < WRITERS * CHANGES // 2:
            time.sleep(0.05)
        while tally["accepted"] < WRITERS * CHANGES:
            try:
                if any("index-pack" in child.cmdline() for child in replica.children()):
                    second.kill()
                    return tally["accepted"]
            except psutil.Error:
                continue
        raise AssertionError("The replica was never met in mid-push")

    began = time.perf_counter()
    killed_at, *_ = await asyncio.gather(asyncio.to_thread(kill_in_mid_push), *(each.work() for each in writers))
    took = time.perf_counter() - began

    reader = Clerk(owner.repository(project.id), site.folder / "reader")
    files, ledger = await reader.files(), await reader.remote.changes(Sieve(limit=1000))
    by_number = {each.number: each for each in ledger}
    lost = [
        path
        for writer in writers
        for path, change in writer.acknowledged.items()
        if files.get(path) != f"The words of {path}"
        or (by_number[change.number].message, by_number[change.number].person) != (path, f"{writer.name}@example.com")
    ]
    [row] = sql.all("SELECT folded FROM repositories WHERE id = ?", project.id)
    sql.close()
    seconds = [each for writer in writers for each in writer.seconds]
    cuts, totals = statistics.quantiles(seconds, n=100), [sum(writer.seconds) for writer in writers]
    print(f"  {len(seconds)} acknowledged in {took:.1f} s ({len(seconds) / took:.0f} a second), {len(lost)} lost")
    print(
        f"  Outbox: {len(ledger)} entries for {len({each.message for each in ledger})} changes; {row['folded']} folded"
    )
    print(f"  Killed after {killed_at} changes, which cut off {tally['cut off']} requests")
    print(f"  A save: p50 {cuts[49]:.2f} s, p99 {cuts[98]:.2f} s, longest {max(seconds):.2f} s")
    print(
        f"  Stale: {tally['stale'] / tally.total():.0%} of pushes; at most {max(max(it.tries) for it in writers)} tries"
    )
    print(f"  The first writer finished after {min(totals):.1f} s, and the last after {max(totals):.1f} s")
    print(f"  forge check: {site.run('check').strip()}")
    assert not lost and row["folded"] and len(ledger) == len(files) == len(seconds)
