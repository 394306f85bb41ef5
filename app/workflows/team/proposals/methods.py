"""Proposals for the views: setting them up, listing them and deciding on them."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from app.agent.calls import OWN_COMMAND
from app.base.language import tr
from app.base.problem import Problem
from app.protocol import proposals as requests
from app.protocol.items import Change, Item
from app.protocol.messages import Marks
from app.protocol.proposals import Proposal, Proposing
from app.protocol.schedules import AddSchedule, EditSchedule, Job, Timing
from app.protocol.tasks import ENDED, EXAMINATION, Effect
from app.trackers.tracker import Tracker, effect_on
from app.workflows.posts import slack_of
from app.workflows.team.proposals.door import Proposals
from app.workflows.team.proposals.people import NOT_CONNECTED, approvers
from app.workflows.team.proposals.store import UNCONFIRMED, UNDECIDED, Filed

FIRST = f"state != 'conflict', NOT {UNDECIDED}, NOT {UNCONFIRMED}, number DESC"
FRESH_SECONDS = 5
"""After that, the items are shown as they were last seen."""
MOST_APPROVERS = 20
NO_APPROVER = tr("Name at least one approver, whose reaction decides.")


@dataclass(frozen=True)
class ProposalMethods:
    door: Proposals

    async def list_proposals(self, request: requests.ListProposals) -> list[Proposal]:
        deciding = self.door.rounds.deciding
        listed = partial(deciding.store.select, "TRUE", order=FIRST, limit=max(request.most, 0))
        with suppress(Problem, TimeoutError):
            await asyncio.wait_for(deciding.follow(listed()), FRESH_SECONDS)
        return [each.shown for each in listed()]

    async def check(self, request: requests.CheckProposals) -> list[Proposal]:
        self.door.rounds.deciding.store.hurry()
        await self.door.patrol.look_now()
        return await self.list_proposals(requests.ListProposals())

    async def decide(self, request: requests.Decide) -> Proposal:
        ground, rounds = self.door.ground, self.door.rounds
        deciding, wanted = rounds.deciding, request.item.strip().casefold()
        store = deciding.store
        if not (found := store.select("? IN (casefold(item), casefold(json_extract(seen, '$.label')))", wanted)):
            raise Problem(tr("There is no proposal {item}.", item=request.item))
        id = found[0].id
        store.decide(id, UNDECIDED, request.approve, ground.person(), OWN_COMMAND)
        trying, done = ("approving", "approved") if request.approve else ("rejecting", "rejected")
        if (filed := store.get(id)).state == trying and id not in rounds.in_hand:
            rounds.in_hand.add(id)
            try:
                ground.changed()
                await deciding.confirm(filed, partial(self._write, deciding.tracker, filed))
            finally:
                rounds.in_hand.discard(id)
                self.door.patrol.stir()
        if (filed := store.get(id)).state not in (trying, done):
            raise Problem(
                tr(
                    "{label} is decided already. {standing}. Change it on the board.",
                    label=filed.item.label,
                    standing=filed.shown.standing,
                )
            )
        return filed.shown

    async def set_up(self, request: requests.GetProposing) -> Proposing:
        ground = self.door.ground
        settings = ground.settings.read()
        own, connector = settings.team.proposals, slack_of(settings)
        problem = NOT_CONNECTED if not connector else "" if own.approvers else NO_APPROVER
        return Proposing(
            schedules=ground.schedules.of_recipe(EXAMINATION),
            connector=connector,
            channel=own.channel,
            approvers=approvers(ground.journal, own.approvers),
            problem=problem if own.channel else "",
        )

    async def examine(self, request: requests.Examine) -> Proposing:
        ground, schedules = self.door.ground, self.door.ground.schedules
        project, timing = await ground.projects.find(request.project), Timing(when=request.when)
        job = Job(
            text=request.focus.strip() or requests.ANYTHING,
            name=tr("Examine {project}", project=ground.projects.name(project)),
            model=request.model,
            project=project,
            marks=Marks(local_only=request.local_only),
            recipe=EXAMINATION,
        )
        if old := next((each for each in schedules.of_recipe(EXAMINATION) if each.project == project), None):
            await schedules.edit(EditSchedule(id=old.id, timing=timing, job=job))
        else:
            await schedules.add(AddSchedule(timing=timing, job=job, trial=False))
        ground.changed()
        return await self.set_up(requests.GetProposing())

    async def post(self, request: requests.PostProposals) -> Proposing:
        ground, section = self.door.ground, ("team", "proposals")
        request.approvers = [each for each in request.approvers if each.strip(" @")]
        with ground.calls.own_command("post_proposals", Effect.CONFIGURE, **dict(request)):
            if request.channel.strip():
                found = await self._looked_up(request)
                ids = [each.id for each in found.approvers]
                ground.settings.change({(*section, "channel"): found.channel, (*section, "approvers"): ids})
            else:
                ground.settings.change({(*section, "channel"): None})
        self.door.rounds.deciding.store.hurry()
        ground.changed()
        return await self.set_up(requests.GetProposing())

    async def _write(self, tracker: Tracker, filed: Filed, change: Change, key: str) -> Item:
        tool = "approve_proposal" if filed.state == "approving" else "reject_proposal"
        with self.door.ground.calls.own_command(tool, effect_on(tracker), tracker=tracker.name, item=filed.item.label):
            return await tracker.change(filed.item.id, change, key, automatic=True)

    async def _looked_up(self, request: requests.PostProposals) -> Proposing:
        """In a task, so that its calls pass the gate."""
        if not 0 < len(request.approvers) <= MOST_APPROVERS:
            raise Problem(
                tr("Name at most {most_approvers} approvers.", most_approvers=MOST_APPROVERS)
                if request.approvers
                else NO_APPROVER
            )
        door, journal = self.door, self.door.ground.journal
        id = journal.add(door.look_up, request, tr("Looking for the approvers"), Marks())
        door.ground.intake.runner.wake()
        while (task := journal.get(id)).state not in ENDED:
            door.looked_up.clear()
            await door.looked_up.wait()
        journal.database.run("DELETE FROM tasks WHERE id = ?", id)
        if task.answer is None:
            raise Problem(task.error or tr("It was stopped."))
        return Proposing.model_validate_json(task.answer)
