"""The one place where the rooms are put together."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from app.agent.agent import Agent
from app.agent.audit import Audit
from app.agent.calls import Calls
from app.agent.conversations import Conversations
from app.agent.gate import Gate
from app.agent.grants import Grants
from app.agent.guard import Guard
from app.agent.intake import Intake
from app.agent.journal import Journal, Publish
from app.agent.loop import chat_kind
from app.agent.methods import AgentMethods
from app.agent.runner import Runner
from app.agent.seen import SeenFiles
from app.base.clock import local_now
from app.base.database import Database
from app.base.paths import Paths
from app.base.settings import SettingsFile
from app.daemon.preferences import PreferenceMethods, language
from app.daemon.server import Methods, methods_of
from app.documents.reader import Reader
from app.identity.account import os_account
from app.identity.secrets import Secrets
from app.models.builtin.model import Builtin
from app.models.choice import Models
from app.systools.methods import ReadingMethods
from app.systools.reading import Reading
from app.systools.screen import Desk
from app.systools.writing import Writing
from app.workflows.model_setup import ModelMethods, download_kind
from app.workflows.summary import SummaryMethods, summary_kind


@dataclass(frozen=True)
class Rooms:
    methods: Methods
    journal: Journal
    audit: Audit
    runner: Runner
    reader: Reader
    models: Models

    async def close(self) -> None:
        await self.reader.close()
        await self.models.close()
        self.journal.database.close()


def wire(
    paths: Paths, database: Database, settings: SettingsFile, publish: Publish, on_trouble: Callable[[str | None], None]
) -> Rooms:
    owner = cache(os_account)
    secrets = Secrets(database, paths.scope, owner)
    models = Models(settings.read, secrets, Builtin(paths.models, settings.read))
    reader = Reader(settings.read)

    journal = Journal(database, owner, local_now, publish)
    calls = Calls(database, Audit(database, paths.audit, local_now, secrets.known), owner)
    conversations = Conversations(journal, paths.kept, publish)
    grants, seen = Grants(database, owner), SeenFiles(database)
    guard = Guard([paths.config, paths.data, paths.settings.resolve(), paths.models.resolve()])

    tools = [*Reading(reader, seen).tools(), *Writing(database, seen, paths.kept).tools(), *Desk(reader).tools()]
    gate = Gate(tools, calls, grants, guard, paths.output)
    agent = Agent(models, gate, grants, conversations, seen)

    chat, summary, download = (
        chat_kind(agent),
        summary_kind(agent, lambda: language(settings.read())),
        download_kind(models),
    )
    runner = Runner(
        journal, calls, [chat, summary, download], lambda: settings.last_good().limits.tasks_at_once, on_trouble
    )
    intake = Intake(journal, runner, conversations, grants, guard, gate)

    methods = methods_of(
        AgentMethods(intake, calls, chat, publish),
        SummaryMethods(intake, summary),
        ModelMethods(models, settings, intake, calls, download),
        ReadingMethods(reader, guard, calls),
        PreferenceMethods(settings, calls),
    )
    return Rooms(methods, journal, calls.audit, runner, reader, models)
