"""One look at every assigned item: judge them all, store that, and then make the few writes that are most overdue."""

import asyncio
from collections.abc import Iterable
from dataclasses import replace

from app.agent.run import Run
from app.base.database import StorageProblem
from app.base.language import tr, tr_later
from app.base.problem import Problem
from app.protocol.staff import NamedAgent
from app.protocol.stalls import Rules
from app.trackers.tracker import Pulse, Tracker
from app.workflows.team.clerk import Clerk
from app.workflows.team.ground import Ground
from app.workflows.team.stalls.caller import Caller
from app.workflows.team.stalls.judgement import cause, has_news, judge, noticed, parted
from app.workflows.team.stalls.moment import Moment
from app.workflows.team.stalls.record import Record
from app.workflows.team.stalls.store import AT_A_TIME, Store

MOST_WRITES = 10
MOST_FAILURES = 2
SOURCE = tr_later("setting team.stalls")
WHY = tr("The item had stalled.")

Due = tuple[Pulse, NamedAgent | None]
"""A call, or with the agent a reassignment to its lead."""


class Sweep:
    def __init__(self, ground: Ground, run: Run, tracker: Tracker, store: Store, rules: Rules, moment: Moment) -> None:
        self._tracker = tracker
        self._store = store
        self._rules = rules
        self._moment = moment
        self._clock = ground.journal.clock
        clerk = Clerk(ground, run, SOURCE, WHY, tracker.key)
        self._caller = Caller(tracker, clerk, rules, moment, self._clock, lambda record: self._save([record]))
        self._agents: dict[str, NamedAgent] | None = None
        self.records: dict[tuple[str, str], Record] = {}
        """By item and assignee, as they are stored."""
        self.wrote = False

    async def look(self) -> list[Due]:
        self.records = {(each.item, each.assignee.id): each for each in await self._store.records()}
        pulses = await self._pulses()
        if in_doubt := [(each, each.writing) for each in self.records.values() if each.writing]:
            self._save([await self._caller.settle(record, write) for record, write in in_doubt])
            pulses = await self._pulses()  # none may be older than a write that is now known of
        for record in list(self.records.values()):
            if record.call and has_news(record.call, pulses.get(record.item)):
                self._save([await self._caller.check(record, record.call)])
        due: list[Due] = []
        listed, records = list(pulses.values()), list(self.records.values())
        for first in range(0, max(len(listed), len(records)), AT_A_TIME):
            await asyncio.sleep(0)
            self._save(
                parted(each, it, self._moment.now)
                for each in records[first : first + AT_A_TIME]
                if not ((it := pulses.get(each.item)) and it.item.assignee.id == each.assignee.id)
            )
            self._save([await self._judge(pulse, due) for pulse in listed[first : first + AT_A_TIME]])
        self._store.forget_old(
            {key for key, it in self.records.items() if it.item in pulses and (it.taken or it.misses)}
        )
        return due

    async def write(self, due: list[Due]) -> None:
        """Those that have waited longest first, so that none is passed over for ever."""
        failures: list[Problem] = []
        for pulse, agent in sorted(due, key=lambda it: self._of(it[0]).tried or it[0].active)[:MOST_WRITES]:
            record, self.wrote = replace(self._of(pulse), tried=self._clock()), True
            try:
                caller = self._caller
                self._save([await (caller.hand_over(pulse, record, agent) if agent else caller.call(pulse, record))])
            except StorageProblem:
                raise
            except Problem as problem:
                self._save([replace(self._of(pulse), tried=record.tried)])
                failures.append(problem)
                if len(failures) == MOST_FAILURES:
                    break
        if failures:
            raise failures[0]

    async def _judge(self, pulse: Pulse, due: list[Due]) -> Record:
        record, step = judge(
            pulse, self.records.get((pulse.item.id, pulse.item.assignee.id)), self._rules, self._moment
        )
        if step == "call":
            due.append((pulse, None))
        elif step == "escalate":
            agent = (await self._staff()).get(record.assignee.id) if self._rules.reassign else None
            if agent and not (objection := await self._objection(agent, pulse)):
                due.append((pulse, agent))
            else:
                why = cause(pulse, record, self._moment)
                return noticed(record, self._moment.now, f"{why} {objection}" if agent else why)
        return record

    async def _objection(self, agent: NamedAgent, pulse: Pulse) -> str:
        """Why its lead cannot take the item over."""
        lead, earlier = (await self._staff()).get(agent.lead.id), self.records.get((pulse.item.id, agent.lead.id))
        if pulse.hold and not pulse.transferable:
            return tr("Giving it to a lead would not lift that.")
        if agent.lead.kind == "person":
            return ""
        if lead is None or lead.id == agent.id:
            return tr("{name} has no lead to take it over.", name=agent.name)
        if lead.paused or lead.trouble:
            return tr("The lead, {name}, cannot work just now.", name=lead.name)
        return tr("The lead, {name}, has stalled on it before.", name=lead.name) if earlier and earlier.taken else ""

    async def _pulses(self) -> dict[str, Pulse]:
        return {each.item.id: each for each in await self._tracker.pulses()}

    async def _staff(self) -> dict[str, NamedAgent]:
        if self._agents is None:
            self._agents = {each.id: each for each in await self._tracker.agents()}
        return self._agents

    def _of(self, pulse: Pulse) -> Record:
        return self.records[pulse.item.id, pulse.item.assignee.id]

    def _save(self, records: Iterable[Record]) -> None:
        """An item that never stalled takes no row."""
        changed = [
            each
            for each in records
            if (each != old if (old := self.records.get((each.item, each.assignee.id))) else each.state != "over")
        ]
        for each in self._store.save(changed) if changed else ():
            self.records[each.item, each.assignee.id] = each
