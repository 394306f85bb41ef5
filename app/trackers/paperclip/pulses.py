"""The watcher's view of the issues. Only one that has changed since the last sweep costs requests of its own."""

from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace

from app.base.language import tr
from app.trackers.paperclip.agents import CAUSES, trouble
from app.trackers.paperclip.api import Missing
from app.trackers.paperclip.company import Company
from app.trackers.paperclip.rows import Agent, Issue, Run, State, Tree
from app.trackers.tracker import Gone, Pulse

WORKED_ON = ("todo", "in_progress")
MOST_LIVE = 50
"""Paperclip lists no more of the runs in flight."""
ON_HOLD = tr(
    "Paperclip has put it on hold after a run that did not end well. Review that run in Paperclip to release it."
)
BLOCKED = tr("Paperclip has blocked it, since its agent's runs did not settle it.")
PAUSED = tr("It is paused in Paperclip, or an item that it is part of is. Resume it there.")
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

    async def all(self, listed: list[Issue]) -> list[Pulse]:
        """`listed` are the open issues."""
        issues, parts = {each.id: each for each in listed if each.is_assigned}, _parts(listed)
        self._readings = {id: reading for id, reading in self._readings.items() if id in issues}
        if not issues:
            return []
        agents, runs, pulses = await self._company.agents(), await self._in_flight(), []
        for id, issue in issues.items():
            with suppress(Gone, Missing):  # deleted since it was listed
                run = runs.get(id)
                of = issue.version, parts.get(id), run and (run.id, run.status)
                if not (reading := self._readings.get(id)) or reading.of != of:
                    reading = self._readings[id] = await self._with_parts(issue, await self._read(issue, run, of))
                pulses.append(await self._now(issue, reading, agents, run))
        return pulses

    async def hold(self, issue: Issue) -> str:
        """Read afresh. Pausing an issue leaves no trace on its parts, so this may be news to the next sweep."""
        reading = await self._read(issue, None, None)
        if (known := self._readings.get(issue.id)) and known.pulse.hold != reading.pulse.hold:
            del self._readings[issue.id]
        return (await self._now(issue, reading, await self._company.agents(), None)).hold

    async def _now(self, issue: Issue, reading: Reading, agents: dict[str, Agent], run: Run | None) -> Pulse:
        pulse = replace(reading.pulse, item=await self._company.item(issue))
        if issue.status == "in_review" or issue.waits_for_others or issue.monitor_next_check_at:
            pulse = replace(pulse, awaits_person=True)
        if issue.waits_for_others and pulse.hold == BLOCKED:
            pulse = replace(pulse, hold="", held=None, transferable=False)
        if run and run.last_output_at:  # no activity, or a long run that changes nothing would reset the misses
            pulse = replace(pulse, began=run.last_output_at)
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
        if (issue.parent_id or story.has("issue.tree_hold_created")) and (
            await company.api.get(Tree, f"/issues/{issue.id}/tree-control/state")
        ).active_pause_hold:
            return Reading(None, replace(pulse, hold=PAUSED, held=entered.time))
        if (blocker := (await company.issue(issue.id)).execution_blocker) and blocker.recovery_action_id:
            ended = (await company.run(blocker.run_id)).finished_at if blocker.run_id else None
            pulse = replace(pulse, hold=ON_HOLD, held=ended or entered.time)
        elif issue.status == "blocked":
            pulse = replace(pulse, hold=BLOCKED, held=entered.time, transferable=True)
        return Reading(of, pulse)

    async def _with_parts(self, issue: Issue, reading: Reading) -> Reading:
        """Work on a sub-item is work on the issue, in whose log it does not show. Paperclip's own have no maker."""
        if not issue.assignee_agent_id or issue.status == "backlog":
            return reading
        active = reading.pulse.active
        parts = await self._company.issues(descendantOf=issue.id)
        for part in sorted(parts, key=lambda each: each.touched, reverse=True):
            if part.touched > active and (part.created_by_agent_id or part.created_by_user_id):
                with suppress(Missing):
                    active = max(active, (await self._company.story(part)).active(part))
        return replace(reading, pulse=replace(reading.pulse, active=active))

    async def _in_flight(self) -> dict[str | None, Run]:
        """By issue. One that runs goes before one that waits."""
        api, path = self._company.api, self._company.path
        runs = await api.get(list[Run], f"{path}/live-runs")
        if len(runs) >= MOST_LIVE:
            runs += await api.get(list[Run], f"{path}/heartbeat-runs", summary=True, limit=1000)
        return {run.issue_id: run for status in ("queued", "running") for run in runs if run.status == status}


def _parts(issues: list[Issue]) -> dict[str, set[object]]:
    """The versions of all that are below each issue."""
    parents = {each.id: each.parent_id for each in issues}
    parts: dict[str, set[object]] = defaultdict(set)
    for issue in issues:
        above = issue.parent_id
        while above and issue.version not in parts[above]:
            parts[above].add(issue.version)
            above = parents.get(above)
    return parts
