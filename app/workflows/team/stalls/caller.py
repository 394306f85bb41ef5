"""The watcher's two writes to a tracker, a call and a reassignment, and what came of them."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import datetime

from app.base.clock import Clock
from app.base.database import StorageProblem, new_id
from app.base.language import tr
from app.base.problem import Problem
from app.base.retry import Passing
from app.protocol.items import Assignee, Attempt, Change, ItemInFull
from app.protocol.staff import NamedAgent
from app.protocol.stalls import Rules
from app.trackers.tracker import Gone, Overtaken, Pulse, Tracker
from app.workflows.team.clerk import Clerk
from app.workflows.team.stalls.judgement import BEGINS_WITHIN_SECONDS, cause, made, noticed, refused
from app.workflows.team.stalls.moment import Moment
from app.workflows.team.stalls.record import Call, Record, Write

LONGEST_ERROR = 300


@dataclass(frozen=True)
class Caller:
    """Each method gives the record as it should be stored. After a `Passing`, a later sweep goes on."""

    tracker: Tracker
    clerk: Clerk
    rules: Rules
    moment: Moment
    clock: Clock
    save: Callable[[Record], None]

    async def call(self, pulse: Pulse, record: Record) -> Record:
        if not (full := await self._unchanged(pulse)):
            return record
        if full.hold:
            return noticed(record, self.clock(), full.hold)
        item, name = full.item, full.item.assignee.name
        words = tr(
            "{label} is assigned to {name}, and has had no activity for {active}. {name}, please go on with "
            "it, or say here what stops you. This is call {misses} of {misses2}.",
            label=item.label,
            name=name,
            active=self.moment.span(pulse.active),
            misses=record.misses + 1,
            misses2=self.rules.misses,
        )
        return await self._write(record, full, Write(_newest(full)), Change(assignee=item.assignee, comment=words))

    async def hand_over(self, pulse: Pulse, record: Record, agent: NamedAgent) -> Record:
        if not (full := await self._unchanged(pulse)):
            return record
        why, lead = cause(pulse, record, self.moment), agent.lead
        words = tr(
            "{label} goes from {name} to the lead, {name2}. {why}",
            label=full.item.label,
            name=agent.name,
            name2=lead.name,
            why=why,
        )
        change = Change(assignee=lead, comment=words, status="todo" if full.item.status == "blocked" else None)
        return await self._write(record, full, Write(_newest(full), why, lead), change)

    async def settle(self, record: Record, write: Write) -> Record:
        """Finds out whether a write was made that a crash or a lost reply left in doubt."""
        if full := await self._read(record.item):
            for comment in full.comments:
                if comment.by == "deskhand" and comment.time > write.after:
                    return made(record, write, self.clock())
        return replace(record, writing=None)

    async def check(self, record: Record, call: Call) -> Record:
        """Whether the call has started a run. That the tracker took it says nothing, nor does its own recovery."""
        full, now = await self._read(record.item), self.clock()
        if full is None:
            return replace(record, call=replace(call, run="none"))
        agent = record.assignee.name
        ours = [it for it in full.attempts if (it.agent, it.cause) == (agent, "comment") and it.created > call.after]
        if run := next((it for it in ours if it.started), None):
            return _followed(record, call, run, now)
        busy = any(it.state == "running" and it.created <= call.after for it in full.attempts)
        why = full.hold or (tr("An earlier run is still under way.") if busy else "")
        early = (now - call.time).total_seconds() < BEGINS_WITHIN_SECONDS
        if any(it.state == "queued" for it in ours) or (early and not why):
            return record
        return record.noting(now, "failed", tr("No run began. {why}", why=why).strip(), call=replace(call, run="none"))

    async def _read(self, item: str) -> ItemInFull | None:
        """None if the tracker will not show it, which must not keep the other items from being watched."""
        try:
            return await self.tracker.item(item)
        except (Passing, StorageProblem):
            raise
        except Problem:
            return None

    async def _unchanged(self, pulse: Pulse) -> ItemInFull | None:
        """The sweep's list is some moments old, and on Paperclip a comment reopens an item that was finished since."""
        try:
            full = await self.tracker.item(pulse.item.id)
        except Gone:
            return None
        if (full.item.status, full.item.assignee.id) != (pulse.item.status, pulse.item.assignee.id):
            return None
        last = max((it.time for it in full.comments if it.by in ("person", "agent")), default=pulse.active)
        return None if last > max(pulse.active, self.moment.now) else full

    async def _write(self, record: Record, full: ItemInFull, write: Write, change: Change) -> Record:
        change.expected, change.expected_assignee = (full.item.status,), full.item.assignee
        key = f"{record.key}/{(write.lead or Assignee()).id}"
        self.save(replace(record, writing=write))
        try:
            # A sweep that was cut off is not replayed: it begins anew, and `settle` knows how far it got.
            await self.clerk.change(new_id(), record.item, change, key)
        except (Overtaken, Gone):
            return record
        except (Passing, StorageProblem):
            raise
        except Problem as problem:
            return refused(record, write, self.clock(), str(problem))
        return made(record, write, self.clock())


def _followed(record: Record, call: Call, run: Attempt, now: datetime) -> Record:
    if call.run == "unknown":
        time = min(max(run.started or now, call.time), now)  # the tracker has a clock of its own
        record = record.noting(time, "began", tr("A run of {agent} began.", agent=run.agent))
    if run.state == "failed":
        words = tr("The run failed. {error}", error=run.error[:LONGEST_ERROR]).strip()
        return record.noting(now, "failed", words, call=replace(call, run="failed"))
    return replace(record, call=replace(call, run="ended" if run.ended else "began"))


def _newest(full: ItemInFull) -> datetime:
    return max([full.item.created, *(it.time for it in full.comments), *(it.created for it in full.attempts)])
