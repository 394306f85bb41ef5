"""What the watcher makes of an item. Nothing here reads a clock, a database or a tracker."""

from dataclasses import replace
from datetime import datetime
from typing import Literal

from app.base.language import tr
from app.protocol.items import Item, status_words
from app.protocol.stalls import Rules
from app.trackers.tracker import Pulse
from app.workflows.team.stalls.moment import Moment
from app.workflows.team.stalls.record import Call, Record, Write

Step = Literal["call", "escalate"] | None

BEGINS_WITHIN_SECONDS = 10
"""A call for which the tracker lists no run by then has started none."""
MISSED = {
    "began": tr("its run goes on, with no sign of work"),
    "ended": tr("its run changed nothing"),
    "failed": tr("its run failed"),
    "none": tr("no run began"),
    "unknown": tr("nothing came of the call"),
}


def judge(pulse: Pulse, record: Record | None, rules: Rules, moment: Moment) -> tuple[Record, Step]:
    """A step is asked for again at each sweep, until `made`, `refused` or `noticed` says what came of it."""
    item, now = pulse.item, moment.now
    record = record or Record(item.id, item.label, item.title, item.assignee, now, pulse.active)
    if record.state != "over" and (record.title, record.assignee) != (item.title, item.assignee):
        record = replace(record, title=item.title, assignee=item.assignee)
    hold = pulse.hold if item.assignee.kind == "agent" else ""
    if item.status == "backlog" or (item.status == "blocked" and not hold):
        return _ended(
            record, now, tr("It was blocked.") if item.status == "blocked" else tr("It went to the backlog.")
        ), None
    if record.warned and record.warned != pulse.staged:
        record = _left_stage(record, item, now)
    if record.escalated and hold and not (pulse.held and record.active < pulse.active <= pulse.held):
        return record, None  # neither talk about a hold nor time ends it
    if pulse.active > record.active and (record.stalled or record.misses):
        record = _reset(record, now, tr("There is activity again."))
    if record.escalated:
        if (now - record.escalated).total_seconds() < rules.cooldown_hours * 3600:
            return record, None
        record = replace(record, escalated=None, misses=0)
    step = None
    if hold:
        record, step = _held(pulse, record, rules, moment)
    elif pulse.awaits_person and record.stalled:
        record = record.noting(now, "recovered", tr("It waits for a person now."), stalled=False, call=None)
    elif item.assignee.kind == "agent" and not (pulse.awaits_person or pulse.queued):
        record, step = _quiet(pulse, record, rules, moment)
    if record.state == "over" and not hold and (now - pulse.staged).total_seconds() >= rules.stage_hours * 3600:
        words = tr(
            "Its status has been “{status}” for {staged}.",
            status=status_words(item.status),
            staged=moment.span(pulse.staged),
        )
        record = record.noting(now, "warned", words, warned=pulse.staged, untold="slow", title=item.title)
    return record, step


def _held(pulse: Pulse, record: Record, rules: Rules, moment: Moment) -> tuple[Record, Step]:
    """No call would start a run. An agent that is paused for a moment is no cause for alarm, though."""
    since = max(pulse.active, pulse.held or pulse.active)
    if pulse.item.status == "blocked" or moment.has_watched(since, rules.heartbeat_minutes * 60):
        return replace(record, stalled=True, call=None, active=pulse.active), "escalate"
    return replace(record, call=None), None


def _quiet(pulse: Pulse, record: Record, rules: Rules, moment: Moment) -> tuple[Record, Step]:
    since = max(filter(None, [pulse.active, pulse.began, record.called]))
    unchecked = record.call and record.call.run == "unknown"
    if not moment.has_watched(since, max(rules.heartbeat_minutes * 60, BEGINS_WITHIN_SECONDS if unchecked else 0)):
        return record, None
    if record.call:
        words = tr("Miss {misses}: {missed}.", misses=record.misses + 1, missed=MISSED[record.call.run])
        record = record.noting(moment.now, "missed", words, misses=record.misses + 1, call=None)
    if not record.stalled:
        record = replace(record, stalled=True, active=pulse.active, title=pulse.item.title)
    return record, "escalate" if record.misses >= rules.misses else "call"


def has_news(call: Call, pulse: Pulse | None) -> bool:
    """Whether reading the item would tell more of the call's run: that it has begun, or how it has ended."""
    if pulse and pulse.queued:
        return False
    return call.run == "unknown" or bool(call.run == "began" and pulse and not (pulse.running or pulse.awaits_person))


def parted(record: Record, pulse: Pulse | None, now: datetime) -> Record:
    """Its item is closed, or is somebody else's."""
    if pulse is None:
        return _ended(record, now, tr("It is finished, or no longer assigned."))
    to, aside = pulse.item.assignee, pulse.item.status in ("backlog", "blocked")
    if not (record.escalated and record.lead and record.lead.id == to.id):
        return _ended(record, now, tr("It is {name}'s now.", name=to.name))
    if aside or pulse.active > (record.handed or pulse.active):
        return _ended(record, now, tr("{name} has seen to it.", name=to.name))
    return replace(record, handed=pulse.active)


def _ended(record: Record, now: datetime, words: str) -> Record:
    if record.state == "over":
        return record
    return replace(_reset(replace(record, stalled=True), now, words), warned=None, untold=None)


def _reset(record: Record, now: datetime, words: str) -> Record:
    if record.stalled:
        record = record.noting(now, "recovered", words)
    return replace(record, stalled=False, misses=0, call=None, escalated=None, lead=None, handed=None, untold=None)


def _left_stage(record: Record, item: Item, now: datetime) -> Record:
    if record.stalled:
        return replace(record, warned=None)
    return record.noting(
        now,
        "recovered",
        tr("Its status is “{status}” now.", status=status_words(item.status)),
        warned=None,
        untold=None,
    )


def cause(pulse: Pulse, record: Record, moment: Moment) -> str:
    """Of an escalation."""
    if pulse.hold:
        return tr("{sentence}.", sentence=pulse.hold.rstrip(".。 "))
    calls = tr("a call") if record.misses == 1 else tr("{misses} calls", misses=record.misses)
    return tr(
        "{name} has done nothing on it for {active}, in spite of {calls}.",
        name=record.assignee.name,
        active=moment.span(record.active),
        calls=calls,
    )


def noticed(record: Record, now: datetime, why: str) -> Record:
    """The escalation that goes to the person."""
    return record.noting(now, "escalated", why, escalated=now, untold="escalated", writing=None)


def made(record: Record, write: Write, now: datetime) -> Record:
    """The tracker has confirmed the write."""
    record = replace(record, writing=None, writes=record.writes + 1)
    if not write.lead:
        words = tr("Call {misses}: asked {name} to go on.", misses=record.misses + 1, name=record.assignee.name)
        return record.noting(now, "called", words, call=Call(now, write.after), called=now)
    words = tr("{why} It was given to the lead, {name}.", why=write.why, name=write.lead.name)
    if write.lead.kind == "person":  # who would not hear of it otherwise
        return replace(noticed(record, now, words), lead=write.lead, taken=True)
    return record.noting(now, "escalated", words, stalled=False, warned=None, untold=None, taken=True)


def refused(record: Record, write: Write, now: datetime, problem: str) -> Record:
    """A call that the tracker will not take is one in vain, or the stall would never reach anybody."""
    if write.lead:
        return noticed(
            record,
            now,
            tr(
                "{why} It could not be given to {name}: {problem}", why=write.why, name=write.lead.name, problem=problem
            ),
        )
    call = Call(now, write.after, "none")
    return record.noting(
        now, "failed", tr("The call was refused: {problem}", problem=problem), writing=None, call=call, called=now
    )
