"""Adding, changing and removing agents. The person's click or command is its own approval."""

import math
import re
from dataclasses import dataclass

from app.base.language import tr
from app.base.problem import Problem
from app.protocol import staff as requests
from app.protocol.conversations import Submission
from app.protocol.events import Changed
from app.protocol.items import Assignee
from app.protocol.staff import NamedAgent, Position, folded
from app.protocol.tasks import Effect
from app.trackers.door import Trackers
from app.trackers.limits import checked_name
from app.trackers.naming import MYSELF, NOBODY, resolved
from app.trackers.staff.roster import as_assignee
from app.trackers.staff.staff import DESKHAND, Staff

LONGEST_NAME = 60
LONGEST_ROLE = 2000
MOST_AGENTS = 200
MOST_GRANTS = 100


@dataclass(frozen=True)
class StaffMethods:
    trackers: Trackers

    async def list_agents(self, request: requests.ListAgents) -> list[NamedAgent]:
        return await self.trackers.current().agents()

    async def save(self, request: requests.SaveAgent) -> NamedAgent:
        ground, position = self.trackers.ground, request.position
        shown = position.model_dump(include={*Position.model_fields} - {"lead"}) | {"lead": position.lead.name}
        with ground.calls.own_command("edit_agent" if request.id else "add_agent", Effect.CONFIGURE, **shown):
            staff = self._staff()
            lead = await resolved(self.trackers.own, position.lead)
            known = staff.roster.get(request.id).project if request.id else None
            project = position.project or None
            if project and project != known:
                project = await ground.agent.gate.sites().find(project)
            old = staff.roster.with_grants(staff.roster.get(request.id)) if request.id else None
            position = _checked(staff, position.model_copy(update={"project": project, "lead": lead}), old)
            with ground.journal.database.transaction():
                agent = staff.roster.save(old.id if old else None, position)
                if old:
                    _follow(staff, old, agent)
        if old and (old.budget, old.currency) != (agent.budget, agent.currency):
            ground.intake.budget_anew()
        self._changed()
        return next(each for each in staff.agents() if each.id == agent.id)

    async def remove(self, request: requests.RemoveAgent) -> None:
        ground = self.trackers.ground
        with ground.calls.own_command("remove_agent", Effect.CONFIGURE, agent=request.id):
            staff = self._staff()
            agent = staff.roster.get(request.id)
            with ground.journal.database.transaction():
                staff.dismiss(agent.id, tr("{name} was removed.", name=agent.name))
                staff.books.release(agent.id)
                staff.roster.remove(agent)
        self._changed()

    def _staff(self) -> Staff:
        if (current := self.trackers.current()) is not self.trackers.own:
            raise Problem(tr("The team works in {name}, so its agents are added and changed there.", name=current.name))
        return self.trackers.staff.opened

    def _changed(self) -> None:
        self.trackers.ground.changed()
        self.trackers.ground.publish(Changed(what="grants"))


def _follow(staff: Staff, old: NamedAgent, agent: NamedAgent) -> None:
    """A run keeps its project and its model, so another takes its place."""
    if old.name != agent.name:
        staff.books.rename(agent.id, agent.name)
    if agent.paused:
        staff.dismiss(agent.id, tr("{name} was paused.", name=agent.name))
    elif old.paused or (old.project, old.model) != (agent.project, agent.model):
        staff.dismiss(agent.id, tr("{name} was given another project or model.", name=agent.name))
        staff.resume(agent.id)


def _checked(staff: Staff, position: Position, old: NamedAgent | None) -> Position:
    """A folder or a tool that it has already is not checked, or it could not be paused while that is away."""
    ground, others = staff.ground, [each for each in staff.roster.all() if not old or each.id != old.id]
    name, currency = " ".join(position.name.split()), position.currency.strip().upper()
    if not 0 < len(name) <= LONGEST_NAME or not name.isprintable():
        raise Problem(tr("Give the agent a name of at most {longest_name} characters.", longest_name=LONGEST_NAME))
    if folded(name) in {
        folded(each) for each in (*(it.name for it in others), ground.person(), DESKHAND, *MYSELF, *NOBODY)
    }:
        raise Problem(tr("The name {name} is taken. Choose another.", name=name))
    if len(others) >= MOST_AGENTS:
        raise Problem(tr("A team has at most {most_agents} agents. Remove one first.", most_agents=MOST_AGENTS))
    if len(position.role) > LONGEST_ROLE:
        raise Problem(tr("Say its role in at most {longest_role:,} characters.", longest_role=LONGEST_ROLE))
    if position.budget is not None and not (math.isfinite(position.budget) and position.budget >= 0):
        raise Problem(tr("A budget is a number that is not below zero."))
    if not re.fullmatch("[A-Z]{3}", currency):
        raise Problem(tr("Give the currency by its three letters, such as USD or CNY."))
    if len(position.folders) + len(position.allow) > MOST_GRANTS:
        raise Problem(tr("An agent has at most {most_grants} folders and tools.", most_grants=MOST_GRANTS))
    ground.intake.check(Submission(allow=[each for each in position.allow if not old or each not in old.allow]))
    if position.model and not (old and old.model == position.model):
        ground.agent.board.models.choose(position.model)
    folders = [each if old and each in old.folders else str(ground.intake.folder(each)) for each in position.folders]
    return position.model_copy(
        update={
            "name": name,
            "role": position.role.strip(),
            "lead": _lead(staff, position.lead, name, old),
            "folders": folders,
            "model": position.model or None,
            "currency": currency,
        }
    )


def _lead(staff: Staff, lead: Assignee, name: str, old: NamedAgent | None) -> Assignee:
    if lead.kind == "nobody":
        return Assignee()
    if lead.kind == "person":
        return Assignee(kind="person", id=(person := checked_name(lead.id)), name=person)
    line = [staff.roster.get(lead.id)]
    while line[-1].lead.kind == "agent":
        line.append(staff.roster.get(line[-1].lead.id))
    if old and any(each.id == old.id for each in line):
        whom = (
            tr("itself")
            if line[0].id == old.id
            else tr("{name}, who reports to {name2}", name=line[0].name, name2=name)
        )
        raise Problem(tr("{name} cannot be led by {whom}.", name=name, whom=whom))
    return as_assignee(line[0])
