"""A background task's way to a model. It goes without an answer rather than be in the person's way."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

from app.agent.agent import Agent
from app.agent.examples import lesson
from app.agent.journal import Journal
from app.agent.route import Route
from app.agent.run import Run
from app.agent.shapes import object_in
from app.base.database import StorageProblem
from app.base.language import tr
from app.base.problem import Problem
from app.models.model import Model, Prompt
from app.models.needs import Need
from app.models.routing import Wish
from app.protocol.tasks import BACKGROUND

SLOW_TOKENS = 400


class Teacher:
    def __init__(
        self, agent: Agent, journal: Journal, run: Run, turn: str, wanted: str | None, stirred: asyncio.Event
    ) -> None:
        """`wanted` is the model that the person chose for the turn, and `stirred` is set whenever a task moves."""
        self._agent = agent
        self._journal = journal
        self._run = run
        self._turn = turn
        self._stirred = stirred
        self._route = Route(agent.board, run, Wish(wanted, Need(reason=tr("work in the background"), sure=True)))
        self.model: Model | None = None
        self.answered = False
        """Whether the last question got an answer that could be read."""

    async def begin(self) -> None:
        with suppress(Problem):
            await self._route.begin()
            model = self._route.model
            self.model = model if not model.slow or self._agent.board.models.builtin.state().ready else None

    @property
    def slow(self) -> bool:
        return bool(self.model and self.model.slow)

    async def ask(self, step: str, file: str, text: str, shape: dict[str, Any]) -> dict[str, Any]:
        """`file` is a prompt that teaches by example."""

        async def make(model: Model) -> Prompt:
            if not self._journal.select("id = ?", self._turn) or self._journal.marks(self._turn).local_only:
                raise Problem(tr("Its chat has been deleted or made local only meanwhile."))
            most = SLOW_TOKENS if model.slow else None
            return Prompt(lesson(file, text), max_tokens=most, shape=shape)

        async def call() -> str:
            return (await self._route.reply(step, make, "", shown=False, same=True)).text

        async def answer() -> str:
            try:
                return await self._giving_way(call) if self.model else ""
            except Problem as problem:  # a spent budget too
                if isinstance(problem, StorageProblem):
                    raise
                return ""

        found = object_in(await self._run.step(step, str, answer), shape["required"][0])
        self.answered = bool(found)
        return found

    async def _giving_way(self, call: Callable[[], Awaitable[str]]) -> str:
        """A model on this computer serves one call at a time, so the call is broken off when other work begins."""
        if not self._route.model.profile.settings.local:
            return await call()
        while True:
            await self._until(busy=False)
            work, other = asyncio.ensure_future(call()), asyncio.create_task(self._until(busy=True))
            try:
                await asyncio.wait([work, other], return_when=asyncio.FIRST_COMPLETED)
            finally:
                work.cancel()
                other.cancel()
                await asyncio.wait([work, other])
            if not work.cancelled():
                return work.result()

    async def _until(self, busy: bool) -> None:
        while any(each.kind not in BACKGROUND for each in self._journal.select("state = 'running'")) != busy:
            self._stirred.clear()
            await self._stirred.wait()
