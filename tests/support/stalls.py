"""A team whose work is watched. The watcher is off until a test gives it its rules."""

import signal
import sqlite3
from contextlib import closing
from datetime import UTC, datetime, timedelta
from functools import partial

from app.agent.journal import stamp
from app.base.clock import local_now
from app.daemon import views, wiring
from app.protocol.items import GetItem
from app.protocol.stalls import GetStalls
from tests.support import nursery
from tests.support.team import Team
from tests.support.waiting import until


class Watched(Team):
    def __init__(self, deskhand, model, paperclip=None):
        super().__init__(deskhand, model, paperclip, "[team.stalls]\non = false\n")
        self._minutes = 0
        self._told, start = deskhand.file("told", ""), deskhand.start
        deskhand.start = lambda first=None: start(partial(_notifying, self._told, first))

    def start_with_clock(self, first=None):
        """Then time passes only by `after`, so a slow machine earns no agent a miss."""
        self.deskhand.start(partial(_ahead, self.deskhand.file("clock", str(self._minutes)), first))

    def skip(self, minutes):
        self._minutes += minutes
        new = self.deskhand.file("clock.new", str(self._minutes))
        new.replace(new.with_suffix(""))

    def after(self, minutes):
        self.skip(minutes)
        return self.sweep()

    def watch(self, heartbeat=0.001, every=3600, **rules):
        """Both are seconds. As they stand, everything is overdue and only `sweep` makes a call."""
        rules = {"heartbeat_minutes": heartbeat / 60, "sweep_seconds": every, **rules}
        self.configure("[team.stalls]\n" + "".join(f"{name} = {str(it).lower()}\n" for name, it in rules.items()))

    def stalls(self, **request):
        return self.deskhand.call(GetStalls(**request))

    def sweep(self):
        found = self.stalls(sweep=True)
        assert found.problem == ""
        return found

    def stall(self, item, assignee=None):
        id = (assignee or item.assignee).id
        return next((each for each in self.stalls(item=item.id).stalls if each.assignee.id == id), None)

    def history(self, item, assignee=None):
        return [each.kind for each in stall.history] if (stall := self.stall(item, assignee)) else []

    def notes(self, item, kind, assignee=None):
        until(lambda: kind in self.history(item, assignee), 60, f"{item.title}: {kind}")
        return self.stall(item, assignee)

    def written(self, item):
        return [each.text for each in self.full(item).comments if each.by == "deskhand"]

    def told(self):
        """The watcher's notifications."""
        lines = self._told.read_text().splitlines()
        return [each for each in lines if "Team page has" in each or each.startswith("Stalled work")]

    def rests(self, item):
        """Waits until its runs have ended."""
        return self.when(item, lambda it: it.attempts and all(each.ended for each in it.attempts))

    def hangs(self, item):
        return self.when(item, lambda it: it.attempts and it.attempts[-1].state == "running")

    def stranded(self, title, agent):
        """An item that has its agent, and no run."""
        if not self.paperclip:
            does = self._does[agent.name]
            self.behave(agent, "nothing")
            self.rests(item := self.add(title, agent))
            self.behave(agent, does)
            return item
        issue = self.paperclip.add(title, status="todo")
        self.paperclip.change(issue, assigneeAgentId=agent.id, deferWakeForGoal=True)
        return self.deskhand.call(GetItem(id=issue)).item

    def pile_up(self, count, agent, hours):
        """So many items of the own tracker that have been quiet for so long. The daemon is stopped for it."""
        model = self.add("Model")
        self.stop()
        time = stamp(datetime.now(UTC) - timedelta(hours=hours))
        with closing(sqlite3.connect(self.deskhand.paths.database)) as database, database:
            database.row_factory = sqlite3.Row
            row = dict(database.execute("SELECT * FROM items WHERE id = ?", [model.id]).fetchone())
            row |= {"status": "in_progress", "assignee_kind": "agent", "assignee_id": agent.id}
            row |= {"assignee_name": agent.name, "created": time, "active": time, "staged": time}
            numbers = range(row["number"] + 1, row["number"] + 1 + count)
            rows = [[*(row | {"id": f"i{it}", "number": it, "title": f"Report {it}"}).values()] for it in numbers]
            database.executemany(f"INSERT INTO items VALUES ({', '.join('?' * len(row))})", rows)
            database.execute("UPDATE item_numbers SET last = last + ?", [count])

    def dies(self, first):
        """Runs a daemon that `first` has doomed. It may be gone before anybody could see that it has started."""
        self.deskhand._forked = nursery.start(self.deskhand.environment, partial(_notifying, self._told, first))
        self.died()

    def stop(self):
        self.deskhand._forked.kill()
        self.died()

    def died(self):
        self.deskhand.disconnect()
        self.deskhand._forked.join(60)
        assert self.deskhand._forked.exitcode == -signal.SIGKILL, self.deskhand.logs()


def _ahead(file, then):
    wiring.local_now = lambda: local_now() + timedelta(minutes=float(file.read_text()))
    if then:
        then()


def _notifying(file, then):
    def notify(title, body):
        with file.open("a") as told:
            print(title, "|", body.replace("\n", " | "), file=told)

    views._notify = notify
    if then:
        then()
