"""The watcher's view of the issues. Only one that has changed since the last sweep costs requests of its own."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import timedelta

from app.protocol.items import CLOSED, STATUSES
from app.trackers.paperclip.agents import CAUSES, trouble
from app.trackers.paperclip.api import Missing
from app.trackers.paperclip.company import Company
from app.trackers.paperclip.rows import Agent, Issue, Run, State
from app.trackers.tracker import Gone, Pulse

OPEN = [status for status in STATUSES if status not in CLOSED]
WORKED_ON = ("todo", "in_progress")
MOST_LIVE = 50
"""Paperclip lists no more of the runs in flight."""
LONG_RUN = timedelta(minutes=10)
"""A run that still writes output after this long is at work. The output of a shorter one proves nothing."""
ON_HOLD = "Paperclip has put it on hold after a run that did not end well. Review that run in Paperclip to release it."
BLOCKED = "Paperclip has blocked it, since its agent's runs did not settle it."
ASKING = {"issue.thread_interaction_created": "interactions", "issue.approval_linked": "approvals"}


@dataclass(frozen=True)
class Reading:
    of: object
    """While this stays, the issue has not changed. It is None where the reading can go stale by itself."""
    pulse: Pulse


class Pulses:
    def __init__(self, company: Company) -> None:
        self._company = company
        self._readings: dict[str, Reading] = {}

    async def all(self) -> list[Pulse]:
        listed = await self._company.issues(OPEN, blockers=True)
        issues = {each.id: each for each in listed if each.assignee_agent_id or each.assignee_user_id}
        self._readings = {id: reading for id, reading in self._readings.items() if id in issues}
        if not issues:
            return []
        agents, runs, pulses = await self._company.agents(), await self._in_flight(), []
        for id, issue in issues.items():
            with suppress(Gone, Missing):  # deleted since it was listed
                pulses.append(await self.one(issue, agents, runs.get(id)))
        return pulses

    async def one(self, issue: Issue, agents: dict[str, Agent], run: Run | None = None) -> Pulse:
        of = issue.updated_at, issue.last_activity_at, issue.status, run and (run.id, run.status)
        if not (reading := self._readings.get(issue.id)) or reading.of != of:
            reading = self._readings[issue.id] = await self._read(issue, run, of)
        pulse = replace(reading.pulse, item=await self._company.item(issue))
        if issue.status == "in_review" or issue.waits_for_others or issue.monitor_next_check_at:
            pulse = replace(pulse, awaits_person=True)
        if issue.waits_for_others and pulse.hold == BLOCKED:
            pulse = replace(pulse, hold="", held=None, transferable=False)
        if run and run.started_at and run.last_output_at and run.last_output_at - run.started_at > LONG_RUN:
            pulse = replace(pulse, active=max(pulse.active, run.last_output_at))
        # The server also blocks the issue of an agent that cannot run, and that is then what to mend.
        if issue.assignee_agent_id and (pulse.hold == BLOCKED if pulse.hold else issue.status in WORKED_ON):
            agent = agents.get(issue.assignee_agent_id)
            if hold := trouble(agent):
                pulse = replace(pulse, hold=hold, held=(agent and agent.paused_at) or pulse.staged, transferable=True)
        return pulse

    async def _read(self, issue: Issue, run: Run | None, of: object) -> Reading:
        company = self._company
        story = await company.story(issue)
        entered = story.entered(issue)
        pulse = Pulse(await company.item(issue), story.active(issue), entered.time)
        if not issue.assignee_agent_id or issue.status == "backlog":
            return Reading(of, pulse)
        if run and run.status == "running":
            asked_for = (await company.run(run.id)).reason in CAUSES
            pulse = replace(pulse, running=True, began=run.started_at if asked_for else None)
        elif run:
            pulse = replace(pulse, running=True, queued=True)
        for action, route in ASKING.items():
            asked = await company.api.get(list[State], f"/issues/{issue.id}/{route}") if story.has(action) else []
            if any(each.status == "pending" for each in asked):
                pulse, of = replace(pulse, awaits_person=True), None
        if issue.status == "blocked" and entered.by_hand:
            return Reading(of, pulse)
        if (blocker := (await company.issue(issue.id)).execution_blocker) and blocker.recovery_action_id:
            ended = (await company.run(blocker.run_id)).finished_at if blocker.run_id else None
            pulse = replace(pulse, hold=ON_HOLD, held=ended or entered.time)
        elif issue.status == "blocked":
            pulse = replace(pulse, hold=BLOCKED, held=entered.time, transferable=True)
        return Reading(of, pulse)

    async def _in_flight(self) -> dict[str | None, Run]:
        """By issue. One that runs goes before one that waits."""
        api, path = self._company.api, self._company.path
        runs = await api.get(list[Run], f"{path}/live-runs")
        if len(runs) >= MOST_LIVE:
            runs += await api.get(list[Run], f"{path}/heartbeat-runs", summary=True, limit=1000)
        return {run.issue_id: run for status in ("queued", "running") for run in runs if run.status == status}
