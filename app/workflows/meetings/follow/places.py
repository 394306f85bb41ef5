"""The places that the card offers. One that is down is a note there, and holds nothing up."""

import asyncio
from dataclasses import dataclass
from functools import partial
from typing import Literal

from app.agent.calls import digest
from app.agent.failures import for_the_person, words_for
from app.agent.patience import briefly
from app.agent.run import Run
from app.agent.tools import NoSuchTool, Result
from app.base.language import tr
from app.base.phrases import sentences
from app.base.problem import Problem
from app.base.sections.destinations import TaskMapping
from app.base.settings import Settings
from app.protocol.review import BOARD
from app.protocol.wire import Data
from app.workflows.meetings.follow.mapping import hits, parsed, text_at, wecom_todos
from app.workflows.meetings.follow.plan import Group, Tracker
from app.workflows.meetings.ground import Ground
from app.workflows.meetings.tools import Caller, connectors_of

WHY = tr("The review card shows where a meeting's tasks and notice can go.")
DOING = tr("Looking where the tasks and the notice can go")
STAYS_HERE = tr("This conversation is local only, so no task and no notice leaves this computer.")
SERVICES: dict[Literal["wecom", "slack"], tuple[str, str]] = {
    "wecom": (tr("WeCom"), "groups"),
    "slack": ("Slack", "channels"),
}


class Offers(Data):
    trackers: list[Tracker] = []
    groups: list[Group] = []
    down: list[str] = []
    """The connectors that could not name their groups."""
    notes: list[str] = []


def address_of(settings: Settings, connector: str) -> str:
    return digest(settings.connectors.get(connector))


async def version_of(ground: Ground, run: Run, step: str, tool: str) -> str:
    """As its server describes it now."""
    return (await briefly(run, step, partial(ground.agent.gate.tools.get, run, tool))).version


async def offers(ground: Ground, run: Run, step: str) -> Offers:
    settings = ground.settings.last_good()
    board = Tracker(id=BOARD, name="deskhand", title=tr("Deskhand's tracker"), connector="", address="", mapping=None)
    own = [] if settings.team.paperclip else [board]  # beside another tracker, nobody would see its items
    if run.marks.local_only:
        return Offers(trackers=own, notes=[STAYS_HERE])
    run.progress(DOING)
    asking = _Asking(ground, run, step, settings)
    mappings = {name: wecom_todos(name) for name in connectors_of(settings, "wecom")} | settings.meetings.tasks
    asked = [
        *(asking.tracker(name, mapping) for name, mapping in mappings.items()),
        *(asking.groups(service, name) for service in SERVICES for name in connectors_of(settings, service)),
    ]
    found = Offers()
    for each in await asyncio.gather(*asked, return_exceptions=True):
        if isinstance(each, BaseException):
            raise each
        for name, value in each:
            getattr(found, name).extend(value)
    found.trackers += own
    return found


@dataclass(frozen=True)
class _Asking:
    ground: Ground
    run: Run
    step: str
    settings: Settings

    async def tracker(self, name: str, mapping: TaskMapping) -> Offers:
        """It is offered also while it is down, since its tasks can be retried."""
        connector, own = mapping.connector, name in self.settings.meetings.tasks
        title = mapping.title or name if own else tr("To-dos in {value}", value=self._service("wecom", name))
        if connector not in self.settings.connectors:
            return Offers(
                notes=[
                    tr(
                        "meetings.tasks.{name} in the settings names {connector}, which is no connector.",
                        name=name,
                        connector=connector,
                    )
                ]
            )
        address = address_of(self.settings, connector)
        tracker = Tracker(
            id=name, name=name, title=title, connector=connector, address=address, mapping=mapping, own=own
        )
        try:
            tracker.version = await version_of(self.ground, self.run, f"{self.step}/{name}", mapping.tool)
        except Problem as problem:
            words = (
                tr("{connector} has no tool {tool}.", connector=connector, tool=mapping.tool)
                if isinstance(problem, NoSuchTool)
                else words_for(problem)
            )
            return Offers(
                trackers=[tracker], notes=[tr("{title} cannot be reached now. {words}", title=title, words=words)]
            )
        if own:
            return Offers(trackers=[tracker])
        status = parsed((await self._read(name, "status")).text)
        state = text_at(status, "todos")
        tracker.installed = state != "missing"
        return Offers(trackers=[tracker], notes=[text_at(status, "about")] * (state not in ("ready", "")))

    async def groups(self, service: Literal["wecom", "slack"], connector: str) -> Offers:
        title, what = self._service(service, connector), SERVICES[service][1]
        listed = await self._read(connector, f"list_{what}")
        if listed.outcome != "allowed":
            unnamed = (
                tr("{title} did not name its channels.")
                if service == "slack"
                else tr("{title} did not name its groups.")
            )
            return Offers(down=[connector], notes=[sentences(unnamed.format(title=title), for_the_person(listed))])
        sender = tr("the group's robot")
        if service == "slack":
            who = parsed((await self._read(connector, "whoami")).text)
            sender = "" if text_at(who, "bot") == "False" else tr("the bot {who}", who=text_at(who, "name")).strip()
        groups = [
            Group(
                id=f"{connector}:{text_at(each, 'id')}",
                name=text_at(each, "name"),
                title=tr(
                    "{group} in {service}", group="#" * (service == "slack") + text_at(each, "name"), service=title
                ),
                sender=sender,
                connector=connector,
                address=address_of(self.settings, connector),
                version=self.ground.agent.gate.tools.version(f"{connector}__post_message"),
                service=service,
                target=text_at(each, "id"),
            )
            for each in hits(listed.text, what) or []
        ]
        uninvited = service == "slack" and not groups
        return Offers(
            groups=groups,
            notes=[tr("{title} has no channel to post in. Invite its app to one.", title=title)] * uninvited,
        )

    async def _read(self, connector: str, tool: str) -> Result:
        caller, name = Caller(self.ground.agent, self.run), f"{connector}__{tool}"
        return await caller.call(f"{self.step}/{name}", name, {}, WHY, optional=True, doing=DOING)

    def _service(self, service: Literal["wecom", "slack"], connector: str) -> str:
        several = len(connectors_of(self.settings, service)) > 1
        return SERVICES[service][0] + f" ({connector})" * several
