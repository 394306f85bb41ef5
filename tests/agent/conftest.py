"""The journal and the gate with tools and task kinds of the test's own, on a clock that it moves."""

import asyncio
import json
from contextlib import asynccontextmanager
from datetime import UTC, datetime

import pytest

from app.agent.audit import Audit
from app.agent.calls import Call, Calls
from app.agent.conversations import Conversations
from app.agent.gate import Gate
from app.agent.grants import Grants
from app.agent.guard import Guard
from app.agent.intake import Intake
from app.agent.journal import Journal, Kind
from app.agent.places import Places
from app.agent.repeats import Repeats
from app.agent.runner import Runner
from app.agent.sites import Sites
from app.agent.tools import Action, Result, Tool
from app.base.database import Database, migrations
from app.protocol.messages import Marks
from app.protocol.tasks import Answer, Effect, Target
from app.protocol.wire import Data


class World:
    def __init__(self, folder):
        self.now = datetime(2027, 1, 4, 9, tzinfo=UTC)
        self.owner = "first"
        self.sent = []
        self.after_sending = None
        self.database = Database(folder / "test.db", migrations())
        self.journal = Journal(self.database, lambda: self.owner, lambda: self.now, lambda event: None)
        self.audit = Audit(self.database, folder / "audit", lambda: self.now, list)
        self.calls = Calls(self.database, self.audit, lambda: self.owner, lambda: self.now)
        self.grants = Grants(self.database, lambda: self.owner, Sites)
        repeats = Repeats(self.database, lambda: self.now)
        self.gate = Gate(
            self.calls, repeats, self.grants, Guard([]), Places(self.database), folder / "out", lambda: 60, Sites
        )
        self.gate.add(Tool(Effect.SEND, self.send))
        self.conversations = Conversations(self.journal, folder / "kept", lambda event: None)

    async def send(self, scope, to: str):
        """Send a message."""

        async def run():
            self.sent.append(to)
            if self.after_sending:
                await self.after_sending()
            return Result(text="Sent.")

        return Action(f"Send to {to}", [Target(kind="destination", name=to)], run)

    def sender(self, to="team", version=1):
        async def work(run, _):
            return (await self.gate.call(run, Call("notify", "send", json.dumps({"to": to}), "test"))).outcome

        return Kind("sender", version, Data, work)

    @asynccontextmanager
    async def running(self, *kinds, slots=1):
        self.runner = Runner(self.journal, self.calls, kinds, lambda: slots, lambda problem: None, Sites)
        serving = asyncio.create_task(self.runner.serve())
        yield
        serving.cancel()
        await asyncio.wait([serving])

    def add(self, kind, **marks):
        id = self.journal.add(kind, Data(), "Test", Marks(**marks))
        self.runner.wake()
        return id

    def answer(self, id, choice):
        intake = Intake(self.journal, self.runner, self.conversations, self.grants, Guard([]), self.gate, None)
        intake.answer(id, Answer(choice=choice))

    async def until(self, condition):
        async with asyncio.timeout(20):
            while not condition():  # noqa: ASYNC110
                await asyncio.sleep(0.005)

    async def reaches(self, id, state):
        await self.until(lambda: self.journal.get(id).state == state)
        return self.journal.get(id)

    async def outcomes(self):
        return [record.outcome for record in await self.audit.latest(self.owner, 100)]


@pytest.fixture
def world(tmp_path):
    made = World(tmp_path)
    yield made
    made.database.close()
