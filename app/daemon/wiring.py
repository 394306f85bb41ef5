"""The one place where the rooms are put together."""

import asyncio
from collections.abc import Callable, Coroutine, Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from app.agent.agent import Agent
from app.agent.audit import Audit
from app.agent.calls import Calls
from app.agent.changes import Changes
from app.agent.conversations import Conversations
from app.agent.department import Charge, Department, Wanted
from app.agent.gate import Gate
from app.agent.grants import Grants
from app.agent.guard import Guard
from app.agent.intake import Intake
from app.agent.journal import Journal, Kind
from app.agent.kept import Kept
from app.agent.loop import chat_kind
from app.agent.methods import AgentMethods
from app.agent.pictures import Pictures
from app.agent.places import Places
from app.agent.plans import Crew
from app.agent.purse import Purse
from app.agent.repeats import Repeats
from app.agent.results import Results
from app.agent.route import Switchboard
from app.agent.rulebook import Rulebook
from app.agent.run import Run
from app.agent.runner import Runner
from app.agent.seen import SeenFiles
from app.agent.sites import Sites
from app.agent.skills import Skills
from app.agent.steps import Steps
from app.agent.workers import worker_kinds
from app.base.clock import local_now
from app.base.database import Database
from app.base.paths import Paths
from app.base.settings import Limits, SettingsFile
from app.connectors.catalogue import Catalogues
from app.connectors.connector import Surroundings
from app.connectors.hub import Hub
from app.connectors.methods import ConnectorMethods
from app.connectors.shelf import Shelf
from app.daemon.account import AccountMethods
from app.daemon.keeping import KeepingWing
from app.daemon.kits import kits
from app.daemon.mail import watch_mail
from app.daemon.meetings import MeetingsWing
from app.daemon.policy import PolicyMethods
from app.daemon.preferences import PreferenceMethods, language
from app.daemon.projects import ProjectsWing
from app.daemon.reporting import ReportingWing
from app.daemon.server import Methods, methods_of
from app.daemon.team import TeamWing
from app.daemon.usage import UsageWing
from app.daemon.views import Views
from app.daemon.voice import VoiceMethods
from app.documents.reader import Reader
from app.documents.workshop import Workshop
from app.identity.account import os_account
from app.identity.invitations import Invitations
from app.identity.secrets import Secrets
from app.identity.session import Session
from app.models.builtin.model import Builtin
from app.models.choice import Models
from app.models.routing import Router
from app.models.spending import Spending
from app.projects.glance import GlanceMethods
from app.projects.ground import Ground
from app.protocol.events import Changed
from app.schedules.arrivals import Arrivals
from app.schedules.methods import ScheduleMethods
from app.schedules.provenance import Provenance
from app.schedules.runs import Runs, scheduled_kind
from app.schedules.store import Store
from app.schedules.timers import Timers
from app.schedules.tools import Scheduling
from app.systools.accounts.accounts import Accounts
from app.systools.accounts.methods import AccountsMethods
from app.systools.apps.methods import AppMethods
from app.systools.bench import Bench
from app.systools.calendar.methods import CalendarMethods
from app.systools.commands import Commands
from app.systools.methods import ReadingMethods
from app.systools.moving import Moving
from app.systools.reading import Reading
from app.systools.sandbox import Sandbox
from app.systools.saving import Saving
from app.systools.screen import Desk
from app.systools.skills.methods import SkillMethods
from app.systools.tracking import Tracking
from app.systools.undo import Undo
from app.systools.web.methods import WebMethods
from app.systools.writing import Writing
from app.trackers.door import Trackers
from app.trackers.ground import Ground as TrackersGround
from app.workflows.meetings.ground import Ground as MeetingsGround
from app.workflows.model_setup import ModelMethods, download_kind
from app.workflows.summary import SummaryMethods, summary_kind
from app.workflows.team.ground import Ground as TeamGround


@dataclass(frozen=True)
class Rooms:
    methods: Methods
    later: Callable[[str], Methods]
    """By a method's name, those that are loaded on first use."""
    journal: Journal
    audit: Audit
    runner: Runner
    policy: PolicyMethods
    services: Sequence[Callable[[], Coroutine[Any, Any, None]]]
    """They run for as long as the daemon does."""
    closers: Sequence[Callable[[], Coroutine[Any, Any, None]]]

    async def close(self) -> None:
        await asyncio.gather(*(close() for close in self.closers))
        self.journal.database.close()


def wire(paths: Paths, database: Database, settings: SettingsFile, views: Views, restart: Callable[[], None]) -> Rooms:
    def limits() -> Limits:
        return settings.last_good().limits

    def changed(what: Any) -> Callable[[], None]:
        return lambda: publish(Changed(what=what))

    def person() -> str:
        return session.name() or os_account()

    def supplied() -> None:
        intake.signed_in()
        meetings.triggers.supplied()

    def monthly(staff: str) -> tuple[float, str] | None:
        return trackers.staff.monthly(staff)

    async def cover(run: Run, wanted: Wanted) -> Charge | None:
        return await reporting.door.cover(run, wanted)

    def sites() -> Sites:
        """The room of projects is built last, on the parts that ask it where a task works."""
        return projects.work

    secrets = Secrets(database, paths.scope, cache(os_account))
    session = Session(database, settings, secrets, paths.vaults, changed("account"))
    owner, publish = session.owner, views.publish
    models = Models(settings.read, secrets, Builtin(paths.models, settings.read))
    reader = Reader(settings.read)

    journal = Journal(database, owner, local_now, publish)
    audit = Audit(database, paths.audit, local_now, session.known, changed("audit"), session.name)
    rules = Rulebook(settings.policy, settings.known_policy, lambda: bool(session.person))
    calls = Calls(database, audit, owner, local_now, rules)
    conversations = Conversations(journal, paths.kept, publish)
    grants, seen, changes = Grants(database, owner, sites), SeenFiles(database), Changes(database)
    own = (paths.config, paths.data, paths.settings, paths.models, Path(paths.socket).parent)
    guard = Guard((each.resolve() for each in own), off_limits=rules.off_limits)
    gate = Gate(
        calls,
        Repeats(database, local_now),
        grants,
        guard,
        Places(database),
        paths.output,
        lambda: limits().call_seconds,
        sites,
    )
    router, spending, pictures = Router(models), Spending(database, local_now, session.department), Pictures(database)
    purse = Purse(spending, lambda: settings.read().budgets, monthly, calls)
    board = Switchboard(models, router, purse, Department(cover, local_now), rules)
    agent = Agent(board, pictures, gate, grants, conversations, seen, limits)

    steps, tracking = Steps(journal, changes), Tracking(changes, Kept(paths.kept, limits), seen)
    undo = Undo(journal, conversations, calls, steps, tracking, gate.tools, publish, sites)
    crew = Crew(agent, journal, worker_kinds(agent), undo.take_back)
    modes = {kind.name: kind for kind in (chat_kind(agent), *crew.modes())}
    summary = summary_kind(agent, lambda: language(settings.read()))
    download, scheduled = download_kind(models), scheduled_kind(agent)
    kinds: list[Kind[Any]] = [*modes.values(), *crew.kinds.values(), summary, download, scheduled]
    runner = Runner(journal, calls, kinds, lambda: limits().tasks_at_once, views.report_trouble, sites)
    skills = Skills(paths.skills, guard, gate.places)
    intake = Intake(journal, runner, conversations, grants, guard, gate, skills)

    runs = Runs(
        Store(journal, grants), Arrivals(database, Provenance(database, changes)), intake, scheduled, views.notify
    )
    timers = Timers(runs, publish)
    schedules = ScheduleMethods(runs, timers, calls, models.choose)

    around = Surroundings(
        session, Catalogues(database, owner, grants, audit, local_now), calls, limits, changed("connectors")
    )
    hub, invitations = Hub(settings.last_good, around, supplied), Invitations()
    account = AccountMethods(session, settings, invitations, hub, intake, timers, calls, views)
    policy = PolicyMethods(settings, intake, calls)
    views.listeners += [timers.hear, gate.hear, intake.hear, hub.hear, account.hear, policy.hear]

    workshop = Workshop(settings.read)
    saving = Saving(tracking, workshop, lambda: limits().worker_seconds + limits().call_seconds)
    bench = Bench(
        *(paths, settings, database, local_now, publish, session, secrets, invitations, guard, calls),
        *(reader, pictures, workshop, tracking, saving, intake.signed_in),
    )
    accounts, voice = Accounts(bench), VoiceMethods(bench)
    watch_mail(bench, accounts, runs)
    ground = Ground(
        *(paths, settings, database, local_now, publish, views.notify, session, guard, calls),
        *(journal, intake, agent, reader),
    )
    projects = ProjectsWing(ground)
    keeping = KeepingWing(ground, secrets, projects, account, restart)
    reporting = ReportingWing(ground)
    account.leaving.append(reporting.door.leave)
    views.listeners += [*projects.listeners, keeping.patrol.hear, reporting.door.hear]
    trackers = Trackers(TrackersGround(settings, publish, views.notify, person, session, calls, journal, intake, agent))
    team = TeamWing(
        TeamGround(
            *(settings, publish, views.notify, person, lambda: session.signed_out, guard, calls),
            *(journal, intake, agent, trackers, schedules, projects.work, views.show),
        )
    )
    views.listeners += team.listeners
    meetings = MeetingsWing(
        MeetingsGround(
            *(paths, settings, publish, views.notify, person, guard, calls),
            *(journal, intake, agent, reader, projects.work, trackers),
        ),
        session,
    )
    views.listeners += [meetings.hear, meetings.triggers.hear]
    views.fell_short = meetings.fell_short
    usage = UsageWing(ground, meetings.fell_short)
    views.listeners.append(usage.ledger.hear)
    # A tool is sought kit by kit, so the light ones that run unattended come first.
    gate.tools.kits += [*trackers.kits(), *kits(bench, accounts, skills), *projects.kits()]
    gate.tools.shelves.append(Shelf(hub, reader.read))
    gate.add(
        *Reading(reader, seen, pictures, limits).tools(),
        *Writing(tracking).tools(),
        *Moving(tracking).tools(),
        *Desk(reader, pictures).tools(),
        *Commands(Sandbox(), tracking, limits).tools(),
        *Scheduling(schedules).tools(),
        *Results(database).tools(),
    )
    methods = methods_of(
        AgentMethods(intake, calls, steps, {**modes, summary.name: summary}, publish),
        SummaryMethods(intake, summary),
        GlanceMethods(ground),
        team.glance,
        ModelMethods(models, router, spending, settings, intake, calls, download),
        ReadingMethods(reader, guard, calls),
        PreferenceMethods(paths, settings, calls),
        ConnectorMethods(hub, settings, invitations, calls),
        AccountsMethods(bench, accounts),
        CalendarMethods(bench, accounts),
        AppMethods(bench),
        WebMethods(bench),
        SkillMethods(bench, skills, journal, conversations),
        voice,
        account,
        policy,
        invitations,
        undo,
        schedules,
    )
    services = [runner.serve, timers.serve, tracking.kept.serve, projects.serve, meetings.triggers.serve]
    services += [*team.services, keeping.patrol.serve, reporting.door.patrol.serve]
    closers = [session.settle, hub.close, reader.close, workshop.close, voice.close, models.close, projects.close]
    closers += [trackers.close, reporting.door.close]

    def later(name: str) -> Methods:
        wings = projects, meetings, team, keeping, usage, reporting
        return next(filter(None, (wing.methods(name) for wing in wings)), {})

    return Rooms(methods, later, journal, audit, runner, policy, services, closers)
